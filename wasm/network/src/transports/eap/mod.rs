//! EAP-TLS (RFC 5216, RFC 9190) as RADIUS carries it: one request at a time, and one answer to each.
//!
//! The client stands for the supplicant and its access point together. Only it has a timer.

mod fields;
mod settings;
mod wire;

pub use fields::FIELDS;
pub use settings::{End, Settings};
pub use wire::Counting;

use pqcost_flights::{Channel, Side};

use crate::analysis::Lever;
use crate::endpoint::Endpoint;
use crate::ip::{self, Datagrams};
use crate::link::{Port, Route};
use crate::log::Label;
use crate::time::{NEVER, Nanos, SECOND, from_ms};
use crate::{Cause, Error, PacketKind};
use wire::Fragment;

// hostap's src/radius/radius_client.c, with one server.
const FIRST_WAIT: Nanos = 3 * SECOND;
const LONGEST_WAIT: Nanos = 120 * SECOND;
const MOST_ATTEMPTS: u32 = 12;

/// One RADIUS packet.
#[derive(Clone, Copy)]
pub(crate) struct Message {
    /// An answer has that of its request.
    round: u32,
    label: Label,
    datagram: u32,
    has_more: bool,
    /// A timer ran out in this round.
    is_late: bool,
}

type Piece = ip::Piece<Message>;

#[derive(Default)]
pub(crate) struct Conversation {
    is_server: bool,
    settings: Settings,
    ip: Datagrams,
    is_open: bool,
    has_failed: bool,

    /// The last round in which it has heard from its peer.
    heard: u32,
    /// TLS sees nothing of a message until its last fragment has come.
    incomplete: u32,
    readable: u32,

    has_turn: bool,
    unsent: u32,
    offset: u32,
    /// Whether what is unsent is EAP's own.
    is_closing: bool,
    last: Option<Message>,

    attempts: u32,
    resend_at: Option<Nanos>,
    is_late: bool,
    has_stalled: bool,
}

impl Endpoint for Conversation {
    type Packet = Piece;
    type Settings = Settings;

    const SEPARATE_CHANNELS: bool = false;
    const LEVERS: &'static [Lever] = &[settings::FRAGMENT_SIZE];

    fn check(_: &Route, settings: &Settings) -> Result<(), Error> {
        let End {
            fragment_bytes,
            counting,
        } = settings.ends.client;
        let largest = counting.cut(fragment_bytes, u32::MAX, true);
        match wire::datagram(Side::Client, PacketKind::Data, &largest, settings) {
            ..=wire::LARGEST_DATAGRAM => Ok(()),
            _ => Err(Error::Setting {
                field: "transport.eap.fragmentBytes",
                reason: "with the access point's attributes it would not fit a RADIUS packet of 4,096 B",
            }),
        }
    }

    fn start(&mut self, side: Side, route: &Route, settings: &Settings, port: &mut Port<Piece>) {
        *self = Self {
            is_server: side == Side::Server,
            settings: *settings,
            ip: Datagrams::new(route),
            ..Self::default()
        };
        if !self.is_server {
            self.send_bare(PacketKind::Identity, port);
        }
    }

    fn is_open(&self) -> bool {
        self.is_open
    }

    fn has_failed(&self) -> bool {
        self.has_failed
    }

    fn receive(&mut self, piece: &Piece, port: &mut Port<Piece>) {
        if !self.ip.completes(piece) {
            return;
        }
        let message = &piece.content;
        self.is_late = self.is_server && message.is_late;
        self.has_stalled |= message.is_late;
        // A lossless run goes on past the limit, so that it shows by how much it is too slow.
        let is_forgotten = (self.settings.session_ms).is_some_and(|ms| port.now > from_ms(ms));
        if self.is_server && self.has_stalled && is_forgotten {
            self.has_failed = true;
        } else if message.round > self.heard {
            self.take(message, port);
        } else if self.is_server && !self.has_turn {
            self.resend(port);
        }
    }

    fn write(&mut self, channel: Channel, bytes: u32, _: &mut Port<Piece>) {
        self.unsent += bytes;
        self.is_closing = channel == Channel::Application;
    }

    fn read(&mut self, _: Channel, wanted: u32, _: &mut Port<Piece>) -> u32 {
        let bytes = wanted.min(self.readable);
        self.readable -= bytes;
        bytes
    }

    fn settle(&mut self, is_computing: bool, port: &mut Port<Piece>) {
        if self.has_turn && self.unsent > 0 && !is_computing {
            self.send_fragment(port);
        }
    }

    fn deadline(&self) -> Nanos {
        self.resend_at.unwrap_or(NEVER)
    }

    fn expire(&mut self, port: &mut Port<Piece>) {
        port.stall();
        self.is_late = true;
        self.has_failed = self.attempts == MOST_ATTEMPTS;
        if !self.has_failed {
            self.resend(port);
        }
    }
}

impl Conversation {
    fn side(&self) -> Side {
        Side::BOTH[usize::from(self.is_server)]
    }

    fn take(&mut self, message: &Message, port: &mut Port<Piece>) {
        (self.heard, self.resend_at) = (message.round, None);
        (self.is_open, self.has_turn) = (true, true);
        self.incomplete += message.label.payload;
        if message.label.kind == PacketKind::Identity {
            self.send_bare(PacketKind::Start, port);
        } else if message.has_more {
            self.send_bare(PacketKind::Ack, port);
        } else {
            self.readable += std::mem::take(&mut self.incomplete);
        }
    }

    fn send_bare(&mut self, kind: PacketKind, port: &mut Port<Piece>) {
        let nothing = Fragment {
            payload: 0,
            has_length: false,
        };
        self.send(Label::new(kind), &nothing, false, port);
    }

    fn send_fragment(&mut self, port: &mut Port<Piece>) {
        let end = self.settings.ends[self.side()];
        let is_first = !self.last.is_some_and(|last| last.has_more);
        let fragment = end.counting.cut(end.fragment_bytes, self.unsent, is_first);
        let kind = match (self.is_closing, self.is_server) {
            (false, _) => PacketKind::Data,
            (true, false) => PacketKind::Ack,
            (true, true) => PacketKind::Success,
        };
        let label = Label {
            payload: fragment.payload,
            offset: self.offset,
            waited_for: match (is_first, self.is_late) {
                (true, _) => Cause::Computation,
                (false, false) => Cause::LockStep,
                (false, true) => Cause::Retransmission,
            },
            ..Label::new(kind)
        };
        self.unsent -= fragment.payload;
        self.offset += fragment.payload;
        self.send(label, &fragment, self.unsent > 0, port);
    }

    fn send(&mut self, label: Label, fragment: &Fragment, has_more: bool, port: &mut Port<Piece>) {
        let message = Message {
            round: self.heard + u32::from(!self.is_server),
            label,
            datagram: wire::datagram(self.side(), label.kind, fragment, &self.settings),
            has_more,
            is_late: false,
        };
        (self.last, self.has_turn, self.attempts) = (Some(message), false, 0);
        self.transmit(message, port);
    }

    fn resend(&mut self, port: &mut Port<Piece>) {
        if let Some(mut message) = self.last {
            message.label.retransmission = true;
            message.label.waited_for = Cause::Retransmission;
            self.transmit(message, port);
        }
    }

    fn transmit(&mut self, mut message: Message, port: &mut Port<Piece>) {
        message.is_late = self.is_late;
        self.ip.send(message, message.datagram, message.label, port);
        if !self.is_server {
            self.resend_at = Some(port.now + LONGEST_WAIT.min(FIRST_WAIT << self.attempts));
            self.attempts += 1;
        }
    }
}
