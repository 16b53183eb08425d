//! Datagrams that arrive: address validation, keys and frames.

use std::mem::take;

use super::wire::{
    APPLICATION, Control, DATA_STREAM, Datagram, HANDSHAKE, INITIAL, Packet, RETRY_PACKET,
    RETRY_TOKEN,
};
use super::{Connection, Port, Validation};
use crate::log::Label;
use crate::time::{NEVER, Nanos};
use crate::{Cause, PacketKind};

impl Connection {
    pub(super) fn receive_datagram(&mut self, datagram: &Datagram, port: &mut Port) {
        let now = port.now;
        if self.config.is_client {
            if datagram.has_token {
                return self.follow_retry(now);
            }
        } else if !self.admits(datagram, port) {
            return;
        }
        let was_blocked = self.is_amplification_blocked();
        if let Some(allowance) = &mut self.state.allowance {
            *allowance += i64::from(self.config.amplification_factor * datagram.bytes);
        }
        for (space, packet) in datagram.packets.iter().enumerate() {
            if let Some(packet) = packet {
                self.use_new_keys(now);
                self.receive_packet(space, packet, now);
            }
        }
        if was_blocked {
            self.arm_loss_timer(now);
        }
    }

    #[inline(always)]
    pub(super) fn use_new_keys(&mut self, now: Nanos) {
        if self.state.has_new_keys {
            self.catch_up(now);
        }
    }

    /// Completes a server's handshake once the client's flight is in (RFC 9001 §4.1.2), and takes
    /// up the packets that were waiting for keys.
    #[inline(never)]
    fn catch_up(&mut self, now: Nanos) {
        let state = &mut self.state;
        state.has_new_keys = false;
        if take(&mut state.has_flight) {
            (state.is_complete, state.is_confirmed) = (true, true);
            state.control.flags |= Control::HANDSHAKE_DONE;
            self.discard_keys(HANDSHAKE, now);
        }
        let waiting = self.undecryptable.len();
        for index in 0..waiting {
            let (space, packet) = self.undecryptable[index];
            self.receive_packet(space, &packet, now);
        }
        self.undecryptable.drain(..waiting);
    }

    /// Whether a server has a connection for this datagram, or opens one (RFC 9000 §5.2.2, §8.1).
    fn admits(&mut self, datagram: &Datagram, port: &mut Port) -> bool {
        let has_initial = datagram.packets[INITIAL].is_some();
        if self.config.validation == Validation::Retry && has_initial && !datagram.has_token {
            let retry = Datagram {
                bytes: RETRY_PACKET,
                has_token: true,
                ..Datagram::default()
            };
            port.send(
                retry,
                RETRY_PACKET + self.config.header_bytes,
                Label::new(PacketKind::Retry),
            );
            return false;
        }
        if has_initial && !self.state.has_heard {
            self.state.has_heard = true;
            self.fill_pacer(port.now);
            if datagram.has_token {
                self.validate_address();
            }
        }
        self.state.has_heard
    }

    fn validate_address(&mut self) {
        self.state.allowance = None;
        self.state.control.tokens = self.config.rules.tokens;
    }

    /// RFC 9000 §17.2.5.2 and RFC 9002 §6.3: the first Retry starts the connection again.
    fn follow_retry(&mut self, now: Nanos) {
        if self.state.has_heard {
            return;
        }
        for (space, stream) in [(INITIAL, INITIAL), (APPLICATION, DATA_STREAM)] {
            self.forget_sent(space);
            self.streams[stream].rewind();
        }
        (self.state.has_heard, self.state.token) = (true, RETRY_TOKEN);
        self.state.hold.blame(Cause::Propagation);
        self.timers.loss = NEVER;
        self.restart_idle_timer(now);
    }

    fn receive_packet(&mut self, space: usize, packet: &Packet, now: Nanos) {
        if space < self.state.first_space {
            return;
        }
        let needs_completion = space == APPLICATION && !packet.is_zero_rtt;
        if !self.spaces[space].has_keys || (needs_completion && !self.state.is_complete) {
            return self.undecryptable.push((space, *packet));
        }
        (self.state.has_heard, self.state.sent_since_receiving) = (true, false);
        self.restart_idle_timer(now);
        if space == HANDSHAKE && !self.config.is_client {
            // RFC 9000 §8.1 and RFC 9001 §4.9.1.
            self.validate_address();
            self.discard_keys(INITIAL, now);
        }
        self.spaces[space].received.record(packet.number, now);
        if let Some(ack) = &packet.ack {
            self.receive_ack(space, ack, now);
        }
        if !packet.is_eliciting {
            return;
        }
        for piece in packet
            .frames
            .pieces
            .into_iter()
            .filter(|piece| piece.bytes > 0)
        {
            let index = usize::from(piece.stream);
            let stream = &mut self.streams[index];
            // RFC 9000 §7.5: CRYPTO_BUFFER_EXCEEDED.
            let ahead = piece.end().saturating_sub(stream.ready);
            self.state.has_failed |=
                index != DATA_STREAM && ahead > self.config.crypto_buffer_bytes;
            stream.receive(piece);
        }
        if space == HANDSHAKE
            && !self.config.is_client
            && self.streams[HANDSHAKE].ready == packet.flight_bytes
            && packet.flight_bytes > 0
        {
            (self.state.has_flight, self.state.has_new_keys) = (true, true);
        }
        if packet.frames.control.flags != 0 {
            self.receive_control(packet.frames.control, now);
        }
        let received = &mut self.spaces[space].received;
        received.elicit(space != APPLICATION || packet.wants_ack_now);
        if received.is_delayed {
            self.timers.ack = now + self.config.max_ack_delay;
            self.state.bundle_ack_at = now;
        }
    }

    fn receive_control(&mut self, control: Control, now: Nanos) {
        if control.has(Control::HANDSHAKE_DONE) {
            self.state.is_confirmed = true;
            self.discard_keys(HANDSHAKE, now);
        }
        if control.has(Control::SPARE_IDS)
            && self.config.rules.retires_first_id
            && !self.config.is_client
        {
            self.state.control.flags |= Control::RETIRE_ID;
        }
        if control.has(Control::RETIRE_ID) {
            self.state.control.flags |= Control::REPLACEMENT_ID;
        }
    }
}
