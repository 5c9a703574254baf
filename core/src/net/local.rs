//! What a peer keeps through every phase of a match.

use std::time::Duration;

use super::audience::Audience;
use super::endpoint::Endpoint;
use super::history::{History, Sink};
use super::message::{Announcement, Build, Message};
use super::pacing::Latch;
use super::roster::{Roster, Set};
use super::{End, MatchOptions, StartError, Transport};
use crate::game::{Game, Tick};
use crate::rollback::timeline::Corruption;

/// A last goodbye is not answered, so it goes out this often.
pub(super) const GOODBYE_COPIES: usize = 3;

pub(super) struct Local<G: Game> {
    pub(super) options: MatchOptions,
    pub(super) endpoint: Endpoint,
    pub(super) audience: Audience,
    pub(super) latch: Latch<G::Input>,
    /// The time since the last update.
    pub(super) elapsed: Duration,
    pub(super) slots: Vec<usize>,
    /// These two wait here until the game is known.
    pub(super) sink: Option<Sink>,
    pub(super) corruption: Option<Corruption<G>>,
}

/// The phase that follows.
pub(super) enum Next {
    /// Play in this round, whose starting tick is committed.
    Play(Roster),
    /// This round goes on without us.
    Rejoin(Roster),
    End(End),
}

impl<G: Game> Local<G> {
    pub(super) fn new(
        transport: impl Transport,
        options: MatchOptions,
    ) -> Result<Self, StartError> {
        let mut entropy = [0; 32];
        match options.seed {
            Some(seed) => entropy[..8].copy_from_slice(&seed.to_le_bytes()),
            None => getrandom::getrandom(&mut entropy)
                .map_err(|error| StartError::NoRandomness { reason: error.to_string() })?,
        }
        Ok(Self {
            endpoint: Endpoint::new(Box::new(transport), options.key.clone(), entropy),
            audience: Audience::new(Build::of::<G>(), options.max_spectators),
            options,
            latch: Latch::new(),
            elapsed: Duration::ZERO,
            slots: Vec::new(),
            sink: None,
            corruption: None,
        })
    }

    pub(super) fn now(&self) -> Duration {
        self.endpoint.now
    }

    pub(super) fn pass_time(&mut self, elapsed: Duration) {
        self.elapsed = elapsed;
        self.endpoint.now += elapsed;
    }

    pub(super) fn forget_silent(&mut self) {
        self.audience.update(&self.endpoint, self.elapsed, self.options.silence_timeout);
        self.endpoint.forget_silent(self.options.patience);
    }

    pub(super) fn take_slots(&mut self, slots: Set) {
        self.slots.clear();
        self.slots.extend(slots.iter());
    }

    pub(super) fn begin(&mut self, game: G) -> History<G> {
        let mut history = History::new(game);
        history.timeline.last_tick = self.options.last_tick;
        self.equip(&mut history);
        history
    }

    /// Hands over what has been waiting for the game.
    pub(super) fn equip(&mut self, history: &mut History<G>) {
        if let Some(sink) = self.sink.take() {
            history.record_to(sink);
        }
        if self.corruption.is_some() {
            history.timeline.corruption = self.corruption.take();
        }
    }

    pub(super) fn announcement(&self, roster: &Roster, committed: Tick) -> Announcement {
        let contacts = roster.members.iter().map(|member| self.endpoint.contact(member.id));
        let addresses = contacts.map(|contact| Some(contact?.address.clone())).collect();
        Announcement { roster: roster.clone(), addresses, committed }
    }

    pub(super) fn meet(&mut self, announcement: &Announcement) {
        for (member, address) in announcement.roster.members.iter().zip(&announcement.addresses) {
            if let Some(address) = address {
                self.endpoint.introduce(member.id, address);
            }
        }
    }

    pub(super) fn close_lobby(&mut self) {
        (0..GOODBYE_COPIES).for_each(|_| self.dismiss_audience(0));
    }

    /// Tells our guests that the stream ends here.
    pub(super) fn dismiss_audience(&mut self, stream_bytes: u32) {
        for id in self.audience.ids() {
            self.endpoint.send(id, &Message::Bye { stream_bytes });
        }
    }
}
