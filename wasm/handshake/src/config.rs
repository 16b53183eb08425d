use pqcost_catalogue::Scheme;
use pqcost_certificates::IdentitySpec;
use serde::Deserialize;
use ts_rs::TS;

use crate::{ClientStack, Dtls, Protocol, ServerStack};

/// One handshake, as a scenario composes it.
#[derive(Clone, Copy)]
pub struct TlsConfig<'a> {
    pub protocol: Protocol,
    /// The group that the server picks.
    pub key_exchange: &'a Scheme,
    /// The shares in the first ClientHello. Without `key_exchange` among them there is a retry.
    pub key_shares: &'a [Scheme],
    pub server: &'a IdentitySpec,
    /// Its presence means mutual authentication.
    pub client: Option<&'a IdentitySpec>,
    pub client_stack: &'a ClientStack,
    pub server_stack: &'a ServerStack,
    pub options: &'a Options,
    pub quic: Option<Quic>,
    pub dtls: Option<Dtls>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[ts(rename = "TlsOptions", optional_fields)]
pub struct Options {
    /// Without one, the two stacks negotiate it.
    pub cipher_suite: Option<Suite>,
    /// Empty for none, as when a client connects to an IP address.
    pub server_name: String,
    pub hybrid_shares: HybridShares,
    /// In place of the server stack's own count.
    pub tickets: Option<u8>,
    /// In place of the server stack's own size.
    pub ticket_bytes: Option<u16>,
    pub resumption: Resumption,
    pub early_data: bool,
    /// The client's copy of the semi-static key is from an earlier period.
    pub stale_key: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            cipher_suite: None,
            server_name: "example.com".into(),
            hybrid_shares: HybridShares::Concatenated,
            tickets: None,
            ticket_bytes: None,
            resumption: Resumption::None,
            early_data: false,
            stale_key: false,
        }
    }
}

/// The two designs of Alnahawi et al., "A Comprehensive Survey on Post-Quantum TLS", §5.2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum HybridShares {
    Concatenated,
    /// The post-quantum share travels in an `additional_key_share` extension.
    Separate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Resumption {
    None,
    PskDhe,
    Psk,
}

/// Messages travel bare, in CRYPTO frames (RFC 9001).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quic {
    /// The body of each end's `quic_transport_parameters` extension.
    pub client_parameter_bytes: u16,
    pub server_parameter_bytes: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
pub enum Suite {
    #[serde(rename = "TLS_AES_128_GCM_SHA256")]
    Aes128Gcm = 0x1301,
    #[serde(rename = "TLS_AES_256_GCM_SHA384")]
    Aes256Gcm = 0x1302,
    #[serde(rename = "TLS_CHACHA20_POLY1305_SHA256")]
    ChaCha20Poly1305 = 0x1303,
}

impl Suite {
    pub const ALL: [Self; 3] = [Self::Aes128Gcm, Self::Aes256Gcm, Self::ChaCha20Poly1305];

    pub fn name(self) -> &'static str {
        match self {
            Self::Aes128Gcm => "TLS_AES_128_GCM_SHA256",
            Self::Aes256Gcm => "TLS_AES_256_GCM_SHA384",
            Self::ChaCha20Poly1305 => "TLS_CHACHA20_POLY1305_SHA256",
        }
    }

    pub fn hash_bytes(self) -> usize {
        if self == Self::Aes256Gcm { 48 } else { 32 }
    }

    pub(crate) fn code(self) -> u16 {
        self as u16
    }

    /// TLS 1.2's suites with this cipher and ECDHE: for ECDSA, and for RSA (RFC 5289, RFC 7905).
    pub(crate) fn tls12_codes(self) -> [u16; 2] {
        match self {
            Self::Aes128Gcm => [0xc02b, 0xc02f],
            Self::Aes256Gcm => [0xc02c, 0xc030],
            Self::ChaCha20Poly1305 => [0xcca9, 0xcca8],
        }
    }

    /// What each of its records in TLS 1.2 carries of the nonce (RFC 5288 §3, RFC 7905 §2).
    pub(crate) fn tls12_nonce_bytes(self) -> usize {
        if self == Self::ChaCha20Poly1305 { 0 } else { 8 }
    }
}
