//! TCP in named situations, on a path of 100 ms and 100 Mbit/s unless they say otherwise.

mod support;

use pqcost_flights::{Action, Channel, Milestone, Script, Side};
use pqcost_network::{
    Analysis, Cause, Error, Ip, Network, PacketKind, Simulator, TcpEnd, Trace, Transport,
};
use support::{Sizes, both};

fn network() -> Network {
    Network::new(100.0, 100.0)
}

fn dropping(names: &[&str]) -> Network {
    Network {
        drop: names.iter().map(|name| name.to_string()).collect(),
        ..network()
    }
}

fn simulator(network: &Network) -> Simulator {
    Simulator::new(network, &Transport::default()).unwrap()
}

fn trace(network: &Network, sizes: &Sizes) -> Trace {
    simulator(network).trace(&sizes.script(), None).unwrap()
}

fn flight(writes: &[u32]) -> Sizes {
    Sizes {
        flight: writes.to_vec(),
        ..Sizes::default()
    }
}

fn analyse(sizes: &Sizes) -> Analysis {
    sizes.analyse(&mut simulator(&network()))
}

fn labels(analysis: &Analysis) -> Vec<&str> {
    analysis
        .remedies
        .iter()
        .map(|remedy| remedy.label.as_str())
        .collect()
}

#[track_caller]
fn assert_near(value: f64, expected: f64, slack: f64) {
    assert!(
        (value - expected).abs() <= slack,
        "{value} is not within {slack} of {expected}"
    );
}

#[test]
fn a_flight_that_fits_the_window_costs_no_round_trip() {
    let analysis = analyse(&Sizes::default());
    assert_eq!(
        (analysis.round_trips.needed, analysis.round_trips.added),
        (2, 0)
    );
    assert_eq!(analysis.headroom[1].window_bytes, Some(10 * 1448));
    assert_eq!(analysis.headroom[1].spare_bytes, Some(10 * 1448 - 11_861));
    assert!(analysis.remedies.is_empty());
}

#[test]
fn a_flight_over_the_window_has_two_remedies() {
    let sizes = flight(&[15_808]);
    let analysis = analyse(&sizes);
    assert_eq!(analysis.round_trips.added, 1);
    assert_eq!(
        labels(&analysis),
        [
            "initcwnd 11 at the server",
            "1,328 B less in the server's flight"
        ]
    );
    assert_near(analysis.remedies[0].saves_ms, 99.0, 1.0);
    assert_near(
        trace(&network(), &sizes).causes[Cause::CongestionWindow],
        99.0,
        1.0,
    );
}

#[test]
fn headroom_is_exact_to_the_byte_however_the_flight_is_written() {
    for largest in [5241, 9000, 20_000, 45_000] {
        let added = |largest| analyse(&flight(&[4096, largest, 2524])).round_trips.added;
        let headroom = analyse(&flight(&[4096, largest, 2524])).headroom[1];
        let (present, spare) = (added(largest), headroom.spare_bytes.unwrap());
        assert_eq!(headroom.added_round_trips, present);
        assert_eq!(
            (added(largest + spare), added(largest + spare + 1)),
            (present, present + 1)
        );
        if present > 0 {
            let fits = largest - headroom.over_bytes;
            assert_eq!((added(fits), added(fits + 1)), (present - 1, present));
        }
    }
}

#[test]
fn a_large_client_certificate_costs_a_round_trip_after_the_client_is_done() {
    let analysis = analyse(&Sizes {
        finished: 16_000,
        ..Sizes::default()
    });
    assert_eq!(analysis.round_trips.added, 1);
    // The request needs the window's last packet.
    let last = analysis.headroom[2];
    assert_eq!(
        (last.side, last.added_round_trips, last.over_bytes),
        (Side::Client, 1, 16_000 - 9 * 1448)
    );
}

#[test]
fn on_a_slow_link_the_window_never_stalls_a_flight() {
    let analysis = flight(&[30_000]).analyse(&mut simulator(&Network::new(40.0, 1.0)));
    assert_eq!(
        (analysis.round_trips.added, analysis.headroom[1].spare_bytes),
        (0, None)
    );
}

#[test]
fn nagle_holds_short_writes_until_a_delayed_ack() {
    let transport = both(TcpEnd {
        nodelay: false,
        ..TcpEnd::default()
    });
    let mut simulator = Simulator::new(&network(), &transport).unwrap();
    let script = flight(&[4096, 5241, 2524]).script();
    let causes = simulator.trace(&script, None).unwrap().causes;
    assert_near(causes[Cause::Nagle], 200.0, 1.0);
    assert_near(causes[Cause::DelayedAck], 42.0, 2.0);
    assert_eq!(
        labels(&flight(&[4096, 5241, 2524]).analyse(&mut simulator)),
        ["TCP_NODELAY at the server", "TCP_NODELAY at the client"]
    );
}

#[test]
fn a_loss_in_mid_flight_costs_a_round_trip_and_one_at_the_tail_a_probe_timeout() {
    let waited = |name| trace(&dropping(&[name]), &Sizes::default()).causes[Cause::Retransmission];
    assert_near(waited("down:5"), 100.0, 1.0);
    // The ACKs' round trip, then two more and the least RTO, on a timer wheel with 32 ms slots.
    assert_near(waited("down:9"), 420.0, 16.0);
}

#[test]
fn each_packet_names_the_drop_that_loses_it() {
    let clean = trace(&network(), &Sizes::default());
    for (index, packet) in clean.packets.iter().enumerate() {
        if let Some(ordinal) = packet.ordinal {
            let name = &drop_name(packet.from, ordinal);
            let packets = trace(&dropping(&[name]), &Sizes::default()).packets;
            assert_eq!(packets.iter().position(|packet| packet.lost), Some(index));
        }
    }
}

#[test]
fn at_total_loss_the_client_gives_up_after_eleven_syns() {
    let mut simulator = simulator(&Network {
        loss_percent: 100.0,
        ..network()
    });
    let script = Sizes::default().script();
    let sample = simulator.distribution(&script, 100, 1, None).unwrap();
    assert_eq!(
        (
            sample.failed_share,
            sample.percentiles[Milestone::Connected][0]
        ),
        (1.0, None)
    );
    let run = pqcost_network::RunId { seed: 1, index: 0 };
    let packets = simulator.trace(&script, Some(run)).unwrap().packets;
    assert!(packets.len() == 11 && packets.iter().all(|packet| packet.kind == PacketKind::Syn));
    // Five timeouts of 1 s, then 2, 4, 8, 16 and 32 s, each up to an eighth late.
    assert!((67e3..76e3).contains(&packets[10].sent_ms));
}

#[test]
fn a_run_that_has_its_last_byte_has_not_failed() {
    let mut script = Sizes::default().script();
    script.client.push(pqcost_flights::Action::Read {
        channel: pqcost_flights::Channel::PostHandshake,
        bytes: 1,
    });
    let trace = simulator(&network()).trace(&script, None).unwrap();
    assert!(trace.times[Milestone::LastByte].is_some() && !trace.failed);
}

#[test]
fn runs_that_gave_up_rank_last() {
    let network = Network {
        loss_percent: 60.0,
        ..network()
    };
    let sample = simulator(&network)
        .distribution(&Sizes::default().script(), 2000, 1, None)
        .unwrap();
    let missing = sample.percentiles[Milestone::LastByte]
        .iter()
        .filter(|time| time.is_none())
        .count();
    assert!(sample.failed_share > 0.05);
    assert_near(missing as f64, sample.failed_share * 100.0, 1.0);
}

#[test]
fn an_origin_takes_lost_syns_out_of_the_times() {
    let network = Network {
        up_loss_percent: Some(10.0),
        ..network()
    };
    let p95 = |origin| {
        let sample = simulator(&network)
            .distribution(&Sizes::default().script(), 2000, 1, origin)
            .unwrap();
        sample.percentiles[Milestone::HandshakeDone][94].unwrap()
    };
    assert!(p95(None) > 1200.0 && p95(Some(Milestone::Connected)) < 550.0);
}

#[test]
fn ipv6_takes_twenty_bytes_from_each_segment() {
    let (analysis, _) = simulator(&Network {
        ip: Ip::Ipv6,
        ..network()
    })
    .analyse(&Sizes::default().script(), &mut Sizes::default())
    .unwrap();
    assert_eq!(analysis.headroom[1].window_bytes, Some(10 * 1428));
}

#[test]
fn a_bounded_queue_loses_the_tail_of_a_burst() {
    let packets = trace(
        &Network {
            queue_packets: Some(4),
            ..network()
        },
        &Sizes::default(),
    )
    .packets;
    let first_lost = packets.iter().find(|packet| packet.lost).unwrap();
    // An ACK is being serialised and four segments are queued.
    assert_eq!(
        (first_lost.from, first_lost.offset),
        (Side::Server, 4 * 1448)
    );
}

#[test]
fn a_busy_receiver_closes_its_window() {
    let channel = Channel::Application;
    let script = Script {
        client: vec![
            Action::Compute {
                nanos: 5_000_000_000,
            },
            Action::Read {
                channel,
                bytes: 300_000,
            },
            Action::Mark(Milestone::LastByte),
        ],
        server: vec![Action::Write {
            channel,
            bytes: 300_000,
        }],
    };
    let trace = simulator(&network()).trace(&script, None).unwrap();
    let early: u32 = trace
        .packets
        .iter()
        .filter(|packet| packet.sent_ms < 5000.0)
        .map(|packet| packet.payload_bytes)
        .sum();
    assert!((64_000..131_072).contains(&early), "{early}");
    assert!(trace.causes[Cause::ReceiveWindow] > 4000.0 && !trace.failed);
}

#[test]
fn a_long_transfer_fills_the_link() {
    let sizes = Sizes {
        response: 100_000_000,
        ..Sizes::default()
    };
    let trace = trace(&network(), &sizes);
    let at_full_rate = 100e6 * 1500.0 / 1448.0 * 8e-3 / 100.0;
    assert_near(trace.causes[Cause::Serialisation], at_full_rate, 2.0);
    assert!(trace.times[Milestone::LastByte].unwrap() < at_full_rate * 1.5);
    assert_eq!(trace.packets.len(), 2000);
}

#[test]
fn too_much_work_is_refused() {
    let script = Sizes {
        response: 100_000_000,
        ..Sizes::default()
    }
    .script();
    let tiny = simulator(&Network {
        mtu: 128,
        ..network()
    })
    .times(&script);
    assert!(matches!(tiny, Err(Error::TooManyBytes { .. })));
    let sample = simulator(&Network {
        loss_percent: 1.0,
        ..network()
    })
    .distribution(&script, 10_000, 1, None);
    assert_eq!(sample.unwrap_err().field(), "runs");
}

#[test]
fn a_bad_drop_and_a_deadlock_are_errors() {
    let refusal = Simulator::new(&dropping(&["syn", "down:0"]), &Transport::default()).err();
    assert_eq!(refusal.unwrap().field(), "network.drop[1]");
    let script = Script {
        client: vec![Action::Read {
            channel: Channel::Initial,
            bytes: 1,
        }],
        server: vec![],
    };
    assert_eq!(simulator(&network()).summary(&script), Err(Error::Deadlock));
}

fn drop_name(from: Side, ordinal: u32) -> String {
    match (from, ordinal) {
        (Side::Client, 0) => "syn".into(),
        (Side::Server, 0) => "synack".into(),
        (Side::Client, _) => format!("up:{ordinal}"),
        (Side::Server, _) => format!("down:{ordinal}"),
    }
}
