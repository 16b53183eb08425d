//! Sending new data, within the windows and Nagle's rule.

mod pacing;
mod path_mtu;
mod timer;

use super::clock::{Clock, JIFFY, Jiffies};
use super::recovery::{Recovery, State};
use super::rto::Rto;
use super::scoreboard::Scoreboard;
use super::segment::{self, Block};
use super::{End, Wire};
use crate::congestion::{Control, Departure, Pacer, Progress, Start, Ticket};
use crate::link::Route;
use crate::time::{MILLISECOND, NEVER, Nanos};
use crate::{Bytes, Cause, Congestion, Packets};
use pacing::{LARGEST_BURST, UNPACED};

/// tcp_wmem's maximum. Below it the send buffer grows ahead of the congestion window.
const LARGEST_BUFFER: u32 = 4 << 20;
/// TCP_TIMEOUT_MIN_US, which is added to short timers.
pub(super) const TIMER_SLACK: Nanos = 2 * MILLISECOND;
/// tcp_tso_win_divisor.
const DEFERRED_SHARE: u32 = 3;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Timer {
    #[default]
    Off,
    Retransmission,
    LossProbe,
    Reordering,
    WindowProbe,
}

#[derive(Default)]
pub(super) struct Sender {
    /// snd_una, snd_nxt and write_seq.
    pub acknowledged: u32,
    pub next: u32,
    pub written: u32,
    /// The right edge of the peer's window.
    pub window_end: u32,
    largest_peer_window: u32,
    pub mss: u32,
    full_payload: u32,
    /// snd_sml: the end of the last short segment.
    short_end: u32,
    settings: End,
    pub control: Control<Packets>,
    pub is_paced: bool,
    /// The segments that may still leave before pacing begins.
    unpaced: Packets,
    pacer: Pacer,
    pub pacing_deadline: Nanos,
    usage: Usage,
    last_sent: Nanos,
    /// What kept the next byte from leaving.
    held_by: Cause,
    pub board: Scoreboard,
    pub recovery: Recovery,
    pub rto: Rto,
    pub timer: Timer,
    pub deadline: Nanos,
    /// Since the window closed, and since the last answer.
    window_probes: u32,
    unanswered_probes: u32,
    pub has_failed: bool,
}

/// How much of the congestion window is used (RFC 2861, tcp_cwnd_validate).
#[derive(Default)]
struct Usage {
    /// In the round that ends at `round_end`.
    was_limited: bool,
    most_outstanding: Packets,
    round_end: u32,
    /// Since the window was last full or changed.
    most_since: Packets,
    since: Jiffies,
}

impl Sender {
    pub fn reset(&mut self, route: &Route, settings: End) {
        self.board.reset();
        *self = Self {
            board: std::mem::take(&mut self.board),
            full_payload: segment::full_payload(route),
            settings,
            is_paced: settings.fq || settings.congestion == Congestion::Bbr,
            unpaced: UNPACED,
            pacing_deadline: NEVER,
            deadline: NEVER,
            ..Self::default()
        };
    }

    pub fn open(&mut self, rtt: Nanos, peer_window: u32, met_congestion: bool, clock: &Clock) {
        self.rto.update(rtt, self.progress());
        self.update_peer_window(0, peer_window);
        let window = if met_congestion {
            1
        } else {
            self.settings.initcwnd
        };
        let start = Start {
            now: clock.now,
            rtt: self.rto.rtt.smoothed,
            is_rtt_measured: true,
            dice: clock.dice(),
            is_paced: self.is_paced,
            ..Start::new(Bytes(self.mss))
        };
        self.control = Control::new(self.settings.congestion, Packets(window), start);
        self.last_sent = clock.now;
        self.note_window_change(clock);
    }

    pub fn progress(&self) -> Progress {
        Progress {
            acknowledged: self.acknowledged,
            sent: self.next,
        }
    }

    /// Says whether the window's edge has moved.
    #[inline]
    pub fn update_peer_window(&mut self, ack: u32, window: u32) -> bool {
        // tcp_bound_to_half_wnd, which matters only with the MTU of a loopback device.
        self.largest_peer_window = self.largest_peer_window.max(window);
        self.mss = self.full_payload.min(self.largest_peer_window / 2);
        self.unanswered_probes = 0;
        let moved = ack + window > self.window_end;
        self.window_end = self.window_end.max(ack + window);
        moved
    }

    pub fn note_window_change(&mut self, clock: &Clock) {
        self.usage.since = clock.jiffies();
    }

    /// The window grows only while it is what limits the sender (tcp_is_cwnd_limited).
    pub fn is_window_limited(&self) -> bool {
        let most = self.usage.most_outstanding;
        self.usage.was_limited
            || self.control.in_slow_start() && self.control.window() < most + most
    }

    pub fn write(&mut self, bytes: u32, wire: &mut Wire) {
        if self.next == self.written {
            self.held_by = Cause::Computation;
        }
        if self.board.outstanding == 0 {
            self.restart_after_idle(&wire.clock);
        }
        // tcp_rate_check_app_limited
        if self.written - self.next < self.mss
            && self.room() > Packets::NONE
            && self.board.lost <= self.board.resent
        {
            self.control.note_starved(self.board.in_flight());
        }
        let end = self.written + bytes;
        // tcp_sendmsg fills buffers of half the peer's window, and sends as it goes.
        let half_window = self.largest_peer_window / 2;
        let buffer = (half_window.min(LARGEST_BURST as u32) / self.mss).max(1) * self.mss;
        let mut pushed = self.written;
        while end - self.written > buffer && self.written - self.next < buffer {
            self.written = self.next + buffer;
            if self.written - pushed > half_window {
                pushed = self.written;
                self.push(wire);
            } else {
                self.send_bursts(1, self.settings.nodelay, wire);
            }
        }
        self.written = end;
        self.push(wire);
    }

    #[inline]
    pub fn push(&mut self, wire: &mut Wire) {
        if self.next < self.written {
            self.send_bursts(u32::MAX, self.settings.nodelay, wire);
        }
    }

    /// tcp_write_xmit.
    pub fn send_bursts(&mut self, most: u32, nodelay: bool, wire: &mut Wire) {
        let outstanding = self.board.outstanding;
        let mut is_deferred = false;
        for _ in 0..most {
            if self.next == self.written {
                break;
            }
            if self.is_held_by_pacer(wire.clock.now) {
                self.held_by = Cause::Pacing;
                break;
            }
            match self.next_burst(nodelay, &wire.clock) {
                Ok(bytes) => self.send_burst(bytes, self.held_by, wire),
                Err(cause) => {
                    self.held_by = cause;
                    is_deferred = cause == Cause::CongestionWindow
                        && self.room().of(Bytes(self.mss)).0 <= self.written - self.next;
                    break;
                }
            }
        }
        let sent = self.board.outstanding - outstanding;
        let is_limited = is_deferred || self.room() == Packets::NONE;
        if sent > 0 || is_limited {
            self.validate_window(is_limited, &wire.clock);
        }
        if sent > 0 {
            self.window_probes = 0;
            if !self.arm_loss_probe(false, &wire.clock)
                && (outstanding == 0 || self.timer == Timer::LossProbe)
            {
                self.arm_retransmission(&wire.clock);
            }
        } else if outstanding == 0 && self.timer == Timer::Off {
            self.arm_window_probe(&wire.clock);
        }
    }

    /// A loss probe's new data, whatever the congestion window says. False if there is none to send.
    pub fn send_new_as_probe(&mut self, wire: &mut Wire) -> bool {
        let can_send = self.next < self.written && self.fits_peer_window();
        if can_send {
            self.send_burst(self.next_length(), Cause::Retransmission, wire);
            self.validate_window(self.room() == Packets::NONE, &wire.clock);
        }
        can_send
    }

    /// Tells the controller of a segment that is about to leave.
    #[inline(always)]
    pub fn announce(&mut self, now: Nanos) -> Ticket {
        let departure = Departure {
            now,
            idle: (self.board.in_flight() == Packets::NONE).then_some(now - self.last_sent),
            is_first: self.board.outstanding == 0,
        };
        self.last_sent = now;
        self.control.note_sent(Packets(1), departure)
    }

    fn next_length(&self) -> u32 {
        (self.written - self.next).min(self.mss)
    }

    pub fn room(&self) -> Packets {
        self.control.window().saturating_sub(self.board.in_flight())
    }

    /// In bytes.
    fn peer_room(&self) -> u32 {
        self.window_end
            .min(self.acknowledged + LARGEST_BUFFER)
            .saturating_sub(self.next)
    }

    fn fits_peer_window(&self) -> bool {
        self.next_length() <= self.peer_room()
    }

    /// The bytes to hand to the device as one buffer, which it cuts into segments (GSO).
    #[inline]
    fn next_burst(&self, nodelay: bool, clock: &Clock) -> Result<u32, Cause> {
        let (room, unsent) = (self.room(), self.written - self.next);
        if room == Packets::NONE {
            return Err(Cause::CongestionWindow);
        }
        if !self.fits_peer_window() {
            return Err(Cause::ReceiveWindow);
        }
        let mut bytes = unsent;
        if unsent > self.mss {
            let (most, mss) = (self.most_in_a_burst(), Bytes(self.mss));
            let open = self.peer_room().min(room.of(mss).0);
            if open < most.of(mss).0 && self.prefers_to_wait(open, clock) {
                return Err(if open < self.peer_room() {
                    Cause::CongestionWindow
                } else {
                    Cause::ReceiveWindow
                });
            }
            let half_window = Packets((self.control.window().0 / 2).max(1));
            bytes = unsent.min(open).min(most.min(half_window).of(mss).0);
        }
        // Minshall's form of RFC 896: only an unacknowledged short segment holds back another.
        if !nodelay && self.short_end > self.acknowledged {
            bytes -= bytes % self.mss;
        }
        if bytes == 0 {
            Err(Cause::Nagle)
        } else {
            Ok(bytes)
        }
    }

    /// Just after a burst, with an ACK due any moment, a small opening is left to grow
    /// (tcp_tso_should_defer).
    fn prefers_to_wait(&self, open: u32, clock: &Clock) -> bool {
        let rtt = self.rto.rtt.smoothed;
        let whole =
            (self.window_end - self.acknowledged).min(self.control.window().of(Bytes(self.mss)).0);
        self.recovery.state < State::Recovery
            && clock.now <= self.last_sent.max(self.pacer.paid_at()) + MILLISECOND
            && open < whole / DEFERRED_SHARE
            && self.board.outstanding > 0
            && self.board.head_time() + rtt <= clock.now + MILLISECOND.min(rtt / 2)
    }

    #[inline]
    fn send_burst(&mut self, bytes: u32, waited_for: Cause, wire: &mut Wire) {
        let end = self.next + bytes;
        if self.is_paced {
            self.pace(bytes, wire);
        }
        while self.next < end {
            let segment = Block {
                start: self.next,
                end: end.min(self.next + self.mss),
            };
            let ticket = self.announce(wire.clock.now);
            wire.send_data(segment, false, waited_for);
            self.board
                .push(segment, wire.clock.now, ticket, segment.end == end);
            self.next = segment.end;
            if segment.len() < self.mss {
                self.short_end = end;
            }
        }
    }

    /// tcp_cwnd_validate and tcp_cwnd_application_limited.
    #[inline]
    fn validate_window(&mut self, is_limited: bool, clock: &Clock) {
        let (usage, outstanding) = (&mut self.usage, Packets(self.board.outstanding));
        if self.acknowledged >= usage.round_end
            || is_limited
            || !usage.was_limited && outstanding > usage.most_outstanding
        {
            (usage.was_limited, usage.most_outstanding, usage.round_end) =
                (is_limited, outstanding, self.next);
        }
        if !self.is_window_limited() {
            self.usage.most_since = self.usage.most_since.max(outstanding);
            if clock.jiffies() - self.usage.since < self.rto.jiffies {
                return;
            }
            let used = self.usage.most_since.max(Packets(self.settings.initcwnd));
            let window = self.control.window();
            // A writer that is blocked on the send buffer is not what limits the rate.
            let is_blocked = self.written - self.acknowledged > LARGEST_BUFFER;
            if self.recovery.state == State::Open && !is_blocked && used < window {
                self.control.decay_to(Packets((window + used).0 / 2), false);
            }
        }
        self.usage.most_since = Packets::NONE;
        self.note_window_change(clock);
    }

    /// Halves the window for each RTO of silence (RFC 5681 §4.1, tcp_cwnd_restart).
    fn restart_after_idle(&mut self, clock: &Clock) {
        let idle = (clock.now - self.last_sent) / JIFFY;
        if idle > self.rto.jiffies {
            let halvings = ((idle - 1) / self.rto.jiffies).min(31);
            let Packets(window) = self.control.window();
            let halved = (window >> halvings).max(self.settings.initcwnd.min(window));
            self.control.decay_to(Packets(halved), self.is_reducing());
            self.usage.most_since = Packets::NONE;
            self.note_window_change(clock);
        }
    }

    pub fn is_reducing(&self) -> bool {
        self.recovery.state == State::Recovery
    }
}
