//! A TLS 1.3 handshake of any size, on a link so fast that only round trips count.

use pqcost_flights::Action::{Compute, Mark, Read, Write};
use pqcost_flights::Channel::{Application, Early, Handshake, Initial};
use pqcost_flights::{Action, Milestone, Script, Side};
use pqcost_network::{
    Analysis, Network, Packet, QuicEnd, QuicProfile, QuicSettings, Resize, Scripts, Simulator,
    Trace, Transport,
};

#[derive(Clone, Debug)]
pub struct Setup {
    pub client_hello: u32,
    pub server_hello: u32,
    pub server_flight: u32,
    pub client_flight: u32,
    pub request: u32,
    pub response: u32,
    pub is_early: bool,
    /// What each end computes before its Handshake flight.
    pub nanos: u64,
    pub network: Network,
    pub quic: QuicSettings,
}

impl Setup {
    pub fn new(server_flight: u32) -> Self {
        Self {
            client_hello: 300,
            server_hello: 90,
            server_flight,
            client_flight: 36,
            request: 100,
            response: 1000,
            is_early: false,
            nanos: 0,
            network: Network::new(100.0, 100_000.0),
            quic: QuicSettings::default(),
        }
    }

    pub fn with(mut self, change: impl FnOnce(&mut QuicSettings)) -> Self {
        change(&mut self.quic);
        self
    }

    pub fn at_both_ends(mut self, change: impl Fn(&mut QuicEnd)) -> Self {
        change(&mut self.quic.ends.client);
        change(&mut self.quic.ends.server);
        self
    }

    pub fn on_quinn(self) -> Self {
        self.at_both_ends(|end| end.profile = QuicProfile::Quinn)
    }

    pub fn dropping(mut self, names: &str) -> Self {
        self.network.drop = names.split(' ').map(String::from).collect();
        self
    }

    pub fn simulator(&self) -> Simulator {
        Simulator::new(&self.network, &Transport::Quic(self.quic)).unwrap()
    }

    pub fn trace(&self) -> Trace {
        self.simulator().trace(&self.script(), None).unwrap()
    }

    pub fn analysis(&self) -> Analysis {
        self.simulator()
            .analyse(&self.script(), &mut self.clone())
            .unwrap()
            .0
    }

    /// In whole milliseconds: when the client can send, and when it has the last byte.
    pub fn times(&self) -> [u32; 2] {
        let times = self.trace().times;
        [Milestone::ClientCanSend, Milestone::LastByte]
            .map(|name| times[name].unwrap().round() as u32)
    }

    pub fn script(&self) -> Script {
        let channel = if self.is_early { Early } else { Application };
        let request = [
            Mark(Milestone::ClientCanSend),
            Write {
                channel,
                bytes: self.request,
            },
        ];
        let answer = [
            Read {
                channel,
                bytes: self.request,
            },
            Write {
                channel: Application,
                bytes: self.response,
            },
        ];
        let client_handshake = [
            Read {
                channel: Initial,
                bytes: self.server_hello,
            },
            Read {
                channel: Handshake,
                bytes: self.server_flight,
            },
            Mark(Milestone::HandshakeDone),
            Compute { nanos: self.nanos },
            Write {
                channel: Handshake,
                bytes: self.client_flight,
            },
        ];
        let server_handshake = [
            Read {
                channel: Initial,
                bytes: self.client_hello,
            },
            Compute { nanos: self.nanos },
            Write {
                channel: Initial,
                bytes: self.server_hello,
            },
            Write {
                channel: Handshake,
                bytes: self.server_flight,
            },
        ];
        let in_order = |data: &[Action], handshake: &[Action]| match self.is_early {
            true => [data, handshake].concat(),
            false => [handshake, data].concat(),
        };
        Script {
            client: [
                &[Write {
                    channel: Initial,
                    bytes: self.client_hello,
                }][..],
                &in_order(&request, &client_handshake),
                &[
                    Read {
                        channel: Application,
                        bytes: self.response,
                    },
                    Mark(Milestone::LastByte),
                ],
            ]
            .concat(),
            server: [
                &server_handshake[..],
                &in_order(
                    &answer,
                    &[Read {
                        channel: Handshake,
                        bytes: self.client_flight,
                    }],
                ),
            ]
            .concat(),
        }
    }
}

impl Scripts for Setup {
    fn script(&mut self, _: &Transport, resize: Resize, _: bool) -> Script {
        let mut setup = self.clone();
        let bytes = resized_part(&mut setup, resize.flight);
        *bytes = bytes.saturating_add_signed(resize.by);
        Setup::script(&setup)
    }

    fn most_less(&self, flight: u8) -> u32 {
        resized_part(&mut self.clone(), flight).saturating_sub(1)
    }
}

fn resized_part(setup: &mut Setup, flight: u8) -> &mut u32 {
    match flight {
        0 => &mut setup.client_hello,
        1 => &mut setup.server_flight,
        _ => &mut setup.client_flight,
    }
}

/// The UDP payloads that an end sent before this moment.
pub fn datagrams(trace: &Trace, side: Side, before_ms: f64) -> Vec<u32> {
    let counts = |packet: &&Packet| packet.from == side && packet.sent_ms < before_ms;
    trace
        .packets
        .iter()
        .filter(counts)
        .map(|packet| packet.bytes - 28)
        .collect()
}
