//! The segments that are not yet acknowledged: which were selectively acknowledged, lost or sent
//! again (RFC 6675), with loss detected by time (RACK, RFC 8985).
//!
//! No walk passes a settled segment twice, so the work for an ACK does not grow with the window.

use std::collections::VecDeque;

use super::clock::Clock;
use super::segment::Block;
use crate::Packets;
use crate::congestion::Ticket;
use crate::time::Nanos;

#[derive(Clone, Copy)]
struct Sent {
    bytes: Block,
    /// Of its latest transmission.
    time: Nanos,
    ticket: Ticket,
    /// If it is SACKed, so are all up to this index.
    sacked_until: u32,
    sacked: bool,
    lost: bool,
    /// A retransmission is in flight.
    resent: bool,
    ever_resent: bool,
    /// It is the last of the segments that the kernel holds as one buffer.
    ends_burst: bool,
}

impl Sent {
    /// One that was merged into its neighbour keeps its index, empty and marked as SACKed.
    fn is_merged(&self) -> bool {
        self.bytes.len() == 0
    }

    fn awaits_resending(&self) -> bool {
        self.lost && !self.resent
    }
}

/// What one ACK has told of the segments.
#[derive(Default)]
pub(super) struct News {
    pub delivered: u32,
    /// Of the one among them that was sent last.
    pub newest: Ticket,
    pub acknowledged_segment: bool,
    pub acknowledged_resent: bool,
    pub sacked: bool,
    /// A segment that was sent once, before the recovery began, has arrived (RFC 5682 §3.1).
    pub original_arrived: bool,
    /// When the first and last segments that were sent only once left.
    pub acknowledged_times: Option<(Nanos, Nanos)>,
    pub sacked_times: Option<(Nanos, Nanos)>,
}

/// What an ACK is judged by.
#[derive(Clone, Copy)]
pub(super) struct Arrival<'a> {
    pub clock: &'a Clock,
    pub echo: u64,
    pub min_rtt: Nanos,
    pub recovery_point: u32,
}

/// The delivered segment that was sent last.
#[derive(Default)]
pub(super) struct Rack {
    order: (Nanos, u32),
    rtt: Nanos,
    pub advanced: bool,
}

#[derive(Default)]
pub(super) struct Scoreboard {
    segments: Vec<Sent>,
    /// Indices of the first that is unacknowledged, the first whose original transmission RACK has
    /// not settled, and the first that may await resending.
    head: usize,
    unjudged: usize,
    resend_from: usize,
    /// Retransmissions in the order in which they left.
    resent_order: VecDeque<(usize, Nanos)>,
    pub rack: Rack,
    pub outstanding: u32,
    pub sacked: u32,
    pub lost: u32,
    pub resent: u32,
    /// Each loss of a segment or of its retransmission.
    pub losses: u32,
}

impl Scoreboard {
    pub fn reset(&mut self) {
        let (mut segments, mut resent_order) = (
            std::mem::take(&mut self.segments),
            std::mem::take(&mut self.resent_order),
        );
        segments.clear();
        resent_order.clear();
        *self = Self {
            segments,
            resent_order,
            ..Self::default()
        };
    }

    pub fn in_flight(&self) -> Packets {
        Packets(self.outstanding + self.resent - self.sacked - self.lost)
    }

    pub fn head(&self) -> usize {
        self.head
    }

    pub fn head_time(&self) -> Nanos {
        self.segments[self.head].time
    }

    pub fn tail(&self) -> usize {
        self.segments
            .iter()
            .rposition(|segment| !segment.is_merged())
            .unwrap_or(self.head)
    }

    /// tcp_any_retrans_done.
    pub fn has_resent(&self) -> bool {
        self.resent > 0
            || self
                .segments
                .get(self.head)
                .is_some_and(|head| head.ever_resent)
    }

    #[inline]
    pub fn push(&mut self, bytes: Block, time: Nanos, ticket: Ticket, ends_burst: bool) {
        self.segments.push(Sent {
            bytes,
            time,
            ticket,
            sacked_until: 0,
            sacked: false,
            lost: false,
            resent: false,
            ever_resent: false,
            ends_burst,
        });
        self.outstanding += 1;
    }

    /// tcp_clean_rtx_queue.
    #[inline]
    pub fn acknowledge(&mut self, ack: u32, arrival: Arrival, news: &mut News) {
        while let Some(&segment) = self
            .segments
            .get(self.head)
            .filter(|segment| segment.bytes.end <= ack)
        {
            self.head += 1;
            if segment.is_merged() {
                continue;
            }
            self.forget(&segment);
            news.acknowledged_segment = true;
            news.acknowledged_resent |= segment.ever_resent;
            if segment.sacked {
                continue;
            }
            news.delivered += 1;
            news.newest = news.newest.max(segment.ticket);
            if !segment.ever_resent {
                note_original(
                    &segment,
                    arrival,
                    &mut news.acknowledged_times,
                    &mut news.original_arrived,
                );
            }
            // An echo from before the retransmission shows that the original has arrived.
            if !segment.ever_resent || arrival.echo >= arrival.clock.stamp_at(segment.time) {
                self.rack.advance(&segment, arrival);
            }
        }
    }

    /// tcp_sacktag_write_queue.
    pub fn sack(&mut self, block: Block, arrival: Arrival, news: &mut News) {
        let before = |segment: &Sent| segment.bytes.start < block.start;
        let mut index = self.head + self.segments[self.head..].partition_point(before);
        loop {
            index = self.skip_sacked(index);
            let Some(segment) = self
                .segments
                .get_mut(index)
                .filter(|segment| segment.bytes.end <= block.end)
            else {
                return;
            };
            self.rack.advance(segment, arrival);
            news.newest = news.newest.max(segment.ticket);
            if !segment.ever_resent {
                note_original(
                    segment,
                    arrival,
                    &mut news.sacked_times,
                    &mut news.original_arrived,
                );
            }
            self.lost -= u32::from(std::mem::take(&mut segment.lost));
            self.resent -= u32::from(std::mem::take(&mut segment.resent));
            (segment.sacked, segment.sacked_until) = (true, index as u32 + 1);
            self.sacked += 1;
            news.delivered += 1;
            news.sacked = true;
        }
    }

    /// Marks as lost what was sent before a delivered segment and is overdue by `reordering`.
    /// Gives the time after which the rest will be (tcp_rack_detect_loss).
    pub fn detect_loss(&mut self, now: Nanos, reordering: Nanos) -> Option<Nanos> {
        let mut wait = None;
        let mut index = self.unjudged.max(self.head);
        loop {
            index = self.skip_sacked(index);
            if wait.is_none() {
                self.unjudged = index;
            }
            let Some(segment) = self.segments.get(index) else {
                break;
            };
            if !segment.ever_resent
                && !segment.lost
                && !self.judge(index, now, reordering, &mut wait)
            {
                break;
            }
            index += 1;
        }
        let mut place = 0;
        while let Some(&(index, time)) = self.resent_order.get(place) {
            let is_open = |segment: &Sent| {
                segment.time == time && !segment.sacked && !segment.awaits_resending()
            };
            if index < self.head || !is_open(&self.segments[index]) {
                self.resent_order.remove(place);
            } else if !self.judge(index, now, reordering, &mut wait) {
                break;
            } else if !self.segments[index].awaits_resending() {
                place += 1;
            }
        }
        wait
    }

    /// After a timeout all is lost but what left less than a round trip ago (tcp_timeout_mark_lost).
    pub fn time_out(&mut self, now: Nanos) {
        for index in self.head..self.segments.len() {
            let segment = &self.segments[index];
            if !segment.sacked && (index == self.head || segment.time + self.rack.rtt <= now) {
                self.mark_lost(index);
            }
        }
    }

    /// Cuts each burst whose segments are over `mss` anew, and marks all of it as lost.
    pub fn cut_to(&mut self, mss: u32) {
        let mut old = self.segments.split_off(self.head);
        old.retain(|segment| !segment.is_merged());
        for burst in old.split_inclusive(|segment| segment.ends_burst) {
            if burst.iter().all(|segment| segment.bytes.len() <= mss) {
                self.segments.extend(burst);
                continue;
            }
            burst.iter().for_each(|segment| self.forget(segment));
            let (first, end) = (burst[0], burst[burst.len() - 1].bytes.end);
            for start in (first.bytes.start..end).step_by(mss as usize) {
                let bytes = Block {
                    start,
                    end: end.min(start + mss),
                };
                self.push(bytes, first.time, first.ticket, bytes.end == end);
                self.mark_lost(self.segments.len() - 1);
            }
        }
        // All that went by index is out of date.
        self.unjudged = self.head;
        self.resend_from = self.head;
        self.resent_order.clear();
        for (index, segment) in self.segments.iter_mut().enumerate().skip(self.head) {
            segment.sacked_until = index as u32 + 1;
            self.resent_order
                .extend(segment.ever_resent.then_some((index, segment.time)));
        }
    }

    pub fn unmark_losses(&mut self) {
        self.segments[self.head..]
            .iter_mut()
            .for_each(|segment| segment.lost = false);
        self.lost = 0;
    }

    pub fn next_to_resend(&mut self) -> Option<usize> {
        if self.resent >= self.lost {
            return None;
        }
        let from = self.resend_from.max(self.head);
        self.resend_from = from
            + self.segments[from..]
                .iter()
                .position(Sent::awaits_resending)?;
        Some(self.resend_from)
    }

    /// Gives the bytes to send again, with any small neighbours that fit (tcp_retrans_try_collapse).
    /// A probe does not count as in flight.
    pub fn resend(
        &mut self,
        index: usize,
        most_bytes: u32,
        is_probe: bool,
        now: Nanos,
        ticket: Ticket,
    ) -> Block {
        let mut bytes = self.segments[index].bytes;
        let mut after = index + 1;
        while let Some(&next) = self.segments.get(after) {
            if !next.is_merged() {
                if next.sacked || next.bytes.end - bytes.start > most_bytes {
                    break;
                }
                self.forget(&next);
                bytes.end = next.bytes.end;
            }
            after += 1;
        }
        let empty = Block {
            start: bytes.end,
            end: bytes.end,
        };
        for merged in &mut self.segments[index + 1..after] {
            *merged = Sent {
                bytes: empty,
                sacked_until: after as u32,
                sacked: true,
                lost: false,
                resent: false,
                ..*merged
            };
        }
        let segment = &mut self.segments[index];
        self.resent += u32::from(!is_probe && !segment.resent);
        *segment = Sent {
            bytes,
            time: now,
            ticket,
            resent: segment.resent || !is_probe,
            ever_resent: true,
            ..*segment
        };
        self.resent_order.push_back((index, now));
        bytes
    }

    /// False if the segment left after the last that was delivered, so that nothing can be said.
    fn judge(
        &mut self,
        index: usize,
        now: Nanos,
        reordering: Nanos,
        wait: &mut Option<Nanos>,
    ) -> bool {
        let Sent { time, bytes, .. } = self.segments[index];
        if (time, bytes.end) >= self.rack.order {
            return false;
        }
        match (time + self.rack.rtt + reordering).saturating_sub(now) {
            0 => self.mark_lost(index),
            remaining => *wait = (*wait).max(Some(remaining)),
        }
        true
    }

    fn mark_lost(&mut self, index: usize) {
        let segment = &mut self.segments[index];
        self.losses += u32::from(!segment.awaits_resending());
        self.lost += u32::from(!std::mem::replace(&mut segment.lost, true));
        self.resent -= u32::from(std::mem::take(&mut segment.resent));
        self.resend_from = self.resend_from.min(index);
    }

    #[inline]
    fn forget(&mut self, segment: &Sent) {
        self.outstanding -= 1;
        self.sacked -= u32::from(segment.sacked);
        self.lost -= u32::from(segment.lost);
        self.resent -= u32::from(segment.resent);
    }

    /// The first index from `start` on that is not SACKed. It shortens the way for the next time.
    fn skip_sacked(&mut self, start: usize) -> usize {
        let mut index = start;
        while let Some(segment) = self.segments.get(index).filter(|segment| segment.sacked) {
            index = segment.sacked_until as usize;
        }
        if index > start {
            self.segments[start].sacked_until = index as u32;
        }
        index
    }
}

impl Rack {
    /// tcp_rack_advance.
    #[inline]
    fn advance(&mut self, segment: &Sent, arrival: Arrival) {
        let rtt = arrival.clock.now - segment.time;
        // Too soon for the retransmission, so it may be the original that has arrived.
        if !segment.ever_resent || rtt >= arrival.min_rtt {
            *self = Self {
                order: self.order.max((segment.time, segment.bytes.end)),
                rtt,
                advanced: true,
            };
        }
    }
}

#[inline]
fn note_original(
    segment: &Sent,
    arrival: Arrival,
    times: &mut Option<(Nanos, Nanos)>,
    arrived: &mut bool,
) {
    *times = Some((times.map_or(segment.time, |(first, _)| first), segment.time));
    *arrived |= segment.bytes.end <= arrival.recovery_point;
}
