//! What a row of the table says of a protocol.

use pqcost_catalogue::Kind;
use serde::Serialize;
use ts_rs::TS;

use crate::Protocol;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "ProtocolTraits")]
pub struct Traits {
    pub name: Protocol,
    pub label: &'static str,
    /// Its messages are TLS's, so stacks, their limits and the size of the hello apply.
    pub tls: bool,
    pub leaf: Leaf,
    /// The client holds the server's key beforehand, so no chain is sent.
    pub stored_key: bool,
    /// It is deployed with classical algorithms only, and a stack has other messages for it.
    pub legacy: bool,
    /// An RFC defines it.
    pub standard: bool,
    /// What it would replace: the protocol of its classical baseline.
    pub baseline: Option<Protocol>,
    /// The scenario's fields that only some protocols read.
    pub fields: &'static [&'static str],
    /// How the advice searches it, if it is advised.
    pub advice: Option<Advice>,
}

/// What the key in a leaf certificate has to be. With `none` there are no certificates.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Leaf {
    Signature,
    Kem,
    Either,
    None,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "AdviceSearch")]
pub enum Advice {
    /// Within bounds that rest on one hello and one flight of the server's.
    Bounded,
    Exhaustive,
}

impl Traits {
    /// The table fills in `name` and `tls`.
    pub const PLAIN: Self = Self {
        name: Protocol::Tls13,
        label: "",
        tls: false,
        leaf: Leaf::Signature,
        stored_key: false,
        legacy: false,
        standard: false,
        baseline: Some(Protocol::Tls13),
        fields: &[],
        advice: None,
    };
}

impl Leaf {
    /// What a name that could be of either kind means in a leaf.
    pub fn kind(self) -> Kind {
        match self {
            Self::Kem => Kind::Kem,
            _ => Kind::Signature,
        }
    }
}
