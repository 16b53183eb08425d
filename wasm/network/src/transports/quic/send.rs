//! When a datagram may leave: the amplification limit, the window and the pacer.

use std::mem::take;

use super::assemble::LEAST_ROOM;
use super::wire::{APPLICATION, DATA_STREAM, Datagram, INITIAL, LEAST_DATAGRAM, Packet, SPACES};
use super::{Connection, Port};
use crate::log::Label;
use crate::time::{NEVER, Nanos};
use crate::{Bytes, Cause, PacketKind};

impl Connection {
    pub(super) fn is_amplification_blocked(&self) -> bool {
        self.allowed_bytes() < LEAST_ROOM
    }

    /// Sends all that may leave now.
    pub(super) fn flush(&mut self, port: &mut Port) {
        self.timers.pacing = NEVER;
        // A sender that fills its window would otherwise never have room for a probe.
        if self.state.hold.present == Cause::CongestionWindow
            && self.config.rules.largest_probe.is_none()
        {
            self.probe_mtu(port);
        }
        let mut cause = Cause::Computation;
        for space in self.state.first_space..SPACES {
            while self.has_anything(space) {
                if let Err(held) = self.send_datagram(space, port) {
                    cause = held;
                    break;
                }
            }
            if cause == Cause::Amplification {
                break;
            }
        }
        self.state.hold.set(cause, port.now);
        if matches!(cause, Cause::Computation | Cause::Amplification) {
            self.state.congestion.note_starved(self.state.in_flight);
        }
        self.probe_mtu(port);
        if take(&mut self.state.needs_loss_timer) {
            // At its limit a server keeps the probes of a timeout until it may send (RFC 9002 §6.2.2.1).
            self.set_loss_timer(false, port.now);
        }
    }

    /// Sends one datagram that begins with a packet of this space, or says why not.
    #[inline(never)]
    fn send_datagram(&mut self, space: usize, port: &mut Port) -> Result<(), Cause> {
        let is_probe = self.spaces[space].probes > 0;
        let is_eliciting = is_probe || self.has_frames(space);
        let needed = if space == INITIAL && is_eliciting {
            LEAST_DATAGRAM
        } else {
            LEAST_ROOM
        };
        let size = if is_probe {
            self.config.padded_bytes
        } else {
            self.state.discovery.size
        };
        let capacity = size.min(self.allowed_bytes());
        if capacity < needed {
            return Err(Cause::Amplification);
        }
        // RFC 9002 §7.5: nothing holds a probe back.
        let is_controlled = is_eliciting && !is_probe && !self.would_deadlock(space);
        let held = if is_controlled {
            self.congestion(capacity, port.now)
        } else {
            None
        };
        if let Some(cause) = held
            && (self.config.rules.holds_acks || !self.spaces[space].received.is_due)
        {
            return Err(cause);
        }
        self.fill_and_send(space, capacity, held.is_some(), port);
        Ok(())
    }

    fn allowed_bytes(&self) -> u32 {
        match self.state.allowance {
            Some(..=0) => 0,
            Some(allowance) if !self.config.rules.overdraws_allowance => {
                allowance.min(u32::MAX.into()) as u32
            }
            _ => u32::MAX,
        }
    }

    pub(super) fn has_frames(&self, space: usize) -> bool {
        self.streams[space].has_pending()
            || (space == APPLICATION
                && (self.streams[DATA_STREAM].has_pending() || !self.state.control.is_empty()))
    }

    #[inline]
    pub(super) fn has_anything(&self, index: usize) -> bool {
        let space = &self.spaces[index];
        space.has_keys
            && index >= self.state.first_space
            && (space.received.is_due || space.probes > 0 || self.has_frames(index))
    }

    /// Application data that the peer cannot read yet may fill the window, and has no timer
    /// (RFC 9002 §6.2.1). One datagram of the handshake then has to pass it, as in §7.3.2.
    fn would_deadlock(&self, space: usize) -> bool {
        space != APPLICATION
            && self.spaces[space].eliciting_in_flight == 0
            && !self.config.rules.can_deadlock
            && !self.window_has_room(self.state.discovery.size)
    }

    fn window_has_room(&self, bytes: u32) -> bool {
        self.state.in_flight + Bytes(bytes + u32::from(self.config.rules.spares_last_byte))
            <= self.state.congestion.window()
    }

    fn congestion(&mut self, bytes: u32, now: Nanos) -> Option<Cause> {
        if !self.window_has_room(bytes) {
            return Some(Cause::CongestionWindow);
        }
        let rate = self.config.pacing.then(|| self.rate())?;
        self.timers.pacing = self.state.pacer.delay(rate, now)?;
        Some(Cause::Pacing)
    }

    #[inline(always)]
    fn probe_mtu(&mut self, port: &mut Port) {
        if let Some(bytes) = self.state.discovery.wanted()
            && match self.config.rules.largest_probe {
                Some(_) => self.state.is_complete,
                None => self.state.is_confirmed && self.window_has_room(bytes),
            }
        {
            self.send_mtu_probe(bytes, port);
        }
    }

    #[inline(never)]
    fn send_mtu_probe(&mut self, bytes: u32, port: &mut Port) {
        let (empty, ..) = self.begin_packet(APPLICATION);
        let packet = Packet {
            is_eliciting: true,
            wants_ack_now: self.config.rules.probes_lightly,
            ..empty
        };
        self.track(APPLICATION, &packet, bytes, port.now);
        self.spaces[APPLICATION].sent[packet.number as usize].is_mtu_probe = true;
        self.state.discovery.sent();
        self.state.pacer.spend(Bytes(bytes));
        if bytes <= self.config.path_bytes {
            let datagram = Datagram {
                bytes,
                has_token: false,
                packets: [None, None, Some(packet)],
            };
            port.send(
                datagram,
                bytes + self.config.header_bytes,
                Label::new(PacketKind::Probe),
            );
        }
    }
}
