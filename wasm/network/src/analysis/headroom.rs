//! How far each flight is from costing one round trip more, or one less.

use pqcost_flights::Side;
use serde::Serialize;
use ts_rs::TS;

use super::flight::Flight;
use super::trials::{Stall, Trials};
use super::{Resize, Scripts, least_passing};
use crate::{Cause, Error, Transport};

/// Headroom is sought for this many flights. Real handshakes have at most seven.
const MOST_FLIGHTS: usize = 8;
/// A flight up to this size is a Finished, which nobody makes larger.
const LARGEST_WITHOUT_KEYS: u32 = 200;
const MOST_STRIDES: u32 = 150;
/// Bounds the search where the window is huge.
const MOST_GROWTH: u32 = 1 << 21;

/// How one flight of the handshake stands against the limit that makes it wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Headroom {
    /// The flight's number, as in `Message.flight`.
    pub flight: u8,
    pub side: Side,
    /// Its handshake bytes, with their record framing.
    pub bytes: u32,
    /// The first limit that it meets, which sets `windowBytes`.
    pub limit: Cause,
    /// The one behind its last added round trip, which sets `over_bytes`.
    #[serde(skip)]
    pub(super) last_limit: Cause,
    /// Its share of `roundTrips.added`.
    pub added_round_trips: u32,
    /// What can be added to its chain or hello before the handshake takes a round trip more. Null
    /// where no wait is near: acknowledgements return while a slow link or a slow end is still busy.
    pub spare_bytes: Option<u32>,
    /// What it must shrink by to save a round trip; 0 where it costs none, or no size would do.
    pub over_bytes: u32,
    /// The largest that it could be without a wait.
    pub window_bytes: Option<u32>,
}

/// `waits` are those of the handshake as it stands.
pub(super) fn measure(
    trials: &mut Trials,
    scripts: &mut dyn Scripts,
    transport: &Transport,
    flights: &[Flight],
    waits: &[Stall],
) -> Result<Vec<Headroom>, Error> {
    let mut prober = Prober {
        trials,
        scripts,
        transport,
        flights,
        waits,
    };
    let measured = flights.iter().take(MOST_FLIGHTS);
    measured.map(|flight| prober.measure(flight)).collect()
}

struct Prober<'a, 'b> {
    trials: &'a mut Trials<'b>,
    scripts: &'a mut dyn Scripts,
    transport: &'a Transport,
    flights: &'a [Flight],
    waits: &'a [Stall],
}

/// The least change of a flight's size that has some effect, and the waits that it leaves.
struct Threshold {
    bytes: u32,
    waits: Vec<Stall>,
}

impl Prober<'_, '_> {
    fn measure(&mut self, flight: &Flight) -> Result<Headroom, Error> {
        let own: Vec<Stall> = self.waits_of(flight, 0, self.waits).copied().collect();
        let next = self.grow(flight)?;
        let spare_bytes = next.as_ref().map(|next| next.bytes - 1);
        let mut headroom = Headroom {
            flight: flight.number,
            side: flight.side,
            bytes: flight.bytes,
            limit: self.transport.carrier().first_limit(),
            last_limit: self.transport.carrier().first_limit(),
            added_round_trips: own.len() as u32,
            spare_bytes,
            over_bytes: 0,
            window_bytes: spare_bytes.map(|spare| flight.bytes + spare),
        };
        if let (Some(first), Some(last)) = (own.first(), own.last()) {
            (headroom.limit, headroom.last_limit) = (first.cause, last.cause);
            let over = self.shrink(flight, 0, 1, last)?;
            let all_over = match over {
                Some(over) if own.len() > 1 => self.shrink(flight, over - 1, own.len(), first)?,
                _ => over,
            };
            headroom.over_bytes = over.unwrap_or(0);
            headroom.window_bytes = all_over.map(|over| flight.bytes.saturating_sub(over));
        } else if let Some(next) = &next {
            let wait = self.waits_of(flight, next.bytes, &next.waits).next();
            headroom.limit = wait
                .or(next.waits.last())
                .map_or(headroom.limit, |wait| wait.cause);
        }
        Ok(headroom)
    }

    /// The least growth that costs one more round trip.
    fn grow(&mut self, flight: &Flight) -> Result<Option<Threshold>, Error> {
        // Slow start doubles, so the next step comes within the bytes so far and one initial window.
        let packets = self.transport.carrier().initial_window(flight.side).0;
        let window = packets.saturating_mul(self.trials.engine.route().mtu);
        let reach = (flight.offset + flight.bytes).saturating_add(window);
        let most = reach.saturating_add(reach / 4).min(MOST_GROWTH);
        let (present, own) = (
            self.waits.len(),
            self.waits_of(flight, 0, self.waits).count(),
        );
        // Where the oversized flight stalled is a good guess at what fits.
        let guess = |prober: &Self, grown: &Threshold| {
            let wait = prober
                .waits_of(flight, grown.bytes, &grown.waits)
                .nth(own)?;
            (wait.offset + 1).checked_sub(flight.offset + flight.bytes)
        };
        // Well past its first wait, it opens the window so far that its sender's later flight is spared one.
        let is_later = |wait: &Stall| wait.offset >= flight.offset + flight.bytes;
        let mut first_wait = None;
        if (self.waits.iter()).any(|wait| wait.side == flight.side && is_later(wait)) {
            let waits = self.try_size(resized(flight, 1, most), &|_| true)?;
            first_wait = waits.and_then(|waits| guess(self, &Threshold { bytes: most, waits }));
        }
        // A larger hello earns a QUIC server room, so its first wait may only replace the server's.
        let ends = [first_wait, Some(most), (present > 0).then_some(4 * most)];
        let mut short = 0;
        for end in ends.into_iter().flatten() {
            let found = self.first(flight, 1, [short, end], &|waits| waits > present, &guess)?;
            if found.is_some() {
                return Ok(found);
            }
            short = end;
        }
        Ok(None)
    }

    /// The least that it must shrink by to save so many round trips. `too_few` bytes do not.
    fn shrink(
        &mut self,
        flight: &Flight,
        too_few: u32,
        saved: usize,
        wait: &Stall,
    ) -> Result<Option<u32>, Error> {
        let most = self.scripts.most_less(flight.number);
        let left = self.waits.len() - saved;
        let guess =
            |_: &Self, _: &Threshold| (flight.offset + flight.bytes).checked_sub(wait.offset);
        let found = self.first(flight, -1, [too_few, most], &|waits| waits <= left, &guess)?;
        Ok(found.map(|found| found.bytes))
    }

    /// The first change, beyond `short` bytes and up to `most`, whose number of waits is wanted.
    /// That number moves one way only while the writes keep their shape, so it goes from one such
    /// stretch of sizes to the next.
    fn first(
        &mut self,
        flight: &Flight,
        sign: i32,
        [mut short, most]: [u32; 2],
        is_wanted: &dyn Fn(usize) -> bool,
        guess: &dyn Fn(&Self, &Threshold) -> Option<u32>,
    ) -> Result<Option<Threshold>, Error> {
        let resize = |bytes| resized(flight, sign, bytes);
        let looks_back = sign > 0 && flight.side == Side::Client && holds_keys(flight);
        let (stride, mut steady) = (self.stride(flight, sign, most), short);
        while short < most {
            // Where waits come and go, the first size of a new shape may be the only one that waits.
            let is_new_shape = steady == short;
            if is_new_shape {
                let to = resize(most).by;
                steady = (self
                    .scripts
                    .steady_until(self.transport, resize(short + 1), to))
                .unsigned_abs();
            }
            let end = match stride {
                Some(_) if is_new_shape => short + 1,
                Some(stride) => steady.min(short + stride),
                None => steady,
            };
            if let Some(waits) = self.try_size(resize(end), is_wanted)? {
                let beyond = Threshold { bytes: end, waits };
                let mut guess = match guess(self, &beyond) {
                    Some(on_wire) if !self.transport.carrier().waits_unevenly() => {
                        self.scripts.without_framing(resize(on_wire)).unsigned_abs()
                    }
                    // Where waits come and go, a hello's stall may lie far beyond its first wait.
                    Some(on_wire) if flight.number > 0 || sign < 0 => on_wire,
                    _ => short.midpoint(end),
                };
                let (mut end, mut waits) = (end, beyond.waits);
                let packets = &self.trials.engine.log().packets;
                let packet = packets
                    .iter()
                    .map(|packet| packet.label.payload)
                    .max()
                    .unwrap_or(0);
                let mut passes = |bytes| {
                    let found = self.try_size(resize(bytes), is_wanted)?;
                    Ok(found.map(|found| waits = found).is_some())
                };
                // What is written next, such as the request, often needs a packet of its own.
                if sign > 0 && (short + 2..=end).contains(&guess) {
                    match passes(guess - 1)? {
                        true => (end, guess) = (guess - 1, guess.saturating_sub(packet)),
                        false => short = guess - 1,
                    }
                }
                let mut bytes = least_passing(short, end, guess, &mut passes)?;
                // A flight that just fills its last packet can be spared a wait that smaller ones have.
                for back in [32, packet / 8, packet / 3]
                    .into_iter()
                    .filter(|_| looks_back)
                {
                    let smaller = bytes.saturating_sub(back);
                    if smaller > 0 && passes(smaller)? {
                        let low = smaller.saturating_sub(2 * packet);
                        bytes = match low > 0 && passes(low)? {
                            true => least_passing(0, low, low, &mut passes)?,
                            false => least_passing(low, smaller, smaller, &mut passes)?,
                        };
                    }
                }
                return Ok(Some(Threshold { bytes, waits }));
            }
            short = end;
        }
        Ok(None)
    }

    /// The step of a search that cannot count on larger flights waiting longer. It is no divisor of
    /// a packet, so that it meets last packets of many sizes.
    fn stride(&self, flight: &Flight, sign: i32, most: u32) -> Option<u32> {
        // Whether the request finds room behind a client's chain depends on its last packet too.
        let is_uneven = flight.side == Side::Client || self.transport.carrier().waits_unevenly();
        let is_needed = sign > 0 && holds_keys(flight) && is_uneven;
        is_needed.then(|| (self.trials.engine.route().mtu * 3 / 8).max(most / MOST_STRIDES))
    }

    /// The waits after a resize, if their number is wanted. A connection that fails waits for ever.
    fn try_size(
        &mut self,
        resize: Resize,
        is_wanted: &dyn Fn(usize) -> bool,
    ) -> Result<Option<Vec<Stall>>, Error> {
        let script = self.scripts.script(self.transport, resize, true);
        let outcome = self.trials.run(&script, self.transport)?;
        let waits = self.trials.handshake_waits(&script);
        let count = if outcome.failed {
            usize::MAX
        } else {
            waits.len()
        };
        Ok(is_wanted(count).then_some(waits))
    }

    /// A wait belongs to the last flight that its sender had begun. The next one begins so much later
    /// as this one has `grown`.
    fn waits_of<'w>(
        &self,
        flight: &Flight,
        grown: u32,
        waits: &'w [Stall],
    ) -> impl Iterator<Item = &'w Stall> + use<'w> {
        let Flight { side, offset, .. } = *flight;
        let next = (self.flights.iter()).find(|next| next.side == side && next.offset > offset);
        let bytes = offset..next.map_or(u32::MAX, |next| next.offset + grown);
        (waits.iter()).filter(move |wait| wait.side == side && bytes.contains(&wait.offset))
    }
}

fn resized(flight: &Flight, sign: i32, bytes: u32) -> Resize {
    Resize {
        flight: flight.number,
        by: sign * bytes as i32,
    }
}

/// Whether it is more than a hello or a Finished, and so worth the closer search.
fn holds_keys(flight: &Flight) -> bool {
    flight.number > 0 && flight.bytes > LARGEST_WITHOUT_KEYS
}
