//! What a transport's settings have to tell.

use pqcost_flights::{Script, Side, Writes};

use crate::{Cause, Network, Packets, SenderBounds, Transport};

/// What all transports' settings tell.
pub trait Carrier {
    /// How an end's script has to cut its messages into writes.
    fn writes(&self, side: Side) -> Writes;

    /// What an end may send before it hears back.
    fn initial_window(&self, side: Side) -> Packets;

    /// What a growing flight meets first, as a rule.
    fn first_limit(&self) -> Cause {
        Cause::CongestionWindow
    }

    /// The round trips that come before a handshake's first flight is taken up.
    fn opening_round_trips(&self) -> u32;

    /// Whether a flight can wait longer than a larger one does, as the size of its last packet
    /// decides a wait. Its headroom then has to be sought packet by packet.
    fn waits_unevenly(&self) -> bool;

    /// What an end can never beat on this network, whatever it sends.
    fn bounds(&self, side: Side, network: &Network) -> SenderBounds;

    /// Adds to a script what the transport itself says once the handshake is over.
    fn conclude(&self, _script: &mut Script) {}
}

/// The settings inside one variant of [`Transport`]. An engine and its levers meet no other.
pub(crate) trait Variant {
    fn of(transport: &Transport) -> &Self;
    fn of_mut(transport: &mut Transport) -> &mut Self;
}
