//! What an endpoint knows of one other peer.

use std::time::Duration;

use super::clock::Clock;
use super::envelope::{PeerId, Postmark};
use super::message::Rejection;
use super::vitals::Vitals;
use crate::net::transport::Address;

/// How far datagrams may overtake each other.
const REPLAY_WINDOW: usize = 256;
/// A path is taken for dead after this: two pulses, and some jitter.
pub(crate) const QUIET: Duration = Duration::from_millis(450);
/// A tie lapses unless it is renewed within this.
const TIE_LIFE: Duration = Duration::from_secs(1);

/// Why pulses go to a contact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tie {
    /// It talks to us alone: a spectator, or the player that feeds one.
    Feed,
    /// It talks to everyone, so we forward for it and pass its address on.
    Mesh,
}

pub(crate) struct Contact {
    pub(crate) id: PeerId,
    /// Where it has shown that it receives, or where a contact says that it does.
    pub(crate) address: Option<Address>,
    pub(crate) vitals: Vitals,
    pub(crate) bytes_sent: u64,
    /// When it was last heard: by any path, directly, and from its address.
    pub(crate) heard_at: Option<Duration>,
    pub(crate) direct_at: Option<Duration>,
    pub(crate) settled_at: Option<Duration>,
    /// Whether our datagrams reach it directly, as it last said.
    pub(crate) hears_us: bool,
    /// The peers that it can forward to, and the one that last forwarded from it.
    pub(crate) reaches: Vec<PeerId>,
    pub(crate) came_via: Option<PeerId>,
    /// When we first sent to it, and when it last got each of these from us.
    pub(crate) first_sent_at: Option<Duration>,
    pub(crate) pulsed_at: Option<Duration>,
    pub(crate) challenged_at: Option<Duration>,
    pub(crate) addresses_at: Option<Duration>,
    /// When we last had a reason to know it.
    pub(crate) wanted_at: Duration,
    fed_at: Option<Duration>,
    meshed_at: Option<Duration>,
    last_sent: u32,
    newest_seen: u32,
    /// The highest sequence number seen with each remainder.
    seen: Box<[u32; REPLAY_WINDOW]>,
}

impl Contact {
    /// `last_sent` is above any sequence number that it had from us before we forgot it.
    pub(crate) fn new(id: PeerId, last_sent: u32, now: Duration) -> Self {
        Self {
            id,
            address: None,
            vitals: Vitals::default(),
            bytes_sent: 0,
            heard_at: None,
            direct_at: None,
            settled_at: None,
            hears_us: false,
            reaches: Vec::new(),
            came_via: None,
            first_sent_at: None,
            pulsed_at: None,
            challenged_at: None,
            addresses_at: None,
            wanted_at: now,
            fed_at: None,
            meshed_at: None,
            last_sent,
            newest_seen: 0,
            seen: Box::new([0; REPLAY_WINDOW]),
        }
    }

    pub(crate) fn renew(&mut self, tie: Tie, now: Duration) {
        self.wanted_at = now;
        match tie {
            Tie::Feed => self.fed_at = Some(now),
            Tie::Mesh => self.meshed_at = Some(now),
        }
    }

    pub(crate) fn tie(&self, clock: &Clock) -> Option<Tie> {
        let ties = [(self.meshed_at, Tie::Mesh), (self.fed_at, Tie::Feed)];
        ties.into_iter().find(|&(at, _)| clock.is_recent(at, TIE_LIFE)).map(|(_, tie)| tie)
    }

    /// Whether what we send to its address is known to arrive.
    pub(crate) fn is_direct(&self, clock: &Clock) -> bool {
        self.address.is_some() && self.hears_us && clock.is_recent(self.heard_at, QUIET)
    }

    /// Whether it is not, and has had time to be.
    pub(crate) fn is_failing(&self, clock: &Clock) -> bool {
        !self.is_direct(clock) && self.first_sent_at.is_some_and(|at| clock.now > at + 2 * QUIET)
    }

    pub(crate) fn next_sequence(&mut self) -> u32 {
        self.last_sent = self.last_sent.wrapping_add(1);
        self.last_sent
    }

    /// Refuses from now on what was sent before `sequence`.
    pub(crate) fn start_at(&mut self, sequence: u32) {
        self.seen.fill(sequence.saturating_sub(1));
    }

    /// Takes each sequence number once, and tells whether it is the highest so far.
    pub(crate) fn note(&mut self, postmark: Postmark, now: Duration) -> Result<bool, Rejection> {
        let seen = &mut self.seen[postmark.sequence as usize % REPLAY_WINDOW];
        if postmark.sequence <= *seen {
            return Err(Rejection::Replayed);
        }
        (*seen, self.heard_at, self.wanted_at) = (postmark.sequence, Some(now), now);
        let is_newest = postmark.sequence > self.newest_seen;
        if is_newest {
            (self.newest_seen, self.hears_us) = (postmark.sequence, postmark.hears_you);
        }
        Ok(is_newest)
    }
}
