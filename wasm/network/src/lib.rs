//! Runs a [`Script`] over a modelled link, packet by packet, and explains the time that it takes.
//!
//! Each [`Transport`] has an `Endpoint`. The link, the event loop, congestion control, the Monte Carlo
//! sample, the critical path and the search for headroom and remedies are the same for all.

mod analysis;
pub mod congestion;
mod distribution;
mod endpoint;
mod engine;
mod error;
mod ip;
mod link;
mod log;
mod memory;
mod path;
mod random;
mod rtt;
mod settings;
mod time;
mod trace;
mod transports;
mod units;

pub use analysis::{
    Analysis, Change, Headroom, Remedy, Resize, RoundTrips, Scripts, SenderBounds, Summary,
    TransportBounds, Value,
};
pub use congestion::Congestion;
pub use distribution::{Counts, Distribution, Part, Sample, Spread};
pub use error::Error;
pub use log::PacketKind;
pub use path::{Cause, Causes, Wait};
pub use rtt::Rtt;
pub use settings::{BlackHole, Ip, Network};
pub use time::{ByMilestone, Times};
pub use trace::{Packet, Sent, Totals, Trace};
pub use transports::dtls::{Settings as DtlsSettings, Sizes as DtlsSizes, SplitHello};
pub use transports::eap::{Counting as EapCounting, End as EapEnd, Settings as EapSettings};
pub use transports::quic::{
    End as QuicEnd, Parameters as QuicParameters, Profile as QuicProfile, Settings as QuicSettings,
    Validation,
};
pub use transports::tcp::{End as TcpEnd, Settings as TcpSettings};
pub use transports::{Carrier, TRANSPORTS, Traits, Transport};
pub use units::{Bytes, Packets, Unit};

use std::ops::Range;

use pqcost_flights::{Action, Milestone, Script, Side};

use distribution::Sampler;
use engine::{Options, Run};

/// The most full packets that one connection's bytes may need.
pub const MOST_PACKETS_IN_A_RUN: u64 = 500_000;
/// The most packets of all runs of a sample together.
pub const MOST_PACKETS_IN_A_SAMPLE: u64 = 200_000_000;

/// One run of a Monte Carlo sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunId {
    pub seed: u64,
    pub index: u32,
}

/// One network and transport. It keeps its buffers, so reuse it.
///
/// ```
/// use pqcost_flights::{Action, Channel, Milestone, Script};
/// use pqcost_network::{Network, Simulator, Transport};
///
/// let (channel, bytes) = (Channel::Application, 100);
/// let (write, read) = (Action::Write { channel, bytes }, Action::Read { channel, bytes });
/// let echo = Script {
///     client: vec![write, read, Action::Mark(Milestone::LastByte)],
///     server: vec![read, write],
/// };
/// let mut simulator = Simulator::new(&Network::new(50.0, 1000.0), &Transport::default())?;
/// // One round trip opens the connection, and one carries the echo.
/// assert_eq!(simulator.times(&echo)?[Milestone::LastByte].map(f64::round), Some(100.0));
/// # Ok::<(), pqcost_network::Error>(())
/// ```
pub struct Simulator {
    engine: Box<dyn Run>,
    transport: Transport,
}

impl Simulator {
    pub fn new(network: &Network, transport: &Transport) -> Result<Self, Error> {
        Ok(Self {
            engine: transport.engine(network)?,
            transport: *transport,
        })
    }

    /// The times without random loss or jitter. `drop` applies.
    pub fn times(&mut self, script: &Script) -> Result<Times, Error> {
        self.check_size(script)?;
        let outcome = self.engine.run(script, &self.transport, Options::PLAIN)?;
        Ok(outcome.times())
    }

    /// The times of one run of a sample.
    pub fn run(&mut self, script: &Script, run: RunId) -> Result<Times, Error> {
        self.check_size(script)?;
        let options = Options {
            run: Some(run),
            ..Options::PLAIN
        };
        Ok(self.engine.run(script, &self.transport, options)?.times())
    }

    /// The key figures, without any search.
    pub fn summary(&mut self, script: &Script) -> Result<Summary, Error> {
        self.check_size(script)?;
        Summary::new(self.engine.as_mut(), script, &self.transport)
    }

    /// One run in full: that of [`Self::times`], or one of a sample.
    pub fn trace(&mut self, script: &Script, run: Option<RunId>) -> Result<Trace, Error> {
        self.check_size(script)?;
        let options = Options {
            run,
            logged: true,
            ..Options::PLAIN
        };
        let outcome = self.engine.run(script, &self.transport, options)?;
        Ok(Trace::new(script, &outcome, self.engine.log()))
    }

    /// A sample under random loss and jitter. It is worth taking if [`Network::is_random`].
    /// With an `origin`, each run's times count from that milestone of its own.
    pub fn distribution(
        &mut self,
        script: &Script,
        runs: u32,
        seed: u64,
        origin: Option<Milestone>,
    ) -> Result<Distribution, Error> {
        self.sampler(script, Sample { runs, seed, origin })?
            .distribution()
    }

    /// Some runs of a sample. Without `runs` it takes the first ones, and refuses a sample that is
    /// too large just as [`Self::distribution`] does.
    pub fn part(
        &mut self,
        script: &Script,
        sample: Sample,
        runs: Option<Range<u32>>,
    ) -> Result<Part, Error> {
        self.sampler(script, sample)?.part(runs)
    }

    /// Every packet of the run of [`Self::times`], where a trace has only the first.
    pub fn every_packet(&mut self, script: &Script) -> Result<Vec<Packet>, Error> {
        self.trace(script, None)?;
        Ok(self.engine.log().packets.iter().map(Packet::new).collect())
    }

    /// Round trips, headroom and remedies, and the trace of [`Self::times`]. `scripts` makes the
    /// changed forms of `script`.
    pub fn analyse(
        &mut self,
        script: &Script,
        scripts: &mut dyn Scripts,
    ) -> Result<(Analysis, Trace), Error> {
        self.check_size(script)?;
        Analysis::with_trace(self.engine.as_mut(), script, scripts, &self.transport)
    }

    /// What no script with the same turns can beat on `network`, which is this simulator's.
    pub fn bounds(&self, script: &Script, network: &Network) -> Result<TransportBounds, Error> {
        TransportBounds::new(self.engine.as_ref(), network, script, &self.transport)
    }

    fn sampler<'a>(&'a mut self, script: &'a Script, sample: Sample) -> Result<Sampler<'a>, Error> {
        self.check_size(script)?;
        Ok(Sampler {
            engine: self.engine.as_mut(),
            script,
            transport: &self.transport,
            sample,
        })
    }

    fn check_size(&self, script: &Script) -> Result<(), Error> {
        let bytes: u64 = Side::BOTH
            .iter()
            .flat_map(|side| script.actions(*side))
            .map(|action| match action {
                Action::Write { bytes, .. } => u64::from(*bytes),
                _ => 0,
            })
            .sum();
        // Offsets are 32 bits wide, and windows are added to them.
        let most = (MOST_PACKETS_IN_A_RUN * u64::from(self.engine.route().mtu)).min(1 << 30);
        match bytes > most {
            true => Err(Error::TooManyBytes { most: most as u32 }),
            false => Ok(()),
        }
    }
}
