//! The scenario's `transport.quic`, and what each profile does where the RFCs leave a choice.

use pqcost_flights::{BySide, Side, Writes};
use serde::Deserialize;
use ts_rs::TS;

use super::wire::{CONNECTION_ID, LEAST_DATAGRAM, SHORT_HEADER, TAG, UDP_HEADER};
use crate::transports::Carrier;
use crate::{Congestion, Network, Packets, SenderBounds};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[ts(rename = "QuicSettings")]
pub struct Settings {
    pub ends: BySide<End>,
    /// The client pads each datagram with an Initial to this size.
    pub initial_bytes: u32,
    pub validation: Validation,
    pub amplification_factor: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[ts(rename = "QuicEnd", optional_fields)]
pub struct End {
    pub profile: Profile,
    pub initcwnd: u32,
    pub congestion: Congestion,
    pub datagram_bytes: u32,
    pub pacing: bool,
    pub burst_packets: Option<u32>,
    pub mtu_discovery: bool,
    pub max_ack_delay_ms: f64,
    pub initial_rtt_ms: f64,
    pub crypto_buffer_bytes: Option<u32>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            ends: BySide::default(),
            initial_bytes: LEAST_DATAGRAM,
            validation: Validation::Handshake,
            amplification_factor: 3,
        }
    }
}

impl Default for End {
    fn default() -> Self {
        Self {
            profile: Profile::Rfc,
            initcwnd: 10,
            congestion: Congestion::Cubic,
            datagram_bytes: LEAST_DATAGRAM,
            pacing: true,
            burst_packets: None,
            mtu_discovery: true,
            max_ack_delay_ms: 25.0,
            initial_rtt_ms: 333.0,
            crypto_buffer_bytes: None,
        }
    }
}

impl Carrier for Settings {
    fn writes(&self, _: Side) -> Writes {
        Writes::ByChannel
    }

    fn initial_window(&self, side: Side) -> Packets {
        Packets(self.ends[side].initcwnd)
    }

    fn opening_round_trips(&self) -> u32 {
        u32::from(self.validation == Validation::Retry)
    }

    fn waits_unevenly(&self) -> bool {
        Side::BOTH
            .into_iter()
            .any(|side| self.ends[side].profile.rules().holds_acks)
    }

    fn bounds(&self, side: Side, network: &Network) -> SenderBounds {
        // An end that takes the round trip for shorter than it is sends probe after probe.
        let is_patient = |side| network.rtt_ms < self.ends[side].initial_rtt_ms;
        let end = &self.ends[side];
        let window =
            (Side::BOTH.into_iter().all(is_patient)).then_some((end.initcwnd, end.congestion));
        SenderBounds::slow_start(window, network, UDP_HEADER + SHORT_HEADER + TAG)
    }
}

/// The settings that show in the TLS handshake, as transport parameters.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(rename = "QuicParameters")]
pub struct Parameters {
    pub profiles: BySide<Profile>,
    pub validation: Validation,
}

impl Parameters {
    /// The body of an end's `quic_transport_parameters` extension (RFC 9000 §18).
    pub fn bytes(&self, side: Side) -> u16 {
        let identifiers = match side {
            Side::Client => 0,
            // original_destination_connection_id, stateless_reset_token, retry_source_connection_id
            Side::Server => {
                let original = self.profiles.client.rules().first_destination_id;
                let retried = u32::from(self.validation == Validation::Retry);
                (2 + original) + (2 + 16) + retried * (2 + CONNECTION_ID)
            }
        };
        (self.profiles[side].rules().parameter_bytes + identifiers) as u16
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "QuicProfile")]
pub enum Profile {
    Rfc,
    Quinn,
}

impl Profile {
    pub(super) fn rules(self) -> Rules {
        match self {
            Self::Rfc => RFC,
            Self::Quinn => QUINN,
        }
    }
}

/// What proves the client's address (RFC 9000 §8.1).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Validation {
    #[default]
    Handshake,
    Retry,
    Token,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Rules {
    /// The length of the connection ID that the client makes up for the server (RFC 9000 §7.2).
    pub first_destination_id: u32,
    /// The transport parameters that both ends send.
    pub parameter_bytes: u32,
    /// The NEW_CONNECTION_ID frames that each end sends at first (RFC 9000 §5.1.1).
    pub spare_ids: u32,
    /// The server moves to a new connection ID as soon as it has one.
    pub retires_first_id: bool,
    /// The NEW_TOKEN frames that a server queues for each Handshake packet that it receives.
    pub tokens: u16,
    /// One byte of amplification allowance lets a whole datagram go, against RFC 9000 §8.1.
    pub overdraws_allowance: bool,
    /// A datagram must leave a byte of the window free, where RFC 9002 §7 lets it fill the window.
    pub spares_last_byte: bool,
    /// An ACK waits behind data that the window or the pacer holds (against RFC 9002 §7, §7.7).
    pub holds_acks: bool,
    /// An ACK in any space stops the timer of a delayed one (against RFC 9000 §13.2.1).
    pub shares_ack_timer: bool,
    /// A packet that comes before its keys is dropped, where RFC 9001 §4.1.4 would keep it.
    pub drops_early_packets: bool,
    /// The timeout stays doubled when keys are discarded or a Retry comes (RFC 9002 §6.2.2, §6.3).
    pub keeps_backoff: bool,
    /// Application data is probed for before the handshake is confirmed (RFC 9002 §6.2.1).
    pub probes_unconfirmed: bool,
    /// A padded ACK in flight keeps the probe timeout of its space running.
    pub probes_for_padding: bool,
    /// A full window holds the handshake back even if nothing can ever empty it.
    pub can_deadlock: bool,
    /// Probes go in one space, resend no stream data and ask for an ACK at once (RFC 9002 §6.2.4).
    pub probes_lightly: bool,
    /// The pacer refills only once it is empty, and then waits for a whole burst.
    pub paces_in_bursts: bool,
    /// CUBIC is that of RFC 8312, not of RFC 9438.
    pub clocks_cubic: bool,
    /// A larger datagram counts as this size towards the initial window (RFC 9002 §7.2).
    pub largest_in_window: u32,
    /// `None` stands for the initial window (RFC 9002 §7.7).
    pub burst_packets: Option<u32>,
    /// MTU discovery searches up to this size, whatever the window. `None`: up to the link's MTU.
    pub largest_probe: Option<u32>,
    pub crypto_buffer_bytes: Option<u32>,
}

const RFC: Rules = Rules {
    first_destination_id: CONNECTION_ID,
    // initial_source_connection_id, max_idle_timeout, four limits of bytes and two of streams.
    parameter_bytes: 10 + 6 + 4 * 6 + 2 * 4,
    spare_ids: 1,
    retires_first_id: false,
    tokens: 0,
    overdraws_allowance: false,
    spares_last_byte: false,
    holds_acks: false,
    shares_ack_timer: false,
    drops_early_packets: false,
    keeps_backoff: false,
    probes_unconfirmed: false,
    probes_for_padding: false,
    can_deadlock: false,
    probes_lightly: false,
    paces_in_bursts: false,
    clocks_cubic: false,
    // Ten datagrams come to at most 14,720 bytes.
    largest_in_window: 1472,
    burst_packets: None,
    largest_probe: None,
    crypto_buffer_bytes: None,
};

/// quinn-proto 0.11.19 with its default configuration.
const QUINN: Rules = Rules {
    first_destination_id: 20,
    // Those above with a wider initial_max_data; max_udp_payload_size, active_connection_id_limit,
    // max_datagram_frame_size, grease_quic_bit, min_ack_delay; and a reserved one of 9 to 24 bytes.
    parameter_bytes: RFC.parameter_bytes + 4 + 4 + 3 + 6 + 3 + 11 + 16,
    spare_ids: 4,
    retires_first_id: true,
    tokens: 2,
    overdraws_allowance: true,
    spares_last_byte: true,
    holds_acks: true,
    shares_ack_timer: true,
    drops_early_packets: true,
    keeps_backoff: true,
    probes_unconfirmed: true,
    probes_for_padding: true,
    can_deadlock: true,
    probes_lightly: true,
    paces_in_bursts: true,
    clocks_cubic: true,
    largest_in_window: u32::MAX,
    burst_packets: Some(10),
    largest_probe: Some(1452),
    crypto_buffer_bytes: Some(16 * 1024),
};
