//! The way to one other member: the relay at once, and a direct channel whenever one works.

mod attempt;

use std::mem;
use std::time::Duration;

use foothold::net::Route;

use super::platform::{Negotiation, Platform};
use crate::protocol::IceServer;
use attempt::Attempt;
pub(super) use attempt::{Output, Signal};

/// The first pause between failed attempts, which doubles up to the second.
const RETRY_PAUSES: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(30)];
/// A member that is neither in the room nor heard for this long has gone.
const MEMORY: Duration = Duration::from_secs(60);
const MAX_WAITING_SIGNALS: usize = 64;

/// What a link may use in one update.
pub(super) struct Surroundings<'a> {
    pub(super) platform: &'a dyn Platform,
    pub(super) ice: &'a [IceServer],
    pub(super) now: Duration,
    /// Whether the server can reach both members.
    pub(super) has_relay: bool,
}

pub(super) struct Link {
    /// True for one of the two, which makes every offer.
    offers: bool,
    /// Until then signals wait, so a stranger who has only the code learns nobody's address.
    is_trusted: bool,
    has_relay: bool,
    signals: Vec<Signal>,
    attempt: Option<Attempt>,
    attempts_made: u32,
    retry_at: Duration,
    retry_pause: Duration,
    route: Route,
    seen_at: Duration,
}

impl Link {
    pub(super) fn new(offers: bool, now: Duration) -> Self {
        Self {
            offers,
            is_trusted: false,
            has_relay: true,
            signals: Vec::new(),
            attempt: None,
            attempts_made: 0,
            retry_at: now,
            retry_pause: RETRY_PAUSES[0],
            route: Route::Relayed,
            seen_at: now,
        }
    }

    pub(super) fn trust(&mut self) {
        self.is_trusted = true;
    }

    /// A member that falls silent on both routes, as at the end of a match, keeps its last.
    pub(super) fn route(&self) -> Route {
        self.route
    }

    pub(super) fn is_forgotten(&self, now: Duration) -> bool {
        now >= self.seen_at + MEMORY
    }

    pub(super) fn note_relayed_datagram(&mut self) {
        self.route = Route::Relayed;
    }

    pub(super) fn take_signal(&mut self, signal: Signal) {
        if matches!(signal.step, Negotiation::Offer(_)) {
            self.signals.clear();
        }
        if self.signals.len() < MAX_WAITING_SIGNALS {
            self.signals.push(signal);
        }
    }

    /// Returns whether the relay need not carry it. Without a relay, a quiet channel is worth a try.
    pub(super) fn send_directly(&mut self, datagram: &[u8], now: Duration) -> bool {
        let Some(attempt) = self.attempt.as_mut().filter(|it| it.can_send()) else { return false };
        if attempt.works(now) || !self.has_relay {
            attempt.send(datagram, now);
        }
        attempt.works(now)
    }

    pub(super) fn update(&mut self, around: &Surroundings, out: &mut Vec<Output>) {
        let now = around.now;
        self.has_relay = around.has_relay;
        if self.is_trusted {
            mem::take(&mut self.signals).into_iter().for_each(|it| self.follow(it, around));
        }
        if let Some(attempt) = &mut self.attempt {
            attempt.update(now, out);
            if attempt.works(now) {
                (self.route, self.retry_pause, self.seen_at) =
                    (Route::Direct, RETRY_PAUSES[0], now);
            }
        }
        // A new channel needs the server, so without it the old one is the only hope.
        if around.has_relay {
            self.seen_at = now;
            self.retry(around);
        }
    }

    fn follow(&mut self, signal: Signal, around: &Surroundings) {
        match (signal, &mut self.attempt) {
            (Signal { attempt, step: Negotiation::Offer(offer) }, _) => {
                if !self.offers {
                    let channel = around.platform.open_channel(around.ice, Some(offer));
                    self.attempt = Some(Attempt::new(attempt, channel, around.now));
                }
            }
            (signal, Some(attempt)) => attempt.take(signal),
            (_, None) => {}
        }
    }

    fn retry(&mut self, around: &Surroundings) {
        let now = around.now;
        if self.attempt.take_if(|attempt| attempt.is_hopeless(now)).is_some() {
            self.retry_at = now + self.retry_pause;
            self.retry_pause = (2 * self.retry_pause).min(RETRY_PAUSES[1]);
        }
        if self.offers && self.is_trusted && self.attempt.is_none() && now >= self.retry_at {
            self.attempts_made += 1;
            let channel = around.platform.open_channel(around.ice, None);
            self.attempt = Some(Attempt::new(self.attempts_made, channel, now));
        }
    }
}
