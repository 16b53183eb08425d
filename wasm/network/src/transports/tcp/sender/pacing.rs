//! The rate of a socket. It sizes every sender's bursts, and with BBR or `fq` it also spaces them.

use super::Sender;
use crate::congestion::{LEAST_RATE_FOR_BURSTS, Rate};
use crate::time::{NEVER, Nanos, SECOND};
use crate::transports::tcp::Wire;
use crate::{Bytes, Cause, Packets};

/// GSO_LEGACY_MAX_SIZE in bytes, and tcp_min_tso_segs.
pub(super) const LARGEST_BURST: u64 = 64 << 10;
const LEAST_BURST: u32 = 2;
/// tcp_tso_rtt_log.
const BURST_HALVING: Nanos = 512_000;
/// tcp_pacing_ss_ratio and tcp_pacing_ca_ratio.
const SLOW_START_PERCENT: u64 = 200;
const PERCENT: u64 = 120;
/// A connection's first segments are not paced (tcp_update_skb_after_send).
pub(super) const UNPACED: Packets = Packets(10);

impl Sender {
    /// A millisecond's worth at the pacing rate, and more on a short path (tcp_tso_autosize).
    #[inline]
    pub(super) fn most_in_a_burst(&self) -> Packets {
        let least = match self.control.rate() {
            Some(..LEAST_RATE_FOR_BURSTS) => 1,
            _ => LEAST_BURST,
        };
        let nearness = LARGEST_BURST >> (self.rto.rtt.min / BURST_HALVING).min(63);
        let bytes = (self.bytes_a_second() / 1024 + nearness).min(LARGEST_BURST);
        Packets((bytes as u32 / self.mss).max(least))
    }

    /// Whether the next burst has to wait. The pacing timer is then set (tcp_pacing_check).
    #[inline]
    pub fn is_held_by_pacer(&mut self, now: Nanos) -> bool {
        if !self.is_paced {
            return false;
        }
        self.pacing_deadline = self.pacer.debt_until(now).unwrap_or(NEVER);
        self.pacing_deadline != NEVER
    }

    /// Charges the pacer for a burst that is about to leave.
    #[inline(never)]
    pub fn pace(&mut self, bytes: u32, wire: &Wire) {
        self.unpaced = self
            .unpaced
            .saturating_sub(Packets(bytes.div_ceil(self.mss)));
        if self.unpaced == Packets::NONE {
            let rate = Rate::per_second(self.bytes_a_second(), Bytes(self.mss));
            self.pacer.borrow(
                Bytes(bytes),
                rate,
                wire.receiver.last_output,
                wire.clock.now,
            );
        }
    }

    /// tcp_tsq_write.
    #[inline(never)]
    pub fn resume_after_pacing(&mut self, wire: &mut Wire) {
        self.pacing_deadline = NEVER;
        self.resend_lost(Cause::Pacing, wire);
        self.push(wire);
    }

    /// sk_pacing_rate: the algorithm's own, or else that of tcp_update_pacing_rate.
    #[inline]
    fn bytes_a_second(&self) -> u64 {
        self.control.rate().unwrap_or_else(|| {
            let (Packets(window), Packets(threshold)) =
                (self.control.window(), self.control.threshold());
            let percent = if window < threshold / 2 {
                SLOW_START_PERCENT
            } else {
                PERCENT
            };
            let bytes = u64::from(window.max(self.board.outstanding)) * u64::from(self.mss);
            bytes * percent * (SECOND / 100) / self.rto.rtt.smoothed
        })
    }
}
