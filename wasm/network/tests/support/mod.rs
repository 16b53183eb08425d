//! A handshake in the shape of TLS 1.3, given by its sizes.

use pqcost_flights::{Action, BySide, Channel, Milestone, Script};
use pqcost_network::{Analysis, Resize, Scripts, Simulator, TcpEnd, Transport};

/// TCP with the same settings at both ends.
pub fn both(end: TcpEnd) -> Transport {
    Transport::Tcp(BySide::from_fn(|_| end))
}

#[derive(Clone, Debug)]
pub struct Sizes {
    pub hello: u32,
    /// The writes of the server's flight.
    pub flight: Vec<u32>,
    pub finished: u32,
    pub request: u32,
    pub response: u32,
    /// Each end computes for this long before it answers.
    pub compute_nanos: u64,
}

impl Default for Sizes {
    /// X25519MLKEM768 with a chain of ML-DSA-44, as OpenSSL sends them.
    fn default() -> Self {
        Self {
            hello: 1413,
            flight: vec![11_861],
            finished: 80,
            request: 122,
            response: 1022,
            compute_nanos: 0,
        }
    }
}

impl Scripts for Sizes {
    fn script(&mut self, _: &Transport, resize: Resize, _: bool) -> Script {
        let mut sizes = self.clone();
        let bytes = sizes.largest_write(resize.flight);
        *bytes = bytes.saturating_add_signed(resize.by);
        Sizes::script(&sizes)
    }

    fn most_less(&self, flight: u8) -> u32 {
        self.clone().largest_write(flight).saturating_sub(1)
    }
}

impl Sizes {
    #[allow(dead_code, reason = "not every test program analyses")]
    pub fn analyse(&self, simulator: &mut Simulator) -> Analysis {
        simulator
            .analyse(&self.script(), &mut self.clone())
            .unwrap()
            .0
    }

    fn largest_write(&mut self, flight: u8) -> &mut u32 {
        match flight {
            0 => &mut self.hello,
            1 => self.flight.iter_mut().max().unwrap(),
            _ => &mut self.finished,
        }
    }

    pub fn script(&self) -> Script {
        use Channel::{Application, Handshake, Initial};
        let read = |channel, bytes| Action::Read { channel, bytes };
        let write = |channel, bytes| Action::Write { channel, bytes };
        let compute = Action::Compute {
            nanos: self.compute_nanos,
        };
        let client = vec![
            write(Initial, self.hello),
            read(Handshake, self.flight.iter().sum()),
            compute,
            Action::Mark(Milestone::HandshakeDone),
            write(Handshake, self.finished),
            Action::Mark(Milestone::ClientCanSend),
            write(Application, self.request),
            read(Application, self.response),
            Action::Mark(Milestone::LastByte),
        ];
        let mut server = vec![read(Initial, self.hello), compute];
        server.extend(self.flight.iter().map(|bytes| write(Handshake, *bytes)));
        server.extend([
            read(Handshake, self.finished),
            compute,
            read(Application, self.request),
            write(Application, self.response),
        ]);
        Script { client, server }
    }
}
