//! What a row of the table says of a transport, and of each setting of its own.

use serde::Serialize;
use ts_rs::TS;

use crate::Value;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "TransportTraits")]
pub struct Traits {
    /// Its `transport.kind`, and the group beside that for its `fields`.
    pub name: &'static str,
    pub label: &'static str,
    /// On the composer's button, where the label is too long for it.
    pub short_label: Option<&'static str>,
    /// The names of the protocols that it carries, if not all.
    pub carries: Option<&'static [&'static str]>,
    /// TLS's messages go in records.
    pub records: bool,
    /// They go bare in CRYPTO frames, and the hellos carry transport parameters (RFC 9001).
    pub crypto_frames: bool,
    /// It is DTLS: its records are datagrams.
    pub datagrams: bool,
    /// Each end has an `initcwnd` and a `congestion`, which its settings take under `ends`.
    pub window: bool,
    /// It is the kernel's stream socket, with Nagle's algorithm, fq, buffered writes and ICMP.
    pub stream_socket: bool,
    /// It sends one fragment a round trip, and carries the handshake alone: no request follows.
    pub lock_step: bool,
    /// A web client or server may have it besides TCP, so a list of stacks names those that lack it.
    pub add_on: bool,
    /// It carries no HTTP, and has programs and, as a rule, a CA of its own.
    pub off_the_web: bool,
    /// The one version of HTTP that it carries, which no other transport does.
    pub http: Option<&'static str>,
    /// The transport that the page shows beside it.
    pub rival: Option<&'static str>,
    /// The stack of an end that names none, where that is not the usual one.
    pub stack: Option<&'static str>,
    /// The title under which the composer folds its rarer settings away.
    pub details: &'static str,
    pub fields: &'static [Field],
}

/// A setting under the transport's name in a scenario. It reaches the member of the transport's
/// settings that has the same name.
#[derive(Serialize, TS)]
#[ts(rename = "TransportField")]
pub struct Field {
    pub name: &'static str,
    pub label: &'static str,
    pub meaning: &'static str,
    pub takes: Takes,
    pub unit: Option<&'static str>,
    pub default: Option<Value>,
    /// The composer folds it away.
    pub rare: bool,
    /// A slider's stops: from, to and step, and then any `marks`.
    pub slider: Option<(u32, u32, u32)>,
    pub marks: &'static [u32],
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Takes {
    Flag,
    /// The least and the most.
    Whole(u32, u32),
    Number(u32, u32),
    /// Each word with its label.
    Choice(&'static [(&'static str, &'static str)]),
}

impl Traits {
    pub const PLAIN: Self = Self {
        name: "",
        label: "",
        short_label: None,
        carries: None,
        records: false,
        crypto_frames: false,
        datagrams: false,
        window: false,
        stream_socket: false,
        lock_step: false,
        add_on: false,
        off_the_web: false,
        http: None,
        rival: None,
        stack: None,
        details: "More settings",
        fields: &[],
    };
}

impl Field {
    pub const PLAIN: Self = Self {
        name: "",
        label: "",
        meaning: "",
        takes: Takes::Flag,
        unit: None,
        default: None,
        rare: false,
        slider: None,
        marks: &[],
    };
}
