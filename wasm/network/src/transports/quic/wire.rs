//! What travels, and its size: RFC 9000 §16, §17 and §19.

use pqcost_flights::Channel;

use super::acks::Ack;

pub(super) const UDP_HEADER: u32 = 8;
/// RFC 9000 §14.1.
pub(super) const LEAST_DATAGRAM: u32 = 1200;
pub(super) const CONNECTION_ID: u32 = 8;
/// RFC 9001 §5.3.
pub(super) const TAG: u32 = 16;
/// First byte, version, and the lengths of both connection IDs.
const LONG_PREFIX: u32 = 1 + 4 + 1 + 1;
/// The RFCs leave a token's form to the server. These are quinn's sizes over IPv4.
pub(super) const RETRY_TOKEN: u32 = 69;
pub(super) const ADDRESS_TOKEN: u32 = 46;
pub(super) const RETRY_PACKET: u32 = LONG_PREFIX + 2 * CONNECTION_ID + RETRY_TOKEN + TAG;
/// Type, sequence number, Retire Prior To, length, the ID and its reset token.
const NEW_CONNECTION_ID: u32 = 4 + CONNECTION_ID + 16;
const NEW_TOKEN: u32 = 2 + ADDRESS_TOKEN;

/// The packet number spaces, as indices.
pub(super) const INITIAL: usize = 0;
pub(super) const HANDSHAKE: usize = 1;
pub(super) const APPLICATION: usize = 2;
pub(super) const SPACES: usize = 3;
/// Each space's CRYPTO stream has the space's index. This one has the request or the response.
pub(super) const DATA_STREAM: usize = SPACES;

pub(super) fn stream_of(channel: Channel) -> usize {
    match channel {
        Channel::Initial => INITIAL,
        Channel::Handshake => HANDSHAKE,
        Channel::PostHandshake => APPLICATION,
        Channel::Early | Channel::Application => DATA_STREAM,
    }
}

/// One UDP payload: a Retry, or at most one packet of each space (RFC 9000 §12.2).
#[derive(Clone, Copy, Default)]
pub(crate) struct Datagram {
    pub(super) bytes: u32,
    pub(super) has_token: bool,
    pub(super) packets: [Option<Packet>; SPACES],
}

#[derive(Clone, Copy, Default)]
pub(super) struct Packet {
    pub number: u32,
    pub ack: Option<Ack>,
    pub frames: Frames,
    /// The length of the sender's Handshake flight, which a real peer reads from the messages.
    pub flight_bytes: u32,
    pub is_eliciting: bool,
    pub wants_ack_now: bool,
    pub is_zero_rtt: bool,
}

/// The frames that are sent again if their packet is lost.
#[derive(Clone, Copy, Default)]
pub(super) struct Frames {
    pub pieces: [Piece; 2],
    pub control: Control,
}

/// A CRYPTO or STREAM frame. It is absent if it has no bytes.
#[derive(Clone, Copy, Default)]
pub(super) struct Piece {
    pub start: u32,
    pub bytes: u16,
    pub stream: u8,
}

impl Piece {
    pub fn end(&self) -> u32 {
        self.start + u32::from(self.bytes)
    }
}

/// The small frames that follow a handshake.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Control {
    pub flags: u16,
    pub tokens: u16,
}

impl Control {
    pub const HANDSHAKE_DONE: u16 = 1;
    pub const SPARE_IDS: u16 = 2;
    pub const RETIRE_ID: u16 = 4;
    pub const REPLACEMENT_ID: u16 = 8;

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn has(self, flag: u16) -> bool {
        self.flags & flag != 0
    }

    pub fn add(&mut self, other: Self) {
        self.flags |= other.flags;
        self.tokens = self.tokens.saturating_add(other.tokens);
    }

    /// Takes out the frames that fit, and their size from `room`.
    pub fn take(&mut self, room: &mut u32, spare_ids: u32) -> Self {
        let mut taken = Self::default();
        for (flag, bytes) in [
            (Self::HANDSHAKE_DONE, 1),
            (Self::SPARE_IDS, spare_ids * NEW_CONNECTION_ID),
            (Self::RETIRE_ID, 2),
            (Self::REPLACEMENT_ID, NEW_CONNECTION_ID),
        ] {
            if self.has(flag) && bytes <= *room {
                taken.flags |= flag;
                *room -= bytes;
            }
        }
        taken.tokens = self.tokens.min((*room / NEW_TOKEN) as u16);
        *room -= u32::from(taken.tokens) * NEW_TOKEN;
        self.flags ^= taken.flags;
        self.tokens -= taken.tokens;
        taken
    }
}

/// RFC 9000 §16.
pub(super) fn varint(value: u32) -> u32 {
    match value {
        0..64 => 1,
        64..16_384 => 2,
        _ => 4,
    }
}

/// RFC 9000 §17.1: enough for twice the distance from the last packet that was acknowledged.
pub(super) fn number_bytes(distance: u32) -> u32 {
    1 + u32::from(distance >= 1 << 7) + u32::from(distance >= 1 << 15)
}

/// Up to the packet number, with a Length of two bytes. Only an Initial has a token.
pub(super) fn long_header(destination_id: u32, token: Option<u32>) -> u32 {
    let token = token.map_or(0, |bytes| varint(bytes) + bytes);
    LONG_PREFIX + destination_id + CONNECTION_ID + token + 2
}

pub(super) const SHORT_HEADER: u32 = 1 + CONNECTION_ID;
