//! Path MTU discovery (RFC 9000 §14.3, RFC 8899): a binary search with padded PINGs.

/// RFC 8899 §5.1.2, MAX_PROBES.
const MOST_TRIES: u32 = 3;
/// The search ends when it could gain less than this (as in quinn).
const LEAST_GAIN: u32 = 20;

#[derive(Clone, Copy, Default)]
pub(super) struct Discovery {
    /// The largest datagram that is known to pass, and that may.
    pub size: u32,
    ceiling: u32,
    /// The size to probe next; 0 once the search is over.
    next: u32,
    losses: u32,
    is_in_flight: bool,
}

impl Discovery {
    pub fn new(size: u32, ceiling: u32) -> Self {
        let mut discovery = Self {
            size,
            ceiling: ceiling.max(size),
            next: size,
            ..Self::default()
        };
        discovery.narrow();
        discovery
    }

    pub fn wanted(&self) -> Option<u32> {
        (self.next > 0 && !self.is_in_flight).then_some(self.next)
    }

    pub fn sent(&mut self) {
        self.is_in_flight = true;
    }

    pub fn acknowledged(&mut self) {
        self.size = self.next;
        self.narrow();
    }

    pub fn lost(&mut self) {
        self.is_in_flight = false;
        self.losses += 1;
        if self.losses == MOST_TRIES {
            self.ceiling = self.next - 1;
            self.narrow();
        }
    }

    fn narrow(&mut self) {
        let middle = self.size.midpoint(self.ceiling);
        self.next = if middle.abs_diff(self.next) >= LEAST_GAIN {
            middle
        } else if self.ceiling >= self.next + LEAST_GAIN {
            self.ceiling
        } else {
            0
        };
        (self.losses, self.is_in_flight) = (0, false);
    }
}
