//! `transport.dtls`. The defaults are wolfSSL's, but for `splitHello`, without which ML-KEM-768
//! would not connect.

use crate::Value;
use crate::transports::{Field, Takes};

pub const FIELDS: &[Field] = &[
    Field {
        name: "datagramBytes",
        label: "Datagram size",
        meaning: "The largest UDP payload of both ends. By default 1,400 B, or what the MTU leaves.",
        takes: Takes::Whole(128, 16_384),
        unit: Some("B"),
        slider: Some((300, 1200, 50)),
        marks: &[1232, 1300, 1400, 1452, 1472],
        ..Field::PLAIN
    },
    Field {
        name: "timeoutMs",
        label: "First timeout",
        meaning: "How long an end waits for an answer before it sends its flight again. It doubles each time.",
        takes: Takes::Whole(10, 64_000),
        unit: Some("ms"),
        default: Some(Value::Number(1000)),
        marks: &[100, 200, 400, 1000, 2000, 4000, 8000, 16_000, 32_000],
        ..Field::PLAIN
    },
    Field {
        name: "cookie",
        label: "Cookie exchange",
        meaning: "The server spends a round trip on checking the client's address, and keeps no state until then.",
        takes: Takes::Flag,
        default: Some(Value::Flag(true)),
        ..Field::PLAIN
    },
    Field {
        name: "splitHello",
        label: "Server reassembles",
        meaning: "A stateless server can put only a second hello together, which has its cookie. wolfSSL does so only when told to.",
        takes: Takes::Choice(&[
            ("never", "No hello"),
            ("second", "A second hello"),
            ("any", "Any hello"),
        ]),
        default: Some(Value::Text("second")),
        rare: true,
        ..Field::PLAIN
    },
    Field {
        name: "withholdShares",
        label: "Keep the first hello whole",
        meaning: "The client leaves out key shares that would split its first hello, and the server asks for one.",
        takes: Takes::Flag,
        default: Some(Value::Flag(true)),
        rare: true,
        ..Field::PLAIN
    },
    Field {
        name: "awaitAck",
        label: "Wait for the last ACK",
        meaning: "The client sends its request only once its Finished is acknowledged, as wolfSSL does.",
        takes: Takes::Flag,
        default: Some(Value::Flag(true)),
        rare: true,
        ..Field::PLAIN
    },
];
