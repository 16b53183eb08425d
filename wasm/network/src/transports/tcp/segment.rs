use crate::link::Route;

/// TCP's header with the timestamp option.
pub(super) const HEADER: u32 = 32;
/// A SYN also offers an MSS, SACK and a window scale.
pub(super) const SYN_OPTIONS: u32 = 8;
/// As many as fit beside timestamps (RFC 2018 §3).
pub(super) const SACK_BLOCKS: usize = 3;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    Plain,
    Syn,
    SynAck,
    WindowProbe,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Segment {
    pub(super) kind: Kind,
    pub(super) payload: Block,
    pub(super) ack: u32,
    pub(super) window: u32,
    pub(super) stamp: u64,
    pub(super) echo: u64,
    pub(super) sacks: Sacks,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Block {
    pub start: u32,
    pub end: u32,
}

impl Block {
    pub fn len(self) -> u32 {
        self.end - self.start
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Sacks {
    pub blocks: [Block; SACK_BLOCKS],
    pub count: u8,
    /// The first block reports bytes that arrived twice (DSACK, RFC 2883).
    pub first_is_duplicate: bool,
}

impl Sacks {
    pub fn option_bytes(&self) -> u32 {
        if self.count == 0 {
            0
        } else {
            4 + 8 * u32::from(self.count)
        }
    }

    pub fn duplicate(&self) -> Option<Block> {
        self.first_is_duplicate.then_some(self.blocks[0])
    }

    pub fn received(&self) -> &[Block] {
        &self.blocks[usize::from(self.first_is_duplicate)..usize::from(self.count)]
    }
}

pub(super) fn header_bytes(route: &Route) -> u32 {
    route.ip_header + HEADER
}

/// The payload of a full segment. An IP packet's length has 16 bits.
pub(super) fn full_payload(route: &Route) -> u32 {
    route.mtu.min(65_535) - header_bytes(route)
}
