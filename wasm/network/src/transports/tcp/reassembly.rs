//! What has arrived, in order and out of it, and the SACK blocks that say so (RFC 2018 §4).

use super::segment::{Block, SACK_BLOCKS, Sacks};

#[derive(Default)]
pub(super) struct Reassembly {
    /// rcv_nxt: all before it has arrived.
    pub next: u32,
    /// Apart from each other, the one that changed last at the end.
    islands: Vec<Block>,
    pub island_bytes: u32,
    /// The highest byte that has arrived.
    pub highest: u32,
    duplicate: Option<Block>,
}

impl Reassembly {
    pub fn reset(&mut self) {
        self.islands.clear();
        (self.next, self.island_bytes, self.highest, self.duplicate) = (0, 0, 0, None);
    }

    pub fn has_gaps(&self) -> bool {
        !self.islands.is_empty()
    }

    #[inline]
    pub fn insert(&mut self, block: Block) {
        self.highest = self.highest.max(block.end);
        if block.start == self.next && !self.has_gaps() {
            self.next = block.end;
        } else {
            self.merge(block);
        }
    }

    /// Whether this would move an island that the last ACKs may not have reported to the front.
    /// Linux then sends the ACK that it is holding first (TCP_SACK_BLOCKS_EXPECTED).
    pub fn displaces_sacks(&self, block: Block) -> bool {
        let touches = |island: &Block| island.start <= block.end && block.start <= island.end;
        self.islands.len() >= 2 && !self.islands.iter().rev().take(2).any(touches)
    }

    /// The blocks for the next segment. A duplicate is reported once.
    #[inline]
    pub fn take_sacks(&mut self) -> Sacks {
        let mut sacks = Sacks::default();
        if self.has_gaps() || self.duplicate.is_some() {
            sacks.first_is_duplicate = self.duplicate.is_some();
            for block in self
                .duplicate
                .take()
                .iter()
                .chain(self.islands.iter().rev())
                .take(SACK_BLOCKS)
            {
                sacks.blocks[usize::from(sacks.count)] = *block;
                sacks.count += 1;
            }
        }
        sacks
    }

    fn merge(&mut self, block: Block) {
        if block.start < self.next {
            self.duplicate = Some(Block {
                start: block.start,
                end: block.end.min(self.next),
            });
        }
        let mut merged = block;
        self.islands.retain(|island| {
            let overlap = Block {
                start: island.start.max(block.start),
                end: island.end.min(block.end),
            };
            if overlap.start > overlap.end {
                return true;
            }
            if overlap.len() > 0 {
                self.duplicate = Some(overlap);
            }
            merged = Block {
                start: merged.start.min(island.start),
                end: merged.end.max(island.end),
            };
            self.island_bytes -= island.len();
            false
        });
        if merged.start <= self.next {
            self.next = self.next.max(merged.end);
        } else {
            self.island_bytes += merged.len();
            self.islands.push(merged);
        }
    }
}
