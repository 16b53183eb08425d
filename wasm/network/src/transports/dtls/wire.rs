//! What a datagram holds, and its size (RFC 9147 §4, §5.2 and §7). Each record has one of its own.

use pqcost_flights::Channel;
use serde::Serialize;
use ts_rs::TS;

use super::socket::READ_MARGIN;

pub(super) const UDP_HEADER: u32 = 8;
/// Every fragment of a message repeats it.
pub(super) const MESSAGE_HEADER: u32 = 12;
/// Before an ACK's list.
pub(super) const LIST_LENGTH: u32 = 2;

const CLEAR_HEADER: u32 = 13;
/// The unified header with its length and 16 bits of sequence, the content type, and the tag.
const PROTECTION: u32 = 5 + 1 + 16;
const RECORD_NUMBER: u32 = 16;
/// wolfSSL's `DTLS13_ACK_MAX_RECORDS`.
const MOST_LISTED: usize = 128;
/// wolfSSL's `DTLS13_RETRANS_RN_SIZE`: it remembers the record numbers of so many copies, and then
/// starts afresh.
const REMEMBERED_COPIES: u8 = 3;

/// What the findings need of the sizes above.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "DtlsSizes")]
pub struct Sizes {
    clear_header: u32,
    protection: u32,
    message_header: u32,
    list_length: u32,
    record_number: u32,
    most_listed: usize,
    read_margin: u32,
}

impl Sizes {
    pub const ALL: Self = Self {
        clear_header: CLEAR_HEADER,
        protection: PROTECTION,
        message_header: MESSAGE_HEADER,
        list_length: LIST_LENGTH,
        record_number: RECORD_NUMBER,
        most_listed: MOST_LISTED,
        read_margin: READ_MARGIN,
    };
}

/// The keys that protect a record (RFC 9147 §6.1).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Epoch {
    #[default]
    Clear,
    Early,
    Handshake,
    Application,
}

impl Epoch {
    pub fn of(channel: Channel) -> Self {
        match channel {
            Channel::Initial => Self::Clear,
            Channel::Early => Self::Early,
            Channel::Handshake => Self::Handshake,
            Channel::PostHandshake | Channel::Application => Self::Application,
        }
    }

    pub fn overhead(self) -> u32 {
        if self == Self::Clear {
            CLEAR_HEADER
        } else {
            PROTECTION
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Record {
    pub(super) epoch: Epoch,
    pub(super) body: Body,
}

#[derive(Clone, Copy)]
#[expect(clippy::large_enum_variant, reason = "no packet allocates")]
pub(super) enum Body {
    Fragment(Fragment),
    Ack(Receipts),
    Data(Block),
}

/// A part of a handshake message.
#[derive(Clone, Copy)]
pub(super) struct Fragment {
    /// Counts its sender's fragments, and the times that this one was sent before.
    pub id: u32,
    pub copy: u8,
    /// Its `message_seq`.
    pub message: u8,
    pub channel: Channel,
    /// Of a HelloRetryRequest, and of one that is there for its cookie.
    pub is_retry: bool,
    pub has_cookie: bool,
    pub is_first: bool,
    pub is_last: bool,
    /// Of the script. The first has the message's own header.
    pub bytes: u32,
    /// Among all that its sender wrote.
    pub offset: u32,
}

impl Fragment {
    /// With its header.
    pub fn size(&self) -> u32 {
        self.bytes + if self.is_first { 0 } else { MESSAGE_HEADER }
    }

    /// What an ACK has to list for its sender to take it as this fragment's.
    pub fn receipt(&self) -> u32 {
        self.id << 8 | u32::from(self.copy / REMEMBERED_COPIES)
    }
}

/// One datagram of a request or a response.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub index: u32,
    pub bytes: u32,
    pub is_last: bool,
    /// The first of the peer's blocks that its sender lacks.
    pub wants: u32,
}

/// The records that an ACK lists.
#[derive(Clone, Copy)]
pub(super) struct Receipts {
    listed: [u32; MOST_LISTED],
    count: usize,
}

impl Default for Receipts {
    fn default() -> Self {
        Self {
            listed: [0; MOST_LISTED],
            count: 0,
        }
    }
}

impl Receipts {
    pub fn add(&mut self, fragment: &Fragment) {
        if let Some(place) = self.listed.get_mut(self.count) {
            *place = fragment.receipt();
            self.count += 1;
        }
    }

    pub fn clear(&mut self) {
        self.count = 0;
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn lists(&self, fragment: &Fragment) -> bool {
        self.listed[..self.count].contains(&fragment.receipt())
    }
}

impl Record {
    /// With UDP's header.
    pub(super) fn datagram(&self) -> u32 {
        let body = match &self.body {
            Body::Fragment(fragment) => fragment.size(),
            Body::Ack(receipts) => LIST_LENGTH + RECORD_NUMBER * receipts.count as u32,
            Body::Data(block) => block.bytes,
        };
        UDP_HEADER + self.epoch.overhead() + body
    }
}
