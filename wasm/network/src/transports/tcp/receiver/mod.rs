//! Receiving data, and deciding when to acknowledge it (RFC 1122 §4.2.3.2, RFC 5681 §4.2).
//!
//! Linux acknowledges each packet at first ("quick ACKs"). Once it has answered data with data
//! ("pingpong"), it delays ACKs in the hope of doing so again.

mod output;

use pqcost_flights::Side;

use super::Wire;
use super::clock::{Clock, HZ, Jiffies, to_jiffies};
use super::reassembly::Reassembly;
use super::receive_window::ReceiveWindow;
use super::segment::{self, Block, Segment};
use crate::link::Route;

use crate::time::{MILLISECOND, NEVER, Nanos};

/// TCP_ATO_MIN and TCP_DELACK_MIN.
const LEAST_DELAY: Jiffies = HZ / 25;
/// TCP_DELACK_MAX.
const MOST_DELAY: Jiffies = HZ / 5;
/// TCP_MAX_QUICKACKS.
const QUICK_ACKS: u32 = 16;
/// TCP_MSS_DEFAULT: the first guess at the peer's segment size.
const DEFAULT_SEGMENT: u32 = 536;
/// Smaller segments do not open the window (tcp_event_data_recv).
const LEAST_TO_GROW: u32 = 128;
/// TCP_FASTRETRANS_THRESH: so many duplicate ACKs go out at once. Later ones are compressed.
const PROMPT_DUPLICATES: u32 = 3;
/// tcp_comp_sack_nr, tcp_comp_sack_delay_ns and tcp_comp_sack_rtt_percent.
const MOST_COMPRESSED: u32 = 44;
const COMPRESSION_DELAY: Nanos = MILLISECOND;
const COMPRESSION_PERCENT: u64 = 33;

#[derive(Default)]
pub(super) struct Receiver {
    arrived: Reassembly,
    read: u32,
    window: ReceiveWindow,
    /// ts_recent.
    pub echo: u64,
    /// snd_nxt, which a bare ACK carries.
    sequence: u32,
    /// When the last segment of any kind left.
    pub last_output: Nanos,
    header: u32,
    full_payload: u32,
    /// The same, or less once the path has proved narrower.
    output_payload: u32,
    /// rcv_mss: the peer's segment size, as far as it has shown.
    peer_segment: u32,
    last_short_segment: u32,
    last_arrival: Jiffies,
    /// ato; 0 until data has come.
    delay: Jiffies,
    quick_acks: u32,
    pingpong: bool,
    owed: Owed,
    duplicates: u32,
    duplicates_at: u32,
}

/// The ACK that has not been sent yet.
#[derive(Clone, Copy)]
struct Owed {
    is_owed: bool,
    is_urgent: bool,
    /// Short segments, each of which ended a write (ICSK_ACK_PUSHED and ICSK_ACK_PUSHED2).
    pushes: u32,
    compressed: u32,
    since: Nanos,
    timeout: Jiffies,
    deadline: Nanos,
}

impl Default for Owed {
    fn default() -> Self {
        Self {
            is_owed: false,
            is_urgent: false,
            pushes: 0,
            compressed: 0,
            since: NEVER,
            timeout: Jiffies::MAX,
            deadline: NEVER,
        }
    }
}

impl Receiver {
    pub fn reset(&mut self, side: Side, route: &Route, buffer: Option<u32>) {
        let full_payload = segment::full_payload(route);
        self.arrived.reset();
        *self = Self {
            arrived: std::mem::take(&mut self.arrived),
            window: ReceiveWindow::new(side, full_payload, buffer),
            header: segment::header_bytes(route),
            full_payload,
            output_payload: full_payload,
            peer_segment: full_payload.min(DEFAULT_SEGMENT),
            ..Self::default()
        };
    }

    pub fn open(&mut self, clock: &Clock) {
        self.last_arrival = clock.jiffies();
        self.window.open(clock.now);
    }

    /// Gives the payload of a full segment at this MTU.
    pub fn limit_output(&mut self, mtu: u32) -> u32 {
        self.output_payload = mtu - self.header;
        self.output_payload
    }

    pub fn unread(&self) -> u32 {
        self.arrived.next - self.read
    }

    pub fn deadline(&self) -> Nanos {
        self.owed.deadline
    }

    /// Whether all of it lies before what was last acknowledged (tcp_sequence).
    pub fn is_stale(&self, segment: &Segment) -> bool {
        segment.payload.end < self.window.offered_at
    }

    /// RFC 7323 §4.3.
    pub fn note_timestamp(&mut self, segment: &Segment) {
        if segment.payload.start <= self.window.offered_at {
            self.echo = segment.stamp;
        }
    }

    fn owes_full_segment(&self) -> bool {
        self.arrived.next - self.window.offered_at > self.peer_segment
    }

    fn allow_quick_acks(&mut self) {
        let allowed = match self.window.offered / (2 * self.peer_segment) {
            0 => 2,
            segments => segments.min(QUICK_ACKS),
        };
        self.quick_acks = self.quick_acks.max(allowed);
    }

    /// A duplicate shows that the sender is short of ACKs.
    fn take_duplicate(&mut self, payload: Block) {
        self.arrived.insert(payload);
        self.allow_quick_acks();
        self.pingpong = false;
        self.delay = LEAST_DELAY;
    }

    /// tcp_measure_rcv_mss.
    #[inline]
    fn measure_segment(&mut self, bytes: u32) {
        let last_short = std::mem::take(&mut self.last_short_segment);
        if bytes > self.peer_segment {
            self.window.measure_overhead(bytes, bytes + self.header);
            self.peer_segment = bytes;
        } else if bytes < self.peer_segment {
            // Two alike in a row are taken for the peer's real size. The kernel counts the options in.
            if bytes + 12 >= DEFAULT_SEGMENT {
                self.last_short_segment = bytes;
            }
            match bytes == last_short {
                true => self.peer_segment = bytes,
                false => self.owed.pushes += 1,
            }
        }
    }

    /// Fits the ACK delay to the spacing of the data (tcp_event_data_recv).
    #[inline]
    fn measure_spacing(&mut self, now: Jiffies, rto: Jiffies) {
        let gap = now - std::mem::replace(&mut self.last_arrival, now);
        if self.delay == 0 {
            self.allow_quick_acks();
            self.delay = LEAST_DELAY;
        } else if gap <= LEAST_DELAY / 2 {
            self.delay = self.delay / 2 + LEAST_DELAY / 2;
        } else if gap < self.delay {
            self.delay = (self.delay / 2 + gap).min(rto).min(MOST_DELAY);
        } else if gap > rto {
            self.allow_quick_acks();
        }
    }

    #[inline]
    fn grow_window(&mut self, bytes: u32) {
        let segment = if bytes >= self.peer_segment {
            self.full_payload
        } else {
            self.peer_segment
        };
        if self.window.grow(2 * segment) {
            self.quick_acks |= 1;
        }
    }
}

impl Wire<'_, '_> {
    /// tcp_data_queue.
    #[inline]
    pub fn take_payload(&mut self, segment: &Segment, rto: Jiffies) {
        let (payload, clock) = (segment.payload, &self.clock);
        let receiver = &mut *self.receiver;
        let (bytes, next) = (payload.len(), receiver.arrived.next);
        receiver.window.time_by_echo(
            segment.echo,
            bytes >= receiver.peer_segment,
            receiver.read == next,
            clock,
        );
        if bytes == 0 {
            return;
        }
        if payload.start > next {
            return self.take_out_of_order(payload);
        }
        receiver.owed.is_owed = true;
        if payload.end <= next {
            return receiver.take_duplicate(payload);
        }
        receiver.window.store(bytes + receiver.header);
        let had_gaps = receiver.arrived.has_gaps();
        receiver.arrived.insert(payload);
        receiver.owed.is_urgent |= had_gaps && !receiver.arrived.has_gaps();
        receiver.measure_segment(bytes);
        receiver.window.time_by_window(payload.end, clock.now);
        receiver.measure_spacing(clock.jiffies(), rto);
        if bytes >= LEAST_TO_GROW {
            receiver.grow_window(bytes);
        }
    }

    /// tcp_data_queue_ofo.
    fn take_out_of_order(&mut self, payload: Block) {
        if self.receiver.owed.compressed > 0 && self.receiver.arrived.displaces_sacks(payload) {
            self.send_ack(0);
        }
        let receiver = &mut *self.receiver;
        receiver.owed.is_owed = true;
        receiver.measure_segment(payload.len());
        receiver.grow_window(payload.len());
        receiver.arrived.insert(payload);
        receiver.window.store(payload.len() + receiver.header);
        receiver.window.make_room(&receiver.arrived);
    }

    /// tcp_send_dupack.
    pub fn answer_stale(&mut self, segment: &Segment) {
        if segment.payload.len() > 0 {
            self.receiver.take_duplicate(segment.payload);
        }
        self.send_ack(0);
    }

    /// __tcp_ack_snd_check.
    #[inline]
    pub fn acknowledge_if_due(&mut self, rtt: Nanos) {
        let receiver = &*self.receiver;
        if !receiver.owed.is_owed {
            return;
        }
        if receiver.quick_acks > 0 && !receiver.pingpong
            || receiver.owed.is_urgent
            || receiver.owes_full_segment()
                && receiver.window.wanted(receiver.peer_segment) >= receiver.window.offered
        {
            self.send_ack(0);
        } else if receiver.arrived.has_gaps() {
            self.compress_ack(rtt);
        } else {
            self.delay_ack(rtt);
        }
    }

    fn compress_ack(&mut self, rtt: Nanos) {
        let receiver = &mut *self.receiver;
        if receiver.duplicates_at != receiver.arrived.next {
            (receiver.duplicates_at, receiver.duplicates) = (receiver.arrived.next, 0);
        }
        receiver.duplicates += 1;
        if receiver.duplicates <= PROMPT_DUPLICATES || receiver.owed.compressed >= MOST_COMPRESSED {
            return self.send_ack(0);
        }
        receiver.owed.compressed += 1;
        // Until the receiver has timed a round trip of its own, the delay is none.
        let rtt = rtt.min(receiver.window.rtt.unwrap_or(0));
        let delay = COMPRESSION_DELAY.min(rtt * COMPRESSION_PERCENT / 100);
        receiver.owed.deadline = receiver.owed.deadline.min(self.clock.now + delay);
    }

    /// tcp_send_delayed_ack.
    fn delay_ack(&mut self, rtt: Nanos) {
        let Receiver { owed, delay, .. } = &mut *self.receiver;
        let delay = (*delay).min(to_jiffies(rtt).max(LEAST_DELAY));
        let now = self.clock.jiffies();
        if owed.timeout <= now + delay / 4 {
            return self.send_ack(0);
        }
        owed.since = owed.since.min(self.clock.now);
        if now + delay < owed.timeout {
            owed.timeout = now + delay;
            owed.deadline = self.clock.fires_after(delay);
        }
    }

    /// tcp_delack_timer_handler.
    pub fn acknowledge_late(&mut self, rto: Jiffies) {
        let receiver = &mut *self.receiver;
        if receiver.owed.compressed > 0 {
            return self.send_ack(0);
        }
        receiver.delay = match std::mem::take(&mut receiver.pingpong) {
            true => LEAST_DELAY,
            false => (2 * receiver.delay).min(rto).min(MOST_DELAY),
        };
        let held = self.clock.now - receiver.owed.since;
        self.send_ack(held);
    }

    /// The application reads (tcp_recvmsg, __tcp_cleanup_rbuf).
    #[inline]
    pub fn hand_over(&mut self, bytes: u32) {
        let receiver = &mut *self.receiver;
        receiver.read += bytes;
        receiver
            .window
            .tune(receiver.read, &receiver.arrived, self.clock.now);
        receiver
            .window
            .release(bytes, receiver.unread() + receiver.arrived.island_bytes);
        let owed = &receiver.owed;
        let has_drained_push =
            receiver.window.is_empty() && owed.pushes > u32::from(receiver.pingpong);
        if owed.is_owed && (receiver.owes_full_segment() || has_drained_push)
            || receiver
                .window
                .is_worth_updating(receiver.arrived.next, receiver.peer_segment)
        {
            self.send_ack(0);
        }
    }
}
