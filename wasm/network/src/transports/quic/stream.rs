//! Both directions of a CRYPTO stream, or of the stream with the request and the response.

use super::ranges::Ranges;
use super::wire::{DATA_STREAM, Piece, varint};

#[derive(Default)]
pub(super) struct Stream {
    pub written: u32,
    sent: u32,
    /// To be sent again, before anything new.
    lost: Ranges,
    /// What its sender had written to other streams before its last write.
    pub elsewhere: u32,
    /// Received without a gap, and read by the script.
    pub ready: u32,
    pub read: u32,
    beyond_gap: Ranges,
}

impl Stream {
    pub fn reset(&mut self) {
        self.lost.clear();
        self.beyond_gap.clear();
        (
            self.written,
            self.sent,
            self.elsewhere,
            self.ready,
            self.read,
        ) = (0, 0, 0, 0, 0);
    }

    pub fn has_pending(&self) -> bool {
        self.sent < self.written || self.has_lost()
    }

    pub fn has_lost(&self) -> bool {
        self.lost.first().is_some()
    }

    pub fn resend(&mut self, piece: Piece) {
        self.lost.insert(piece.start, piece.end());
    }

    /// After a Retry the server has kept nothing.
    pub fn rewind(&mut self) {
        self.lost.clear();
        self.sent = 0;
    }

    /// The next frame, if one fits in `room`, from which its size is taken (RFC 9000 §19.6, §19.8).
    pub fn take(&mut self, stream: usize, room: &mut u32) -> Option<Piece> {
        let (start, end) = self.lost.first().unwrap_or((self.sent, self.written));
        // A STREAM frame has an ID. It needs no offset at 0, and no length if it ends its packet.
        let is_crypto = stream != DATA_STREAM;
        let offset = if is_crypto || start > 0 {
            varint(start)
        } else {
            0
        };
        let header = offset
            + if is_crypto {
                1 + varint((end - start).min(*room))
            } else {
                2
            };
        let bytes = (end - start).min(room.saturating_sub(header));
        if bytes == 0 {
            return None;
        }
        *room -= header + bytes;
        if !is_crypto {
            *room = room.saturating_sub(varint(bytes));
        }
        self.lost.trim(start + bytes);
        self.sent = self.sent.max(start + bytes);
        Some(Piece {
            start,
            bytes: bytes as u16,
            stream: stream as u8,
        })
    }

    pub fn receive(&mut self, piece: Piece) {
        if piece.start > self.ready {
            return self.beyond_gap.insert(piece.start, piece.end());
        }
        self.ready = self.beyond_gap.absorb(self.ready.max(piece.end()));
    }
}
