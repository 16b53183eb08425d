//! `transport.quic`. Each field holds for both ends. What is left out comes from the end's stack.

use crate::transports::{Field, Takes};

/// RFC 9000 §14.1 and §18.2: the least and the most that a UDP datagram may carry.
const DATAGRAM: Takes = Takes::Whole(1200, 65_527);

pub const FIELDS: &[Field] = &[
    Field {
        name: "initialBytes",
        label: "Pad Initials to",
        meaning: "The UDP payload of each datagram with an Initial. Each byte lets the server send three before the address is verified.",
        takes: DATAGRAM,
        unit: Some("B"),
        slider: Some((1200, 1470, 10)),
        ..Field::PLAIN
    },
    Field {
        name: "validation",
        label: "Address check",
        meaning: "What proves the client's address, and so lifts the amplification limit.",
        takes: Takes::Choice(&[
            ("handshake", "The handshake"),
            ("retry", "A Retry"),
            ("token", "A token from before"),
        ]),
        ..Field::PLAIN
    },
    Field {
        name: "profile",
        label: "Behaves like",
        meaning: "Whose choices apply where the RFCs leave one: their own advice, or quinn 0.11's.",
        takes: Takes::Choice(&[("rfc", "The RFCs' advice"), ("quinn", "quinn")]),
        rare: true,
        ..Field::PLAIN
    },
    Field {
        name: "pacing",
        label: "Pacing",
        meaning: "Spreads each window over the round trip.",
        takes: Takes::Flag,
        rare: true,
        ..Field::PLAIN
    },
    Field {
        name: "burstPackets",
        label: "Burst",
        meaning: "Datagrams that the pacer lets go at once. By default the initial window, or 10 in quinn.",
        takes: Takes::Whole(1, 10_000),
        rare: true,
        ..Field::PLAIN
    },
    Field {
        name: "datagramBytes",
        label: "Datagram",
        meaning: "The largest UDP payload until path MTU discovery raises it.",
        takes: DATAGRAM,
        unit: Some("B"),
        rare: true,
        ..Field::PLAIN
    },
    Field {
        name: "mtuDiscovery",
        label: "Path MTU discovery",
        meaning: "Probes for larger datagrams after the handshake.",
        takes: Takes::Flag,
        rare: true,
        ..Field::PLAIN
    },
    Field {
        name: "amplificationFactor",
        label: "Amplification limit",
        meaning: "Bytes that the server may send for each one received, until the address is verified.",
        takes: Takes::Whole(1, 100),
        unit: Some("×"),
        rare: true,
        ..Field::PLAIN
    },
    Field {
        name: "maxAckDelayMs",
        label: "Longest ACK delay",
        meaning: "The longest that an ACK of application data is held back.",
        takes: Takes::Number(0, 16_383),
        unit: Some("ms"),
        rare: true,
        ..Field::PLAIN
    },
    Field {
        name: "initialRttMs",
        label: "Assumed round trip",
        meaning: "It sets the timers until a round trip has been measured.",
        takes: Takes::Number(1, 10_000),
        unit: Some("ms"),
        rare: true,
        ..Field::PLAIN
    },
    Field {
        name: "cryptoBufferBytes",
        label: "Reordering buffer",
        meaning: "Handshake bytes that an end holds behind a gap before it gives up. By default any number, or 16,384 in quinn.",
        takes: Takes::Whole(4096, 1_000_000_000),
        unit: Some("B"),
        rare: true,
        ..Field::PLAIN
    },
];
