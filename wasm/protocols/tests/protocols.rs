use pqcost_algorithms::RealProvider;
use pqcost_catalogue::{Provider, Scheme, SizedProvider};
use pqcost_certificates::IdentitySpec;
use pqcost_flights::{Event, Milestone, Plan};
use pqcost_protocols::{Error, Flight, Parties, Planned, Protocol, exchange_keys};
use serde_json::{Value, json};

fn run(flights: Value) -> Result<Planned, Error> {
    let flights: Vec<Flight> = serde_json::from_value(flights).unwrap();
    let chain = json!({ "chain": ["ML-KEM-512", "ML-DSA-44", "ML-DSA-65"] });
    let server: IdentitySpec = serde_json::from_value(chain).unwrap();
    let parties = Parties {
        key_exchange: &Scheme::kem("X25519").unwrap(),
        server: &server,
        client: None,
        flights: &flights,
    };
    Protocol::Custom.plan(parties).unwrap()
}

fn kex_only(scheme: &Scheme, provider: &mut dyn Provider) -> Result<Plan, Error> {
    Ok(exchange_keys(scheme, provider, &mut |_| {})?.plan)
}

fn flight(from: &str, field: Value) -> Value {
    json!({ "from": from, "messages": [{ "name": "Message", "fields": [field] }] })
}

fn sizes(plan: &Plan) -> Vec<u32> {
    plan.messages.iter().map(|message| message.bytes).collect()
}

fn story(events: &[Event]) -> String {
    let word = |event: &Event| match event {
        Event::Send { .. } => Some("send".into()),
        Event::Receive { .. } => Some("receive".into()),
        Event::SendData(_) => Some("write".into()),
        Event::ReceiveData(_) => Some("read".into()),
        Event::Operation(operation) => Some(operation.algorithm.clone()),
        Event::Mark(Milestone::HandshakeDone) => Some("done".into()),
        Event::Mark(_) | Event::Flush => None,
    };
    events.iter().filter_map(word).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_bare_exchange_is_the_same_on_both_providers() {
    for (name, expected) in [
        ("X25519", [32, 32]),
        ("Kyber768", [1184, 1088]),
        ("X25519+Kyber768", [4 + 32 + 4 + 1184, 4 + 32 + 4 + 1088]),
    ] {
        let scheme = Scheme::kem(name).unwrap();
        let real = kex_only(&scheme, &mut RealProvider::from_seed(1)).unwrap();
        assert_eq!(
            real,
            kex_only(&scheme, &mut SizedProvider::default()).unwrap()
        );
        assert_eq!(sizes(&real), expected);
    }
}

#[test]
fn in_the_bare_exchange_the_server_speaks_first() {
    let plan = kex_only(
        &Scheme::kem("X25519").unwrap(),
        &mut SizedProvider::default(),
    )
    .unwrap();
    assert_eq!(story(&plan.server), "X25519 send receive X25519 read write");
    assert_eq!(story(&plan.client), "receive X25519 send done write read");
}

#[test]
fn fields_take_their_sizes_from_the_scenario_and_the_receiver_verifies_a_chain() {
    let mut third = flight(
        "client",
        json!({ "kind": "ciphertext", "algorithm": "serverKey" }),
    );
    third["reaches"] = json!(["clientCanSend"]);
    let Planned { plan, server, .. } = run(json!([
        flight(
            "client",
            json!({ "kind": "key", "algorithm": "keyExchange" })
        ),
        flight("server", json!({ "kind": "certificates" })),
        third,
        flight("server", json!({ "kind": "framing", "bytes": 36 })),
    ]))
    .unwrap();
    let chain = &plan.messages[1];
    assert_eq!(
        (chain.kinds.key, chain.kinds.signature),
        (800 + 1312, 2420 + 3309)
    );
    assert_eq!(sizes(&plan), [32, chain.cost.certificates, 768, 36]);
    assert_eq!(
        (plan.messages[0].cost.kex, plan.messages[2].cost.auth),
        (32, 768)
    );
    assert_eq!(server.len(), 3);
    assert_eq!(
        story(&plan.client),
        "send receive ML-DSA-44 ML-DSA-65 send write receive done read"
    );
    assert_eq!(story(&plan.server), "receive send receive send read write");
}

#[test]
fn an_early_request_is_read_before_the_flight_that_follows_it() {
    let field = json!({ "kind": "framing", "bytes": 1 });
    let mut first = flight("client", field.clone());
    first["reaches"] = json!(["clientCanSend"]);
    let flights = json!([
        first,
        flight("server", field.clone()),
        flight("client", field)
    ]);
    assert_eq!(
        story(&run(flights).unwrap().plan.server),
        "receive send read receive write"
    );
}

#[test]
fn a_field_that_cannot_work_is_refused_at_its_path() {
    let path = "flights[0].messages[0].fields[0]";
    for (field, rest, cause) in [
        (
            json!({ "kind": "signature", "algorithm": "keyExchange" }),
            ".algorithm",
            "X25519 is",
        ),
        (
            json!({ "kind": "key", "algorithm": "ML-KEM-769" }),
            ".algorithm",
            "did you mean",
        ),
        (json!({ "kind": "key" }), "", "either an algorithm or bytes"),
        (json!({ "kind": "certificates" }), "", "have a client"),
        (
            json!({ "kind": "framing", "bytes": 4_000_000_000_u32 }),
            "",
            "64 MiB",
        ),
    ] {
        let error = run(json!([flight("client", field)])).err().unwrap();
        assert_eq!(error.field, format!("{path}{rest}"));
        assert!(error.message.contains(cause), "{error}");
    }
}
