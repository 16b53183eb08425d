//! TCP as Linux does it with its default settings, timestamps and SACK (RFC 9293, 7323, 2018).
//!
//! Names in comments are those of the kernel's functions, constants and sysctls. Sequence numbers
//! are offsets into the stream, so they start at 0 and never wrap.

pub(crate) mod clock;
mod opening;
mod reassembly;
mod receive_window;
mod receiver;
mod recovery;
mod rto;
mod scoreboard;
mod segment;
mod sender;
mod settings;

pub use settings::{End, Settings};

use pqcost_flights::{Channel, Side};

use crate::analysis::Lever;
use crate::endpoint::Endpoint;
use crate::link::{Port, Route, TooBig};
use crate::time::{MICROSECOND, NEVER, Nanos};
use clock::Clock;
use opening::Opening;
use receiver::Receiver;
use segment::{Kind, Segment};
use sender::Sender;

#[derive(Default)]
pub(crate) struct Socket {
    clock: Clock,
    opening: Opening,
    sender: Sender,
    receiver: Receiver,
    /// On its way here.
    report: Option<TooBig>,
}

/// The way out for all segments. Each carries the receiver's acknowledgement and window.
struct Wire<'a, 'b> {
    port: &'a mut Port<'b, Segment>,
    receiver: &'a mut Receiver,
    clock: Clock,
}

impl Endpoint for Socket {
    type Packet = Segment;
    type Settings = Settings;

    const SEPARATE_CHANNELS: bool = false;
    const LEVERS: &'static [Lever] = settings::LEVERS;
    const CLOCK_PERIOD: Option<Nanos> = Some(clock::PERIOD);
    /// Measured: the median from a write to the return of a blocked read, on an idle virtual machine.
    const WAKING: Nanos = 30 * MICROSECOND;

    fn start(&mut self, side: Side, route: &Route, settings: &Settings, port: &mut Port<Segment>) {
        self.clock = Clock::new(port.clock_phase());
        self.report = None;
        self.sender.reset(route, settings[side]);
        self.receiver
            .reset(side, route, settings[side].receive_buffer_bytes);
        let (opening, _, mut wire) = self.parts(port);
        opening.start(side, &mut wire);
    }

    fn is_open(&self) -> bool {
        self.opening.is_open()
    }

    fn has_failed(&self) -> bool {
        self.opening.has_failed() || self.sender.has_failed
    }

    #[inline]
    fn receive(&mut self, segment: &Segment, port: &mut Port<Segment>) {
        let (opening, sender, mut wire) = self.parts(port);
        let wire = &mut wire;
        if !opening.is_open() || segment.kind != Kind::Plain {
            // The ACK that opens the server's end may bring data too.
            if !opening.receive(segment, sender, wire) {
                return;
            }
        } else if wire.receiver.is_stale(segment) {
            return wire.answer_stale(segment);
        }
        // tcp_rcv_established
        wire.receiver.note_timestamp(segment);
        sender.acknowledge(segment, wire);
        wire.take_payload(segment, sender.rto.jiffies);
        sender.push(wire);
        wire.acknowledge_if_due(sender.rto.rtt.smoothed);
    }

    fn write(&mut self, _: Channel, bytes: u32, port: &mut Port<Segment>) {
        let (_, sender, mut wire) = self.parts(port);
        sender.write(bytes, &mut wire);
    }

    #[inline]
    fn read(&mut self, _: Channel, wanted: u32, port: &mut Port<Segment>) -> u32 {
        let bytes = self.receiver.unread().min(wanted);
        if bytes > 0 {
            self.parts(port).2.hand_over(bytes);
        }
        bytes
    }

    #[inline]
    fn settle(&mut self, _: bool, port: &mut Port<Segment>) {
        if let Some(report) = port.take_report() {
            self.report = Some(report);
        }
    }

    #[inline]
    fn deadline(&self) -> Nanos {
        self.opening
            .deadline
            .min(self.sender.deadline)
            .min(self.sender.pacing_deadline)
            .min(self.receiver.deadline())
            .min(self.report.map_or(NEVER, |report| report.arrival))
    }

    fn expire(&mut self, port: &mut Port<Segment>) {
        let now = port.now;
        let report = self.report.take_if(|report| report.arrival <= now);
        let (opening, sender, mut wire) = self.parts(port);
        if let Some(TooBig { mtu, .. }) = report {
            sender.reduce_mtu(mtu, &mut wire);
        } else if opening.deadline <= now {
            opening.expire(&mut wire);
        } else if wire.receiver.deadline() <= now {
            wire.acknowledge_late(sender.rto.jiffies);
        } else if sender.pacing_deadline <= now {
            sender.resume_after_pacing(&mut wire);
        } else {
            sender.expire(&mut wire);
        }
    }
}

impl Socket {
    #[inline(always)]
    fn parts<'a, 'b>(
        &'a mut self,
        port: &'a mut Port<'b, Segment>,
    ) -> (&'a mut Opening, &'a mut Sender, Wire<'a, 'b>) {
        self.clock.advance(port.now);
        (
            &mut self.opening,
            &mut self.sender,
            Wire {
                port,
                receiver: &mut self.receiver,
                clock: self.clock,
            },
        )
    }
}
