use std::ops::RangeInclusive;

use crate::game::{Game, MAX_PLAYERS};
use crate::sim::{self, Platformer, Setup};

/// Tells sessions, windows and tools where the platformer is inside a game.
///
/// The games of the [`rules`](crate::rules) module have it already. A [`Game`] of your own that
/// holds a [`Platformer`] gives the first four methods; one without it gives none.
pub trait Presentable: Game {
    /// How many may play.
    const PLAYERS: RangeInclusive<usize> = 1..=MAX_PLAYERS;

    /// The platformer.
    fn platformer(&self) -> Option<&Platformer> {
        None
    }

    /// Its part of a state.
    fn world(_state: &Self::State) -> Option<&sim::State> {
        None
    }

    /// Its part of an input, for keys, scripts and bots to fill in.
    fn pad(_input: &mut Self::Input) -> Option<&mut sim::Input> {
        None
    }

    /// The event, if it is one of the platformer's.
    fn world_event(_event: &Self::Event) -> Option<&sim::Event> {
        None
    }

    /// The players, seed and profiles that this match was made with.
    fn setup(&self) -> Setup {
        self.platformer().map_or_else(|| Setup::new(self.players()), |it| it.setup().clone())
    }
}

impl Presentable for Platformer {
    fn platformer(&self) -> Option<&Platformer> {
        Some(self)
    }

    fn world(state: &sim::State) -> Option<&sim::State> {
        Some(state)
    }

    fn pad(input: &mut sim::Input) -> Option<&mut sim::Input> {
        Some(input)
    }

    fn world_event(event: &sim::Event) -> Option<&sim::Event> {
        Some(event)
    }
}
