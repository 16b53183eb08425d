//! The sender's one timer, which serves four purposes in turn (icsk_pending).

use super::{Sender, TIMER_SLACK, Timer};
use crate::time::NEVER;
use crate::transports::tcp::Wire;
use crate::transports::tcp::clock::{Clock, JIFFY, Jiffies, to_jiffies};
use crate::transports::tcp::recovery::State;
use crate::transports::tcp::rto;
use crate::transports::tcp::segment::Kind;

/// tcp_retries2, as a count of unanswered window probes.
const MOST_WINDOW_PROBES: u32 = 15;

impl Sender {
    #[inline(never)]
    pub fn expire(&mut self, wire: &mut Wire) {
        match self.timer {
            Timer::Retransmission => self.time_out(wire),
            Timer::LossProbe => self.probe_for_loss(wire),
            Timer::Reordering => self.give_up_on_reordering(wire),
            Timer::WindowProbe | Timer::Off => self.probe_window(wire),
        }
    }

    pub fn arm(&mut self, timer: Timer, timeout: Jiffies, clock: &Clock) {
        self.timer = timer;
        // tcp_pacing_delay
        let paced = self
            .pacer
            .debt_until(clock.now)
            .map_or(0, |paid| (paid - clock.now) / JIFFY);
        self.deadline = clock.fires_after((timeout + paced).min(rto::MOST));
    }

    /// tcp_rearm_rto. Time spent on a probe or on reordering counts towards the timeout.
    pub fn arm_retransmission(&mut self, clock: &Clock) {
        if self.board.outstanding == 0 {
            (self.timer, self.deadline) = (Timer::Off, NEVER);
            return;
        }
        let timeout = match self.timer {
            Timer::LossProbe | Timer::Reordering => self.rest_of_rto(clock).max(1),
            _ => self.rto.jiffies,
        };
        self.arm(Timer::Retransmission, timeout, clock);
    }

    /// RFC 8985 §7.2, tcp_schedule_loss_probe. Says whether a probe is allowed.
    #[inline]
    pub fn arm_loss_probe(&mut self, restarts_rto: bool, clock: &Clock) -> bool {
        if self.board.outstanding == 0 || self.recovery.state != State::Open {
            return false;
        }
        // A lone segment's ACK may be delayed.
        let slack = if self.board.outstanding == 1 {
            rto::LEAST
        } else {
            TIMER_SLACK
        };
        let mut timeout = to_jiffies(2 * self.rto.rtt.smoothed + slack);
        let rto = if restarts_rto {
            self.rto.jiffies
        } else {
            self.rest_of_rto(clock)
        };
        if rto > 0 {
            timeout = timeout.min(rto);
        }
        self.arm(Timer::LossProbe, timeout, clock);
        true
    }

    fn rest_of_rto(&self, clock: &Clock) -> Jiffies {
        to_jiffies((self.board.head_time() + self.rto.jiffies * JIFFY).saturating_sub(clock.now))
    }

    pub(super) fn arm_window_probe(&mut self, clock: &Clock) {
        self.arm(
            Timer::WindowProbe,
            self.rto.jiffies << self.window_probes.min(16),
            clock,
        );
    }

    /// The update that opens a closed window may be lost (RFC 9293 §3.8.6.1).
    fn probe_window(&mut self, wire: &mut Wire) {
        self.has_failed = self.unanswered_probes == MOST_WINDOW_PROBES;
        self.window_probes += 1;
        self.unanswered_probes += 1;
        wire.send_bare(Kind::WindowProbe, 0);
        self.arm_window_probe(&wire.clock);
    }
}
