//! The retransmission timeout. Linux departs from RFC 6298 in its variation (tcp_rtt_estimator):
//! it never falls below the minimum RTO, rises at once, and decays once a round trip.

use super::clock::{HZ, Jiffies, to_jiffies};
use crate::congestion::Progress;
use crate::rtt::Rtt;
use crate::time::{MILLISECOND, Nanos};

/// TCP_RTO_MIN.
pub(super) const LEAST: Nanos = 200 * MILLISECOND;
/// TCP_RTO_MAX.
pub(super) const MOST: Jiffies = 120 * HZ;
/// TCP_TIMEOUT_INIT (RFC 6298 §2.1).
pub(super) const INITIAL: Jiffies = HZ;

#[derive(Clone, Copy, Default)]
pub(super) struct Rto {
    pub rtt: Rtt,
    /// With its back-off.
    pub jiffies: Jiffies,
    /// These three are four times a mean deviation: mdev, mdev_max and rttvar.
    deviation: Nanos,
    round_deviation: Nanos,
    margin: Nanos,
    round_end: u32,
}

impl Rto {
    #[inline]
    pub fn update(&mut self, sample: Nanos, progress: Progress) {
        if self.rtt.is_measured() {
            self.update_margin(sample, progress);
        } else {
            self.deviation = 2 * sample;
            self.margin = self.deviation.max(LEAST);
            self.round_deviation = self.margin;
        }
        self.rtt.update(sample, 0);
        self.jiffies = to_jiffies(self.rtt.smoothed + self.margin).min(MOST);
    }

    pub fn back_off(&mut self) {
        self.jiffies = (2 * self.jiffies).min(MOST);
    }

    #[inline]
    fn update_margin(&mut self, sample: Nanos, progress: Progress) {
        let (error, usual) = (sample.abs_diff(self.rtt.smoothed), self.deviation / 4);
        // A sudden fall of the RTT should not raise the timeout much.
        self.deviation = match sample < self.rtt.smoothed && error > usual {
            true => self.deviation + (error - usual) / 8,
            false => self.deviation + error - usual,
        };
        self.round_deviation = self.round_deviation.max(self.deviation);
        self.margin = self.margin.max(self.round_deviation);
        if progress.acknowledged > self.round_end {
            self.margin -= (self.margin - self.round_deviation) / 4;
            self.round_end = progress.sent;
            self.round_deviation = LEAST;
        }
    }
}
