//! One direct channel, and whether it works both ways.
//!
//! Each frame is a byte that says whether its sender hears the channel, then a datagram or nothing.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::client::platform::{Channel, ChannelEvent, Negotiation};

/// The longest that a side goes without sending.
const HEARTBEAT: Duration = Duration::from_millis(50);
/// Six heartbeats, or eighteen ticks, are not all lost by chance.
const QUIET: Duration = Duration::from_millis(300);
const OPENING_PATIENCE: Duration = Duration::from_secs(15);
/// There is no ICE restart, and SCTP backs off, so after this long a new channel is quicker.
const QUIET_PATIENCE: Duration = Duration::from_secs(3);

/// What two members tell each other through the server.
#[derive(Serialize, Deserialize)]
pub(in crate::client) struct Signal {
    pub(super) attempt: u32,
    pub(super) step: Negotiation,
}

/// What a link has for its transport.
pub(in crate::client) enum Output {
    Signal(Signal),
    Datagram(Vec<u8>),
}

pub(super) struct Attempt {
    number: u32,
    channel: Box<dyn Channel>,
    is_open: bool,
    is_closed: bool,
    heard_at: Option<Duration>,
    peer_hears_us: bool,
    sent_at: Duration,
    give_up_at: Duration,
}

impl Attempt {
    pub(super) fn new(number: u32, channel: Box<dyn Channel>, now: Duration) -> Self {
        Self {
            number,
            channel,
            is_open: false,
            is_closed: false,
            heard_at: None,
            peer_hears_us: false,
            sent_at: now,
            give_up_at: now + OPENING_PATIENCE,
        }
    }

    pub(super) fn can_send(&self) -> bool {
        self.is_open && !self.is_closed
    }

    fn hears(&self, now: Duration) -> bool {
        self.heard_at.is_some_and(|at| now < at + QUIET)
    }

    pub(super) fn works(&self, now: Duration) -> bool {
        self.can_send() && self.hears(now) && self.peer_hears_us
    }

    pub(super) fn is_hopeless(&self, now: Duration) -> bool {
        self.is_closed || now >= self.give_up_at
    }

    pub(super) fn take(&mut self, signal: Signal) {
        if signal.attempt == self.number {
            self.channel.negotiate(signal.step);
        }
    }

    pub(super) fn send(&mut self, datagram: &[u8], now: Duration) {
        self.channel.send([&[u8::from(self.hears(now))], datagram].concat());
        self.sent_at = now;
    }

    pub(super) fn update(&mut self, now: Duration, out: &mut Vec<Output>) {
        let attempt = self.number;
        while !self.is_closed
            && let Some(event) = self.channel.poll()
        {
            match event {
                ChannelEvent::Negotiate(step) => out.push(Output::Signal(Signal { attempt, step })),
                ChannelEvent::Opened => self.is_open = true,
                ChannelEvent::Frame(frame) => out.extend(self.read(&frame, now)),
                ChannelEvent::Closed => self.is_closed = true,
            }
        }
        if self.works(now) {
            self.give_up_at = now + QUIET_PATIENCE;
        }
        if self.can_send() && now >= self.sent_at + HEARTBEAT {
            self.send(&[], now);
        }
    }

    fn read(&mut self, frame: &[u8], now: Duration) -> Option<Output> {
        let (&hears_us, datagram) = frame.split_first()?;
        (self.heard_at, self.peer_hears_us) = (Some(now), hears_us & 1 == 1);
        (!datagram.is_empty()).then(|| Output::Datagram(datagram.to_vec()))
    }
}
