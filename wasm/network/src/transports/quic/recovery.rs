//! Loss detection and congestion control: RFC 9002 §5 to §7.

use std::mem::take;

use super::acks::{Ack, Received};
use super::wire::{APPLICATION, DATA_STREAM, Frames, HANDSHAKE, INITIAL};
use super::{Connection, Port};
use crate::Bytes;
use crate::congestion::{Feedback, Phase, Ticket};
use crate::time::{MICROSECOND, MILLISECOND, NEVER, Nanos};

/// §6.1.1, §6.1.2 and §7.6.1.
const PACKET_THRESHOLD: u32 = 3;
const GRANULARITY: Nanos = MILLISECOND;
const PERSISTENT_CONGESTION_THRESHOLD: u64 = 3;
/// The idle timeout ends a connection long before this.
const MOST_DOUBLINGS: u32 = 16;

/// A packet number space.
#[derive(Default)]
pub(super) struct Space {
    pub has_keys: bool,

    pub received: Received,
    /// By packet number. All before `oldest` are settled.
    pub sent: Vec<Sent>,
    oldest: usize,
    pub largest_acked: Option<u32>,
    pub eliciting_in_flight: u32,
    /// With the bare ACKs that were padded.
    pub packets_in_flight: u32,
    pub last_eliciting_at: Option<Nanos>,
    /// When the oldest packet that has been overtaken will count as lost.
    loss_time: Option<Nanos>,
    /// The probes that are still to be sent.
    pub probes: u32,
}

impl Space {
    pub fn reset(&mut self) {
        self.sent.clear();
        *self = Self {
            sent: take(&mut self.sent),
            ..Self::default()
        };
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Sent {
    pub time: Nanos,
    pub ticket: Ticket,
    pub frames: Frames,
    /// 0 for a packet that does not count as in flight (§2).
    pub bytes: u16,
    pub is_eliciting: bool,
    pub is_mtu_probe: bool,
    /// Acknowledged, lost or forgotten.
    pub is_settled: bool,
}

impl Connection {
    pub(super) fn smoothed_rtt(&self) -> Nanos {
        if self.state.rtt.is_measured() {
            self.state.rtt.smoothed
        } else {
            self.config.initial_rtt
        }
    }

    /// §6.2.1, before any doubling.
    pub(super) fn probe_timeout(&self, space: usize) -> Nanos {
        let rtt = &self.state.rtt;
        let variation = if rtt.is_measured() {
            rtt.variation
        } else {
            self.config.initial_rtt / 2
        };
        let ack_delay = if space == APPLICATION {
            self.config.max_ack_delay
        } else {
            0
        };
        self.smoothed_rtt() + GRANULARITY.max(4 * variation) + ack_delay
    }

    pub(super) fn receive_ack(&mut self, space: usize, ack: &Ack, now: Nanos) {
        let is_newest = self.spaces[space].largest_acked < Some(ack.largest);
        self.spaces[space].largest_acked = Some(ack.largest);
        let (mut any, mut any_eliciting) = (false, false);
        let (was_in_flight, mut newest) = (self.state.in_flight, Ticket::NONE);
        for number in self.spaces[space].oldest..=ack.largest as usize {
            if ack.covers(number as u32)
                && let Some(packet) = self.settle_packet(space, number)
            {
                any = true;
                newest = newest.max(packet.ticket);
                any_eliciting |= packet.is_eliciting;
                self.count_acknowledged(&packet, now);
            }
        }
        if !any {
            return;
        }
        if is_newest && any_eliciting {
            if !self.state.rtt.is_measured() {
                self.state.first_sample_at = now;
            }
            // §5.3: only application data is acknowledged late on purpose.
            let most_delay = if space == APPLICATION {
                self.config.max_ack_delay
            } else {
                0
            };
            let sample = now - self.spaces[space].sent[ack.largest as usize].time;
            self.state.rtt.update(
                sample,
                most_delay.min(u64::from(ack.delay_micros) * MICROSECOND),
            );
        }
        let delivered = was_in_flight - self.state.in_flight;
        self.detect_losses(space, now);
        let state = &mut self.state;
        if state.congestion.goes_by_rate() {
            state.congestion.feed_back(Feedback {
                now,
                newest,
                delivered,
                lost: take(&mut state.lost),
                was_in_flight,
                in_flight: state.in_flight,
                rtt: (is_newest && any_eliciting).then_some(state.rtt.latest),
                min_rtt: state.rtt.min,
                phase: if state.is_recovering {
                    Phase::Recovery
                } else {
                    Phase::Open
                },
            });
        }
        if self.knows_address_validated() {
            self.state.timeouts_in_a_row = 0;
        }
        self.arm_loss_timer(now);
    }

    /// §6.4.
    pub(super) fn discard_keys(&mut self, space: usize, now: Nanos) {
        if space >= self.state.first_space {
            self.state.first_space = space + 1;
            self.forget_sent(space);
            self.arm_loss_timer(now);
        }
    }

    pub(super) fn forget_sent(&mut self, space: usize) {
        for number in self.spaces[space].oldest..self.spaces[space].sent.len() {
            self.settle_packet(space, number);
        }
        (self.spaces[space].loss_time, self.spaces[space].probes) = (None, 0);
        if !self.config.rules.keeps_backoff {
            self.state.timeouts_in_a_row = 0;
        }
    }

    /// Appendix A.8.
    pub(super) fn arm_loss_timer(&mut self, now: Nanos) {
        self.set_loss_timer(self.is_amplification_blocked(), now);
    }

    pub(super) fn set_loss_timer(&mut self, is_blocked: bool, now: Nanos) {
        self.timers.loss = match self.first_loss_time() {
            Some((time, _)) => time,
            None if is_blocked => NEVER,
            None => self.next_probe(now).map_or(NEVER, |(time, _)| time),
        };
    }

    /// Appendix A.9.
    pub(super) fn expire_loss_timer(&mut self, port: &mut Port) {
        if let Some((_, space)) = self.first_loss_time() {
            self.detect_losses(space, port.now);
        } else if let Some((_, expired)) = self.next_probe(port.now) {
            port.stall();
            self.state.timeouts_in_a_row += 1;
            for (index, space) in self.spaces.iter_mut().enumerate() {
                if index == expired {
                    space.probes += 1 + u32::from(space.packets_in_flight > 0);
                } else if !self.config.rules.probes_lightly {
                    space.probes = space.eliciting_in_flight.min(1);
                }
            }
        }
        self.arm_loss_timer(port.now);
    }

    /// §6.2.4: a probe that has nothing new to carry takes over the oldest frames in flight.
    pub(super) fn load_probe(&mut self, space: usize) {
        let keeps_data = self.config.rules.probes_lightly;
        let Space { sent, oldest, .. } = &mut self.spaces[space];
        let mut frames = Frames::default();
        for packet in sent[*oldest..]
            .iter_mut()
            .filter(|packet| !packet.is_settled)
        {
            frames.control = take(&mut packet.frames.control);
            for (piece, taken) in packet.frames.pieces.iter_mut().zip(&mut frames.pieces) {
                if !(keeps_data && usize::from(piece.stream) == DATA_STREAM) {
                    *taken = take(piece);
                }
            }
            if !frames.control.is_empty() || frames.pieces.iter().any(|piece| piece.bytes > 0) {
                break;
            }
        }
        self.resend(&frames);
    }

    fn count_acknowledged(&mut self, packet: &Sent, now: Nanos) {
        if packet.is_mtu_probe {
            self.state.discovery.acknowledged();
            self.state
                .congestion
                .set_packet(Bytes(self.state.discovery.size));
        }
        let state = &mut self.state;
        if packet.time < state.recovery_start {
            return;
        }
        state.is_recovering = false;
        // §7.8: the window grows only while it, or the pacer, is what limits the sender.
        if packet.is_eliciting && state.hold.is_congestion() {
            state
                .congestion
                .grow(Bytes(packet.bytes.into()), now, &state.rtt);
        }
    }

    /// §6.1, and the response to a loss of §7.3.2 and §7.6.
    fn detect_losses(&mut self, space: usize, now: Nanos) {
        let largest = self.spaces[space].largest_acked.unwrap_or(0) as usize;
        let loss_delay = GRANULARITY.max(self.smoothed_rtt().max(self.state.rtt.latest) * 9 / 8);
        let (mut last_lost_at, mut run_start, mut longest_run) = (None, None, 0);
        self.spaces[space].loss_time = None;
        while self.spaces[space].oldest <= largest {
            let number = self.spaces[space].oldest;
            let Sent {
                time, is_settled, ..
            } = self.spaces[space].sent[number];
            if !is_settled
                && time + loss_delay > now
                && number + PACKET_THRESHOLD as usize > largest
            {
                self.spaces[space].loss_time = Some(time + loss_delay);
                break;
            }
            self.spaces[space].oldest += 1;
            match self.settle_packet(space, number) {
                None => run_start = None,
                // RFC 9000 §14.4: that is no sign of congestion.
                Some(packet) if packet.is_mtu_probe => self.state.discovery.lost(),
                Some(packet) if packet.bytes > 0 => {
                    self.resend(&packet.frames);
                    last_lost_at = Some(time);
                    self.state.lost += Bytes(packet.bytes.into());
                    if packet.is_eliciting && time > self.state.first_sample_at {
                        longest_run = longest_run.max(time - *run_start.get_or_insert(time));
                    }
                }
                Some(_) => {}
            }
        }
        if last_lost_at < Some(self.state.recovery_start) {
            return;
        }
        let is_persistent =
            longest_run > PERSISTENT_CONGESTION_THRESHOLD * self.probe_timeout(APPLICATION);
        let state = &mut self.state;
        state.congestion.begin_reduction(now);
        state.congestion.end_reduction();
        (state.recovery_start, state.is_recovering) = (now, true);
        if is_persistent {
            state.congestion.restart(Bytes(2 * state.discovery.size));
        }
    }

    /// Takes a packet out of flight, if it still was.
    #[inline]
    fn settle_packet(&mut self, space: usize, number: usize) -> Option<Sent> {
        let space = &mut self.spaces[space];
        let packet = &mut space.sent[number];
        if packet.is_settled {
            return None;
        }
        packet.is_settled = true;
        space.eliciting_in_flight -= u32::from(packet.is_eliciting);
        space.packets_in_flight -= u32::from(packet.bytes > 0);
        self.state.in_flight -= Bytes(packet.bytes.into());
        Some(*packet)
    }

    fn resend(&mut self, frames: &Frames) {
        self.state.control.add(frames.control);
        for piece in frames.pieces.into_iter().filter(|piece| piece.bytes > 0) {
            self.streams[usize::from(piece.stream)].resend(piece);
        }
    }

    fn first_loss_time(&self) -> Option<(Nanos, usize)> {
        let mut earliest: Option<(Nanos, usize)> = None;
        for (index, space) in self.spaces.iter().enumerate() {
            if let Some(time) = space.loss_time
                && earliest.is_none_or(|(other, _)| time < other)
            {
                earliest = Some((time, index));
            }
        }
        earliest
    }

    /// When the probe timeout runs out, and in which space.
    fn next_probe(&self, now: Nanos) -> Option<(Nanos, usize)> {
        let timeout =
            |space| self.probe_timeout(space) << self.state.timeouts_in_a_row.min(MOST_DOUBLINGS);
        let may_probe_data = self.state.is_confirmed
            || (self.state.is_complete && self.config.rules.probes_unconfirmed);
        let is_any_waiting = self
            .spaces
            .iter()
            .any(|space| space.eliciting_in_flight > 0);
        let counts_padding = self.config.rules.probes_for_padding && is_any_waiting;
        let mut earliest: Option<(Nanos, usize)> = None;
        for (index, space) in self.spaces.iter().enumerate() {
            let waiting = if counts_padding {
                space.packets_in_flight
            } else {
                space.eliciting_in_flight
            };
            if waiting > 0
                && (index != APPLICATION || may_probe_data)
                && let Some(sent) = space.last_eliciting_at
                && earliest.is_none_or(|(time, _)| sent + timeout(index) < time)
            {
                earliest = Some((sent + timeout(index), index));
            }
        }
        if earliest.is_some() || self.knows_address_validated() {
            return earliest;
        }
        // §6.2.2.1: the server may be at its amplification limit, which only the client can lift.
        let space = if self.spaces[HANDSHAKE].has_keys {
            HANDSHAKE
        } else {
            INITIAL
        };
        Some((now + timeout(space), space))
    }

    fn knows_address_validated(&self) -> bool {
        !self.config.is_client
            || self.state.is_confirmed
            || self.spaces[HANDSHAKE].largest_acked.is_some()
    }
}
