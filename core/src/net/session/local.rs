//! What a peer keeps through every phase of a match.

use std::time::Duration;

use super::options::{MatchOptions, StartError};
use super::stats::Stats;
use super::status::End;
use crate::game::Game;
use crate::net::play::pacing::Latch;
use crate::net::stream::audience::Audience;
use crate::net::stream::history::{History, Sink};
use crate::net::transport::Transport;
use crate::net::wire::endpoint::Endpoint;
use crate::net::wire::message::{Announcement, Build, Message, Roster};
use crate::net::wire::set::Set;
use crate::rollback::timeline::Corruption;

/// A last goodbye is not answered, so it goes out this often.
pub(crate) const GOODBYE_COPIES: usize = 3;

pub(crate) struct Local<G: Game> {
    pub(crate) options: MatchOptions,
    pub(crate) endpoint: Endpoint,
    pub(crate) stats: Stats,
    pub(crate) audience: Audience,
    pub(crate) latch: Latch<G::Input>,
    /// The time since the last update.
    pub(crate) elapsed: Duration,
    pub(crate) slots: Vec<usize>,
    /// These two wait here until the game is known.
    pub(crate) sink: Option<Sink>,
    pub(crate) corruption: Option<Corruption<G>>,
}

/// The phase that follows.
pub(crate) enum Next {
    /// Play in this round, whose starting tick is committed.
    Play(Roster),
    /// This round goes on without us.
    Rejoin(Roster),
    End(End),
}

impl<G: Game> Local<G> {
    pub(crate) fn new(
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
            stats: Stats::default(),
            latch: Latch::new(),
            elapsed: Duration::ZERO,
            slots: Vec::new(),
            sink: None,
            corruption: None,
        })
    }

    pub(crate) fn now(&self) -> Duration {
        self.endpoint.now
    }

    pub(crate) fn pass_time(&mut self, elapsed: Duration) {
        self.elapsed = elapsed;
        self.endpoint.now += elapsed;
    }

    pub(crate) fn forget_silent(&mut self) {
        self.audience.update(&self.endpoint, self.elapsed, self.options.silence_timeout);
        self.endpoint.forget_silent(self.options.patience);
    }

    pub(crate) fn take_slots(&mut self, slots: Set) {
        self.slots.clear();
        self.slots.extend(slots.iter());
    }

    pub(crate) fn begin(&mut self, game: G) -> History<G> {
        let mut history = History::new(game);
        history.simulation.timeline.last_tick = self.options.last_tick;
        self.equip(&mut history);
        history
    }

    /// Hands over what has been waiting for the game.
    pub(crate) fn equip(&mut self, history: &mut History<G>) {
        if let Some(sink) = self.sink.take() {
            history.record_to(sink);
        }
        if self.corruption.is_some() {
            history.simulation.timeline.corruption = self.corruption.take();
        }
    }

    pub(crate) fn meet(&mut self, announcement: &Announcement) {
        for (member, address) in announcement.roster.members.iter().zip(&announcement.addresses) {
            if let Some(address) = address {
                self.endpoint.introduce(member.id, address);
            }
        }
    }

    pub(crate) fn close_lobby(&mut self) {
        (0..GOODBYE_COPIES).for_each(|_| self.dismiss_audience(0));
    }

    /// Tells our guests that the stream ends here.
    pub(crate) fn dismiss_audience(&mut self, stream_bytes: u32) {
        for id in self.audience.ids() {
            self.endpoint.send(id, &Message::Bye { stream_bytes });
        }
    }
}
