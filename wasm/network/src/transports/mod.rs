//! The table of transports.
//!
//! A new one is a module here and its row below. The module has its settings, which implement
//! [`Carrier`], and its end of a connection, which implements `Endpoint`. The row gives it the
//! sample, the critical path, headroom and remedies. The build hands the rows to TypeScript, which
//! makes the scenario's schema and the composer's panel from them.

mod carrier;
mod description;
pub(crate) mod dtls;
pub(crate) mod eap;
pub(crate) mod quic;
pub(crate) mod tcp;

pub use carrier::Carrier;
pub(crate) use carrier::Variant;
pub use description::{Field, Takes, Traits};

use pqcost_flights::{rare, rarely_given};
use serde::Deserialize;
use ts_rs::TS;

use crate::engine::{Engine, Run};
use crate::{Error, Network};

macro_rules! variant {
    ($name:ident($settings:ty)) => {
        impl Variant for $settings {
            fn of(transport: &Transport) -> &Self {
                let Transport::$name(settings) = transport else {
                    unreachable!()
                };
                settings
            }

            fn of_mut(transport: &mut Transport) -> &mut Self {
                let Transport::$name(settings) = transport else {
                    unreachable!()
                };
                settings
            }
        }
    };
}

/// All but TCP are [`rare`].
macro_rules! transports {
    (Tcp: $tcp:expr; $($name:ident($settings:ty) => $endpoint:ty: $traits:expr;)*) => {
        pub const TRANSPORTS: &[Traits] = &[$tcp, $($traits,)*];

        /// A transport, with its own settings for each end.
        ///
        /// ```
        /// use pqcost_flights::Side;
        /// use pqcost_network::{Packets, TcpSettings, Transport};
        ///
        /// let mut tcp = TcpSettings::default();
        /// tcp.server.initcwnd = 32;
        /// let transport = Transport::Tcp(tcp);
        /// assert_eq!(transport.carrier().initial_window(Side::Client), Packets(10));
        /// assert_eq!(transport.carrier().initial_window(Side::Server), Packets(32));
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
        #[serde(rename_all = "camelCase")]
        pub enum Transport {
            Tcp(tcp::Settings),
            $(#[serde(deserialize_with = "rarely_given")] $name($settings),)*
        }

        impl Transport {
            pub fn carrier(&self) -> &dyn Carrier {
                match self {
                    Self::Tcp(settings) => settings,
                    $(Self::$name(settings) => {
                        rare();
                        settings
                    })*
                }
            }

            pub(crate) fn engine(&self, network: &Network) -> Result<Box<dyn Run>, Error> {
                Ok(match self {
                    Self::Tcp(_) => Box::new(Engine::<tcp::Socket>::new(network, self)?),
                    $(Self::$name(_) => {
                        rare();
                        Box::new(Engine::<$endpoint>::new(network, self)?)
                    })*
                })
            }
        }

        variant!(Tcp(tcp::Settings));
        $(variant!($name($settings));)*
    };
}

transports! {
    Tcp: Traits {
        name: "tcp",
        label: "TCP",
        records: true,
        window: true,
        stream_socket: true,
        rival: Some("quic"),
        details: "Each end, records and request",
        ..Traits::PLAIN
    };
    Quic(quic::Settings) => quic::Connection: Traits {
        name: "quic",
        label: "QUIC",
        carries: Some(&["tls13"]),
        crypto_frames: true,
        window: true,
        add_on: true,
        http: Some("3"),
        rival: Some("tcp"),
        details: "Each end, pacing, timers and request",
        fields: quic::FIELDS,
        ..Traits::PLAIN
    };
    Dtls(dtls::Settings) => dtls::Association: Traits {
        name: "dtls",
        label: "DTLS 1.3",
        short_label: Some("DTLS"),
        carries: Some(&["tls13"]),
        datagrams: true,
        off_the_web: true,
        stack: Some("wolfssl"),
        details: "Split hellos, ACK and request",
        fields: dtls::FIELDS,
        ..Traits::PLAIN
    };
    Eap(eap::Settings) => eap::Conversation: Traits {
        name: "eap",
        label: "EAP-TLS",
        short_label: Some("EAP"),
        carries: Some(&["tls13", "tls12"]),
        records: true,
        lock_step: true,
        off_the_web: true,
        stack: Some("hostap"),
        fields: eap::FIELDS,
        ..Traits::PLAIN
    };
}

impl Default for Transport {
    fn default() -> Self {
        Self::Tcp(tcp::Settings::default())
    }
}
