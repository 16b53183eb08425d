//! TLS 1.3 (RFC 8446), the KEMTLS family and TLS 1.2, as two state machines without I/O that write
//! real bytes.
//!
//! A [`TlsConfig`] is checked and provisioned into [`AgreedTerms`]. From those, `flow.rs` lists the steps of
//! each [`Endpoint`], which runs them on a provider of public-key algorithms and a [`KeySchedule`].
//! [`plan`] does so with sized ones, which only get the lengths right; the `real` feature adds those
//! that compute, for all but TLS 1.2.

mod codec;
pub mod codes;
mod config;
mod connection;
mod dtls;
mod endpoint;
mod error;
mod flow;
mod messages;
#[cfg(feature = "real")]
pub mod real;
mod records;
mod schedule;
mod stack;
mod terms;

pub use codec::{Entries, Reader};
pub use config::{HybridShares, Options, Quic, Resumption, Suite, TlsConfig};
pub use connection::{Turn, connect, plan};
pub use dtls::Dtls;
pub use endpoint::{Endpoint, Ticket};
pub use error::Error;
pub use flow::Protocol;
pub use schedule::{KeySchedule, Secret, SharedSecret, SizedSchedule, Source};
pub use stack::{ClientStack, Extension, HeldCertificates, ServerStack, Tickets};
pub use terms::AgreedTerms;
