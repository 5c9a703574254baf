//! Calls on any body.

use crate::game::work::spend_on;
use crate::level::halvable;
use crate::math::{Rect, Vec2};
use crate::sim::body::{MAX_EXTRA_BODIES, is_body_size};
use crate::sim::event::Events;
use crate::sim::extra_body::Extra;
use crate::sim::player::Life;
use crate::sim::price;
use crate::sim::{Body, BodyId, BodyOptions, Event, EventKind, Refused, World};

impl<E: From<Event>> World<'_, E> {
    /// Sets a body's velocity, in pixels a tick. A player's controller goes on from there.
    ///
    /// It is a launch, whatever the velocity: a player lets go of a ladder and can no longer cut a
    /// jump short, and a projectile comes loose. [`adjust_velocity`](Self::adjust_velocity) has no
    /// such effects. It does nothing to a body that is not alive.
    pub fn set_velocity(&mut self, id: BodyId, velocity: Vec2) {
        self.adjust_velocity(id, velocity);
        if let Some(extra) = self.state.extra_mut(id) {
            extra.host = None;
        } else if let BodyId::Player(slot) = id
            && let Some(player) = self.state.living_player(slot)
        {
            // A spring's launch is no jump to cut short, and no ladder holds it back.
            (player.jumping, player.climbing) = (false, false);
        }
    }

    /// Changes a body's velocity and nothing else, as wind does: a jump can still be cut short, and a
    /// ladder still holds. It does nothing to a body that is not alive.
    pub fn adjust_velocity(&mut self, id: BodyId, velocity: Vec2) {
        if let Some(body) = self.state.body_mut(id) {
            body.set_velocity(velocity);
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
        let rect = Rect::new(to, size);
        if self.view().is_solid(id) {
            self.check_room(Some(id), rect)?;
        }
        self.reshape(id, rect)
    }

    /// Kills a player, who respawns as usual, or destroys an extra body. It does nothing to a body
    /// that is not alive.
    pub fn kill(&mut self, id: BodyId) {
        let Some(&Body { rect, .. }) = self.state.body(id) else { return };
        match id {
            BodyId::Player(slot) => self.take_out_of_play(slot, Life::Dead),
            BodyId::Extra(number) => {
                if let Some(at) = self.state.extra_index(number) {
                    spend_on(self.state.extras.len() - at, price::TEST);
                    self.state.extras.remove(at);
                }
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
    /// [`MAX_BODY_PX`](crate::level::limits::MAX_BODY_PX) or is over half of a grid that wraps, or
    /// there are [`MAX_EXTRA_BODIES`] already.
    pub fn spawn_body(&mut self, rect: Rect, options: BodyOptions) -> Result<BodyId, Refused> {
        let rect = Rect::new(rect.min, halvable(rect.size()));
        let number = self.state.extras_spawned;
        if !is_body_size(rect.size(), self.level())
            || self.state.extras.len() == MAX_EXTRA_BODIES
            || number == Extra::DEAD
        {
            return Err(Refused::OverLimit);
        }
        let (body, options) = (self.rest_at(rect)?, options.within_limits());
        if options.solid {
            self.check_room(None, rect)?;
        }
        self.state.extras_spawned += 1;
        let extra = Extra::new(number, body, options);
        self.state.has_late_movers.0 |= extra.moves_later();
        self.state.extras.push(extra);
        self.note_place(extra.id());
        self.jump_zones(BodyId::Extra(number), None, Some(rect));
        Ok(BodyId::Extra(number))
    }

    /// Changes an extra body's options, which [`State::options`](crate::sim::State::options) gives.
    /// One that is no longer a projectile comes loose.
    ///
    /// # Errors
    ///
    /// If there is no such extra body.
    pub fn set_options(&mut self, id: BodyId, options: BodyOptions) -> Result<(), Refused> {
        let extra = self.state.extra_mut(id).ok_or(Refused::Unknown)?;
        extra.options = options.within_limits();
        if extra.host.take_if(|_| options.projectile.is_none()).is_some() {
            extra.body.velocity = Vec2::ZERO;
        }
        let moves_later = extra.moves_later();
        self.state.has_late_movers.0 |= moves_later;
        Ok(())
    }

    /// Refuses to put a solid body in another.
    pub(super) fn check_room(&mut self, id: Option<BodyId>, rect: Rect) -> Result<(), Refused> {
        let mut is_taken = false;
        self.visit_bodies(rect, |world, other, body| {
            is_taken |= Some(other) != id
                && world.level().meet(rect, body.rect)
                && world.view().is_solid(other);
        });
        if is_taken { Err(Refused::Blocked) } else { Ok(()) }
    }
}
