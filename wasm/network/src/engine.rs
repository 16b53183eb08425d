//! The event loop: two ends, each with its script, and the link between them.

use std::collections::VecDeque;

use pqcost_flights::{Action, Milestone, Script, Side};

use crate::analysis::Lever;
use crate::endpoint::Endpoint;
use crate::link::{Fate, Link, Port, Route, Shared};
use crate::log::Log;
use crate::memory::Memory;
use crate::random::{PHASES, Random};
use crate::time::{ByMilestone, NEVER, Nanos, Times, from_ms, to_ms};
use crate::transports::Variant;
use crate::{Error, MOST_PACKETS_IN_A_RUN, Network, RunId, Transport};

/// Leaves room for each packet's ACK, for headers and for retransmissions.
const MOST_EVENTS: u64 = 4 * MOST_PACKETS_IN_A_RUN;
/// 146 years, so that no sum of times overflows.
const END_OF_TIME: Nanos = 1 << 62;

/// An [`Engine`] of any transport.
pub(crate) trait Run {
    fn run(
        &mut self,
        script: &Script,
        transport: &Transport,
        options: Options,
    ) -> Result<Outcome, Error>;
    /// Of the last run.
    fn log(&self) -> &Log;
    fn fates(&self) -> &[Fate];
    /// An empty one, if runs can repeat each other on this link.
    fn memory(&self) -> Option<Memory>;
    fn route(&self) -> &Route;
    fn levers(&self) -> &'static [Lever];
}

#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub run: Option<RunId>,
    pub drops_apply: bool,
    pub logged: bool,
}

impl Options {
    pub const PLAIN: Self = Self {
        run: None,
        drops_apply: true,
        logged: false,
    };
}

/// The point at which `side` has done this many of its actions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Position {
    pub side: Side,
    pub actions: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Outcome {
    pub reached: ByMilestone<Nanos>,
    pub failed: bool,
    pub stalled: bool,
    pub packets: u64,
}

impl Outcome {
    pub fn times(&self) -> Times {
        ByMilestone(
            self.reached
                .0
                .map(|time| (time != NEVER).then(|| to_ms(time))),
        )
    }
}

pub(crate) struct Engine<E: Endpoint> {
    route: Route,
    hosts: [Host<E>; 2],
    shared: Shared,
}

struct Host<E: Endpoint> {
    side: Side,
    endpoint: E,
    outward: Link,
    packets: VecDeque<E::Packet>,
    thread: Thread,
    /// The earlier of the endpoint's deadline and the end of a computation.
    due: Nanos,
}

/// A script as it runs.
struct Thread {
    started: bool,
    /// The action in hand, and the bytes that it has read.
    action: usize,
    read: u32,
    computing_until: Nanos,
    /// While data has come and it has yet to wake.
    waking_until: Nanos,
}

impl Thread {
    const NEW: Self = Self {
        started: false,
        action: 0,
        read: 0,
        computing_until: NEVER,
        waking_until: NEVER,
    };

    /// A packet has come. If more data follows before the thread is awake, it waits for that too.
    /// The time of waking itself is left out, as all the kernel's time is.
    #[inline]
    fn note_arrival(&mut self, awake_at: Nanos, next_payload: Nanos) {
        let awake_at = awake_at.min(self.waking_until);
        let sleeps_on = next_payload < awake_at && self.computing_until == NEVER;
        self.waking_until = if sleeps_on { awake_at } else { NEVER };
    }
}

impl<E: Endpoint> Engine<E> {
    pub fn new(network: &Network, transport: &Transport) -> Result<Self, Error> {
        let route = Route {
            mtu: network.mtu,
            ip_header: network.ip.header_bytes(),
            rtt: from_ms(network.rtt_ms),
        };
        E::check(&route, Variant::of(transport))?;
        let host = |side| {
            let outward = Link::new(side, network)?;
            Ok(Host {
                side,
                endpoint: E::default(),
                outward,
                packets: VecDeque::new(),
                thread: Thread::NEW,
                due: NEVER,
            })
        };
        let mut shared = Shared::default();
        shared.log.separate_channels = E::SEPARATE_CHANNELS;
        Ok(Self {
            route,
            hosts: [host(Side::Client)?, host(Side::Server)?],
            shared,
        })
    }

    fn run_once(
        &mut self,
        script: &Script,
        transport: &Transport,
        options: Options,
        clock_phase: Option<Nanos>,
    ) -> Result<Outcome, Error> {
        let Self {
            route,
            hosts,
            shared,
        } = self;
        shared.now = 0;
        shared.first_stall = None;
        shared.fates.clear();
        shared.drops_apply = options.drops_apply;
        shared.random = options.run.map(Random::new);
        shared.clock_phase = match (E::CLOCK_PERIOD, &mut shared.random) {
            (Some(period), Some(random)) => Some(random.phase() * period / PHASES),
            _ => clock_phase,
        };
        shared.log.reset(options.logged);
        let mut reached = ByMilestone([NEVER; Milestone::ALL.len()]);
        for host in hosts.iter_mut() {
            host.outward.reset();
            host.packets.clear();
            host.thread = Thread::NEW;
            host.endpoint.start(
                host.side,
                route,
                Variant::of(transport),
                &mut Port::new(&mut host.outward, &mut host.packets, shared),
            );
            host.proceed(script, shared, &mut reached);
        }
        let goals = [script.client.len(), script.server.len()];
        let mut events = 0;
        while hosts[0].thread.action < goals[0] || hosts[1].thread.action < goals[1] {
            // Of two events at one moment a packet's arrival comes first, as it may clear the timer.
            let arriving =
                usize::from(hosts[1].outward.next_arrival < hosts[0].outward.next_arrival);
            let expiring = usize::from(hosts[1].due < hosts[0].due);
            let (arrival, due) = (hosts[arriving].outward.next_arrival, hosts[expiring].due);
            shared.now = shared.now.max(arrival.min(due));
            if shared.now > END_OF_TIME {
                break;
            }
            events += 1;
            if events > MOST_EVENTS {
                return Err(Error::TooManyPackets);
            }
            let delivered = if arrival <= due {
                let sender = &mut hosts[arriving];
                sender.outward.deliver().zip(sender.packets.pop_front())
            } else {
                None
            };
            if E::WAKING > 0
                && delivered
                    .as_ref()
                    .is_some_and(|(packet, _)| packet.has_payload)
            {
                let next = hosts[arriving].outward.next_payload();
                hosts[1 - arriving]
                    .thread
                    .note_arrival(shared.now + E::WAKING, next);
            }
            let host = &mut hosts[if delivered.is_some() {
                1 - arriving
            } else {
                expiring
            }];
            shared
                .log
                .begin(host.side, delivered.as_ref().map(|(packet, _)| packet.id));
            let port = &mut Port::new(&mut host.outward, &mut host.packets, shared);
            match &delivered {
                Some((_, packet)) => host.endpoint.receive(packet, port),
                None if host.thread.computing_until > due => host.endpoint.expire(port),
                None => {}
            }
            if host.endpoint.has_failed() {
                break;
            }
            host.proceed(script, shared, &mut reached);
        }
        Ok(Outcome {
            reached,
            // After 0-RTT the client may have its response and still wait for tickets.
            failed: hosts[0].thread.action < goals[0] && reached[Milestone::LastByte] == NEVER,
            stalled: shared.first_stall.is_some(),
            packets: hosts[0].outward.sent + hosts[1].outward.sent,
        })
    }
}

impl<E: Endpoint> Run for Engine<E> {
    fn run(
        &mut self,
        script: &Script,
        transport: &Transport,
        options: Options,
    ) -> Result<Outcome, Error> {
        let outcome = self.run_once(script, transport, options, None)?;
        // Timers that share a clock are not late independently, which decides races between them.
        // The typical run is the one whose clock makes the first of them as late as on average.
        match (E::CLOCK_PERIOD, self.shared.first_stall, options.run) {
            (Some(period), Some(stall), None) => {
                self.run_once(script, transport, options, Some(period - stall % period))
            }
            _ => Ok(outcome),
        }
    }

    fn log(&self) -> &Log {
        &self.shared.log
    }

    fn fates(&self) -> &[Fate] {
        &self.shared.fates
    }

    fn memory(&self) -> Option<Memory> {
        let [up, down] = self.hosts.each_ref().map(|host| host.outward.only_chance());
        Some(Memory::new([up?, down?], E::CLOCK_PERIOD.is_some()))
    }

    fn route(&self) -> &Route {
        &self.route
    }

    fn levers(&self) -> &'static [Lever] {
        E::LEVERS
    }
}

impl<E: Endpoint> Host<E> {
    /// Runs the script as far as it can go at this moment.
    #[inline]
    fn proceed(&mut self, script: &Script, shared: &mut Shared, reached: &mut ByMilestone<Nanos>) {
        let Self {
            side,
            endpoint,
            outward,
            packets,
            thread,
            due,
        } = self;
        let now = shared.now;
        if !thread.started && endpoint.is_open() {
            thread.started = true;
            shared.log.step(*side, now);
            if *side == Side::Client {
                reached.0[Milestone::Connected as usize] = now;
            }
        }
        let actions = if thread.started && thread.waking_until == NEVER {
            script.actions(*side)
        } else {
            &[]
        };
        while let Some(action) = actions.get(thread.action) {
            let port = &mut Port::new(outward, packets, shared);
            match *action {
                Action::Read { channel, bytes } => {
                    thread.read += endpoint.read(channel, bytes - thread.read, port);
                    if thread.read < bytes {
                        break;
                    }
                    thread.read = 0;
                }
                Action::Compute { nanos } | Action::Wait { nanos } => {
                    if thread.computing_until == NEVER {
                        thread.computing_until = now + nanos.min(END_OF_TIME);
                    }
                    if thread.computing_until > now {
                        break;
                    }
                    thread.computing_until = NEVER;
                }
                Action::Write { bytes: 0, .. } => {}
                Action::Write { channel, bytes } => endpoint.write(channel, bytes, port),
                Action::Mark(milestone) => reached.0[milestone as usize] = now,
            }
            thread.action += 1;
            shared.log.step(*side, now);
        }
        let is_computing = thread.computing_until != NEVER
            && matches!(actions.get(thread.action), Some(Action::Compute { .. }));
        endpoint.settle(is_computing, &mut Port::new(outward, packets, shared));
        *due = endpoint.deadline().min(thread.computing_until);
    }
}
