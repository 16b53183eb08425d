//! The settings that remedies may change.

use pqcost_flights::{Side, with_commas};

use super::wire::UDP_HEADER;
use super::{Settings, Validation};
use crate::analysis::{Lever, Owner};
use crate::transports::Variant;
use crate::{Cause, Ip, Value};

pub(super) const ALL: &[Lever] = &[PADDING, TOKEN, INITIAL_WINDOW, PACING];

/// A client cannot know its path at first, so nothing above Ethernet's MTU is advised.
const ETHERNET_MTU: u32 = 1500;

const PADDING: Lever = Lever {
    causes: &[Cause::Amplification],
    owner: Owner::One(Side::Client),
    field: "quic.initialBytes",
    range: |transport, _, mtu| {
        let most = mtu.min(ETHERNET_MTU) - Ip::Ipv6.header_bytes() - UDP_HEADER;
        (Settings::of(transport).initial_bytes, most)
    },
    set: |transport, _, bytes| {
        Settings::of_mut(transport).initial_bytes = bytes;
        Value::Number(bytes)
    },
    label: |bytes| format!("pad the Initials to {} B", with_commas(bytes)),
};

const TOKEN: Lever = Lever {
    causes: &[Cause::Amplification],
    owner: Owner::One(Side::Server),
    field: "quic.validation",
    range: |transport, _, _| {
        (
            u32::from(Settings::of(transport).validation != Validation::Handshake),
            1,
        )
    },
    set: |transport, _, has_token| {
        if has_token == 1 {
            Settings::of_mut(transport).validation = Validation::Token;
        }
        Value::Text("token")
    },
    label: |_| "tokens for returning clients".into(),
};

const INITIAL_WINDOW: Lever = Lever::initial_window(|transport, side, packets| {
    Settings::of_mut(transport).ends[side].initcwnd = packets;
    Value::Number(packets)
});

const PACING: Lever = Lever {
    causes: &[Cause::Pacing],
    owner: Owner::Both,
    field: "quic.pacing",
    range: |transport, _, _| {
        let ends = &Settings::of(transport).ends;
        (u32::from(!ends.client.pacing && !ends.server.pacing), 1)
    },
    set: |transport, _, is_off| {
        let ends = &mut Settings::of_mut(transport).ends;
        ends.client.pacing &= is_off == 0;
        ends.server.pacing &= is_off == 0;
        Value::Flag(is_off == 0)
    },
    label: |_| "no pacing".into(),
};
