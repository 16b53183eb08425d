//! Puts frames into packets, and packets into a datagram.

use std::mem::replace;

use super::recovery::Sent;
use super::wire::{
    APPLICATION, DATA_STREAM, Datagram, HANDSHAKE, INITIAL, Packet, SHORT_HEADER, SPACES, TAG,
    long_header, number_bytes,
};
use super::{Connection, Port};
use crate::congestion::Departure;
use crate::log::Label;
use crate::time::{MICROSECOND, MILLISECOND, NEVER, Nanos};
use crate::{Bytes, Cause, PacketKind};

/// No packet is begun in less room than the longest header without a token, 32 bytes and a tag.
pub(super) const LEAST_ROOM: u32 = 55 + 32 + TAG;
/// RFC 9001 §5.4.2: header protection needs this much of packet number and frames.
const LEAST_PROTECTED: u32 = 4;

/// A datagram in the making.
struct Draft {
    datagram: Datagram,
    capacity: u32,
    /// The size that padding brings it to.
    least: u32,
    last_space: usize,
    label: Label,
}

impl Connection {
    pub(super) fn fill_and_send(
        &mut self,
        first: usize,
        capacity: u32,
        acks_only: bool,
        port: &mut Port,
    ) {
        let label = Label::new(PacketKind::Ack);
        let mut draft = Draft {
            datagram: Datagram::default(),
            capacity,
            least: 0,
            last_space: first,
            label,
        };
        let in_flight = self.state.in_flight;
        for space in first..SPACES {
            let is_wanted = space == first || (!acks_only && self.has_anything(space));
            if is_wanted && draft.datagram.bytes + LEAST_ROOM <= capacity {
                self.add_packet(space, acks_only, &mut draft, port.now);
            }
        }
        // RFC 9000 §14.1. Padding puts even a bare ACK in flight (RFC 9002 §2).
        if draft.datagram.bytes < draft.least
            && let Some(packet) = self.spaces[draft.last_space].sent.last_mut()
        {
            let padding = draft.least - draft.datagram.bytes;
            packet.bytes += padding as u16;
            self.state.in_flight += Bytes(padding);
            draft.datagram.bytes = draft.least;
        }
        let Draft {
            datagram, label, ..
        } = &mut draft;
        self.state.pacer.spend(self.state.in_flight - in_flight);
        if self.config.is_client && datagram.packets[HANDSHAKE].is_some() {
            // RFC 9001 §4.9.1.
            self.discard_keys(INITIAL, port.now);
        }
        if let Some(allowance) = &mut self.state.allowance {
            *allowance -= i64::from(datagram.bytes);
        }
        if label.payload > 0 {
            let cause = self.state.hold.release(port.now);
            label.kind = PacketKind::Data;
            label.waited_for = if label.retransmission {
                Cause::Retransmission
            } else {
                cause
            };
        }
        port.send(*datagram, datagram.bytes + self.config.header_bytes, *label);
    }

    fn add_packet(&mut self, space: usize, acks_only: bool, draft: &mut Draft, now: Nanos) {
        let is_probe = !acks_only && self.spaces[space].probes > 0;
        if is_probe {
            self.begin_probe(space);
        }
        let (empty, header, number) = self.begin_packet(space);
        let packet = draft.datagram.packets[space].insert(empty);
        let full = (draft.capacity - draft.datagram.bytes).saturating_sub(header + number + TAG);
        let mut room = full;
        let is_ack_due = self.spaces[space].received.is_due;
        if is_ack_due {
            self.add_ack(space, packet, &mut room, now);
        }
        if is_probe || (!acks_only && self.has_frames(space)) {
            packet.wants_ack_now =
                is_probe && space == APPLICATION && self.config.rules.probes_lightly;
            // A PING, or an IMMEDIATE_ACK.
            room -= u32::from(packet.wants_ack_now || (is_probe && !self.has_frames(space)));
            let before = room;
            self.add_frames(space, packet, &mut room, &mut draft.label);
            packet.is_eliciting = is_probe || room < before;
        }
        if !is_ack_due && self.state.bundle_ack_at <= now && !packet.is_zero_rtt {
            self.add_ack(space, packet, &mut room, now);
        }
        if !packet.is_eliciting && packet.ack.is_none() {
            draft.datagram.packets[space] = None;
            return;
        }
        if is_probe {
            draft.label.kind = PacketKind::Probe;
        }
        if let Some(ack) = packet.ack.filter(|_| space == APPLICATION && is_ack_due) {
            let delay = u64::from(ack.delay_micros) * MICROSECOND;
            draft.label.ack_delay = if delay >= self.config.max_ack_delay {
                self.config.max_ack_delay
            } else {
                0
            };
        }
        if space == INITIAL && (self.config.is_client || packet.is_eliciting) {
            draft.least = self.config.padded_bytes;
            draft.datagram.has_token = self.state.token > 0;
        }
        let bytes = header + LEAST_PROTECTED.max(number + full - room) + TAG;
        let is_padded = draft.datagram.bytes + bytes < draft.least;
        self.track(
            space,
            packet,
            if packet.is_eliciting || is_padded {
                bytes
            } else {
                0
            },
            now,
        );
        draft.datagram.bytes += bytes;
        draft.last_space = space;
    }

    fn begin_probe(&mut self, space: usize) {
        self.spaces[space].probes -= 1;
        let has_news = match self.config.rules.probes_lightly {
            true => {
                self.streams[space].has_pending()
                    || (space == APPLICATION && !self.state.control.is_empty())
            }
            false => self.has_frames(space),
        };
        if !has_news {
            self.load_probe(space);
        }
    }

    /// An empty packet, the size of its header up to the packet number, and the size of that.
    pub(super) fn begin_packet(&self, index: usize) -> (Packet, u32, u32) {
        let space = &self.spaces[index];
        let number = space.sent.len() as u32;
        let is_zero_rtt = index == APPLICATION && self.config.is_client && !self.state.is_complete;
        let header = match index {
            APPLICATION if !is_zero_rtt => SHORT_HEADER,
            _ => long_header(
                self.destination_id(),
                (index == INITIAL).then_some(self.state.token),
            ),
        };
        let packet = Packet {
            number,
            is_zero_rtt,
            flight_bytes: self.streams[HANDSHAKE].written,
            ..Packet::default()
        };
        (
            packet,
            header,
            number_bytes(number - space.largest_acked.unwrap_or(0)),
        )
    }

    fn add_ack(&mut self, space: usize, packet: &mut Packet, room: &mut u32, now: Nanos) {
        let Some(ack) = self.spaces[space]
            .received
            .ack(now)
            .filter(|ack| ack.bytes() <= *room)
        else {
            return;
        };
        *room -= ack.bytes();
        packet.ack = Some(ack);
        self.spaces[space].received.acknowledged();
        if space == APPLICATION || self.config.rules.shares_ack_timer {
            self.timers.ack = NEVER;
        }
        // RFC 9000 §13.2.4: about once a round trip, so that the peer can forget old ranges.
        self.state.bundle_ack_at =
            now + self.smoothed_rtt() + self.config.max_ack_delay + MILLISECOND;
    }

    fn add_frames(&mut self, space: usize, packet: &mut Packet, room: &mut u32, label: &mut Label) {
        if space == APPLICATION && !self.state.control.is_empty() {
            packet.frames.control = self.state.control.take(room, self.config.rules.spare_ids);
        }
        for slot in &mut packet.frames.pieces {
            let index = if space == APPLICATION && !self.streams[space].has_pending() {
                DATA_STREAM
            } else {
                space
            };
            let stream = &mut self.streams[index];
            if !stream.has_pending() {
                return;
            }
            let is_repeat = stream.has_lost();
            let Some(piece) = stream.take(index, room) else {
                return;
            };
            *slot = piece;
            if label.payload == 0 {
                (label.offset, label.retransmission) = (stream.elsewhere + piece.start, is_repeat);
            }
            label.payload += u32::from(piece.bytes);
        }
    }

    pub(super) fn track(&mut self, space: usize, packet: &Packet, bytes: u32, now: Nanos) {
        let Packet {
            frames,
            is_eliciting,
            ..
        } = *packet;
        let is_first = self.state.in_flight == Bytes::NONE;
        // QUIC's CUBIC makes no allowance for a pause.
        let departure = Departure {
            now,
            idle: is_first.then_some(0),
            is_first,
        };
        let ticket = match bytes {
            0 => Default::default(),
            _ => self.state.congestion.note_sent(Bytes(bytes), departure),
        };
        let space = &mut self.spaces[space];
        space.sent.push(Sent {
            time: now,
            ticket,
            frames,
            bytes: bytes as u16,
            is_eliciting,
            ..Sent::default()
        });
        space.packets_in_flight += u32::from(bytes > 0);
        self.state.in_flight += Bytes(bytes);
        self.state.needs_loss_timer |= bytes > 0;
        if is_eliciting {
            space.eliciting_in_flight += 1;
            space.last_eliciting_at = Some(now);
            if !replace(&mut self.state.sent_since_receiving, true) {
                self.restart_idle_timer(now);
            }
        }
    }
}
