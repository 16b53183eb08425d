//! The fragmentation and reassembly of handshake messages (RFC 9147 §5.5).

use pqcost_flights::Channel;

use super::wire::{Epoch, Fragment, MESSAGE_HEADER};

#[derive(Default)]
pub(super) struct Outgoing {
    /// Cut, and not yet sent.
    pub fresh: Vec<Fragment>,
    pub unacknowledged: Vec<Fragment>,
    fragments: u32,
    messages: u8,
}

impl Outgoing {
    pub fn reset(&mut self) {
        self.fresh.clear();
        self.unacknowledged.clear();
        (self.fragments, self.messages) = (0, 0);
    }

    /// Takes a message of `bytes`, with its header.
    pub fn cut(&mut self, channel: Channel, [offset, bytes]: [u32; 2], datagram_bytes: u32) {
        let room = datagram_bytes - Epoch::of(channel).overhead();
        let mut start = 0;
        while start < bytes {
            let end = bytes.min(start + room - if start == 0 { 0 } else { MESSAGE_HEADER });
            self.fresh.push(Fragment {
                id: self.fragments,
                copy: 0,
                message: self.messages,
                channel,
                is_retry: false,
                has_cookie: false,
                is_first: start == 0,
                is_last: end == bytes,
                bytes: end - start,
                offset: offset + start,
            });
            self.fragments += 1;
            start = end;
        }
        self.messages = self.messages.saturating_add(1);
    }
}

#[derive(Default)]
pub(super) struct Incoming {
    /// By their ids.
    fragments: Vec<Option<Fragment>>,
    /// The first that is missing, and the first of the message that it belongs to.
    missing: usize,
    expected: usize,
}

impl Incoming {
    pub fn reset(&mut self) {
        self.fragments.clear();
        (self.missing, self.expected) = (0, 0);
    }

    /// Whether its message has been taken already.
    pub fn has_taken(&self, fragment: &Fragment) -> bool {
        (fragment.id as usize) < self.expected
    }

    pub fn store(&mut self, fragment: &Fragment) {
        let id = fragment.id as usize;
        if self.fragments.len() <= id {
            self.fragments.resize(id + 1, None);
        }
        self.fragments[id] = Some(*fragment);
    }

    /// The next message in order, if it is whole: its last fragment, and its size.
    pub fn take(&mut self) -> Option<(Fragment, u32)> {
        loop {
            let fragment = (*self.fragments.get(self.missing)?)?;
            self.missing += 1;
            if fragment.is_last {
                let start = std::mem::replace(&mut self.expected, self.missing);
                let first = self.fragments[start]?;
                return Some((fragment, fragment.offset + fragment.bytes - first.offset));
            }
        }
    }
}
