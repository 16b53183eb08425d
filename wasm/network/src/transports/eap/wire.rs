//! The sizes of EAP-TLS's fragments (RFC 5216 §2.1.5 and §3.1) and of the RADIUS packets around them
//! (RFC 3579 §3.1 and §3.2).

use pqcost_flights::Side;
use serde::Deserialize;
use ts_rs::TS;

use super::Settings;
use crate::{Ip, PacketKind};

/// Code, identifier, length and type.
const EAP_HEADER: u32 = 5;
pub(super) const FLAGS: u32 = 1;
/// The size of the whole message, before its first fragment.
const LENGTH: u32 = 4;
pub(super) const SUCCESS: u32 = 4;

const UDP_HEADER: u32 = 8;
const RADIUS_HEADER: u32 = 20;
const ATTRIBUTE_HEADER: u32 = 2;
const ATTRIBUTE_VALUE: u32 = 253;
const ETHERNET_MTU: u32 = 1500;

const MESSAGE_AUTHENTICATOR: u32 = 18;
/// RFC 2865 §3.
pub(super) const LARGEST_DATAGRAM: u32 = UDP_HEADER + 4096;

// What eapol_test sends: the name "user", and this Framed-MTU.
const IDENTITY: u32 = 4;
const FRAMED_MTU: u32 = 1400;

/// What a program's fragment size counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "EapCounting")]
pub enum Counting {
    /// TLS's bytes alone, as in wpa_supplicant's `eap_tls_process_output`.
    #[default]
    Data,
    /// The flags and the length too, as in hostapd's `eap_server_tls_build_msg`.
    Flags,
    /// The whole EAP packet, as in FreeRADIUS, which repeats the length in each and heeds Framed-MTU.
    Packet,
}

/// The next piece of a message.
pub(super) struct Fragment {
    pub payload: u32,
    pub has_length: bool,
}

impl Counting {
    pub(super) fn cut(self, size: u32, left: u32, is_first: bool) -> Fragment {
        let (whole, first) = match self {
            Self::Data => (size, size),
            Self::Flags => (size - FLAGS, size - FLAGS - LENGTH),
            Self::Packet => {
                return Fragment {
                    payload: left.min(size - EAP_HEADER - FLAGS - LENGTH).min(FRAMED_MTU),
                    has_length: true,
                };
            }
        };
        let has_length = is_first && left > whole;
        Fragment {
            payload: left.min(if has_length { first } else { whole }),
            has_length,
        }
    }
}

/// The UDP datagram, with its header, that holds an EAP packet.
pub(super) fn datagram(
    from: Side,
    kind: PacketKind,
    fragment: &Fragment,
    settings: &Settings,
) -> u32 {
    let (body, attributes) = match (kind, from) {
        (PacketKind::Success, _) => return UDP_HEADER + settings.accept_bytes,
        (PacketKind::Identity, _) => (IDENTITY, settings.attribute_bytes),
        (_, Side::Client) => (FLAGS, settings.attribute_bytes + settings.state_bytes),
        (_, Side::Server) => (FLAGS, MESSAGE_AUTHENTICATOR + settings.state_bytes),
    };
    let data = match kind {
        PacketKind::Data => fragment.payload + LENGTH * u32::from(fragment.has_length),
        _ => 0,
    };
    let eap = EAP_HEADER + body + data;
    UDP_HEADER + RADIUS_HEADER + attributes + eap + ATTRIBUTE_HEADER * eap.div_ceil(ATTRIBUTE_VALUE)
}

/// The largest fragment size that fits an Ethernet frame, and whose Access-Request either IP leaves whole.
pub(super) fn largest_whole_fragment(settings: &Settings, mtu: u32) -> u32 {
    let attributes = settings.attribute_bytes + settings.state_bytes;
    let headers = Ip::Ipv6.header_bytes() + UDP_HEADER + RADIUS_HEADER + attributes;
    let room = mtu.min(ETHERNET_MTU).saturating_sub(headers);
    let eap =
        room.saturating_sub(ATTRIBUTE_HEADER * room.div_ceil(ATTRIBUTE_HEADER + ATTRIBUTE_VALUE));
    eap.saturating_sub(EAP_HEADER + FLAGS + LENGTH)
}
