//! The table of protocols, and those that are not TLS.
//!
//! A new one is a module here and its row below. The module has a function from [`Parties`] to
//! [`Planned`], and so gets the same analysis as TLS. A variant of TLS has its steps in the
//! handshake's `flow.rs` instead. The build hands the rows to TypeScript.

mod description;
mod dialogue;
mod kex_only;
mod listed;

pub use description::{Advice, Leaf, Traits};
pub use dialogue::{Parties, Planned};
pub use kex_only::{KeyExchange, Piece, exchange_keys};
pub use listed::Flight;
/// Here its field is a whole path in the scenario.
pub use pqcost_certificates::Error;

use pqcost_flights::rare;
use pqcost_handshake::Protocol as TlsProtocol;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// All but the TLS family are [`rare`].
macro_rules! protocols {
    (
        tls { $($tls:ident: $tls_traits:expr;)* }
        others { $($other:ident => $plan:path: $traits:expr;)* }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, TS)]
        #[serde(rename_all = "kebab-case")]
        pub enum Protocol {
            $($tls,)*
            $($other,)*
        }

        pub const PROTOCOLS: &[Traits] = &[
            $(Traits { name: Protocol::$tls, tls: true, ..$tls_traits },)*
            $(Traits { name: Protocol::$other, tls: false, ..$traits },)*
        ];

        impl Protocol {
            pub fn tls(self) -> Option<TlsProtocol> {
                match self {
                    $(Self::$tls => Some(TlsProtocol::$tls),)*
                    _ => None,
                }
            }

            /// `None` within the TLS family, whose state machines do the planning.
            pub fn plan(self, parties: Parties) -> Option<Result<Planned, Error>> {
                match self {
                    $(Self::$other => {
                        rare();
                        Some($plan(parties))
                    })*
                    _ => None,
                }
            }
        }
    };
}

protocols! {
    tls {
        Tls13: Traits {
            label: "TLS 1.3",
            fields: &["resumption", "earlyData"],
            advice: Some(Advice::Bounded),
            standard: true,
            ..Traits::PLAIN
        };
        Tls12: Traits {
            label: "TLS 1.2",
            baseline: Some(Protocol::Tls12),
            fields: &["resumption"],
            legacy: true,
            standard: true,
            ..Traits::PLAIN
        };
        Kemtls: Traits {
            label: "KEMTLS",
            leaf: Leaf::Kem,
            fields: &["resumption", "earlyData"],
            advice: Some(Advice::Bounded),
            ..Traits::PLAIN
        };
        KemtlsPdk: Traits {
            label: "KEMTLS-PDK",
            leaf: Leaf::Kem,
            stored_key: true,
            fields: &["resumption", "earlyData"],
            advice: Some(Advice::Exhaustive),
            ..Traits::PLAIN
        };
        KemtlsSemiStatic: Traits {
            label: "KEMTLS, semi-static",
            leaf: Leaf::Kem,
            stored_key: true,
            fields: &["resumption", "earlyData", "staleKey"],
            ..Traits::PLAIN
        };
    }
    others {
        KexOnly => kex_only::plan: Traits {
            label: "Key exchange only",
            leaf: Leaf::None,
            baseline: Some(Protocol::KexOnly),
            ..Traits::PLAIN
        };
        Custom => listed::plan: Traits {
            label: "Your own flights",
            leaf: Leaf::Either,
            baseline: None,
            fields: &["flights"],
            ..Traits::PLAIN
        };
    }
}

impl Protocol {
    pub fn traits(self) -> &'static Traits {
        &PROTOCOLS[self as usize]
    }
}

fn error(field: &str, message: impl ToString) -> Error {
    Error {
        field: field.into(),
        message: message.to_string(),
    }
}
