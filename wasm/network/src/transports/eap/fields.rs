//! `transport.eap`.

use crate::Value;
use crate::transports::{Field, Takes};

pub const FIELDS: &[Field] = &[
    Field {
        name: "fragmentBytes",
        label: "Fragment size",
        meaning: "fragment_size at both ends, by default each program's own. Each fragment takes a round trip.",
        takes: Takes::Whole(64, 4096),
        unit: Some("B"),
        slider: Some((300, 1350, 25)),
        marks: &[1398, 1486],
        ..Field::PLAIN
    },
    Field {
        name: "accessRttMs",
        label: "To the access point",
        meaning: "The round trip over the radio. The network's own runs from the access point to the RADIUS server.",
        takes: Takes::Number(0, 10_000),
        unit: Some("ms"),
        default: Some(Value::Number(0)),
        ..Field::PLAIN
    },
    Field {
        name: "attributeBytes",
        label: "RADIUS attributes",
        meaning: "What the access point adds to each Access-Request, such as the user's name and its own.",
        takes: Takes::Whole(18, 2000),
        unit: Some("B"),
        default: Some(Value::Number(91)),
        ..Field::PLAIN
    },
];
