//! Path MTU discovery (RFC 1191, 8201): a router has said that a packet was too big.

use pqcost_flights::rare;

use super::Sender;
use crate::transports::tcp::Wire;
use crate::transports::tcp::recovery::State;
use crate::{Bytes, Cause};

impl Sender {
    /// Sends all that was too big again, in smaller segments and without a smaller window
    /// (tcp_v4_mtu_reduced, tcp_simple_retransmit).
    #[cold]
    #[inline(never)]
    pub fn reduce_mtu(&mut self, mtu: u32, wire: &mut Wire) {
        rare();
        self.full_payload = wire.receiver.limit_output(mtu);
        self.mss = self.mss.min(self.full_payload);
        self.control.set_packet(Bytes(self.mss));
        self.board.cut_to(self.mss);
        if self.board.lost > 0 && self.recovery.state != State::Loss {
            self.control.remember_threshold(self.is_reducing());
            self.control.restart(self.control.window());
            self.recovery.enter_loss_without_undo(self.next);
        }
        self.resend_lost(Cause::Retransmission, wire);
    }
}
