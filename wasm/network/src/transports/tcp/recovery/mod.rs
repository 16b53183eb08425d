//! What a sender does with an ACK: fast recovery with proportional rate reduction (RFC 6937), and
//! undoing a reduction that timestamps or DSACKs show to be needless (RFC 3522, 3708).

mod timeouts;

use super::Wire;
use super::clock::{Clock, to_jiffies};
use super::scoreboard::{Arrival, News};
use super::segment::{Block, Segment};
use super::sender::{Sender, TIMER_SLACK, Timer};
use crate::congestion::{Feedback, Phase};
use crate::time::Nanos;
use crate::{Cause, Packets};

/// tcp_reordering: after so many SACKed segments, a gap is a loss at once.
const DUPLICATE_THRESHOLD: u32 = 3;

/// icsk_ca_state.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum State {
    #[default]
    Open,
    /// Something is SACKed, and nothing known to be lost.
    Disorder,
    Recovery,
    /// After an RTO.
    Loss,
}

#[derive(Default)]
pub(super) struct Recovery {
    pub state: State,
    /// high_seq: the recovery ends when this is acknowledged.
    point: u32,
    undo: Option<Undo>,
    /// retrans_stamp: that of the first retransmission.
    first_resent: Option<u64>,
    timeouts: u32,
    frto: bool,
    probe: Option<Probe>,
}

impl Recovery {
    /// For a loss that is certain, and no sign of congestion.
    pub fn enter_loss_without_undo(&mut self, point: u32) {
        (self.state, self.point, self.undo) = (State::Loss, point, None);
    }
}

#[derive(Clone, Copy)]
struct Undo {
    /// undo_marker.
    from: u32,
    /// undo_retrans: retransmissions that no DSACK has shown to be needless. `None` before the first.
    unexplained: Option<u32>,
}

#[derive(Clone, Copy)]
struct Probe {
    /// tlp_high_seq.
    end: u32,
    was_retransmission: bool,
}

/// One ACK as it is being handled.
struct Ack {
    news: News,
    echo: u64,
    advanced: bool,
    /// It brings no data, no window and no acknowledgement (not FLAG_NOT_DUP).
    is_duplicate: bool,
    dsack: Option<Block>,
    restarts_timer: bool,
    /// Of the last segment that it delivered.
    rtt: Option<Nanos>,
}

#[derive(PartialEq, Eq)]
enum Response {
    Nothing,
    ResendLost,
    /// F-RTO's test of whether the timeout was needless.
    SendNew,
}

impl Sender {
    /// tcp_ack.
    #[inline]
    pub fn acknowledge(&mut self, segment: &Segment, wire: &mut Wire) {
        let clock = &{ wire.clock };
        let advanced = segment.ack > self.acknowledged;
        let window_moved = self.update_peer_window(segment.ack, segment.window);
        let was_waiting = self.board.outstanding > 0;
        let dsack = segment.sacks.duplicate();
        if !was_waiting && dsack.is_none() && self.recovery.probe.is_none() {
            return;
        }
        if advanced {
            self.acknowledged = segment.ack;
            self.recovery.timeouts = 0;
        }
        let is_duplicate = !advanced && !window_moved && segment.payload.len() == 0;
        let mut ack = Ack {
            news: News::default(),
            echo: segment.echo,
            advanced,
            is_duplicate,
            dsack,
            restarts_timer: false,
            rtt: None,
        };
        let (losses, was_in_flight) = (self.board.losses, self.board.in_flight());
        self.update_scoreboard(segment, &mut ack, clock);
        self.measure_rtt(&mut ack, clock);
        if let Some(probe) = self.recovery.probe {
            self.judge_probe(probe, &ack, clock);
        }
        let is_dubious = is_duplicate
            || ack.news.sacked
            || dsack.is_some()
            || self.recovery.state != State::Open;
        let response = if is_dubious {
            self.respond(&mut ack, clock)
        } else {
            Response::Nothing
        };
        if !was_waiting {
            return;
        }
        if ack.restarts_timer && !self.arm_loss_probe(true, clock) {
            self.arm_retransmission(clock);
        }
        self.control_congestion(
            &ack,
            Packets(self.board.losses - losses),
            was_in_flight,
            clock,
        );
        if response == Response::SendNew {
            self.send_bursts(u32::MAX, true, wire);
            self.recovery.frto = self.next > self.recovery.point;
        }
        if response == Response::ResendLost || response == Response::SendNew && !self.recovery.frto
        {
            self.resend_lost(Cause::CongestionWindow, wire);
        }
    }

    /// tcp_cong_control.
    #[inline]
    fn control_congestion(
        &mut self,
        ack: &Ack,
        lost: Packets,
        was_in_flight: Packets,
        clock: &Clock,
    ) {
        let (delivered, in_flight) = (Packets(ack.news.delivered), self.board.in_flight());
        if self.control.goes_by_rate() {
            self.control.feed_back(Feedback {
                now: clock.now,
                newest: ack.news.newest,
                delivered,
                lost,
                was_in_flight,
                in_flight,
                rtt: ack.rtt,
                min_rtt: self.rto.rtt.min,
                phase: match self.recovery.state {
                    State::Open | State::Disorder => Phase::Open,
                    State::Recovery => Phase::Recovery,
                    State::Loss => Phase::Timeout,
                },
            });
        } else if self.is_reducing() {
            let is_safe = ack.advanced && lost == Packets::NONE;
            self.control
                .reduce_proportionally(delivered, in_flight, is_safe);
        } else if ack.news.acknowledged_segment && self.is_window_limited() {
            self.control.grow(delivered, clock.now, &self.rto.rtt);
            self.note_window_change(clock);
        }
    }

    #[inline]
    fn update_scoreboard(&mut self, segment: &Segment, ack: &mut Ack, clock: &Clock) {
        let arrival = Arrival {
            clock,
            echo: ack.echo,
            min_rtt: self.rto.rtt.min,
            recovery_point: self.recovery.point,
        };
        if let Some(duplicate) = ack.dsack {
            ack.news.delivered += 1;
            if let Some(Undo {
                from,
                unexplained: Some(count),
            }) = &mut self.recovery.undo
                && duplicate.end > *from
            {
                *count = count.saturating_sub(1);
            }
        }
        for block in segment.sacks.received() {
            self.board.sack(*block, arrival, &mut ack.news);
        }
        self.board.acknowledge(segment.ack, arrival, &mut ack.news);
    }

    /// Karn's rule, with timestamps for what it leaves out (tcp_ack_update_rtt).
    #[inline]
    fn measure_rtt(&mut self, ack: &mut Ack, clock: &Clock) {
        let news = &ack.news;
        let acknowledged = news
            .acknowledged_times
            .filter(|_| !news.acknowledged_resent);
        let (longest, latest) = match (
            acknowledged.or(news.sacked_times),
            news.sacked_times.or(acknowledged),
        ) {
            (Some((first, _)), Some((_, last))) => (clock.now - first, clock.now - last),
            _ if news.acknowledged_segment => {
                (clock.since_stamp(ack.echo), clock.since_stamp(ack.echo))
            }
            _ => return,
        };
        // A SACK of something sent before the head was sent again also restarts the timer.
        ack.restarts_timer = news.acknowledged_segment
            || news
                .sacked_times
                .is_some_and(|(first, _)| first < self.board.head_time());
        self.rto.update(longest, self.progress());
        self.rto.rtt.min = self.rto.rtt.min.min(latest);
        ack.rtt = Some(latest);
        self.control
            .observe_delay(latest, clock.now, self.progress());
    }

    /// tcp_fastretrans_alert.
    #[inline(never)]
    fn respond(&mut self, ack: &mut Ack, clock: &Clock) -> Response {
        match self.recovery.state {
            State::Open => self.recovery.first_resent = None,
            State::Recovery if self.acknowledged >= self.recovery.point => {
                if self.may_undo(ack) {
                    self.undo(clock);
                } else if self.recovery.undo.is_some() {
                    self.end_reduction(clock);
                }
                self.recovery.state = State::Open;
            }
            _ => {}
        }
        let mut response = Response::Nothing;
        match self.recovery.state {
            State::Recovery => return self.continue_recovery(ack, clock),
            State::Loss => {
                response = self.continue_after_timeout(ack, clock);
                if !self.detect_loss(ack, clock) && self.recovery.state != State::Open {
                    return response;
                }
            }
            _ => {}
        }
        if self.recovery.state <= State::Disorder && self.all_was_needless() {
            self.undo(clock);
        }
        self.detect_loss(ack, clock);
        if self.board.lost == 0 {
            self.try_to_open();
            return response;
        }
        self.enter_recovery(clock);
        Response::ResendLost
    }

    fn continue_recovery(&mut self, ack: &mut Ack, clock: &Clock) -> Response {
        // tcp_try_undo_partial
        if ack.advanced && self.recovery.undo.is_some() && self.original_was_only_late(ack) {
            if self.board.resent > 0 {
                return Response::Nothing;
            }
            self.board.unmark_losses();
            self.undo(clock);
            self.try_to_open();
        }
        if self.all_was_needless() {
            self.undo(clock);
            self.try_to_open();
        }
        self.detect_loss(ack, clock);
        if self.recovery.state != State::Recovery {
            if self.board.lost == 0 {
                return Response::Nothing;
            }
            self.enter_recovery(clock);
        }
        Response::ResendLost
    }

    /// tcp_identify_packet_loss. Says whether a retransmission was lost.
    fn detect_loss(&mut self, ack: &mut Ack, clock: &Clock) -> bool {
        let resent = self.board.resent;
        if self.board.outstanding > 0
            && std::mem::take(&mut self.board.rack.advanced)
            && let Some(wait) = self.board.detect_loss(clock.now, self.reordering_window())
        {
            self.arm(
                Timer::Reordering,
                to_jiffies(wait + TIMER_SLACK).min(self.rto.jiffies),
                clock,
            );
            ack.restarts_timer = false;
        }
        self.board.resent < resent
    }

    /// tcp_rack_reo_wnd, on a path that has never reordered.
    fn reordering_window(&self) -> Nanos {
        match self.recovery.state >= State::Recovery || self.board.sacked >= DUPLICATE_THRESHOLD {
            true => 0,
            false => (self.rto.rtt.min / 4).min(self.rto.rtt.smoothed),
        }
    }

    fn enter_recovery(&mut self, clock: &Clock) {
        if !self.board.has_resent() {
            self.recovery.first_resent = None;
        }
        self.begin_undo();
        self.begin_reduction(clock);
        self.recovery.state = State::Recovery;
    }

    fn begin_undo(&mut self) {
        let probes = u32::from(
            self.recovery
                .probe
                .is_some_and(|probe| probe.was_retransmission),
        );
        let unexplained = Some(self.board.resent + probes).filter(|count| *count > 0);
        self.recovery.undo = Some(Undo {
            from: self.acknowledged,
            unexplained,
        });
        self.control.prepare_undo(self.is_reducing());
    }

    /// tcp_init_cwnd_reduction.
    fn begin_reduction(&mut self, clock: &Clock) {
        (self.recovery.point, self.recovery.probe) = (self.next, None);
        self.control.begin_reduction(clock.now);
    }

    fn end_reduction(&mut self, clock: &Clock) {
        self.control.end_reduction();
        self.note_window_change(clock);
    }

    fn try_to_open(&mut self) {
        if !self.board.has_resent() {
            self.recovery.first_resent = None;
        }
        self.keep_open();
    }

    fn keep_open(&mut self) {
        let is_disordered = self.board.sacked + self.board.lost > 0 || self.board.has_resent();
        self.recovery.state = if is_disordered {
            State::Disorder
        } else {
            State::Open
        };
        self.recovery.point = self.next;
    }

    fn all_was_needless(&self) -> bool {
        self.recovery
            .undo
            .is_some_and(|undo| undo.unexplained == Some(0))
    }

    /// tcp_packet_delayed.
    fn original_was_only_late(&self, ack: &Ack) -> bool {
        self.recovery
            .first_resent
            .is_none_or(|stamp| ack.echo < stamp)
    }

    fn may_undo(&self, ack: &Ack) -> bool {
        self.all_was_needless() || self.recovery.undo.is_some() && self.original_was_only_late(ack)
    }

    /// tcp_undo_cwnd_reduction.
    fn undo(&mut self, clock: &Clock) {
        self.control.undo();
        self.note_window_change(clock);
        self.recovery.undo = None;
        self.board.rack.advanced = true;
    }

    /// tcp_xmit_retransmit_queue. Segments that were only too big for the path are put down to what
    /// has `held` them since that became known. Any others have waited for the recovery.
    pub(super) fn resend_lost(&mut self, held: Cause, wire: &mut Wire) {
        let were_too_big = self.recovery.state == State::Loss && self.recovery.undo.is_none();
        let cause = if were_too_big {
            held
        } else {
            Cause::Retransmission
        };
        while self.room() > Packets::NONE
            && let Some(index) = self.board.next_to_resend()
            && !self.is_held_by_pacer(wire.clock.now)
        {
            self.resend(index, cause, wire);
            if index == self.board.head() && self.timer != Timer::Reordering {
                self.arm(Timer::Retransmission, self.rto.jiffies, &wire.clock);
            }
        }
    }

    fn resend(&mut self, index: usize, cause: Cause, wire: &mut Wire) {
        self.transmit_again(index, false, cause, wire);
        self.recovery.first_resent.get_or_insert(wire.clock.stamp);
        if let Some(undo) = &mut self.recovery.undo {
            *undo.unexplained.get_or_insert(0) += 1;
        }
    }

    fn transmit_again(&mut self, index: usize, is_probe: bool, cause: Cause, wire: &mut Wire) {
        let ticket = self.announce(wire.clock.now);
        let bytes = self
            .board
            .resend(index, self.mss, is_probe, wire.clock.now, ticket);
        let unacknowledged = Block {
            start: bytes.start.max(self.acknowledged),
            ..bytes
        };
        if self.is_paced {
            self.pace(unacknowledged.len(), wire);
        }
        wire.send_data(unacknowledged, true, cause);
    }
}
