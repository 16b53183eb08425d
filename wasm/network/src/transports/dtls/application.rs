//! The request and its response. DTLS neither paces them nor repeats them, so that is left to the
//! application. This one sends each whole and at once, and asks again for what it lacks.

use super::socket::{Socket, Wire, data_label};
use super::wire::{Block, Body, Epoch};
use crate::time::{NEVER, Nanos};

/// CoAP's MAX_RETRANSMIT (RFC 7252 §4.8).
const MOST_REPEATS: u32 = 4;

#[derive(Default)]
pub(super) struct Application {
    room: u32,
    /// Its own request or response.
    written: Option<Written>,
    /// The size of each of the peer's blocks that has come.
    blocks: Vec<Option<u32>>,
    /// The first that has not.
    wants: u32,
    readable: u32,
    /// Since when a client has heard nothing of the response that it waits for.
    silent_since: Option<Nanos>,
    repeats: u32,
}

#[derive(Clone, Copy, Default)]
struct Written {
    offset: u32,
    bytes: u32,
}

impl Application {
    pub fn reset(&mut self, datagram_bytes: u32) {
        self.blocks.clear();
        *self = Self {
            room: datagram_bytes - Epoch::Application.overhead(),
            blocks: std::mem::take(&mut self.blocks),
            ..Self::default()
        };
    }

    pub fn write(
        &mut self,
        epoch: Epoch,
        [offset, bytes]: [u32; 2],
        socket: &mut Socket,
        port: &mut Wire,
    ) {
        self.written = Some(Written { offset, bytes });
        self.send(epoch, None, socket, port);
    }

    pub fn read(&mut self, wanted: u32) -> u32 {
        let bytes = wanted.min(self.readable);
        self.readable -= bytes;
        bytes
    }

    pub fn receive(&mut self, block: &Block, now: Nanos) {
        let index = block.index as usize;
        if self.blocks.len() <= index {
            self.blocks.resize(index + 1, None);
        }
        if self.blocks[index].replace(block.bytes).is_none() {
            self.repeats = 0;
        }
        while let Some(Some(bytes)) = self.blocks.get(self.wants as usize) {
            self.readable += bytes;
            self.wants += 1;
        }
        self.silent_since = self.silent_since.and(Some(now));
    }

    /// A server answers a repeated request from the first block that the client lacks.
    pub fn answer_again(&mut self, request: &Block, socket: &mut Socket, port: &mut Wire) {
        if request.is_last && self.written.is_some() {
            self.send(Epoch::Application, Some(request.wants), socket, port);
        }
    }

    pub fn await_response(&mut self, now: Nanos) {
        self.silent_since.get_or_insert(now);
    }

    /// It first waits for twice the handshake's timeout, which by default is CoAP's ACK_TIMEOUT.
    pub fn deadline(&self, first_timeout: Nanos) -> Nanos {
        (self.silent_since).map_or(NEVER, |since| since + ((2 * first_timeout) << self.repeats))
    }

    /// Says whether the client goes on.
    pub fn ask_again(&mut self, socket: &mut Socket, port: &mut Wire) -> bool {
        self.silent_since = Some(port.now);
        self.repeats += 1;
        let goes_on = self.repeats <= MOST_REPEATS;
        if goes_on {
            self.send(Epoch::Application, Some(0), socket, port);
        }
        goes_on
    }

    fn send(&self, epoch: Epoch, again_from: Option<u32>, socket: &mut Socket, port: &mut Wire) {
        let Written { offset, bytes } = self.written.unwrap_or_default();
        let count = bytes.div_ceil(self.room).max(1);
        for index in again_from.unwrap_or(0)..count {
            let start = index * self.room;
            let block = Block {
                index,
                bytes: self.room.min(bytes - start),
                is_last: index + 1 == count,
                wants: self.wants,
            };
            let label = data_label(offset + start, block.bytes, again_from.is_some());
            socket.send(epoch, Body::Data(block), label, port);
        }
    }
}
