//! The smallest changes that remove a wait.

use std::borrow::Cow;

use pqcost_flights::{Milestone, Script, Side, with_commas};
use serde::Serialize;
use ts_rs::TS;

use super::lever::{Handle, name_of};
use super::trials::{Stall, Trials};
use super::{Change, Headroom, Resize, Scripts, least_passing};
use crate::engine::Outcome;
use crate::time::{NEVER, to_ms};
use crate::{Cause, Error, Transport};

/// A setting's least value for the response is sought only in runs of up to this many packets. A
/// longer transfer needs its slow start, and the search would take long.
const MOST_PACKETS_TO_SEARCH: u64 = 2000;
/// Up to this many packets, a run takes no longer than making a brief script would.
const SHORT_RUN_PACKETS: u64 = 100;

/// The smallest change that removes a wait, found by simulating it.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Remedy {
    pub cause: Cause,
    /// Such as "initcwnd 12 at the server" or "1,204 B less in the client's flight".
    pub label: String,
    /// The end that it changes. Null where both have to.
    pub side: Option<Side>,
    /// Empty where the remedy is to send less. Several where one limit waits behind another.
    pub changes: Vec<Change>,
    /// The flight that has to shrink, and by how much.
    pub flight: Option<u8>,
    pub less_bytes: Option<u32>,
    /// How much sooner the last byte comes, with `network.drop` if there is one. It is 0 or less
    /// where the response then meets the limit.
    pub saves_ms: f64,
    /// How much sooner the client is done with the handshake.
    pub handshake_saves_ms: f64,
    /// `roundTrips.added` once it is applied.
    pub round_trips_left: u32,
}

pub(super) struct Search<'a> {
    pub trials: Trials<'a>,
    pub script: &'a Script,
    pub scripts: &'a mut dyn Scripts,
    pub transport: &'a Transport,
    /// The run without a remedy, all its stalls, and the round trips that they add to the handshake.
    pub outcome: Outcome,
    pub stalls: Vec<Stall>,
    pub waits: &'a [Stall],
    /// The stalls of each trial so far, as levers that are pulled together repeat many.
    pub tried: Vec<(Transport, Aim, Vec<Stall>)>,
    pub found: Vec<Remedy>,
}

/// Which waits a lever is pulled against.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Handshake,
    LastByte,
}

/// Some levers, moved.
#[derive(Clone)]
struct Pulled {
    transport: Transport,
    cause: Option<Cause>,
    changes: Vec<(Change, String)>,
}

impl<'a> Search<'a> {
    pub fn remedies(mut self, headroom: &[Headroom]) -> Result<Vec<Remedy>, Error> {
        if self.stalls.is_empty() && self.waits.is_empty() {
            return Ok(self.found);
        }
        let mut handles = Handle::all(self.trials.engine.levers());
        handles.retain(|handle| self.range(handle, self.transport).is_some());
        for handle in &handles {
            self.by_lever(handle)?;
        }
        // Lifting one limit often hands the handshake's wait to the next, as from the amplification
        // limit to the window. Then only both changes remove it.
        handles.retain(|handle| !self.reshapes(handle));
        let mut servers = handles.clone();
        servers.retain(|handle| handle.side == Some(Side::Server));
        for together in [servers, handles] {
            if !self.waits.is_empty() && self.found.iter().all(|found| found.round_trips_left > 0) {
                self.by_levers(&together)?;
            }
        }
        for flight in headroom {
            self.by_shrinking(flight)?;
        }
        Ok(self.found)
    }

    /// One value may clear the handshake, and a higher one the response too.
    fn by_lever(&mut self, handle: &Handle) -> Result<(), Error> {
        if !(self.stalls.iter().chain(self.waits)).any(|stall| handle.eases(stall)) {
            return Ok(());
        }
        let is_switch = self.range(handle, self.transport) == Some((0, 1));
        let is_short = self.outcome.packets <= MOST_PACKETS_TO_SEARCH || is_switch;
        let mut pulled = self.nothing_pulled();
        for aim in [Aim::Handshake, Aim::LastByte] {
            (pulled.cause, pulled.changes) = (None, Vec::new());
            if aim == Aim::Handshake || is_short {
                self.pull(handle, &[], aim, &mut pulled)?;
                self.try_settings(&pulled)?;
            }
        }
        Ok(())
    }

    fn by_levers(&mut self, handles: &[Handle]) -> Result<(), Error> {
        let mut pulled = self.nothing_pulled();
        for (index, handle) in handles.iter().enumerate() {
            self.pull(handle, &handles[index + 1..], Aim::Handshake, &mut pulled)?;
        }
        let (servers, others): (Vec<_>, _) =
            (pulled.changes.into_iter()).partition(|(change, _)| change.side == Some(Side::Server));
        pulled.changes = servers;
        pulled.changes.extend(others);
        match pulled.changes.len() {
            0 | 1 => Ok(()),
            _ => self.try_settings(&pulled),
        }
    }

    /// Just under its last limit or, where that gains next to nothing, under its first.
    fn by_shrinking(&mut self, headroom: &Headroom) -> Result<(), Error> {
        let all_over =
            (headroom.window_bytes).map_or(0, |window| headroom.bytes.saturating_sub(window));
        let mut tried = 0;
        for (less, cause) in [
            (headroom.over_bytes, headroom.last_limit),
            (all_over, headroom.limit),
        ] {
            if less <= std::mem::replace(&mut tried, less) {
                continue;
            }
            let resize = Resize {
                flight: headroom.flight,
                by: -(less as i32),
            };
            let script = self.scripts.script(self.transport, resize, false);
            let label = format!(
                "{} B less in the {}'s flight",
                with_commas(less),
                name_of(headroom.side)
            );
            let remedy = Remedy {
                side: Some(headroom.side),
                flight: Some(headroom.flight),
                less_bytes: Some(less),
                ..self.try_out(cause, label, &script, self.transport)?
            };
            if remedy.gain_ms() > to_ms(self.trials.least_stall()) / 2.0 {
                self.found.push(remedy);
                break;
            }
        }
        Ok(())
    }

    /// Moves a lever to the least value that leaves as few of its waits as the highest does. The
    /// limits of `lifted` are out of the way meanwhile, as they could hide those waits.
    fn pull(
        &mut self,
        handle: &Handle,
        lifted: &[Handle],
        aim: Aim,
        pulled: &mut Pulled,
    ) -> Result<(), Error> {
        let Some((present, highest)) = self.range(handle, &pulled.transport) else {
            return Ok(());
        };
        let mut cleared = pulled.transport;
        for other in lifted.iter().filter(|other| !other.rivals(handle)) {
            if let Some((_, highest)) = self.range(other, &cleared) {
                other.set(&mut cleared, highest);
            }
        }
        let mut eased_at = |value| -> Result<Vec<Stall>, Error> {
            let mut changed = cleared;
            handle.set(&mut changed, value);
            let mut stalls = self.stalls_under(changed, aim)?;
            stalls.retain(|stall| handle.eases(stall));
            Ok(stalls)
        };
        let before = eased_at(present)?;
        let Some(first) = before.first() else {
            return Ok(());
        };
        let fewest = eased_at(highest)?.len();
        if fewest < before.len() {
            let passes = &mut |value| Ok(eased_at(value)?.len() <= fewest);
            let value = least_passing(present, highest, present + present / 4, passes)?;
            let change = handle.change(handle.set(&mut pulled.transport, value));
            pulled.changes.push((change, (handle.lever.label)(value)));
            pulled.cause.get_or_insert(first.cause);
        }
        Ok(())
    }

    fn stalls_under(&mut self, transport: Transport, aim: Aim) -> Result<Vec<Stall>, Error> {
        let mut earlier = self.tried.iter();
        if let Some((_, _, stalls)) = earlier.find(|tried| tried.1 == aim && tried.0 == transport) {
            return Ok(stalls.clone());
        }
        let script = self.script_for(&transport, aim == Aim::Handshake);
        self.trials.run(&script, &transport)?;
        let stalls = match aim {
            Aim::Handshake => self.trials.handshake_stalls(&script),
            Aim::LastByte => self.trials.stalls(&script),
        };
        self.tried.push((transport, aim, stalls.clone()));
        Ok(stalls)
    }

    /// Keeps the remedy if it gains something: with several changes, something over each simpler
    /// one that asks no more ends to change.
    fn try_settings(&mut self, pulled: &Pulled) -> Result<(), Error> {
        let Some(cause) = pulled.cause else {
            return Ok(());
        };
        let script = self.script_for(&pulled.transport, false);
        let remedy = Remedy {
            side: pulled.side(),
            changes: (pulled.changes.iter())
                .map(|(change, _)| change.clone())
                .collect(),
            ..self.try_out(cause, pulled.label(), &script, &pulled.transport)?
        };
        let is_rival = |other: &&Remedy| {
            remedy.changes.len() > 1 && (remedy.side.is_none() || other.side == remedy.side)
        };
        let rivals = self.found.iter().filter(is_rival);
        let to_beat = rivals.map(Remedy::gain_ms).fold(0.0, f64::max);
        // Another limit may take over the wait, which leaves a gain of next to nothing.
        let least_ms = to_ms(self.trials.engine.route().rtt) / 100.0;
        if remedy.gain_ms() > to_beat + least_ms {
            self.found.push(remedy);
        }
        Ok(())
    }

    /// Runs a changed scenario as its result would be run.
    fn try_out(
        &mut self,
        cause: Cause,
        label: String,
        script: &Script,
        transport: &Transport,
    ) -> Result<Remedy, Error> {
        let changed = self.trials.run_with_drops(script, transport)?;
        self.trials.undo_drops(script, transport)?;
        let saved = |milestone| match (self.outcome.reached[milestone], changed.reached[milestone])
        {
            // What makes a connection fail is no remedy, whatever it gains on the way.
            _ if changed.failed => 0.0,
            (NEVER, _) | (_, NEVER) => 0.0,
            (before, after) if before >= after => to_ms(before - after),
            (before, after) => -to_ms(after - before),
        };
        Ok(Remedy {
            cause,
            label,
            side: None,
            changes: Vec::new(),
            flight: None,
            less_bytes: None,
            saves_ms: saved(Milestone::LastByte),
            handshake_saves_ms: saved(Milestone::HandshakeDone),
            round_trips_left: self.trials.handshake_waits(script).len() as u32,
        })
    }

    fn script_for(&mut self, transport: &Transport, brief: bool) -> Cow<'a, Script> {
        let is_short = self.outcome.packets <= SHORT_RUN_PACKETS;
        match same_writes(transport, self.transport) && (is_short || !brief) {
            true => Cow::Borrowed(self.script),
            false => Cow::Owned(self.scripts.script(transport, Resize::default(), brief)),
        }
    }

    /// Whether a lever changes how a flight is written.
    fn reshapes(&self, handle: &Handle) -> bool {
        let mut changed = *self.transport;
        handle.set(&mut changed, 1);
        !same_writes(&changed, self.transport)
    }

    fn range(&self, handle: &Handle, transport: &Transport) -> Option<(u32, u32)> {
        handle.range(transport, self.trials.engine.route().mtu)
    }

    fn nothing_pulled(&self) -> Pulled {
        Pulled {
            transport: *self.transport,
            cause: None,
            changes: Vec::new(),
        }
    }
}

impl Pulled {
    fn side(&self) -> Option<Side> {
        let mut sides = self.changes.iter().map(|(change, _)| change.side);
        let first = sides.next()?;
        first.filter(|_| sides.all(|side| side == first))
    }

    /// The end is named after the last of the changes in a row that are made there.
    fn label(&self) -> String {
        let runs = (self.changes).chunk_by(|(one, _), (next, _)| one.side == next.side);
        let parts = runs.map(|run| {
            let labels: Vec<&str> = run.iter().map(|(_, label)| label.as_str()).collect();
            match run[0].0.side {
                Some(side) => format!("{} at the {}", labels.join(" and "), name_of(side)),
                None => format!("{} at both ends", labels.join(" and ")),
            }
        });
        parts.collect::<Vec<_>>().join(", and ")
    }
}

impl Remedy {
    fn gain_ms(&self) -> f64 {
        self.saves_ms.max(self.handshake_saves_ms)
    }
}

fn same_writes(one: &Transport, other: &Transport) -> bool {
    (Side::BOTH.iter()).all(|&side| one.carrier().writes(side) == other.carrier().writes(side))
}
