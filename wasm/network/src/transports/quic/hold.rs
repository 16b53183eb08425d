//! The cause to which a wait is put down.

use crate::Cause;
use crate::time::{NEVER, Nanos};

/// What keeps the sender from going on, and what has kept it longest since it last sent payload.
#[derive(Clone, Copy, Default)]
pub(super) struct Hold {
    /// `Computation` while there is nothing to send.
    pub present: Cause,
    since: Nanos,
    longest: (Nanos, Cause),
}

impl Hold {
    pub fn is_congestion(&self) -> bool {
        matches!(self.present, Cause::CongestionWindow | Cause::Pacing)
    }

    pub fn blame(&mut self, cause: Cause) {
        self.longest = (NEVER, cause);
    }

    pub fn set(&mut self, cause: Cause, now: Nanos) {
        if cause != self.present {
            self.longest = self.weigh(now);
            (self.present, self.since) = (cause, now);
        }
    }

    pub fn release(&mut self, now: Nanos) -> Cause {
        let (_, cause) = self.weigh(now);
        (self.longest, self.since) = (Default::default(), now);
        cause
    }

    fn weigh(&self, now: Nanos) -> (Nanos, Cause) {
        let lasted = now - self.since;
        if self.present != Cause::Computation && lasted > self.longest.0 {
            (lasted, self.present)
        } else {
            self.longest
        }
    }
}
