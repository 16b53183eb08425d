//! What a packet number space has received, and when it says so: RFC 9000 §13.2.
//!
//! The link never reorders, so packet numbers only rise.

use super::wire::varint;
use crate::time::{MICROSECOND, Nanos};

/// An ACK frame's ranges in constant space. Only packets that lie more than 64 back and behind a
/// gap go unreported, as they do when a real frame's ranges are capped (§13.2.3).
#[derive(Clone, Copy, Default)]
pub(super) struct Ack {
    pub largest: u32,
    /// Bit N is set if packet `largest - N` came.
    recent: [u32; 2],
    /// All from here up to the recent ones came.
    unbroken_from: u32,
    pub delay_micros: u32,
}

impl Ack {
    pub fn covers(&self, number: u32) -> bool {
        match self.largest - number {
            back @ 0..64 => self.recent() >> back & 1 == 1,
            _ => number >= self.unbroken_from,
        }
    }

    /// §19.3, with the default ack_delay_exponent of 3.
    pub fn bytes(&self) -> u32 {
        let recent = self.recent();
        let ranges = (recent & !(recent >> 1)).count_ones();
        1 + varint(self.largest) + varint(self.delay_micros >> 3) + 2 * ranges
    }

    fn recent(&self) -> u64 {
        u64::from(self.recent[1]) << 32 | u64::from(self.recent[0])
    }

    fn advance(&mut self, number: u32) {
        let (step, recent) = (number - self.largest, self.recent());
        if step > 64 {
            self.unbroken_from = number - 63;
        } else if step > 0 {
            let missing = !recent >> (64 - step);
            if missing != 0 {
                let last_missing = 64 - step + missing.trailing_zeros();
                self.unbroken_from = (self.largest + 1).saturating_sub(last_missing);
            }
        }
        let recent = recent.checked_shl(step).unwrap_or(0) | 1;
        self.recent = [recent as u32, (recent >> 32) as u32];
        self.largest = number;
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Received {
    ranges: Option<Ack>,
    largest_came: Nanos,
    /// A packet has gone missing since the last one that elicited an ACK.
    has_gap: bool,
    /// An ACK is being held back for one packet.
    pub is_delayed: bool,
    pub is_due: bool,
}

impl Received {
    pub fn record(&mut self, number: u32, now: Nanos) {
        self.has_gap |= number > self.ranges.map_or(0, |ack| ack.largest + 1);
        self.ranges.get_or_insert_default().advance(number);
        self.largest_came = now;
    }

    /// §13.2.1 and §13.2.2: every second packet is acknowledged at once, as is one after a gap.
    pub fn elicit(&mut self, at_once: bool) {
        self.is_due |= at_once || self.is_delayed || self.has_gap;
        self.is_delayed = !self.is_due;
        self.has_gap = false;
    }

    pub fn ack(&self, now: Nanos) -> Option<Ack> {
        let delay_micros = ((now - self.largest_came) / MICROSECOND).min(u32::MAX.into()) as u32;
        self.ranges.map(|ranges| Ack {
            delay_micros,
            ..ranges
        })
    }

    pub fn acknowledged(&mut self) {
        (self.is_due, self.is_delayed) = (false, false);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn an_ack_covers_what_came_and_nothing_else(
            steps in prop::collection::vec(prop_oneof![40 => Just(1u32), 1 => 2..80u32], 1..300),
        ) {
            let mut received = Received::default();
            let mut came = Vec::new();
            for step in steps {
                came.push(came.last().map_or(step - 1, |last| last + step));
                received.record(came[came.len() - 1], 0);
            }
            let ack = received.ack(0).unwrap();
            let mut behind_old_gap = false;
            for number in (0..=ack.largest).rev() {
                let did_come = came.binary_search(&number).is_ok();
                behind_old_gap |= !did_come && ack.largest - number >= 64;
                prop_assert_eq!(ack.covers(number), did_come && !behind_old_gap, "{}", number);
            }
        }
    }
}
