//! Joins a [`Handshake`], two [`Devices`] and a network into the figures of a result.

mod calls;
mod connection;
mod exchange;
mod handshake;
mod links;
mod packets;
mod records;
mod script;
mod sizes;
mod writes;

pub use calls::{Answer, Core, Request};
pub use connection::{Conditions, Connection, Report, Summary};
pub use exchange::Exchange;
pub use handshake::{Handshake, HandshakeSpec};
pub use pqcost_flights::{Declarations, rare};
pub use pqcost_protocols::{KeyExchange, Piece, exchange_keys};
pub use records::RecordPolicy;

use pqcost_flights::{BySide, Operation, Side};
use pqcost_network::DtlsSizes;
use serde::Serialize;
use ts_rs::TS;

/// What each protocol and transport is like. The build writes these out for TypeScript.
#[derive(Serialize, TS)]
pub struct Tables {
    protocols: &'static [pqcost_protocols::Traits],
    transports: &'static [pqcost_network::Traits],
    dtls: DtlsSizes,
}

pub const TABLES: Tables = Tables {
    protocols: pqcost_protocols::PROTOCOLS,
    transports: pqcost_network::TRANSPORTS,
    dtls: DtlsSizes::ALL,
};

/// How long each end computes.
pub trait Devices {
    /// `None` where no timing is known. The operation then takes no time, and the result says so.
    fn micros(&self, side: Side, operation: &Operation) -> Option<f64>;

    /// Spent once, before the end's first message.
    fn fixed_ms(&self, side: Side) -> f64;
}

/// A scenario that cannot work: the path of the field at fault, and the cause.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(rename = "Refusal")]
pub struct Error {
    pub field: String,
    pub reason: String,
}

impl Error {
    pub fn at(field: impl Into<String>, reason: impl ToString) -> Self {
        Self {
            field: field.into(),
            reason: reason.to_string(),
        }
    }
}

impl From<pqcost_certificates::Error> for Error {
    fn from(error: pqcost_certificates::Error) -> Self {
        Self::at(error.field, error.message)
    }
}

impl From<pqcost_handshake::Error> for Error {
    fn from(error: pqcost_handshake::Error) -> Self {
        Self::at(error.field(), error)
    }
}

impl From<pqcost_network::Error> for Error {
    fn from(error: pqcost_network::Error) -> Self {
        Self::at(error.field(), error)
    }
}
