//! What the two programs and the access point between them are set to.

use pqcost_flights::{Action, BySide, Channel, Milestone, Script, Side, Writes, with_commas};
use serde::Deserialize;
use ts_rs::TS;

use super::wire::{self, Counting};
use crate::analysis::{Lever, Owner};
use crate::transports::Variant;
use crate::{Carrier, Cause, Network, Packets, SenderBounds, Value};

/// The record with the byte 0x00, by which a server says that it is done (RFC 9190 §2.5).
const INDICATION_BYTES: u32 = 23;
/// More rounds than any program allows.
const BOUNDED_ROUNDS: u64 = 256;
/// What every IPv4 host takes in one packet.
const SMALL_PACKET: u32 = 576;
/// The moments that come only with EAP-Success, as the port stays shut until then.
const ON_SUCCESS: [Milestone; 4] = [
    Milestone::ClientCanSend,
    Milestone::HandshakeDone,
    Milestone::FirstByte,
    Milestone::LastByte,
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[ts(rename = "EapSettings", optional_fields)]
pub struct Settings {
    pub ends: BySide<End>,
    /// The attributes of an Access-Request besides its EAP message and State.
    pub attribute_bytes: u32,
    /// The server's State attribute, which each request repeats.
    pub state_bytes: u32,
    /// The whole Access-Accept, with the session's keys.
    pub accept_bytes: u32,
    /// Whether the server ends with TLS 1.3's protected indication of success.
    pub indicates_success: bool,
    /// How long after the first request the server forgets the conversation.
    pub session_ms: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[ts(rename = "EapEnd")]
pub struct End {
    pub fragment_bytes: u32,
    pub counting: Counting,
}

impl Carrier for Settings {
    fn writes(&self, _: Side) -> Writes {
        Writes::Flight
    }

    /// The most that IP makes of one fragment.
    fn initial_window(&self, side: Side) -> Packets {
        Packets(self.ends[side].fragment_bytes.div_ceil(SMALL_PACKET))
    }

    fn first_limit(&self) -> Cause {
        Cause::LockStep
    }

    /// The identity, which the server answers with EAP-TLS's Start.
    fn opening_round_trips(&self) -> u32 {
        1
    }

    fn waits_unevenly(&self) -> bool {
        false
    }

    fn bounds(&self, side: Side, _: &Network) -> SenderBounds {
        let fragment = u64::from(self.ends[side].fragment_bytes);
        SenderBounds {
            most_bytes: (1..=BOUNDED_ROUNDS).map(|sent| sent * fragment).collect(),
            link_bytes_a_byte: 1.0,
        }
    }

    /// No application follows, so its channel carries EAP's own last two messages.
    fn conclude(&self, Script { client, server }: &mut Script) {
        client.retain(|action| !matches!(action, Action::Mark(mark) if ON_SUCCESS.contains(mark)));
        let mut last = Channel::PostHandshake;
        // The client waits for tickets here, which makes them a flight like any other.
        for action in server.iter_mut() {
            if let Action::Write { channel, .. } = action
                && *channel == Channel::PostHandshake
            {
                (*channel, last) = (Channel::Handshake, Channel::Handshake);
            }
        }
        if self.indicates_success {
            pass(server, client, last, INDICATION_BYTES);
        }
        let is_transfer =
            |action: &&_| matches!(action, Action::Read { .. } | Action::Write { .. });
        if let Some(Action::Read { .. }) = client.iter().rfind(is_transfer) {
            pass(client, server, Channel::Application, wire::FLAGS);
        }
        pass(server, client, Channel::Application, wire::SUCCESS);
        client.extend(ON_SUCCESS.map(Action::Mark));
    }
}

fn pass(sender: &mut Vec<Action>, receiver: &mut Vec<Action>, channel: Channel, bytes: u32) {
    sender.push(Action::Write { channel, bytes });
    receiver.push(Action::Read { channel, bytes });
}

pub(super) const FRAGMENT_SIZE: Lever = Lever {
    causes: &[Cause::LockStep],
    owner: Owner::Both,
    field: "eap.fragmentBytes",
    range: |transport, _, mtu| {
        let settings = Settings::of(transport);
        let BySide { client, server } = settings.ends;
        (
            client.fragment_bytes.min(server.fragment_bytes),
            wire::largest_whole_fragment(settings, mtu),
        )
    },
    set: |transport, _, bytes| {
        for side in Side::BOTH {
            Settings::of_mut(transport).ends[side].fragment_bytes = bytes;
        }
        Value::Number(bytes)
    },
    label: |bytes| format!("fragments of {} B", with_commas(bytes)),
};
