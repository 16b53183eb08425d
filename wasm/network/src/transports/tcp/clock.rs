//! A kernel's sense of time at 250 Hz, and the lateness of its timers.

use crate::time::{MILLISECOND, Nanos};

pub(crate) type Jiffies = u64;

pub(super) const HZ: Jiffies = 250;
pub(super) const JIFFY: Nanos = 4 * MILLISECOND;
/// A slot of the wheel's fifth level, which no timer of TCP passes.
pub(super) const PERIOD: Nanos = JIFFY << 12;

#[derive(Clone, Copy, Default)]
pub(crate) struct Clock {
    pub now: Nanos,
    /// The value of TCP's timestamp option, in milliseconds.
    pub stamp: u64,
    /// The host's time when the run began. Without it, timers are as late as they are on average.
    phase: Option<Nanos>,
}

impl Clock {
    pub fn new(phase: Option<Nanos>) -> Self {
        Self {
            now: 0,
            stamp: phase.unwrap_or(0) / MILLISECOND,
            phase,
        }
    }

    #[inline(always)]
    pub fn advance(&mut self, now: Nanos) {
        if now != self.now {
            self.now = now;
            self.stamp = self.stamp_at(now);
        }
    }

    pub fn stamp_at(&self, time: Nanos) -> u64 {
        (time + self.phase.unwrap_or(0)) / MILLISECOND
    }

    /// A number that differs from run to run, for choices that the kernel makes at random.
    pub fn dice(&self) -> Option<u64> {
        self.phase
    }

    pub fn jiffies(&self) -> Jiffies {
        self.stamp / (JIFFY / MILLISECOND)
    }

    /// The round trip that an echoed timestamp shows (tcp_rtt_tsopt_us).
    pub fn since_stamp(&self, stamp: u64) -> Nanos {
        (self.stamp - stamp) * MILLISECOND
    }

    /// When a timer fires. Each level of the timer wheel spans 63 slots, eight times as coarse as
    /// the last, and a timer runs at the end of its slot (calc_wheel_index).
    #[inline]
    pub fn fires_after(&self, timeout: Jiffies) -> Nanos {
        let mut shift = 0;
        while timeout >= 63 << shift {
            shift += 3;
        }
        match self.phase {
            Some(phase) => ((((self.jiffies() + timeout) >> shift) + 1) << shift) * JIFFY - phase,
            None => self.now + timeout * JIFFY + ((JIFFY / 2) << shift),
        }
    }
}

/// usecs_to_jiffies, which rounds up.
pub(crate) fn to_jiffies(duration: Nanos) -> Jiffies {
    duration.div_ceil(JIFFY)
}
