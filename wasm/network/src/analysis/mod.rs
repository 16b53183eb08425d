//! Round trips, headroom and remedies. Each figure is found by running a changed scenario.

mod bounds;
mod flight;
mod headroom;
mod lever;
mod remedy;
mod trials;

pub use bounds::{SenderBounds, TransportBounds};
pub use headroom::Headroom;
pub use lever::{Change, Value};
pub(crate) use lever::{Lever, Owner};
pub use remedy::Remedy;

use pqcost_flights::{Milestone, Script};
use serde::Serialize;
use ts_rs::TS;

use crate::engine::Run;
use crate::{Error, Sent, Times, Trace, Transport};
use flight::Turns;
use trials::Trials;

/// Makes a connection's script, and those of the changes that the analysis tries. The network
/// knows nothing of records and write buffers, so it cannot resize a flight by itself.
pub trait Scripts {
    /// With the writes that `transport` asks for. A `brief` one may cut the application's data short.
    fn script(&mut self, transport: &Transport, resize: Resize, brief: bool) -> Script;

    /// The most that a flight can shrink by.
    fn most_less(&self, flight: u8) -> u32;

    /// About the resize that changes a flight by `wanted` once its records' framing has changed too.
    fn without_framing(&self, wanted: Resize) -> i32 {
        wanted.by
    }

    /// How far a resize can go from `from` towards `to` while only one write changes, byte for
    /// byte. Beyond that the writes are cut anew, and a larger flight may even wait less.
    fn steady_until(&self, _transport: &Transport, _from: Resize, to: i32) -> i32 {
        to
    }
}

/// One flight with more bytes in its messages, or fewer.
///
/// They go to its certificates, or else to its key exchange, or else to its largest message. They
/// come from the certificates too if those have so many, and otherwise from the largest messages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Resize {
    pub flight: u8,
    pub by: i32,
}

/// On a path that loses nothing. Only what a remedy saves is found with `network.drop`.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Analysis {
    pub round_trips: RoundTrips,
    pub headroom: Vec<Headroom>,
    pub remedies: Vec<Remedy>,
}

/// Those of the handshake, with the transport's own set-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct RoundTrips {
    pub total: u32,
    /// Until the client is done, however small the flights are.
    pub needed: u32,
    /// Those in which a flight waits to be sent. The client's last flight counts too, though the
    /// client is done by then: its request cannot overtake it.
    pub added: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub times: Times,
    pub sent: Sent,
    pub round_trips: RoundTrips,
}

impl Summary {
    pub(crate) fn new(
        engine: &mut dyn Run,
        script: &Script,
        transport: &Transport,
    ) -> Result<Self, Error> {
        let turns = Turns::of(script, transport, engine.log())?;
        let mut trials = Trials::new(engine);
        let times = trials.run_with_drops(script, transport)?.times();
        let sent = Sent::new(trials.engine.log());
        trials.undo_drops(script, transport)?;
        let added = trials.handshake_waits(script).len();
        Ok(Self {
            times,
            sent,
            round_trips: RoundTrips::new(&turns, added),
        })
    }
}

impl Analysis {
    /// With the trace of the run that it starts from. `script` is the whole one of `scripts`, with
    /// nothing resized.
    pub(crate) fn with_trace(
        engine: &mut dyn Run,
        script: &Script,
        scripts: &mut dyn Scripts,
        transport: &Transport,
    ) -> Result<(Self, Trace), Error> {
        let mut trials = Trials::new(engine);
        let outcome = trials.run_with_drops(script, transport)?;
        let trace = Trace::new(script, &outcome, trials.engine.log());
        let turns = Turns::of(script, transport, trials.engine.log())?;
        trials.undo_drops(script, transport)?;
        let stalls = trials.stalls(script);
        let waits = trials.handshake_waits(script);
        let headroom = headroom::measure(&mut trials, scripts, transport, &turns.flights, &waits)?;
        let search = remedy::Search {
            trials,
            script,
            scripts,
            transport,
            outcome,
            stalls,
            waits: &waits,
            tried: Vec::new(),
            found: Vec::new(),
        };
        let analysis = Self {
            round_trips: RoundTrips::new(&turns, waits.len()),
            remedies: search.remedies(&headroom)?,
            headroom,
        };
        Ok((analysis, trace))
    }
}

impl RoundTrips {
    fn new(turns: &Turns, added: usize) -> Self {
        let needed = turns.round_trips[Milestone::HandshakeDone];
        let added = added as u32;
        Self {
            total: needed + added,
            needed,
            added,
        }
    }
}

/// The least value above `low` that passes, given that `low` fails and `high` passes.
/// A right `guess` takes two tests, and a near one few more.
fn least_passing(
    mut low: u32,
    mut high: u32,
    mut guess: u32,
    passes: &mut dyn FnMut(u32) -> Result<bool, Error>,
) -> Result<u32, Error> {
    let mut stride: u32 = 1;
    while high - low > 1 {
        let value = guess.clamp(low + 1, high - 1);
        let passed = passes(value)?;
        (low, high) = if passed { (low, value) } else { (value, high) };
        let step = stride.min((high - low) / 2);
        guess = if passed { high - step } else { low + step };
        stride = stride.saturating_mul(32);
    }
    Ok(high)
}
