//! What a game reads from a match.

use super::{Match, MatchPhase};
use crate::game::{Checksum, Game, Tick};
use crate::net::session::end::End;
use crate::net::session::stats::Stats;
use crate::net::session::status::Status;
use crate::net::stream::history::History;
use crate::replay::{DesyncReport, Ending, Recent};
use crate::rollback::Notice;

impl<G: Game> Match<G> {
    /// What this peer is doing.
    pub fn status(&self) -> Status {
        match &self.phase {
            MatchPhase::Lobby(lobby) => lobby.status(),
            MatchPhase::Guest(guest) => guest.status(&self.local, self.committed_tick()),
            MatchPhase::Player(player) => player.status(self.local.now()),
            MatchPhase::Finishing(_) => Status::Closing,
            MatchPhase::Idle => Status::Waiting { missing: 0 },
            MatchPhase::Ended(_) => Status::Ended,
        }
    }

    /// Why the match ended for this peer, once it has.
    pub fn end(&self) -> Option<&End> {
        if let MatchPhase::Ended(end) = &self.phase { Some(end) } else { None }
    }

    /// That end as a replay records it.
    pub fn ending(&self) -> Option<Ending> {
        Some(
            self.end()?
                .ending(self.history.as_ref().is_some_and(|history| history.simulation.is_over())),
        )
    }

    /// The game, once it is known. So are the states from then on.
    pub fn game(&self) -> Option<&G> {
        self.history.as_ref().map(History::game)
    }

    /// The state to draw, which may rest on predictions. After the end it is the committed one.
    pub fn state(&self) -> Option<&G::State> {
        self.history.as_ref().map(|history| history.simulation.timeline.state())
    }

    /// The state one tick before [`state`](Self::state).
    pub fn previous_state(&self) -> Option<&G::State> {
        self.history.as_ref().map(|history| history.simulation.timeline.previous_state())
    }

    /// Where to draw between the [previous state](Self::previous_state), 0, and the state, 1.
    pub fn blend(&self) -> f32 {
        match (&self.phase, &self.history) {
            (_, Some(history)) if history.simulation.timeline.is_at_end() => 1.0,
            (MatchPhase::Player(player), _) => player.blend(),
            (MatchPhase::Guest(guest), _) if self.status() == Status::Watching => guest.blend(),
            _ => 1.0,
        }
    }

    /// The tick of [`state`](Self::state).
    pub fn tick(&self) -> Tick {
        self.history.as_ref().map_or(0, |history| history.simulation.timeline.tick())
    }

    /// The last tick that every player holds. It is final, whoever leaves.
    pub fn committed_tick(&self) -> Tick {
        self.history.as_ref().map_or(0, History::committed)
    }

    /// The state of the committed tick: the one to take an outcome from.
    pub fn committed_state(&self) -> Option<&G::State> {
        self.history.as_ref().map(|history| &history.simulation.timeline.confirmed().state)
    }

    /// The checksum of the committed state.
    pub fn checksum(&self) -> Option<Checksum> {
        self.history.as_ref().map(|history| history.simulation.checksum())
    }

    /// The news of events from the last update. An event is confirmed when its tick is committed.
    pub fn events(&self) -> &[Notice<G::Event>] {
        self.history.as_ref().map_or(&[], |history| history.simulation.timeline.ledger.notices())
    }

    /// The slots of the local players, lowest first, once they are known. A spectator has none.
    pub fn local_slots(&self) -> &[usize] {
        &self.local.slots
    }

    /// By slot, the name of whoever took it last, once the game is known.
    pub fn names(&self) -> &[String] {
        self.history.as_ref().map_or(&[], |history| &history.facts.names)
    }

    /// The first tick that others may have played differently: because a minority
    /// [carried on](crate::net::MatchOptions::with_carry_on), or a majority crashed and came back.
    pub fn no_majority_from(&self) -> Option<Tick> {
        self.history.as_ref()?.facts.no_majority_from
    }

    /// A report for each desync that this peer was party to. Where most players agreed with it, the
    /// match went on.
    pub fn desyncs(&self) -> &[DesyncReport] {
        &self.local.desyncs
    }

    /// The last committed ticks, if they are [kept](crate::net::MatchOptions::with_recent).
    pub fn recent(&self) -> Option<&Recent<G>> {
        self.history.as_ref()?.simulation.timeline.recent.as_ref()
    }

    /// Ping, rollbacks, stalls and traffic.
    pub fn stats(&self) -> &Stats {
        &self.local.stats
    }
}
