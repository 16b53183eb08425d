//! What the two programs are set to.

use pqcost_flights::{Action, Channel, Milestone, Script, Side, Writes};
use serde::Deserialize;
use ts_rs::TS;

use super::wire::{Epoch, LIST_LENGTH, UDP_HEADER};
use crate::{Carrier, Cause, Network, Packets, SenderBounds};

/// A server has no early data, so in its script this channel stands for its ACK of the client's
/// Finished.
pub(super) const LAST_ACK: Channel = Channel::Early;
/// Nothing but a queue limits a flight, so this only says how far to look for headroom.
const PACKETS_TO_SEARCH: Packets = Packets(10);

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[ts(rename = "DtlsSettings")]
pub struct Settings {
    /// The most in a datagram, without UDP's header.
    pub datagram_bytes: u32,
    /// Whether the server keeps nothing until a hello returns its cookie (RFC 9147 §5.1).
    pub cookie: bool,
    pub split_hello: SplitHello,
    /// The retransmission timer's first value.
    pub timeout_ms: u32,
    /// Whether the client keeps its request back until its Finished is acknowledged.
    pub await_ack: bool,
}

/// Which ClientHello a server puts together, if it comes in fragments.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum SplitHello {
    Never,
    /// The one that answers its HelloRetryRequest.
    #[default]
    Second,
    Any,
}

impl Carrier for Settings {
    /// Each message leaves as soon as it is made, around a buffer that is too small for it.
    fn writes(&self, _: Side) -> Writes {
        Writes::Buffered(1)
    }

    fn initial_window(&self, _: Side) -> Packets {
        PACKETS_TO_SEARCH
    }

    fn first_limit(&self) -> Cause {
        Cause::Retransmission
    }

    fn opening_round_trips(&self) -> u32 {
        0
    }

    fn waits_unevenly(&self) -> bool {
        false
    }

    fn bounds(&self, _: Side, network: &Network) -> SenderBounds {
        let headers = network.ip.header_bytes() + UDP_HEADER;
        let most = self.datagram_bytes - Epoch::Clear.overhead();
        SenderBounds {
            most_bytes: Vec::new(),
            link_bytes_a_byte: f64::from(self.datagram_bytes + headers) / f64::from(most),
        }
    }

    fn conclude(&self, Script { client, server }: &mut Script) {
        let (channel, bytes) = (LAST_ACK, LIST_LENGTH);
        let is_handshake = |action: &Action| {
            matches!(
                action,
                Action::Read {
                    channel: Channel::Handshake,
                    ..
                }
            )
        };
        if let Some(finished) = server.iter().rposition(is_handshake) {
            server.insert(finished + 1, Action::Write { channel, bytes });
        }
        let place_of = |milestone| {
            client
                .iter()
                .position(|one| *one == Action::Mark(milestone))
        };
        let request = place_of(Milestone::ClientCanSend);
        // Early data has left long before.
        if let Some(request) = request.filter(|_| request > place_of(Milestone::HandshakeDone))
            && self.await_ack
        {
            client.insert(request, Action::Read { channel, bytes });
        }
    }
}
