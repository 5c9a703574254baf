//! Changing a state from a game's own logic.

use std::fmt;

use super::body::{Extra, MAX_EXTRA_BODIES, is_body_size, is_in_world};
use super::crumble::{Clock, Cycles, Pending};
use super::event::Events;
use super::mover::Mover;
use super::player::Life;
use super::scene::Scene;
use super::{
    Body, BodyId, BodyOptions, Event, EventKind, PlatformId, Platformer, Player, State, View,
};
use crate::level::{Level, halvable};
use crate::math::{Random, Rect, Vec2};

/// A state that can be stepped and changed, from [`Platformer::world`]. `E` is the game's type of
/// event.
///
/// During a match, use it only inside your [`Game::step`](crate::Game::step): a change made
/// anywhere else is not replayed, and desyncs.
pub struct World<'a, E = Event> {
    pub(super) game: &'a Platformer,
    pub(super) state: &'a mut State,
    pub(super) events: &'a mut Vec<E>,
}

/// Why a [`World`] left the state as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refused {
    /// The body would be inside a solid.
    #[error("the space is not clear")]
    Blocked,
    /// The body is not alive, or this stage has no such platform, profile or stage.
    #[error("there is no such body, platform, profile or stage")]
    Unknown,
    /// A place, a size or the number of bodies is past its limit.
    #[error("a place, a size or the number of bodies is past its limit")]
    OverLimit,
}

impl<'a, E: From<Event>> World<'a, E> {
    /// The state, to read and query.
    pub fn view(&self) -> View<'_> {
        self.game.view(self.state)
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

    /// Sets a body's velocity, in pixels a tick. A player's controller goes on from there. It does
    /// nothing to a body that is not alive.
    pub fn set_velocity(&mut self, id: BodyId, velocity: Vec2) {
        if let Some(body) = self.state.body_mut(id) {
            body.set_velocity(velocity);
        }
        if let BodyId::Player(slot) = id
            && let Some(player) = self.state.living_player(slot)
        {
            // A spring's launch is no jump to cut short, and no ladder holds it back.
            (player.jumping, player.climbing) = (false, false);
        }
    }

    /// Replaces a player's controller for the next step, as a dash does: the player moves by
    /// `velocity`, with no gravity, running or jumping. Solids, the rope and zones still apply.
    pub fn drive(&mut self, slot: usize, velocity: Vec2) {
        self.set_velocity(BodyId::Player(slot), velocity);
        if let Some(player) = self.state.living_player(slot) {
            player.driven = true;
        }
    }

    /// Moves a body's top-left corner to `to`, through anything. It keeps its velocity; a player
    /// lets go of rope and ladder.
    ///
    /// # Errors
    ///
    /// If the body is not alive, or would be inside a solid or outside the world.
    pub fn teleport(&mut self, id: BodyId, to: Vec2) -> Result<(), Refused> {
        let size = self.state.body(id).ok_or(Refused::Unknown)?.rect.size();
        self.reshape(id, Rect::new(to, size))
    }

    /// Gives a player the tuning of one of the level's profiles, or with `None` that of `[player]`.
    /// A new size keeps the feet where they are.
    ///
    /// # Errors
    ///
    /// If there is no such slot or profile, or the new size would be inside a solid.
    pub fn set_profile(&mut self, slot: usize, name: Option<&str>) -> Result<(), Refused> {
        let level = self.level();
        let profile =
            name.map_or(Some(0), |name| level.profile_named(name)).ok_or(Refused::Unknown)?;
        let player = *self.state.players.get(slot).ok_or(Refused::Unknown)?;
        let tuning = level.tuning(profile);
        let rect = Rect::standing_on(player.body.rect.feet(), tuning.size);
        if !is_in_world(rect) {
            return Err(Refused::OverLimit);
        } else if player.is_alive() && rect != player.body.rect {
            self.reshape(BodyId::Player(slot), rect)?;
        }
        let player = &mut self.state.players[slot];
        (player.profile, player.body.rect) = (profile, rect);
        if player.rope.is_some_and(|rope| rope.length > tuning.grapple_range) {
            player.let_go(BodyId::Player(slot), self.events);
        }
        Ok(())
    }

    /// Kills a player, who respawns as usual, or destroys an extra body. It does nothing to a body
    /// that is not alive.
    pub fn kill(&mut self, id: BodyId) {
        let Some(&Body { rect, .. }) = self.state.body(id) else { return };
        match id {
            BodyId::Player(slot) => self.take_out_of_play(slot, Life::Dead),
            BodyId::Extra(number) => {
                self.state.extras.retain(|extra| extra.number != number);
                self.jump_zones(id, Some(rect), None);
            }
        }
        self.events.emit(Event::of(EventKind::Died, id));
    }

    /// Adds an enemy, a crate or another body that rides, is pushed and triggers platforms as a
    /// player does. It lasts until it dies or the stage changes.
    ///
    /// # Errors
    ///
    /// If it would be inside a solid, a side is not from 1 to
    /// [`MAX_BODY_PX`](crate::level::limits::MAX_BODY_PX), or there are [`MAX_EXTRA_BODIES`] already.
    pub fn spawn_body(&mut self, rect: Rect, options: BodyOptions) -> Result<BodyId, Refused> {
        let rect = Rect::new(rect.min, halvable(rect.size()));
        let number = self.state.extras_spawned;
        if !is_body_size(rect.size())
            || self.state.extras.len() == MAX_EXTRA_BODIES
            || number == u32::MAX
        {
            return Err(Refused::OverLimit);
        }
        let body = self.rest_at(rect)?;
        self.state.extras_spawned += 1;
        self.state.extras.push(Extra { number, body, options: options.within_limits() });
        self.jump_zones(BodyId::Extra(number), None, Some(rect));
        Ok(BodyId::Extra(number))
    }

    /// Switches a platform off, so that it is `removed` until further notice, or on, so that it
    /// returns on the first tick on which its space is clear.
    ///
    /// # Errors
    ///
    /// If it is not a platform of this stage.
    pub fn switch_platform(&mut self, platform: PlatformId, on: bool) -> Result<(), Refused> {
        self.view().platform(platform).ok_or(Refused::Unknown)?;
        let (cycles, _, mut clock) = self.platforms();
        if on {
            cycles.switch_on(platform.index, &clock);
        } else {
            cycles.switch_off(platform.index, &mut clock);
            self.release_loose_hooks();
        }
        Ok(())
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
        &self.game.stages()[self.state.stage()]
    }

    #[inline]
    pub(super) fn mover(&mut self, mid_step: bool) -> (Mover<'_>, &mut [Player], &mut Vec<Extra>) {
        let level = self.level();
        let State { stage, level_tick, players, cycles, extras, scratch, .. } = &mut *self.state;
        let scene = Scene { level, cycles, stage: *stage, tick: *level_tick, mid_step };
        let (nearby, pending) = (&mut scratch.nearby, &mut scratch.pending);
        (Mover { scene, nearby, pending, events: self.events }, players, extras)
    }

    #[inline]
    pub(super) fn platforms(&mut self) -> (&mut Cycles, &mut Pending, Clock<'_>) {
        let (level, stage, tick) = (self.level(), self.state.stage, self.state.level_tick);
        let clock = Clock { level, stage, tick, events: self.events };
        (&mut self.state.cycles, &mut self.state.scratch.pending, clock)
    }
}

impl<E> fmt::Debug for World<'_, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("state", &self.state).finish_non_exhaustive()
    }
}
