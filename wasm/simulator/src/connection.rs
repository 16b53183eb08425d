//! Runs plans under one set of conditions.

use pqcost_certificates::Companion;
mod drops;
mod layout;
mod parts;
mod variants;

use pqcost_flights::{ByteKinds, CostClasses, Milestone, Plan, Script, Side};
use pqcost_network::{
    Analysis, Distribution, Network, RoundTrips, RunId, Sent, Simulator, Times, Trace, Transport,
    TransportBounds,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::exchange::Dialogue;
use crate::handshake::Algorithms;
use crate::records::{RecordPolicy, SocketUse};
use crate::script::{Scripted, Scripter};
use crate::sizes::{self, End, Flight};
use crate::{BySide, Devices, Error, Exchange, Handshake};
use drops::Loss;
pub use parts::{PartColumns, PartOf};
use variants::Variants;

/// The baseline is there to be drawn beside the sample, for which this many runs are plenty.
const MOST_BASELINE_RUNS: u32 = 10_000;

/// The fields of a scenario that leave the messages as they are.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Conditions {
    pub network: Network,
    pub transport: Transport,
    pub records: BySide<RecordPolicy>,
    pub exchange: Exchange,
    pub runs: u32,
    pub seed: u32,
}

pub struct Connection<'a> {
    conditions: &'a Conditions,
    devices: &'a dyn Devices,
    network: Simulator,
}

/// The key figures of one handshake. Sweeps and comparisons are made of these.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    /// The handshake messages of both ends.
    pub handshake_bytes: u32,
    /// All packets until the last byte.
    pub packets: u32,
    pub sent: Sent,
    pub round_trips: RoundTrips,
    pub cpu_ms: BySide<f64>,
    /// Without random loss; `network.drop` applies.
    pub times: Times,
}

/// All that is simulated for one result.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Report<'a> {
    summary: Summary,
    algorithms: &'a Algorithms,
    ends: BySide<End<'a>>,
    kinds: ByteKinds,
    cost: CostClasses,
    flights: Vec<Flight<'a>>,
    pub trace: Trace,
    analysis: Analysis,
    distribution: Option<Distribution>,
    baseline: Option<Baseline<'a>>,
    post_quantum_only: Option<Summary>,
    public_web: Option<Summary>,
    kept_classical: &'a [Companion],
    chains: &'a BySide<crate::handshake::ChainSizes>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Baseline<'a> {
    summary: Summary,
    key_exchange: Option<&'a str>,
    chain: Vec<&'a str>,
    distribution: Option<Distribution>,
}

impl<'a> Connection<'a> {
    pub fn new(conditions: &'a Conditions, devices: &'a dyn Devices) -> Result<Self, Error> {
        let network = Simulator::new(&conditions.network, &conditions.transport)?;
        Ok(Self {
            conditions,
            devices,
            network,
        })
    }

    /// Under random loss or jitter it takes the Monte Carlo sample too, if `sample` allows.
    pub fn report<'h>(
        &mut self,
        handshake: &'h Handshake,
        sample: bool,
    ) -> Result<Report<'h>, Error> {
        let sample = sample && self.conditions.network.is_random();
        let (plan, comparison) = (&handshake.plan, handshake.comparison()?);
        let Scripted { script, cpu_ms } = self.script(plan);
        let distribution = sample
            .then(|| self.distribution(handshake, None))
            .transpose()?;
        let (exchange, sockets) = (
            &self.conditions.exchange,
            self.conditions.sockets(&self.conditions.transport),
        );
        let mut variants = Variants::new(plan, self.conditions, self.devices);
        let (analysis, trace) = self.network.analyse(&script, &mut variants)?;
        let losses = self.losses(plan, &script)?;
        let (kinds, cost) = sizes::totals(plan);
        let dialogue = Dialogue::new(exchange, sockets, plan.framing);
        let [client, server] =
            Side::BOTH.map(|side| End::new(plan, side, script.actions(side), &dialogue));
        Ok(Report {
            summary: Summary::new(plan, cpu_ms, trace.times, trace.sent, analysis.round_trips),
            algorithms: &comparison.algorithms,
            ends: BySide { client, server },
            kinds,
            cost,
            flights: sizes::flights(plan, &dialogue),
            trace,
            analysis,
            distribution,
            baseline: comparison
                .baseline
                .as_ref()
                .map(|(plan, algorithms)| {
                    self.losing_alike(&losses, plan, |on| on.baseline(plan, algorithms, sample))
                })
                .transpose()?,
            public_web: (comparison.public_web.as_ref())
                .map(|plan| self.losing_alike(&losses, plan, |on| on.summarise(plan)))
                .transpose()?,
            kept_classical: &comparison.kept_classical,
            chains: &comparison.chains,
            post_quantum_only: comparison
                .post_quantum_only
                .as_ref()
                .map(|plan| self.summarise(plan))
                .transpose()?,
        })
    }

    pub fn summary(&mut self, handshake: &Handshake) -> Result<Summary, Error> {
        self.summarise(&handshake.plan)
    }

    /// With an `origin`, each run's times count from that moment of the run.
    pub fn distribution(
        &mut self,
        handshake: &Handshake,
        origin: Option<Milestone>,
    ) -> Result<Distribution, Error> {
        self.sample(&handshake.plan, self.conditions.runs, origin)
    }

    pub fn bounds(&self, handshake: &Handshake) -> Result<TransportBounds, Error> {
        let script = self.script(&handshake.plan).script;
        Ok(self.network.bounds(&script, &self.conditions.network)?)
    }

    /// One run of the sample.
    pub fn trace(&mut self, handshake: &Handshake, index: u32) -> Result<Trace, Error> {
        let run = RunId {
            seed: self.conditions.seed.into(),
            index,
        };
        Ok(self
            .network
            .trace(&self.script(&handshake.plan).script, Some(run))?)
    }

    fn baseline<'h>(
        &mut self,
        plan: &Plan,
        algorithms: &'h Algorithms,
        sample: bool,
    ) -> Result<Baseline<'h>, Error> {
        let runs = self.conditions.runs.min(MOST_BASELINE_RUNS);
        Ok(Baseline {
            summary: self.summarise(plan)?,
            key_exchange: algorithms.key_exchange.as_ref().map(|scheme| scheme.name()),
            chain: algorithms
                .server
                .iter()
                .map(|scheme| scheme.name())
                .collect(),
            distribution: sample.then(|| self.sample(plan, runs, None)).transpose()?,
        })
    }

    fn summarise(&mut self, plan: &Plan) -> Result<Summary, Error> {
        let Scripted { script, cpu_ms } = self.script(plan);
        let run = self.network.summary(&script)?;
        Ok(Summary::new(
            plan,
            cpu_ms,
            run.times,
            run.sent,
            run.round_trips,
        ))
    }

    fn sample(
        &mut self,
        plan: &Plan,
        runs: u32,
        origin: Option<Milestone>,
    ) -> Result<Distribution, Error> {
        let script = self.script(plan).script;
        Ok(self
            .network
            .distribution(&script, runs, self.conditions.seed.into(), origin)?)
    }

    pub(crate) fn script(&self, plan: &Plan) -> Scripted {
        let Conditions {
            exchange,
            transport,
            ..
        } = self.conditions;
        let sockets = self.conditions.sockets(transport);
        Scripter::new(plan, exchange, sockets, self.devices).script(plan, transport)
    }

    fn losses<'p>(&mut self, plan: &'p Plan, script: &Script) -> Result<Vec<Loss<'p>>, Error> {
        let network = &self.conditions.network;
        if network.drop.is_empty() {
            return Ok(Vec::new());
        }
        Ok(drops::losses(
            network,
            plan,
            script,
            &self.network.every_packet(script)?,
        ))
    }

    /// Works on another plan where it loses what the user's own has lost.
    fn losing_alike<Output>(
        &mut self,
        losses: &[Loss],
        plan: &Plan,
        work: impl FnOnce(&mut Self) -> Result<Output, Error>,
    ) -> Result<Output, Error> {
        let Conditions {
            network, transport, ..
        } = self.conditions;
        if network.drop.is_empty() {
            return work(self);
        }
        let alike = drops::alike(network, transport, losses, plan, &self.script(plan).script)?;
        work(&mut Self {
            network: Simulator::new(&alike, transport)?,
            ..*self
        })
    }
}

impl Conditions {
    pub(crate) fn sockets(&self, transport: &Transport) -> BySide<SocketUse> {
        BySide::from_fn(|side| SocketUse {
            writes: transport.carrier().writes(side),
            records: self.records[side],
        })
    }
}

impl Summary {
    fn new(
        plan: &Plan,
        [client, server]: [f64; 2],
        times: Times,
        sent: Sent,
        round_trips: RoundTrips,
    ) -> Self {
        Self {
            handshake_bytes: sizes::handshake_bytes(plan),
            packets: sent.client.packets + sent.server.packets,
            sent,
            round_trips,
            cpu_ms: BySide { client, server },
            times,
        }
    }
}
