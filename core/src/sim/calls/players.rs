//! Calls on a player's controller and life.

use crate::level::Facing;
use crate::math::{Fx, Rect, Vec2};
use crate::sim::body::{MAX_SPEED, is_in_world};
use crate::sim::event::Events;
use crate::sim::player::{Life, Short};
use crate::sim::{BodyId, Event, EventKind, Refused, World};

/// The most that a game can scale the run speed by.
pub(in crate::sim) const MAX_RUN_SCALE: Fx = Fx::int(16);

impl<E: From<Event>> World<'_, E> {
    /// Replaces a player's controller for the next step, as a dash does: the player moves by
    /// `velocity`, with no gravity, running or jumping. Solids, the rope and zones still apply.
    pub fn drive(&mut self, slot: usize, velocity: Vec2) {
        self.set_velocity(BodyId::Player(slot), velocity);
        if let Some(player) = self.state.living_player(slot) {
            player.driven = true;
        }
    }

    /// Makes a living player jump in the next step, on the ground or not. It is the controller's own
    /// jump: it emits `jumped`, takes a floor's momentum, and is cut short unless jump is held.
    pub fn jump(&mut self, slot: usize) {
        if let Some(player) = self.state.players.get(slot) {
            self.jump_at(slot, self.level().tuning(player.profile).jump_speed);
        }
    }

    /// Like [`jump`](Self::jump), at a speed upwards in pixels a tick. A speed of 0 withdraws it.
    pub fn jump_at(&mut self, slot: usize, speed: Fx) {
        if let Some(player) = self.state.living_player(slot) {
            player.knacks.asked_jump = Short::new(speed.clamp(Fx::ZERO, MAX_SPEED));
        }
    }

    /// Takes a press of jump that the controller has remembered but not used, so that it does not
    /// also jump on landing. Returns whether there was one.
    pub fn consume_jump(&mut self, slot: usize) -> bool {
        self.state
            .living_player(slot)
            .is_some_and(|it| std::mem::take(&mut it.jump_buffer_ticks) > 0)
    }

    /// Scales a living player's run speed for the next step, by from 0 to 16: for a stick that is
    /// half tilted, mud, or a sprint.
    pub fn scale_run_speed(&mut self, slot: usize, scale: Fx) {
        if let Some(player) = self.state.living_player(slot) {
            player.knacks.slowdown = Short::new(Fx::ONE - scale.clamp(Fx::ZERO, MAX_RUN_SCALE));
        }
    }

    /// Turns a living player, until they next steer.
    pub fn set_facing(&mut self, slot: usize, facing: Facing) {
        if let Some(player) = self.state.living_player(slot) {
            player.facing = facing;
        }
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
            if tuning.solid && !player.body.rect.contains(rect) {
                self.check_room(Some(BodyId::Player(slot)), rect)?;
            }
            self.reshape(BodyId::Player(slot), rect)?;
        }
        let player = &mut self.state.players[slot];
        (player.profile, player.body.rect) = (profile, rect);
        if player.rope.is_some_and(|rope| rope.length > tuning.grapple_range) {
            player.let_go(BodyId::Player(slot), self.events);
        }
        self.tidy_bends();
        Ok(())
    }

    /// Respawns a dead player now, at their checkpoint or spawn.
    ///
    /// # Errors
    ///
    /// If the player is alive or absent, or the space is not clear.
    pub fn respawn(&mut self, slot: usize) -> Result<(), Refused> {
        self.state.players.get(slot).filter(|it| it.life == Life::Dead).ok_or(Refused::Unknown)?;
        if !self.bring_into_play(slot) {
            return Err(Refused::Blocked);
        }
        self.events.emit(Event::of(EventKind::Respawned, BodyId::Player(slot)));
        Ok(())
    }

    /// Starts a new life for a player, dead or alive, with the middle of their bottom edge at `feet`.
    ///
    /// # Errors
    ///
    /// If the player is absent, or would be inside a solid or outside the world.
    pub fn respawn_at(&mut self, slot: usize, feet: Vec2) -> Result<(), Refused> {
        let player = self.state.players.get(slot).filter(|it| it.is_present());
        let size = player.ok_or(Refused::Unknown)?.body.rect.size();
        let body = self.rest_at(Rect::standing_on(feet, size))?;
        self.take_out_of_play(slot, Life::Dead);
        self.revive(slot, body);
        self.events.emit(Event::of(EventKind::Respawned, BodyId::Player(slot)));
        Ok(())
    }
}
