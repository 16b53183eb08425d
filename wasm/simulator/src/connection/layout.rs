//! Where a plan's messages lie in its records, and the same plan with a flight of another size.

use std::ops::Range;

use pqcost_flights::{BySide, Channel, Event, Message, Plan, Side};
use pqcost_network::Resize;

use crate::script::Play;

/// Before a record that is not yet encrypted (RFC 8446 §5.1).
const CLEAR_HEADER: u32 = 5;
/// A ChangeCipherSpec record, which holds no message.
const CHANGE_CIPHER_SPEC: u32 = CLEAR_HEADER + 1;
/// No message shrinks below this.
const LEAST_MESSAGE: u32 = 32;
/// A chain keeps about this much, whatever its algorithms.
const LEAST_CHAIN: u32 = 300;

/// A byte of a message, in terms that hold for another plan too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place<'a> {
    message: &'a str,
    /// Counts its sender's earlier messages of the same name.
    repeat: usize,
    /// From 0 at the message's start to 1 at its end.
    share: f64,
}

/// What one end sends of the handshake.
pub struct Layout<'a> {
    plan: &'a Plan,
    side: Side,
    /// Each with where it starts among the end's messages.
    messages: Vec<(&'a Message, u32)>,
    stretches: Vec<Stretch>,
}

/// Bytes that were cut into records together: all of those are full but the last.
struct Stretch {
    channel: Channel,
    records: usize,
    overhead: u32,
    /// Among the end's messages.
    content: Range<u32>,
}

impl<'a> Layout<'a> {
    pub fn new(plan: &'a Plan, side: Side) -> Self {
        let mut layout = Self {
            plan,
            side,
            messages: Vec::new(),
            stretches: Vec::new(),
        };
        let mut start = 0;
        for message in plan.messages.iter().filter(|message| message.side == side) {
            layout.messages.push((message, start));
            start += message.bytes;
        }
        for event in plan.events(side) {
            if let Event::Send { channel, bytes } = *event {
                layout.add_record(channel, bytes);
            }
        }
        layout
    }

    /// The most that a flight can shrink by.
    pub fn most_less(&self, flight: u8) -> u32 {
        let messages = self.messages_of(flight);
        messages.map(|(message, _)| spare_in(message)).sum()
    }

    /// The records of the resized flight alone.
    pub fn records(&self, resize: Resize, mut each: impl FnMut(Channel, u32)) {
        let mut messages = self.messages_of(resize.flight);
        let Some((first, start)) = messages.next() else {
            return;
        };
        let end = start + first.bytes + messages.map(|(message, _)| message.bytes).sum::<u32>();
        let changes = self.changes(resize);
        for stretch in &self.stretches {
            if (start..end).contains(&stretch.content.start) {
                self.cut(stretch, &changes, |bytes| each(stretch.channel, bytes));
            }
        }
    }

    /// A function that hands over one end's events after a resize.
    pub fn resize(layouts: &BySide<Self>, resize: Resize) -> impl Fn(Side, Play) {
        let mut changes = BySide::from_fn(|side| layouts[side].changes(resize));
        changes
            .server
            .extend(layouts.server.ticket_changes(&layouts.client, resize));
        move |side, play| Self::rewrite(layouts, &changes, side, play)
    }

    /// What stands at an offset among the end's records.
    pub fn place_at(&self, mut offset: u32) -> Option<Place<'a>> {
        let stretch = self.stretches.iter().find(|stretch| {
            let is_here = offset < stretch.wire_bytes();
            offset -= if is_here { 0 } else { stretch.wire_bytes() };
            is_here
        })?;
        let content = stretch.content.start + scaled(offset, stretch.wire_bytes(), stretch.len());
        let index = (self.messages.iter()).rposition(|(_, start)| *start <= content)?;
        let (message, start) = self.messages[index];
        let is_namesake = |(earlier, _): &&(&Message, u32)| same_kind(&earlier.name, &message.name);
        Some(Place {
            message: &message.name,
            repeat: self.messages[..index].iter().filter(is_namesake).count(),
            share: f64::from(content - start) / f64::from(message.bytes),
        })
    }

    /// Where a place is among the end's records, if it sends such a message.
    pub fn offset_of(&self, place: Place) -> Option<u32> {
        let mut namesakes =
            (self.messages.iter()).filter(|(message, _)| same_kind(&message.name, place.message));
        let (message, start) = namesakes.nth(place.repeat)?;
        let content =
            start + ((place.share * f64::from(message.bytes)) as u32).min(message.bytes - 1);
        let mut offset = 0;
        for stretch in &self.stretches {
            if stretch.content.contains(&content) {
                let within = content - stretch.content.start;
                return Some(offset + scaled(within, stretch.len(), stretch.wire_bytes()));
            }
            offset += stretch.wire_bytes();
        }
        None
    }

    /// One end's events, with the records that it sends and receives cut anew.
    fn rewrite(layouts: &BySide<Self>, changes: &BySide<Vec<(u32, i32)>>, side: Side, play: Play) {
        // For each sender, its stretches to come and the records left of the one in hand.
        let mut cursors = BySide::from_fn(|sender| (layouts[sender].stretches.iter(), 0));
        // Where messages share records, a chain is verified before those behind it are awaited.
        let mut behind_chain = Vec::new();
        let mut originals = layouts[side].plan.events(side).iter().peekable();
        while let Some(event) = originals.next() {
            let (sender, channel) = match *event {
                Event::Send { channel, .. } => (side, channel),
                Event::Receive { channel, .. } => (side.peer(), channel),
                _ => {
                    let has_more = matches!(originals.peek(), Some(Event::Operation(_)));
                    if !(matches!(event, Event::Operation(_))
                        && (has_more || cursors[side.peer()].1 > 0))
                    {
                        release(&mut behind_chain, play);
                    }
                    play(event);
                    continue;
                }
            };
            let (stretches, left) = &mut cursors[sender];
            if *left == 0
                && let Some(stretch) = stretches.next()
            {
                release(&mut behind_chain, play);
                let mut of_chain = layouts[sender].until_chain_ends(stretch, &changes[sender]);
                layouts[sender].cut(stretch, &changes[sender], |bytes| {
                    match (sender == side, of_chain) {
                        (true, _) => play(&Event::Send { channel, bytes }),
                        (false, 0) => behind_chain.push(Event::Receive { channel, bytes }),
                        (false, _) => play(&Event::Receive { channel, bytes }),
                    }
                    of_chain = of_chain.saturating_sub(bytes - stretch.overhead);
                });
                *left = stretch.records;
            }
            *left = left.saturating_sub(1);
        }
        release(&mut behind_chain, play);
    }

    /// The bytes of a changed stretch up to the end of its chain, or more than it has if it holds none.
    fn until_chain_ends(&self, stretch: &Stretch, changes: &[(u32, i32)]) -> u32 {
        let is_here = |(message, start): &&(&Message, u32)| {
            is_chain(message) && stretch.content.contains(start)
        };
        self.messages
            .iter()
            .find(is_here)
            .map_or(u32::MAX, |(chain, start)| {
                changed_length(stretch.content.start..start + chain.bytes, changes)
            })
    }

    fn add_record(&mut self, channel: Channel, bytes: u32) {
        let overhead = match (self.plan.framing, channel) {
            (None, _) => 0,
            (Some(_), Channel::Initial) if bytes == CHANGE_CIPHER_SPEC => bytes,
            (Some(_), Channel::Initial) => CLEAR_HEADER,
            (Some(framing), _) => {
                (framing.overhead + self.plan.padding[self.side as usize]).min(bytes)
            }
        };
        let limit = u64::from(self.record_limit(channel));
        let start = match self.stretches.last_mut() {
            Some(last)
                if (last.channel, last.overhead) == (channel, overhead)
                    && u64::from(last.len()) == last.records as u64 * limit =>
            {
                last.records += 1;
                last.content.end += bytes - overhead;
                return;
            }
            last => last.map_or(0, |last| last.content.end),
        };
        self.stretches.push(Stretch {
            channel,
            records: 1,
            overhead,
            content: start..start + bytes - overhead,
        });
    }

    fn record_limit(&self, channel: Channel) -> u32 {
        (self.plan.framing).map_or(u32::MAX, |framing| {
            framing.limit(self.side, channel) - self.plan.padding[self.side as usize]
        })
    }

    fn messages_of(&self, flight: u8) -> impl Iterator<Item = (&'a Message, u32)> {
        let messages = self.messages.iter().copied();
        messages.filter(move |(message, _)| message.flight == flight && !is_ticket(message))
    }

    /// The middle of each message that changes, and by how much.
    fn changes(&self, Resize { flight, by }: Resize) -> Vec<(u32, i32)> {
        let less = by.min(0).unsigned_abs();
        let mut messages: Vec<_> = self.messages_of(flight).collect();
        let mut changes = Vec::new();
        let mut left = by;
        while left != 0 {
            let precedence = |index: &usize| {
                let message = messages[*index].0;
                let is_enough = by > 0 || message.bytes >= less + LEAST_CHAIN;
                let is_growing_key = by > 0 && message.kinds.key + message.kinds.ciphertext > 0;
                (
                    is_chain(message) && is_enough,
                    is_growing_key,
                    message.bytes,
                )
            };
            let Some(next) = (0..messages.len()).max_by_key(precedence) else {
                break;
            };
            let (message, start) = messages.swap_remove(next);
            let change = left.max(-(spare_in(message) as i32));
            changes.push((start + message.bytes / 2, change));
            left -= change;
        }
        changes
    }

    /// What a resize of the client's chain does to this end's tickets.
    fn ticket_changes(&self, client: &Self, resize: Resize) -> Vec<(u32, i32)> {
        let chain = (client.messages_of(resize.flight)).find(|(message, _)| is_chain(message));
        let Some((chain, start)) = chain.filter(|_| self.plan.tickets_hold_chain) else {
            return Vec::new();
        };
        let mut changes = client.changes(resize).into_iter();
        let change = changes.find(|(middle, _)| *middle == start + chain.bytes / 2);
        let by = change.map_or(0, |(_, by)| by);
        let tickets = (self.messages.iter()).filter(|(message, _)| is_ticket(message));
        tickets
            .map(|(ticket, start)| (start + ticket.bytes / 2, by.max(-(spare_in(ticket) as i32))))
            .collect()
    }

    /// Gives the size of each record of a stretch.
    fn cut(&self, stretch: &Stretch, changes: &[(u32, i32)], mut each: impl FnMut(u32)) {
        let mut left = changed_length(stretch.content.clone(), changes);
        loop {
            let content = left.min(self.record_limit(stretch.channel));
            each(content + stretch.overhead);
            left -= content;
            if left == 0 {
                return;
            }
        }
    }
}

impl Stretch {
    fn len(&self) -> u32 {
        self.content.end - self.content.start
    }

    fn wire_bytes(&self) -> u32 {
        self.len() + self.records as u32 * self.overhead
    }
}

fn release(held: &mut Vec<Event>, play: Play) {
    if !held.is_empty() {
        std::mem::take(held).iter().for_each(play);
    }
}

fn is_chain(message: &Message) -> bool {
    message.kinds.x509 > 0
}

/// It may share a flight's number, but nobody waits for it.
fn is_ticket(message: &Message) -> bool {
    message.name == "NewSessionTicket"
}

/// A chain is the same message whether it is compressed or not.
fn same_kind(one: &str, other: &str) -> bool {
    one.trim_start_matches("Compressed") == other.trim_start_matches("Compressed")
}

fn changed_length(bytes: Range<u32>, changes: &[(u32, i32)]) -> u32 {
    let within = changes.iter().filter(|(middle, _)| bytes.contains(middle));
    (bytes.end - bytes.start).saturating_add_signed(within.map(|(_, by)| by).sum())
}

fn spare_in(message: &Message) -> u32 {
    message.bytes.saturating_sub(LEAST_MESSAGE)
}

fn scaled(value: u32, from: u32, to: u32) -> u32 {
    (u64::from(value) * u64::from(to) / u64::from(from.max(1))) as u32
}
