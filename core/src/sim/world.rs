//! Changing a state from a game's own logic.

use std::fmt;

use super::census::Searches;
use super::changes::Changes;
use super::collide::Moment;
use super::crumble::{Clock, Pending};
use super::extra_body::Extra;
use super::mover::Mover;
use super::scene::Scene;
use super::scratch::Buffers;
use super::{Event, Platformer, Player, State, View};
use crate::level::Level;
use crate::math::Random;

/// A state that can be stepped and changed, from [`Platformer::world`]. `E` is the game's type of
/// event.
///
/// During a match, use it only inside your [`Game::step`](crate::Game::step): a change made
/// anywhere else is not replayed, and desyncs.
pub struct World<'a, E = Event> {
    pub(super) game: &'a Platformer,
    /// That of the state's stage.
    pub(super) level: &'a Level,
    pub(super) state: &'a mut State,
    pub(super) events: &'a mut Vec<E>,
    pub(super) searches: Searches,
}

/// Why a [`World`] left the state as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refused {
    /// The body would be inside a solid, or a solid body inside another.
    #[error("the space is not clear")]
    Blocked,
    /// The body is not alive, or this stage has no such platform, point, tile, profile or stage.
    #[error("there is no such body, platform, point, tile, profile or stage")]
    Unknown,
    /// A place, a size or the number of bodies is past its limit.
    #[error("a place, a size or the number of bodies is past its limit")]
    OverLimit,
    /// The platform has no path, or its trigger is `always`.
    #[error("the platform has no path, or its trigger is `always`")]
    NotDriven,
}

impl Platformer {
    /// Steps and changes one of this game's states. What happens is appended to `events`, which may
    /// hold your own event type.
    #[inline]
    pub fn world<'a, E: From<Event>>(
        &'a self,
        state: &'a mut State,
        events: &'a mut Vec<E>,
    ) -> World<'a, E> {
        World {
            game: self,
            level: &self.stages()[state.stage()],
            state,
            events,
            searches: Searches::NONE,
        }
    }
}

impl<'a, E: From<Event>> World<'a, E> {
    /// The state, to read and query.
    pub fn view(&self) -> View<'_> {
        View { level: self.level, state: self.state }
    }

    /// The state.
    pub fn state(&self) -> &State {
        self.state
    }

    /// Adds an event of the game's own.
    pub fn emit(&mut self, event: E) {
        self.events.push(event);
    }

    /// The events so far, the game's and the platformer's.
    pub fn events(&self) -> &[E] {
        self.events
    }

    /// A number from 0 up to, but without, `bound`. It depends on the setup's seed and on how many
    /// were drawn before, which is part of the state.
    pub fn random(&mut self, bound: u32) -> u32 {
        let draw = Random::new(self.state.random_draws).next_u64();
        self.state.random_draws = self.state.random_draws.wrapping_add(1);
        Random::new(self.game.setup().seed() ^ draw).below(bound)
    }

    #[inline]
    pub(super) fn level(&self) -> &'a Level {
        self.level
    }

    #[inline]
    pub(super) fn mover(&mut self, mid_step: bool) -> (Mover<'_>, &mut [Player], &mut Vec<Extra>) {
        let level = self.level();
        let State { stage, level_tick, players, changes, extras, scratch, .. } = &mut *self.state;
        let scene = Scene::new(level, changes, *stage, *level_tick, mid_step);
        let Buffers { nearby, rooms, pending, .. } = scratch.get();
        (
            Mover { scene, now: Moment::of(&scene), nearby, rooms, pending, events: self.events },
            players,
            extras,
        )
    }

    #[inline]
    pub(super) fn platforms(&mut self) -> (&mut Changes, &mut Pending, Clock<'_>) {
        let (level, stage, tick) = (self.level(), self.state.stage, self.state.level_tick);
        let clock = Clock { level, stage, tick, events: self.events };
        (&mut self.state.changes, &mut self.state.scratch.get().pending, clock)
    }
}

impl<E> fmt::Debug for World<'_, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("state", &self.state).finish_non_exhaustive()
    }
}
