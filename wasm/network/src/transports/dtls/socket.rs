//! An end's UDP socket.

use std::collections::VecDeque;

use super::wire::{Body, Epoch, Record, UDP_HEADER};
use crate::ip::{Datagrams, Piece};
use crate::link::{Port, Route, TooBig};
use crate::log::Label;
use crate::{Cause, PacketKind};

/// wolfSSL's `DTLS_MTU_ADDITIONAL_READ_BUFFER`: it reads so much more than it would send.
pub(super) const READ_MARGIN: u32 = 500;

pub(super) type Wire<'a> = Port<'a, Piece<Record>>;

#[derive(Default)]
pub(super) struct Socket {
    ip: Datagrams,
    largest_read: u32,
    /// What has arrived while the program was busy.
    unread: VecDeque<Record>,
    report: Option<TooBig>,
}

impl Socket {
    pub fn reset(&mut self, route: &Route, datagram_bytes: u32) {
        self.ip = Datagrams::new(route);
        self.largest_read = UDP_HEADER + datagram_bytes + READ_MARGIN;
        self.unread.clear();
        self.report = None;
    }

    pub fn receive(&mut self, piece: &Piece<Record>) {
        if self.ip.completes(piece) && piece.datagram <= self.largest_read {
            self.unread.push_back(piece.content);
        }
    }

    pub fn next(&mut self) -> Option<Record> {
        self.unread.pop_front()
    }

    /// Once an ICMP message has named a smaller MTU, the kernel fragments what exceeds it.
    pub fn send(&mut self, epoch: Epoch, body: Body, label: Label, port: &mut Wire) {
        self.report = self.report.or(port.take_report());
        if let Some(report) = self.report.filter(|report| report.arrival <= port.now) {
            self.ip.mtu = report.mtu;
        }
        let record = Record { epoch, body };
        self.ip.send(record, record.datagram(), label, port);
    }
}

/// For a datagram with some of the script's bytes.
pub(super) fn data_label(offset: u32, payload: u32, retransmission: bool) -> Label {
    Label {
        payload,
        offset,
        retransmission,
        waited_for: match retransmission {
            true => Cause::Retransmission,
            false => Cause::Computation,
        },
        ..Label::new(PacketKind::Data)
    }
}
