//! What a protocol that is not TLS is given, what it gives back, and the way from one to the other.

use pqcost_catalogue::Scheme;
use pqcost_certificates::IdentitySpec;
use pqcost_flights::{
    ByteKinds, Channel, CostClasses, Event, Message, Milestone, Operation, Plan, Side,
};

use crate::Flight;

/// What the scenario says of the two ends.
#[derive(Clone, Copy)]
pub struct Parties<'a> {
    pub key_exchange: &'a Scheme,
    pub server: &'a IdentitySpec,
    pub client: Option<&'a IdentitySpec>,
    /// Those that the user lists.
    pub flights: &'a [Flight],
}

#[derive(Default)]
pub struct Planned {
    pub plan: Plan,
    /// Every scheme that the flights use, each once.
    pub schemes: Vec<Scheme>,
    /// Each end's keys from leaf to root. Empty where the flights use none of them.
    pub server: Vec<Scheme>,
    pub client: Vec<Scheme>,
}

/// Writes down both ends' events from the flights in the order in which they are sent.
#[derive(Default)]
pub struct Dialogue {
    plan: Plan,
    flight: u8,
    /// The request is in the stream, and the server has yet to read it.
    request_waits: bool,
}

impl Dialogue {
    pub fn compute(&mut self, side: Side, operations: impl IntoIterator<Item = Operation>) {
        self.events(side)
            .extend(operations.into_iter().map(Event::Operation));
    }

    pub fn send(&mut self, side: Side, name: &str, kinds: ByteKinds, cost: CostClasses) {
        // As in TLS, only the first flight and the start of its answer go before any keys exist.
        let has_spoken = self.plan.messages.iter().any(|sent| sent.side == side);
        let channel = match self.flight == 0 || !has_spoken {
            true => Channel::Initial,
            false => Channel::Handshake,
        };
        if side == Side::Client {
            self.read_request();
        }
        let bytes = kinds.total();
        self.events(side).push(Event::Send { channel, bytes });
        self.events(side.peer())
            .push(Event::Receive { channel, bytes });
        self.plan.messages.push(Message {
            side,
            name: name.into(),
            bytes,
            flight: self.flight,
            kinds,
            cost,
        });
    }

    pub fn end_flight(&mut self, side: Side) {
        self.events(side).push(Event::Flush);
        self.flight += 1;
    }

    /// The client reaches a milestone, unless it has before.
    pub fn mark(&mut self, milestone: Milestone) {
        let mark = Event::Mark(milestone);
        if self.plan.client.contains(&mark) {
            return;
        }
        self.plan.client.push(mark);
        if milestone == Milestone::ClientCanSend {
            self.plan.client.push(Event::SendData(Channel::Application));
            self.request_waits = true;
        }
    }

    /// The server answers once the handshake is over.
    pub fn finish(mut self) -> Plan {
        self.mark(Milestone::HandshakeDone);
        self.mark(Milestone::ClientCanSend);
        self.read_request();
        let response = Channel::Application;
        self.plan.server.push(Event::SendData(response));
        self.plan.client.push(Event::ReceiveData(response));
        self.plan
    }

    fn read_request(&mut self) {
        if std::mem::take(&mut self.request_waits) {
            let request = Event::ReceiveData(Channel::Application);
            self.plan.server.push(request);
        }
    }

    fn events(&mut self, side: Side) -> &mut Vec<Event> {
        match side {
            Side::Client => &mut self.plan.client,
            Side::Server => &mut self.plan.server,
        }
    }
}
