//! Each end's socket, and which of its settings remedies may change.

use pqcost_flights::{BySide, Side, Writes, with_commas};
use serde::Deserialize;
use ts_rs::TS;

use super::receive_window::LARGEST_UNSCALED;
use super::segment::HEADER;
use crate::analysis::{Lever, Owner, Value};
use crate::transports::{Carrier, Variant};
use crate::{Cause, Congestion, Network, Packets, SenderBounds};

pub type Settings = BySide<End>;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[ts(rename = "TcpEnd", optional_fields)]
pub struct End {
    pub initcwnd: u32,
    pub congestion: Congestion,
    pub nodelay: bool,
    /// The host queues with Linux's `fq`, which paces every algorithm.
    pub fq: bool,
    /// The stack's write buffer. Without one it writes each flight whole.
    pub write_buffer: Option<u32>,
    /// SO_RCVBUF. Without it the buffer starts at 128 KiB, and grows.
    pub receive_buffer_bytes: Option<u32>,
}

impl Default for End {
    fn default() -> Self {
        Self {
            initcwnd: 10,
            congestion: Congestion::Cubic,
            nodelay: true,
            fq: false,
            write_buffer: None,
            receive_buffer_bytes: None,
        }
    }
}

impl Carrier for Settings {
    fn writes(&self, side: Side) -> Writes {
        self[side]
            .write_buffer
            .map_or(Writes::Flight, Writes::Buffered)
    }

    fn initial_window(&self, side: Side) -> Packets {
        Packets(self[side].initcwnd)
    }

    fn opening_round_trips(&self) -> u32 {
        1
    }

    fn waits_unevenly(&self) -> bool {
        !(self.client.nodelay && self.server.nodelay)
    }

    fn bounds(&self, side: Side, network: &Network) -> SenderBounds {
        let window = (self[side].initcwnd, self[side].congestion);
        SenderBounds::slow_start(Some(window), network, HEADER)
    }
}

pub(super) const LEVERS: &[Lever] = &[NO_DELAY, INITIAL_WINDOW, WHOLE_FLIGHTS, RECEIVE_BUFFER];

const NO_DELAY: Lever = Lever {
    causes: &[Cause::Nagle],
    owner: Owner::EachEnd,
    field: "nodelay",
    range: |transport, side, _| (Settings::of(transport)[side].nodelay.into(), 1),
    set: |transport, side, value| {
        Settings::of_mut(transport)[side].nodelay = value == 1;
        Value::Flag(value == 1)
    },
    label: |_| "TCP_NODELAY".into(),
};

const INITIAL_WINDOW: Lever = Lever::initial_window(|transport, side, packets| {
    Settings::of_mut(transport)[side].initcwnd = packets;
    Value::Number(packets)
});

/// A buffer that the kernel tunes is left to it.
const RECEIVE_BUFFER: Lever = Lever {
    causes: &[Cause::ReceiveWindow],
    owner: Owner::EachReceiver,
    field: "receiveBufferBytes",
    range: |transport, side, _| {
        let fixed = Settings::of(transport)[side].receive_buffer_bytes;
        (fixed.unwrap_or(LARGEST_UNSCALED), LARGEST_UNSCALED)
    },
    set: |transport, side, bytes| {
        Settings::of_mut(transport)[side].receive_buffer_bytes = Some(bytes);
        Value::Number(bytes)
    },
    label: |bytes| format!("a receive buffer of {} B", with_commas(bytes)),
};

/// Each write ends in a short packet, which takes a place in the window and may wait for Nagle.
const WHOLE_FLIGHTS: Lever = Lever {
    causes: &[Cause::Nagle, Cause::CongestionWindow],
    owner: Owner::EachEnd,
    field: "writes",
    range: |transport, side, _| {
        (
            Settings::of(transport)[side].write_buffer.is_none().into(),
            1,
        )
    },
    set: |transport, side, is_whole| {
        Settings::of_mut(transport)[side]
            .write_buffer
            .take_if(|_| is_whole == 1);
        Value::Text("flight")
    },
    label: |_| "one write a flight".into(),
};
