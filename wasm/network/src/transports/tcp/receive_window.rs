//! The window that a receiver offers. It starts near 64 KB, opens by two packets for each that
//! arrives (tcp_grow_window), and is capped by a buffer that is tuned to the rate at which the
//! application reads (tcp_rcv_space_adjust). A program that sets SO_RCVBUF fixes that buffer.

use pqcost_flights::Side;

use super::clock::Clock;
use super::reassembly::Reassembly;
use crate::time::Nanos;

/// tcp_rmem's default and maximum.
const FIRST_BUFFER: u32 = 128 << 10;
const LARGEST_BUFFER: u32 = 32 << 20;
/// The window scale that the largest buffer calls for.
const GRANULE: u32 = 1 << 10;
/// The most that can be offered without a window scale, which a buffer of this size gets none of.
pub(super) const LARGEST_UNSCALED: u32 = 65_535;
/// The share of the buffer that is payload is in 1/256, and starts at a half.
const RATIO_SCALE: u64 = 256;
/// TCP_INIT_CWND: what a sender is taken to deliver in its first round trip.
const FIRST_PACKETS: u32 = 10;
/// The client sizes its first window before it knows that timestamps take room.
const TIMESTAMP_OPTION: u32 = 12;

#[derive(Default)]
pub(super) struct ReceiveWindow {
    /// rcv_wnd and rcv_wup: the last offer, and the acknowledgement that went with it.
    pub offered: u32,
    pub offered_at: u32,
    /// rcv_ssthresh.
    threshold: u32,
    /// window_clamp.
    clamp: u32,
    buffer: u32,
    /// SO_RCVBUF has set a buffer, of at most [`LARGEST_UNSCALED`].
    is_fixed: bool,
    payload_ratio: u64,
    /// The payload that the buffer has room for.
    capacity: u32,
    /// The memory that packets take up in it (sk_rmem_alloc).
    used: u32,
    /// The most that the application has read in one round trip, and the present measurement.
    round_bytes: u32,
    round_start: Nanos,
    round_offset: u32,
    /// rcv_rtt_est, which a receiver needs as it may send nothing to time.
    pub rtt: Option<Nanos>,
    last_echo: u64,
    timed_window: Option<(Nanos, u32)>,
}

impl ReceiveWindow {
    pub fn new(side: Side, full_payload: u32, fixed: Option<u32>) -> Self {
        // The kernel doubles SO_RCVBUF, for its own overhead.
        let capacity = fixed.unwrap_or(FIRST_BUFFER / 2);
        let unit = full_payload
            + if side == Side::Client {
                TIMESTAMP_OPTION
            } else {
                0
            };
        let offered = capacity - if capacity > unit { capacity % unit } else { 0 };
        let clamp = match capacity > 2 * full_payload {
            true => (capacity - full_payload).max(2 * full_payload),
            false => capacity,
        };
        let threshold = offered.min(clamp);
        Self {
            offered,
            threshold,
            clamp,
            buffer: 2 * capacity,
            is_fixed: fixed.is_some(),
            payload_ratio: RATIO_SCALE / 2,
            capacity,
            round_bytes: threshold.min(FIRST_PACKETS * full_payload),
            ..Self::default()
        }
    }

    pub fn open(&mut self, now: Nanos) {
        self.round_start = now;
    }

    /// What is left of the last offer.
    pub fn remaining(&self, next: u32) -> u32 {
        (self.offered_at + self.offered).saturating_sub(next)
    }

    /// What it would like to offer (__tcp_select_window).
    #[inline]
    pub fn wanted(&self, segment: u32) -> u32 {
        let mut free = self.free();
        if self.is_filling() {
            free -= if self.is_fixed { 0 } else { free % GRANULE };
            if free < self.capacity / 16 || free < segment.min(self.clamp) {
                return 0;
            }
        }
        match self.is_fixed {
            true => self.unscaled(free.min(self.threshold), segment.min(self.clamp)),
            false => free.min(self.threshold).next_multiple_of(GRANULE),
        }
    }

    /// Without a scale it offers whole segments, and keeps an offer that is within one of the room.
    fn unscaled(&self, room: u32, segment: u32) -> u32 {
        let window = if self.offered + segment <= room || self.offered > room {
            room - room % segment
        } else if segment == self.clamp && room > self.offered + self.clamp / 2 {
            room
        } else {
            self.offered
        };
        window.min(LARGEST_UNSCALED)
    }

    pub fn is_filling(&self) -> bool {
        self.free() < self.clamp / 2
    }

    pub fn is_empty(&self) -> bool {
        self.used == 0
    }

    pub fn store(&mut self, packet: u32) {
        self.used += memory_for(packet);
    }

    /// The application has read `bytes`, and `left` remain.
    #[inline]
    pub fn release(&mut self, bytes: u32, left: u32) {
        self.used = match left {
            0 => 0,
            _ => (u64::from(self.used) * u64::from(left)).div_ceil(u64::from(left + bytes)) as u32,
        };
    }

    /// Makes an offer, which never takes back an earlier one.
    #[inline]
    pub fn offer(&mut self, next: u32, segment: u32) -> u32 {
        let promised = match self.is_fixed {
            true => self.remaining(next),
            false => self.remaining(next).next_multiple_of(GRANULE),
        };
        self.offered = self.wanted(segment).max(promised);
        self.offered_at = next;
        self.offered
    }

    /// Whether reading has freed enough to be worth a segment (__tcp_cleanup_rbuf).
    #[inline]
    pub fn is_worth_updating(&self, next: u32, segment: u32) -> bool {
        let remaining = self.remaining(next);
        2 * remaining <= self.clamp && self.wanted(segment) >= (2 * remaining).max(1)
    }

    /// Opens by `bytes` if there is room, and says whether there was.
    #[inline]
    pub fn grow(&mut self, bytes: u32) -> bool {
        let room = self.clamp.min(self.free()).saturating_sub(self.threshold);
        self.threshold += room.min(bytes);
        room > 0
    }

    /// Learns how much of the buffer is payload, from a segment larger than any before.
    pub fn measure_overhead(&mut self, payload: u32, packet: u32) {
        let ratio = (u64::from(payload) * RATIO_SCALE / u64::from(memory_for(packet))).max(1);
        if ratio != self.payload_ratio {
            self.payload_ratio = ratio;
            self.resize(self.buffer);
            self.round_bytes = self.round_bytes.min(self.clamp);
        }
    }

    /// tcp_rcv_rtt_measure_ts.
    #[inline]
    pub fn time_by_echo(&mut self, echo: u64, is_full: bool, is_drained: bool, clock: &Clock) {
        if std::mem::replace(&mut self.last_echo, echo) == echo || !is_full {
            return;
        }
        let sample = clock.since_stamp(echo);
        self.rtt = match self.rtt {
            _ if sample == 0 => self.rtt,
            Some(rtt) if sample >= rtt => Some(if is_drained {
                rtt - rtt / 8 + sample / 8
            } else {
                rtt
            }),
            _ => Some(sample),
        };
    }

    /// A window's worth takes at least a round trip to arrive (tcp_rcv_rtt_measure).
    #[inline]
    pub fn time_by_window(&mut self, next: u32, now: Nanos) {
        match self.timed_window {
            Some((_, end)) if next < end => return,
            Some((start, _)) => self.rtt = Some(self.rtt.unwrap_or(Nanos::MAX).min(now - start)),
            None => {}
        }
        self.timed_window = Some((now, next + self.offered));
    }

    /// After the application has read up to `read`.
    #[inline]
    pub fn tune(&mut self, read: u32, arrived: &Reassembly, now: Nanos) {
        if self.rtt.is_none_or(|rtt| now - self.round_start < rtt) {
            return;
        }
        let bytes = (read - self.round_offset).saturating_sub(arrived.next - read);
        if bytes > self.round_bytes {
            self.enlarge(bytes, arrived);
        }
        (self.round_start, self.round_offset) = (now, read);
    }

    /// Data beyond a gap needs room of its own.
    pub fn make_room(&mut self, arrived: &Reassembly) {
        self.enlarge(self.round_bytes, arrived);
    }

    /// tcp_rcvbuf_grow: twice a round trip's bytes, and more while the sender is speeding up.
    fn enlarge(&mut self, round_bytes: u32, arrived: &Reassembly) {
        let (before, after) = (u64::from(self.round_bytes), u64::from(round_bytes));
        self.round_bytes = round_bytes;
        let window = 2 * after
            + 4 * after * (after - before) / before
            + u64::from(arrived.highest - arrived.next);
        let buffer = (window * RATIO_SCALE / self.payload_ratio).min(LARGEST_BUFFER.into()) as u32;
        if buffer > self.buffer && !self.is_fixed {
            self.resize(buffer);
        }
    }

    /// tcp_space.
    fn free(&self) -> u32 {
        self.payload_in(self.buffer.saturating_sub(self.used))
    }

    fn payload_in(&self, memory: u32) -> u32 {
        (u64::from(memory) * self.payload_ratio / RATIO_SCALE) as u32
    }

    fn resize(&mut self, buffer: u32) {
        self.buffer = buffer;
        self.capacity = self.payload_in(buffer);
        self.clamp = self.capacity;
    }
}

/// A received packet's truesize, with a driver that allocates for each packet: a block of a power
/// of two or, past a page, whole pages.
fn memory_for(packet: u32) -> u32 {
    const PAGE: u32 = 4096;
    const HEADROOM: u32 = 64;
    const SHARED_INFO: u32 = 320;

    const SK_BUFF: u32 = 256;
    let block = packet + HEADROOM + SHARED_INFO;
    SK_BUFF
        + if block < PAGE {
            block.next_power_of_two()
        } else {
            block.next_multiple_of(PAGE)
        }
}
