//! DTLS 1.3 (RFC 9147): the cookie exchange of §5.1, the timers of §5.8 and the ACKs of §7.
//!
//! Where the RFC leaves a choice, an end does as wolfSSL 5.9 does on a blocking socket, and the names
//! in brackets are those of its src/dtls13.c. Such an end reads a datagram only when it needs one,
//! and its timer measures how long that read has waited.

mod application;
mod fields;
mod messages;
mod settings;
mod socket;
mod wire;

pub use fields::FIELDS;
pub use settings::{Settings, SplitHello};
pub use wire::Sizes;

use pqcost_flights::{Channel, Side};

use crate::PacketKind;
use crate::analysis::Lever;
use crate::endpoint::Endpoint;
use crate::ip::Piece;
use crate::link::Route;
use crate::log::Label;
use crate::time::{MILLISECOND, NEVER, Nanos, SECOND};
use crate::transports::tcp::clock::{Clock, to_jiffies};
use application::Application;
use messages::{Incoming, Outgoing};
use settings::LAST_ACK;
use socket::{Socket, Wire, data_label};
use wire::{Body, Epoch, Fragment, Receipts, Record};

/// An end gives up when a timer of this length runs out (`DTLS_TIMEOUT_MAX`).
const LONGEST_TIMEOUT: Nanos = 64 * SECOND;
/// Between two retransmissions (`DTLS13_MIN_RTX_INTERVAL`), unless the timer is set shorter.
const LEAST_INTERVAL: Nanos = SECOND;
/// Where every ACK comes too late for the copy that it lists, wolfSSL goes on for ever.
const MOST_COPIES: u8 = 100;
/// After a handshake record the timer is this many times shorter (RFC 9147 §7.1).
const QUICKENING: u64 = 4;

#[derive(Default)]
pub(crate) struct Association {
    is_server: bool,
    settings: Settings,
    socket: Socket,
    application: Application,
    outgoing: Outgoing,
    incoming: Incoming,
    /// A HelloRetryRequest has no timer. It is sent again for each hello that asks for it.
    retry: Vec<Fragment>,
    state: State,
}

#[derive(Default)]
struct State {
    /// The keys that it writes under. A client has the last from its Finished on, and a server from
    /// the client's.
    epoch: Epoch,
    /// A server that waits for its cookie remembers nothing.
    is_stateless: bool,
    has_heard: bool,
    has_seen_protection: bool,
    is_acknowledged: bool,
    has_failed: bool,
    written: u32,
    /// Of the channels `Initial` and `Handshake`.
    readable: [u32; 2],
    seen: Receipts,

    timeout: Nanos,
    is_quick: bool,
    waits_since: Option<Nanos>,
    resent_at: Option<Nanos>,
    is_computing: bool,
}

impl Endpoint for Association {
    type Packet = Piece<Record>;
    type Settings = Settings;

    const SEPARATE_CHANNELS: bool = true;
    const LEVERS: &'static [Lever] = &[];

    fn start(&mut self, side: Side, route: &Route, settings: &Settings, _: &mut Wire) {
        (self.is_server, self.settings) = (side == Side::Server, *settings);
        self.socket.reset(route, settings.datagram_bytes);
        self.application.reset(settings.datagram_bytes);
        self.outgoing.reset();
        self.incoming.reset();
        self.retry.clear();
        self.state = State {
            is_stateless: self.is_server && settings.cookie,
            timeout: self.first_timeout(),
            ..State::default()
        };
    }

    fn is_open(&self) -> bool {
        true
    }

    fn has_failed(&self) -> bool {
        self.state.has_failed
    }

    fn receive(&mut self, piece: &Piece<Record>, _: &mut Wire) {
        self.socket.receive(piece);
    }

    fn write(&mut self, channel: Channel, bytes: u32, port: &mut Wire) {
        let span = [self.state.written, bytes];
        if self.is_server && channel == LAST_ACK {
            self.state.epoch = Epoch::Application;
            return self.acknowledge(span, port);
        }
        self.state.written += bytes;
        if matches!(channel, Channel::Early | Channel::Application) {
            self.send_fresh(port);
            (self.application).write(Epoch::of(channel), span, &mut self.socket, port);
        } else {
            (self.outgoing).cut(channel, span, self.settings.datagram_bytes);
        }
    }

    fn read(&mut self, channel: Channel, wanted: u32, port: &mut Wire) -> u32 {
        self.send_fresh(port);
        let mut bytes = self.take(channel, wanted);
        while bytes < wanted
            && let Some(record) = self.socket.next()
        {
            self.handle(&record, port);
            bytes += self.take(channel, wanted - bytes);
        }
        if !self.is_server && channel == Channel::Application {
            self.application.await_response(port.now);
        }
        bytes
    }

    fn settle(&mut self, is_computing: bool, port: &mut Wire) {
        self.send_fresh(port);
        self.state.is_computing = is_computing;
        if is_computing {
            self.state.waits_since = None;
            return;
        }
        while let Some(record) = self.socket.next() {
            self.handle(&record, port);
        }
        self.state.waits_since.get_or_insert(port.now);
    }

    fn deadline(&self) -> Nanos {
        match self.state.is_computing {
            true => NEVER,
            false => self
                .read_deadline()
                .min(self.application.deadline(self.first_timeout())),
        }
    }

    fn expire(&mut self, port: &mut Wire) {
        if self.read_deadline() <= port.now {
            self.time_out(port);
        } else {
            port.stall();
            self.state.has_failed = !self.application.ask_again(&mut self.socket, port);
        }
    }
}

impl Association {
    fn first_timeout(&self) -> Nanos {
        Nanos::from(self.settings.timeout_ms) * MILLISECOND
    }

    fn is_done(&self) -> bool {
        self.state.epoch == Epoch::Application
    }

    fn take(&mut self, channel: Channel, wanted: u32) -> u32 {
        let readable = match channel {
            LAST_ACK if !self.is_server => return wanted * u32::from(self.state.is_acknowledged),
            Channel::Early | Channel::Application => return self.application.read(wanted),
            // Nobody waits for tickets.
            Channel::PostHandshake => return wanted,
            Channel::Initial => &mut self.state.readable[0],
            Channel::Handshake => &mut self.state.readable[1],
        };
        let bytes = wanted.min(*readable);
        *readable -= bytes;
        bytes
    }

    fn handle(&mut self, record: &Record, port: &mut Wire) {
        (self.state.waits_since, self.state.has_heard) = (None, true);
        self.state.has_seen_protection |= record.epoch != Epoch::Clear;
        if !self.can_read(record) {
            // An ACK, even an empty one, has the server repeat a ServerHello that was lost.
            if !self.is_server && self.state.epoch == Epoch::Clear {
                self.acknowledge([0, 0], port);
            }
            return;
        }
        match &record.body {
            Body::Fragment(fragment) => self.handle_fragment(fragment, port),
            Body::Ack(receipts) => {
                let unacknowledged = &mut self.outgoing.unacknowledged;
                unacknowledged.retain(|fragment| !receipts.lists(fragment));
                if !unacknowledged.is_empty() {
                    return self.resend(port);
                }
                self.state.is_acknowledged |= self.is_done();
            }
            Body::Data(_) if record.epoch == Epoch::Application && !self.is_done() => {
                self.acknowledge([0, 0], port);
            }
            Body::Data(block) => {
                self.application.receive(block, port.now);
                if self.is_server {
                    (self.application).answer_again(block, &mut self.socket, port);
                }
            }
        }
    }

    /// Whether it has the record's keys and, if there are none, still takes such a record
    /// (`DtlsShouldDrop`).
    fn can_read(&self, record: &Record) -> bool {
        let is_ack = matches!(record.body, Body::Ack(_));
        match (record.epoch, self.state.epoch) {
            (Epoch::Clear, own) => own == Epoch::Clear || is_ack && own == Epoch::Handshake,
            (_, Epoch::Clear) => false,
            (epoch, own) => self.is_server || epoch <= own,
        }
    }

    /// (`_Dtls13HandshakeRecv`, `Dtls13RtxMsgRecvd`)
    fn handle_fragment(&mut self, fragment: &Fragment, port: &mut Wire) {
        self.state.timeout = self.first_timeout();
        if self.is_server && fragment.channel == Channel::Initial && !self.admits(fragment, port) {
            return;
        }
        if !self.state.is_stateless {
            // A server has no state yet when the first hello comes.
            self.state.is_quick |= !self.is_server || self.state.written > 0;
            self.state.seen.add(fragment);
        }
        if self.incoming.has_taken(fragment) {
            self.acknowledge([0, 0], port);
            return self.resend(port);
        }
        // Any part of the next flight acknowledges the last.
        if !self.is_done() {
            let unacknowledged = &mut self.outgoing.unacknowledged;
            if self.state.epoch > Epoch::Clear || self.state.has_seen_protection {
                unacknowledged.clear();
            } else if !self.is_server && !unacknowledged.is_empty() {
                // (`Dtls13SaveOrFlushClientHello`)
                unacknowledged.remove(0);
            }
        }
        self.incoming.store(fragment);
        let mut has_ticket = false;
        while let Some((last, bytes)) = self.incoming.take() {
            match last.channel {
                Channel::Initial => self.state.readable[0] += bytes,
                Channel::Handshake => self.state.readable[1] += bytes,
                _ => has_ticket = true,
            }
            if !self.is_server && last.channel == Channel::Initial && !last.is_retry {
                self.state.epoch = Epoch::Handshake;
            }
        }
        if has_ticket {
            self.acknowledge([0, 0], port);
        }
    }

    /// Whether a server goes on with a part of a ClientHello.
    fn admits(&mut self, hello: &Fragment, port: &mut Wire) -> bool {
        let (is_whole, is_second) = (hello.is_first && hello.is_last, hello.message > 0);
        let reassembles = match self.settings.split_hello {
            SplitHello::Never => false,
            // The cookie is in the first fragment.
            SplitHello::Second => is_second && (hello.is_first || !self.state.is_stateless),
            SplitHello::Any => true,
        };
        if !is_whole && !reassembles {
            return false;
        }
        self.state.is_stateless &= !is_second;
        // Without a cookie wolfSSL only acknowledges the hello, so a lost retry ends the handshake.
        let asks_again = self.settings.cookie && !is_second && self.incoming.has_taken(hello);
        if asks_again && hello.is_last {
            for fragment in &self.retry {
                send(fragment, true, &mut self.socket, port);
            }
        }
        !asks_again
    }

    /// (`Dtls13HandshakeSend`)
    fn send_fresh(&mut self, port: &mut Wire) {
        let Some(last) = self.outgoing.fresh.last() else {
            return;
        };
        // EncryptedExtensions follow a true ServerHello at once.
        let is_retry = self.is_server && last.channel == Channel::Initial;
        if last.channel != Channel::PostHandshake && !is_retry {
            self.state.seen.clear();
        }
        if last.channel == Channel::Handshake {
            self.state.epoch = match self.is_server {
                true => Epoch::Handshake,
                false => Epoch::Application,
            };
        }
        self.state.waits_since = None;
        let kept = match is_retry {
            true => &mut self.retry,
            false => &mut self.outgoing.unacknowledged,
        };
        for fragment in self.outgoing.fresh.drain(..) {
            let fragment = Fragment {
                is_retry,
                has_cookie: is_retry && self.settings.cookie,
                ..fragment
            };
            send(&fragment, false, &mut self.socket, port);
            kept.push(fragment);
        }
    }

    /// All that is not acknowledged (`Dtls13RtxSendBuffered`).
    fn resend(&mut self, port: &mut Wire) {
        let interval = LEAST_INTERVAL.min(self.first_timeout());
        if (self.state.resent_at).is_some_and(|last| port.now < last + interval) {
            return;
        }
        self.state.resent_at = Some(port.now);
        for fragment in &mut self.outgoing.unacknowledged {
            port.stall();
            // wolfSSL has no shorter timer, so an end with one is another, and forgets no copy.
            fragment.copy = (fragment.copy).saturating_add(u8::from(interval == LEAST_INTERVAL));
            self.state.has_failed |= fragment.copy > MOST_COPIES;
            send(fragment, true, &mut self.socket, port);
        }
    }

    /// Lists the records that have come since the last ACK. Only the one for which the client waits
    /// has bytes in the script.
    fn acknowledge(&mut self, [offset, payload]: [u32; 2], port: &mut Wire) {
        let label = Label {
            offset,
            payload,
            ..Label::new(PacketKind::RecordAck)
        };
        let body = Body::Ack(self.state.seen);
        self.socket.send(self.state.epoch, body, label, port);
        self.state.seen.clear();
    }

    /// When the read in hand times out (`EmbedReceiveFrom`), as late as Linux is on average.
    fn read_deadline(&self) -> Nanos {
        let state = &self.state;
        let is_timed = match self.is_done() {
            true => !self.outgoing.unacknowledged.is_empty(),
            false => !self.is_server || state.has_heard,
        } || state.is_quick && !state.seen.is_empty();
        let timeout = state.timeout / if state.is_quick { QUICKENING } else { 1 };
        match state.waits_since {
            Some(since) if is_timed => since + Clock::default().fires_after(to_jiffies(timeout)),
            _ => NEVER,
        }
    }

    /// (`Dtls13RtxTimeout`)
    fn time_out(&mut self, port: &mut Wire) {
        let state = &mut self.state;
        state.waits_since = None;
        let was_quick = std::mem::take(&mut state.is_quick);
        if !state.seen.is_empty() && (state.epoch > Epoch::Clear || state.has_seen_protection) {
            self.acknowledge([0, 0], port);
        } else if was_quick {
            return;
        }
        if self.state.timeout < LONGEST_TIMEOUT {
            self.state.timeout *= 2;
            self.resend(port);
        } else {
            self.state.has_failed = true;
        }
    }
}

fn send(fragment: &Fragment, is_again: bool, socket: &mut Socket, port: &mut Wire) {
    let mut label = data_label(fragment.offset, fragment.bytes, is_again);
    if fragment.has_cookie {
        label.kind = PacketKind::Retry;
    }
    let epoch = Epoch::of(fragment.channel);
    socket.send(epoch, Body::Fragment(*fragment), label, port);
}
