//! When no ACK comes: tail loss probes (RFC 8985 §7), RACK's wait for reordering, and the RTO with
//! F-RTO (RFC 6298, 5682).

use super::{Ack, Probe, Recovery, Response, State};
use crate::time::{MILLISECOND, Nanos};
use crate::transports::tcp::Wire;
use crate::transports::tcp::clock::Clock;
use crate::transports::tcp::sender::{Sender, Timer};
use crate::{Cause, Packets};

/// The time that the 15 retransmissions of tcp_retries2 take at the least RTO.
const PATIENCE: Nanos = 924_600 * MILLISECOND;

impl Sender {
    /// tcp_send_loss_probe: new data if there is any, or else the last segment again.
    pub fn probe_for_loss(&mut self, wire: &mut Wire) {
        if self.recovery.probe.is_none() {
            wire.port.stall();
            let was_retransmission = !self.send_new_as_probe(wire);
            if was_retransmission {
                self.transmit_again(self.board.tail(), true, Cause::Retransmission, wire);
            }
            self.recovery.probe = Some(Probe {
                end: self.next,
                was_retransmission,
            });
            self.timer = Timer::Off;
        }
        self.arm_retransmission(&wire.clock);
    }

    /// Whether a probe has repaired a loss, which calls for a smaller window (tcp_process_tlp_ack).
    pub(super) fn judge_probe(&mut self, probe: Probe, ack: &Ack, clock: &Clock) {
        if self.acknowledged < probe.end {
            return;
        }
        let arrived_twice = ack.dsack.is_some_and(|block| block.end == probe.end);
        if !probe.was_retransmission || arrived_twice {
            self.recovery.probe = None;
        } else if self.acknowledged > probe.end {
            self.begin_reduction(clock);
            self.end_reduction(clock);
            self.keep_open();
        } else if ack.is_duplicate && !ack.news.sacked {
            self.recovery.probe = None;
        }
    }

    /// tcp_rack_reo_timeout.
    pub fn give_up_on_reordering(&mut self, wire: &mut Wire) {
        let in_flight = self.board.in_flight();
        self.board
            .detect_loss(wire.clock.now, self.reordering_window());
        if self.board.in_flight() != in_flight {
            if self.recovery.state != State::Recovery {
                self.enter_recovery(&wire.clock);
                self.control
                    .reduce_proportionally(Packets(1), self.board.in_flight(), false);
            }
            self.resend_lost(Cause::Retransmission, wire);
        }
        self.arm_retransmission(&wire.clock);
    }

    /// tcp_retransmit_timer and tcp_enter_loss.
    pub fn time_out(&mut self, wire: &mut Wire) {
        let clock = &{ wire.clock };
        wire.port.stall();
        let Recovery {
            state,
            point,
            timeouts,
            first_resent,
            ..
        } = self.recovery;
        self.has_failed =
            timeouts > 0 && first_resent.is_some_and(|stamp| clock.since_stamp(stamp) >= PATIENCE);
        self.board.time_out(clock.now);
        if state <= State::Disorder
            || point <= self.acknowledged
            || state == State::Loss && timeouts == 0
        {
            self.begin_undo();
            self.control.begin_reduction(clock.now);
        }
        self.control.restart(self.board.in_flight() + Packets(1));
        self.note_window_change(clock);
        let frto = state < State::Recovery || timeouts > 0;
        self.recovery = Recovery {
            state: State::Loss,
            point: self.next,
            probe: None,
            frto,
            timeouts: timeouts + 1,
            ..self.recovery
        };
        self.resend(self.board.head(), Cause::Retransmission, wire);
        self.rto.back_off();
        self.arm(Timer::Retransmission, self.rto.jiffies, clock);
    }

    /// tcp_process_loss.
    pub(super) fn continue_after_timeout(&mut self, ack: &Ack, clock: &Clock) -> Response {
        if ack.advanced && self.may_undo(ack) || self.recovery.frto && ack.news.original_arrived {
            self.board.unmark_losses();
            self.undo(clock);
            (self.recovery.state, self.recovery.timeouts) = (State::Open, 0);
            return Response::Nothing;
        }
        let has_recovered = self.acknowledged >= self.recovery.point;
        if self.recovery.frto && self.next > self.recovery.point {
            let shows_loss = ack.news.sacked || ack.is_duplicate && ack.dsack.is_none();
            self.recovery.frto = !shows_loss;
        } else if self.recovery.frto && ack.advanced && !has_recovered {
            if self.next < self.written.min(self.window_end) {
                return Response::SendNew;
            }
            self.recovery.frto = false;
        }
        if !has_recovered {
            return Response::ResendLost;
        }
        self.recovery.state = State::Open;
        Response::Nothing
    }
}
