//! Building segments, and what sending one settles for the receiver.

use super::{LEAST_DELAY, Receiver};
use crate::Cause;
use crate::log::{Label, PacketKind};
use crate::time::Nanos;
use crate::transports::tcp::Wire;
use crate::transports::tcp::segment::{Block, Kind, SYN_OPTIONS, Segment};

impl Wire<'_, '_> {
    pub fn send_ack(&mut self, ack_delay: Nanos) {
        self.send_bare(Kind::Plain, ack_delay);
    }

    pub fn send_bare(&mut self, kind: Kind, ack_delay: Nanos) {
        let empty = Block {
            start: self.receiver.sequence,
            end: self.receiver.sequence,
        };
        self.send(
            kind,
            empty,
            Label {
                ack_delay,
                offset: empty.start,
                ..Label::new(PacketKind::Ack)
            },
        );
    }

    pub fn send_syn(&mut self, kind: Kind, retransmission: bool) {
        let Receiver {
            window,
            echo,
            header,
            ..
        } = &*self.receiver;
        let segment = Segment {
            kind,
            window: window.offered,
            stamp: self.clock.stamp,
            echo: *echo,
            ..Segment::default()
        };
        let kind = if kind == Kind::Syn {
            PacketKind::Syn
        } else {
            PacketKind::Synack
        };
        self.port.send(
            segment,
            header + SYN_OPTIONS,
            Label {
                retransmission,
                ..Label::new(kind)
            },
        );
    }

    pub fn send_data(&mut self, payload: Block, retransmission: bool, waited_for: Cause) {
        let receiver = &mut *self.receiver;
        receiver.sequence = receiver.sequence.max(payload.end);
        // tcp_event_data_sent
        receiver.pingpong |= self.clock.jiffies() - receiver.last_arrival < receiver.delay;
        let label = Label {
            payload: payload.len(),
            offset: payload.start,
            retransmission,
            waited_for,
            ..Label::new(PacketKind::Data)
        };
        self.send(Kind::Plain, payload, label);
    }

    #[inline(never)]
    fn send(&mut self, kind: Kind, payload: Block, label: Label) {
        let receiver = &mut *self.receiver;
        let ack = receiver.arrived.next;
        receiver.last_output = self.clock.now;
        if receiver.window.is_filling() {
            receiver.quick_acks = 0;
        }
        // tcp_event_ack_sent
        if std::mem::take(&mut receiver.owed).is_owed && receiver.quick_acks > 0 {
            receiver.quick_acks -= 1;
            if receiver.quick_acks == 0 {
                receiver.delay = LEAST_DELAY;
            }
        }
        let window = receiver.window.offer(ack, receiver.peer_segment);
        let sacks = receiver.arrived.take_sacks();
        let bytes =
            receiver.header + (payload.len() + sacks.option_bytes()).min(receiver.output_payload);
        self.port.send(
            Segment {
                kind,
                payload,
                ack,
                window,
                stamp: self.clock.stamp,
                echo: receiver.echo,
                sacks,
            },
            bytes,
            label,
        );
    }
}
