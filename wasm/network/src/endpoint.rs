//! What a transport has to provide.

use pqcost_flights::{Channel, Side};

use crate::Error;
use crate::analysis::Lever;
use crate::link::{Port, Route};
use crate::time::Nanos;
use crate::transports::Variant;

/// One end of a connection. It has no clock: the time is in the [`Port`], which takes its packets.
pub(crate) trait Endpoint: Default {
    type Packet: Copy;
    type Settings: Variant;

    /// Whether each channel is a stream of its own, or all share one.
    const SEPARATE_CHANNELS: bool;
    /// The settings that remedies may change, each before those whose limits wait behind its own.
    const LEVERS: &'static [Lever];
    /// If its timers fire on the ticks of a clock: the time after which those repeat.
    const CLOCK_PERIOD: Option<Nanos> = None;

    /// If a kernel takes in packets while the program sleeps: how long the program takes to wake.
    /// It finds all that came meanwhile at once.
    const WAKING: Nanos = 0;

    /// Refuses settings that this transport cannot work with.
    fn check(_route: &Route, _settings: &Self::Settings) -> Result<(), Error> {
        Ok(())
    }

    /// Begins a run at time 0, with the last one's buffers. A client starts to connect.
    fn start(
        &mut self,
        side: Side,
        route: &Route,
        settings: &Self::Settings,
        port: &mut Port<Self::Packet>,
    );

    /// Whether this end's script may run. The client's first yes is `Milestone::Connected`.
    fn is_open(&self) -> bool;

    /// Whether this end has given up, and the client can therefore never finish.
    fn has_failed(&self) -> bool;

    fn receive(&mut self, packet: &Self::Packet, port: &mut Port<Self::Packet>);

    /// Takes all of a write at once. Under `Writes::ByMessage` that is one message.
    fn write(&mut self, channel: Channel, bytes: u32, port: &mut Port<Self::Packet>);

    /// Hands over at most `wanted` bytes that have arrived in order, and says how many.
    fn read(&mut self, channel: Channel, wanted: u32, port: &mut Port<Self::Packet>) -> u32;

    /// Ends each event, after the script has gone as far as it can at this moment. Unless it is
    /// computing, it now waits for the peer, so what it has written is a whole flight.
    fn settle(&mut self, _is_computing: bool, _port: &mut Port<Self::Packet>) {}

    /// When the next timer is due, or `NEVER`.
    fn deadline(&self) -> Nanos;

    /// Runs a timer that is due. It has to move that timer on, or clear it.
    fn expire(&mut self, port: &mut Port<Self::Packet>);
}
