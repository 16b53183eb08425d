//! The three-way handshake (RFC 9293 §3.5), and what its losses leave behind.

use pqcost_flights::Side;

use super::Wire;
use super::clock::{HZ, Jiffies};
use super::rto;
use super::segment::{Kind, Segment};
use super::sender::Sender;
use crate::time::{NEVER, Nanos};

/// tcp_syn_linear_timeouts: so many more SYNs follow the first at one second each.
const SYN_LINEAR_TIMEOUTS: u32 = 4;
/// tcp_syn_retries and tcp_synack_retries.
const SYN_RETRIES: u32 = SYN_LINEAR_TIMEOUTS + 6;
const SYN_ACK_RETRIES: u32 = 5;
/// tcp_invalid_ratelimit.
const CHALLENGE_INTERVAL: Jiffies = HZ / 2;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Listen,
    SynSent,
    SynReceived,
    Established,
    Failed,
}

#[derive(Default)]
pub(super) struct Opening {
    state: State,
    pub deadline: Nanos,
    first_sent: Nanos,
    first_stamp: u64,
    /// A server also repeats itself when the SYN comes again, without a timeout.
    repeats: u32,
    timeouts: u32,
    next_challenge: Jiffies,
}

impl Opening {
    pub fn start(&mut self, side: Side, wire: &mut Wire) {
        *self = Self {
            deadline: NEVER,
            ..Self::default()
        };
        if side == Side::Client {
            self.begin(State::SynSent, wire);
        }
    }

    pub fn is_open(&self) -> bool {
        self.state == State::Established
    }

    pub fn has_failed(&self) -> bool {
        self.state == State::Failed
    }

    /// Takes all that is not a plain segment on an open connection. Says whether it is one now.
    pub fn receive(&mut self, segment: &Segment, sender: &mut Sender, wire: &mut Wire) -> bool {
        match (self.state, segment.kind) {
            (State::Listen, Kind::Syn) => {
                // Each SYN-ACK echoes the first SYN to arrive, so a lost one inflates the client's RTT.
                wire.receiver.echo = segment.stamp;
                self.begin(State::SynReceived, wire);
            }
            // The server has forgotten the connection, and resets it.
            (State::Listen, _) => self.state = State::Failed,
            (State::SynReceived, Kind::Syn) => self.repeat(wire),
            (State::SynSent, Kind::SynAck) => {
                self.establish(segment, sender, wire);
                wire.receiver.echo = segment.stamp;
                wire.send_ack(0);
            }
            (State::SynReceived, _) => {
                self.establish(segment, sender, wire);
                return true;
            }
            // A late SYN or SYN-ACK gets a challenge ACK (RFC 5961 §4.2), and a probe its answer.
            (State::Established, _) if wire.clock.jiffies() >= self.next_challenge => {
                self.next_challenge = wire.clock.jiffies() + CHALLENGE_INTERVAL;
                wire.send_ack(0);
            }
            _ => {}
        }
        false
    }

    pub fn expire(&mut self, wire: &mut Wire) {
        wire.port.stall();
        self.deadline = NEVER;
        match self.state {
            State::SynSent if self.timeouts == SYN_RETRIES => self.state = State::Failed,
            State::SynReceived if self.timeouts == SYN_ACK_RETRIES => self.state = State::Listen,
            _ => {
                self.timeouts += 1;
                self.repeat(wire);
            }
        }
    }

    fn begin(&mut self, state: State, wire: &mut Wire) {
        *self = Self {
            state,
            first_sent: wire.clock.now,
            first_stamp: wire.clock.stamp,
            ..Self::default()
        };
        self.send(wire);
    }

    fn repeat(&mut self, wire: &mut Wire) {
        self.repeats += 1;
        self.send(wire);
    }

    fn send(&mut self, wire: &mut Wire) {
        let (kind, doublings) = match self.state {
            State::SynSent => (Kind::Syn, self.timeouts.saturating_sub(SYN_LINEAR_TIMEOUTS)),
            _ => (Kind::SynAck, self.timeouts),
        };
        wire.send_syn(kind, self.repeats > 0);
        self.deadline = wire
            .clock
            .fires_after((rto::INITIAL << doublings).min(rto::MOST));
    }

    fn establish(&mut self, segment: &Segment, sender: &mut Sender, wire: &mut Wire) {
        let rtt = match self.repeats {
            0 => wire.clock.now - self.first_sent,
            _ => wire.clock.since_stamp(segment.echo),
        };
        // tcp_init_transfer: two repeats cut the window to one packet, unless the first got through.
        let met_congestion =
            self.repeats > 1 && self.timeouts > 0 && segment.echo != self.first_stamp;
        sender.open(rtt, segment.window, met_congestion, &wire.clock);
        wire.receiver.open(&wire.clock);
        self.state = State::Established;
        self.deadline = NEVER;
    }
}
