//! QUIC version 1 with a TLS 1.3 handshake: RFC 9000, RFC 9001 and RFC 9002.
//!
//! The script stands for TLS and the application. An end has a level's keys from the moment that its
//! script turns to that level. It is one thread: while the script computes, it sends nothing.

mod acks;
mod assemble;
mod discovery;
mod fields;
mod hold;
mod levers;
mod ranges;
mod receive;
mod recovery;
mod send;
mod settings;
mod stream;
mod wire;

pub use fields::FIELDS;
pub use settings::{End, Parameters, Profile, Settings, Validation};

use std::mem::replace;

use pqcost_flights::{Channel, Side};

use crate::analysis::Lever;
use crate::congestion::{self, Pacer, Rate, Refill, Start};
use crate::endpoint::Endpoint;
use crate::link::Route;
use crate::rtt::Rtt;
use crate::time::{NEVER, Nanos, SECOND, from_ms};
use crate::{Bytes, Error, Packets};
use discovery::Discovery;
use hold::Hold;
use recovery::Space;
use settings::Rules;
use stream::Stream;
use wire::{
    ADDRESS_TOKEN, APPLICATION, CONNECTION_ID, Control, Datagram, HANDSHAKE, INITIAL,
    LEAST_DATAGRAM, Packet, SPACES, UDP_HEADER, stream_of,
};

type Port<'a> = crate::link::Port<'a, Datagram>;

/// RFC 9308 §3.2.
const IDLE_TIMEOUT: Nanos = 30 * SECOND;
/// RFC 9002 §7.7: the pacer sends this many windows a round trip.
const PACING_GAIN: f64 = 1.25;

#[derive(Default)]
pub(crate) struct Connection {
    spaces: [Space; SPACES],
    streams: [Stream; SPACES + 1],
    /// Packets that came before their keys, with their spaces.
    undecryptable: Vec<(usize, Packet)>,
    config: Config,
    state: State,
    timers: Timers,
}

/// What stays the same through a run.
#[derive(Clone, Copy, Default)]
struct Config {
    rules: Rules,
    is_client: bool,
    validation: Validation,
    amplification_factor: u32,
    pacing: bool,
    burst: Packets,
    /// Datagrams with an Initial are padded to this size, and probes are no larger.
    padded_bytes: u32,
    /// The largest UDP payload that the link takes, and the headers around it.
    path_bytes: u32,
    header_bytes: u32,
    crypto_buffer_bytes: u32,
    max_ack_delay: Nanos,
    initial_rtt: Nanos,
}

/// All else that starts afresh with a run.
#[derive(Default)]
struct State {
    /// This end has accepted a packet, or a Retry.
    has_heard: bool,
    /// RFC 9001 §4.1.1 and §4.1.2.
    is_complete: bool,
    is_confirmed: bool,
    has_failed: bool,
    is_computing: bool,
    /// Keys may have come since the undecryptable packets were last tried.
    has_new_keys: bool,
    /// The keys of all spaces below this one are discarded (RFC 9001 §4.9).
    first_space: usize,
    /// A server has the whole of the client's Handshake flight.
    has_flight: bool,
    /// What a server may send until the client's address is validated (RFC 9000 §8.1).
    allowance: Option<i64>,
    /// The bytes of the token in a client's Initials.
    token: u32,
    control: Control,
    written: u32,
    congestion: congestion::Control<Bytes>,
    in_flight: Bytes,
    /// What has been lost since the last acknowledgement.
    lost: Bytes,
    /// Nothing that was sent since the last loss has been acknowledged.
    is_recovering: bool,
    /// Packets sent before this moment neither grow the window nor reduce it again.
    recovery_start: Nanos,
    rtt: Rtt,
    first_sample_at: Nanos,
    timeouts_in_a_row: u32,
    /// A packet has gone into flight since the timer was set.
    needs_loss_timer: bool,
    pacer: Pacer,
    discovery: Discovery,
    hold: Hold,
    /// From then on an ACK that is not due rides along with other frames.
    bundle_ack_at: Nanos,
    /// When the idle timer was last started, and whether a packet that was sent did that.
    active_at: Nanos,
    sent_since_receiving: bool,
}

#[derive(Clone, Copy)]
struct Timers {
    loss: Nanos,
    ack: Nanos,
    pacing: Nanos,
    idle: Nanos,
}

impl Default for Timers {
    fn default() -> Self {
        Self {
            loss: NEVER,
            ack: NEVER,
            pacing: NEVER,
            idle: NEVER,
        }
    }
}

impl Endpoint for Connection {
    type Packet = Datagram;
    type Settings = Settings;

    const SEPARATE_CHANNELS: bool = true;
    const LEVERS: &'static [Lever] = levers::ALL;

    fn check(route: &Route, settings: &Settings) -> Result<(), Error> {
        const TOO_LARGE: &str = "with its IP and UDP headers is larger than network.mtu";
        let datagram_bytes = settings
            .ends
            .client
            .datagram_bytes
            .max(settings.ends.server.datagram_bytes);
        let (field, reason) = match route.mtu.saturating_sub(route.ip_header + UDP_HEADER) {
            0..LEAST_DATAGRAM => (
                "network.mtu",
                "must be at least 1,228 for QUIC, or 1,248 over IPv6",
            ),
            path if path < settings.initial_bytes => ("transport.quic.initialBytes", TOO_LARGE),
            path if path < datagram_bytes => ("transport.quic.datagramBytes", TOO_LARGE),
            _ => return Ok(()),
        };
        Err(Error::Setting { field, reason })
    }

    fn start(&mut self, side: Side, route: &Route, settings: &Settings, _: &mut Port) {
        let end = &settings.ends[side];
        let (rules, is_client) = (end.profile.rules(), side == Side::Client);
        let header_bytes = route.ip_header + UDP_HEADER;
        let path_bytes = route.mtu - header_bytes;
        let padded_bytes = if is_client {
            settings.initial_bytes
        } else {
            LEAST_DATAGRAM
        };
        let datagram = end.datagram_bytes.max(padded_bytes);
        // RFC 9002 §7.2: never less than two datagrams.
        let counted = Bytes(end.datagram_bytes.min(rules.largest_in_window));
        let window = Packets(end.initcwnd).of(counted).max(Bytes(2 * datagram));
        self.config = Config {
            rules,
            is_client,
            validation: settings.validation,
            amplification_factor: settings.amplification_factor,
            pacing: end.pacing,
            burst: Packets(
                end.burst_packets
                    .or(rules.burst_packets)
                    .unwrap_or(end.initcwnd),
            ),
            padded_bytes,
            path_bytes,
            header_bytes,
            crypto_buffer_bytes: end
                .crypto_buffer_bytes
                .or(rules.crypto_buffer_bytes)
                .unwrap_or(u32::MAX),
            max_ack_delay: from_ms(end.max_ack_delay_ms),
            initial_rtt: from_ms(end.initial_rtt_ms),
        };
        let ceiling = if end.mtu_discovery {
            rules.largest_probe.unwrap_or(path_bytes)
        } else {
            0
        };
        let start = Start {
            rtt: self.config.initial_rtt,
            clocks_cubic: rules.clocks_cubic,
            ..Start::new(Bytes(datagram))
        };
        self.state = State {
            allowance: (!is_client).then_some(0),
            token: if is_client && settings.validation == Validation::Token {
                ADDRESS_TOKEN
            } else {
                0
            },
            congestion: congestion::Control::new(end.congestion, window, start),
            discovery: Discovery::new(datagram, ceiling),
            bundle_ack_at: NEVER,
            ..State::default()
        };
        self.timers = Timers::default();
        self.spaces.iter_mut().for_each(Space::reset);
        self.streams.iter_mut().for_each(Stream::reset);
        self.undecryptable.clear();
        self.spaces[INITIAL].has_keys = true;
        self.fill_pacer(0);
    }

    fn is_open(&self) -> bool {
        true
    }

    fn has_failed(&self) -> bool {
        self.state.has_failed
    }

    fn receive(&mut self, datagram: &Datagram, port: &mut Port) {
        self.receive_datagram(datagram, port);
    }

    fn write(&mut self, channel: Channel, bytes: u32, _: &mut Port) {
        let stream = &mut self.streams[stream_of(channel)];
        stream.elsewhere = self.state.written - stream.written;
        stream.written += bytes;
        self.state.written += bytes;
        if channel == Channel::Early {
            self.spaces[APPLICATION].has_keys = true;
        } else if channel == Channel::Handshake {
            // An end has one Handshake flight, and the application keys follow from it.
            self.spaces[HANDSHAKE].has_keys = true;
            self.spaces[APPLICATION].has_keys = true;
            self.state.control.flags |= Control::SPARE_IDS;
            self.state.is_complete |= self.config.is_client;
            self.state.has_new_keys = true;
        }
    }

    fn read(&mut self, channel: Channel, wanted: u32, port: &mut Port) -> u32 {
        // Tickets have a stream of their own, so the response never waits for them.
        if channel == Channel::PostHandshake {
            return wanted;
        }
        if channel == Channel::Handshake && self.config.is_client {
            self.state.has_new_keys |= !replace(&mut self.spaces[HANDSHAKE].has_keys, true);
        }
        self.use_new_keys(port.now);
        let stream = &mut self.streams[stream_of(channel)];
        let bytes = wanted.min(stream.ready - stream.read);
        stream.read += bytes;
        bytes
    }

    fn settle(&mut self, is_computing: bool, port: &mut Port) {
        self.state.is_computing = is_computing;
        if !is_computing {
            self.use_new_keys(port.now);
            if self.config.rules.drops_early_packets {
                self.undecryptable.clear();
            }
            // Timers may have run out during a computation, or at the moment of an arrival.
            if self.deadline() <= port.now {
                self.expire(port);
            }
            self.flush(port);
        }
    }

    fn deadline(&self) -> Nanos {
        let Timers {
            loss,
            ack,
            pacing,
            idle,
        } = self.timers;
        if self.state.is_computing {
            NEVER
        } else {
            loss.min(ack).min(pacing).min(idle)
        }
    }

    fn expire(&mut self, port: &mut Port) {
        if self.timers.idle <= port.now {
            // RFC 9000 §10.1: it lasts for at least three probe timeouts.
            self.timers.idle = self.state.active_at + 3 * self.probe_timeout(APPLICATION);
            self.state.has_failed |= self.timers.idle <= port.now;
        }
        if self.timers.loss <= port.now {
            self.expire_loss_timer(port);
        }
        if self.timers.ack <= port.now {
            self.timers.ack = NEVER;
            self.spaces[APPLICATION].received.is_due = true;
        }
    }
}

impl Connection {
    fn rate(&self) -> Rate {
        let packet = Bytes(self.state.discovery.size);
        match self.state.congestion.rate() {
            Some(bytes) => Rate::per_second(bytes, packet),
            None => Rate {
                bytes: self.state.congestion.window().0.into(),
                period: self.smoothed_rtt(),
                gain: PACING_GAIN,
                packet,
            },
        }
    }

    fn fill_pacer(&mut self, now: Nanos) {
        let refill = match self.config.rules.paces_in_bursts {
            true => Refill::InBursts,
            false => Refill::Steadily,
        };
        self.state.pacer = Pacer::new(refill, self.config.burst, self.rate(), now);
    }

    fn restart_idle_timer(&mut self, now: Nanos) {
        (self.state.active_at, self.timers.idle) = (now, now + IDLE_TIMEOUT);
    }

    /// RFC 9000 §7.2: the client uses an ID of its own making until the server gives it one.
    fn destination_id(&self) -> u32 {
        if self.state.has_heard {
            CONNECTION_ID
        } else {
            self.config.rules.first_destination_id
        }
    }
}
