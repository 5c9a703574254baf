//! What players and extra bodies share in a step: sweep, contacts, zones and death.

use super::body::{Extra, is_in_world};
use super::collide::{Coat, Motion, Nearby, Swept};
use super::crumble::Pending;
use super::event::Events;
use super::scene::Scene;
use super::zones::Crossings;
use super::{Body, BodyId, Event, EventKind};
use crate::math::Fx;

/// Searching this far round a body's way spares a second search when it speeds up or is carried.
const SEARCH_MARGIN: Fx = Fx::int(4);

pub(super) struct Mover<'a> {
    pub(super) scene: Scene<'a>,
    pub(super) nearby: &'a mut Nearby,
    pub(super) pending: &'a mut Pending,
    pub(super) events: &'a mut dyn Events,
}

/// How a body's move ended.
#[derive(Clone, Copy, Default)]
pub(super) struct Arrival {
    pub(super) died: bool,
    pub(super) landed: bool,
    /// How far its floor moved sideways.
    pub(super) floor_dx: Fx,
    pub(super) crossings: Crossings,
}

impl Mover<'_> {
    /// Lists what is round a body before its motion is known.
    #[inline]
    pub(super) fn look_around(&mut self, body: &Body) {
        self.nearby.gather(&self.scene, body.rect.swept(body.velocity).grown(SEARCH_MARGIN));
    }

    /// Makes the move and returns `true`, if it is an ordinary one.
    #[inline(always)]
    pub(super) fn glide(
        &mut self,
        id: BodyId,
        body: &mut Body,
        motion: &Motion,
        has_looked: bool,
    ) -> bool {
        let (way, was_grounded) =
            (body.rect.swept(motion.by).grown(Fx::EPSILON), body.is_grounded());
        if has_looked {
            self.nearby.cover(&self.scene, way);
        } else {
            self.nearby.gather(&self.scene, way);
        }
        let moved = self.nearby.glide(&self.scene, body, motion);
        self.announce_landing(id, body, was_grounded);
        moved
    }

    #[inline(always)]
    fn announce_landing(&mut self, id: BodyId, body: &Body, was_grounded: bool) {
        if body.is_grounded() & !was_grounded {
            self.events.emit(Event::of(EventKind::Landed, id).on(body.ground));
        }
    }

    /// Moves the extra bodies that meet only the level, and removes those that die.
    #[inline(never)]
    pub(super) fn move_extras(&mut self, extras: &mut Vec<Extra>) {
        let mut any_died = false;
        for extra in extras.iter_mut().filter(|extra| !extra.moves_later()) {
            if !self.move_extra(extra) {
                (extra.number, any_died) = (Extra::DEAD, true);
            }
        }
        if any_died {
            extras.retain(|extra| extra.number != Extra::DEAD);
        }
    }

    /// Returns whether the body survives.
    #[inline(always)]
    fn move_extra(&mut self, extra: &mut Extra) -> bool {
        let looks = extra.body.ground.is_some() | self.scene.level.uses().surfaces;
        if looks {
            self.look_around(&extra.body);
        }
        let motion = self.steer_extra(extra, looks);
        if self.glide(extra.id(), &mut extra.body, &motion, looks) {
            return true;
        }
        let swept = self.nearby.sweep(&self.scene, extra.body.rect, &motion);
        self.finish_extra(extra, swept)
    }

    /// Applies gravity and friction.
    #[inline(always)]
    pub(super) fn steer_extra(
        &self,
        Extra { body, options, .. }: &mut Extra,
        has_looked: bool,
    ) -> Motion {
        body.velocity.y = body.velocity.y.approach(options.max_fall_speed, options.gravity);
        let (mut friction, mut belt) = (options.friction, Fx::ZERO);
        if has_looked && let Some(coat) = self.coat_under(body, false) {
            (friction, belt) = (friction * coat.friction, coat.belt);
        }
        if friction > Fx::ZERO && body.is_grounded() {
            body.velocity.x = body.velocity.x.approach(Fx::ZERO, friction);
        }
        Motion { belt, ..Motion::new(body.velocity, body.is_grounded()) }
    }

    /// Ends an extra body's move. Returns whether it survives.
    #[inline(always)]
    pub(super) fn finish_extra(&mut self, extra: &mut Extra, swept: Option<Swept>) -> bool {
        let (id, falling) = (extra.id(), extra.body.velocity.y.max(Fx::ZERO));
        if !self.place_extra(extra, swept) {
            return false;
        }
        let body = &mut extra.body;
        if extra.options.gravity == Fx::ZERO {
            // Nothing would take away the speed that a ceiling gave it.
            body.velocity.y = body.velocity.y.min(falling);
        }
        if let Some(spring) = self.spring_under(id, body) {
            body.take_off(spring.bounce - spring.floor_dy.min(Fx::ZERO));
        }
        true
    }

    /// Like [`Self::arrive`], with the body's options and its death. Returns whether it survives.
    #[inline(always)]
    pub(super) fn place_extra(&mut self, extra: &mut Extra, swept: Option<Swept>) -> bool {
        let (id, triggered) = (extra.id(), self.pending.triggered.len());
        let arrival = self.arrive(id, &mut extra.body, swept, extra.options.harmed_by_hazards);
        if arrival.died {
            self.announce_death(id, swept, &arrival);
        } else if !extra.options.triggers {
            self.pending.triggered.truncate(triggered);
        }
        !arrival.died
    }

    /// The surfaces that a body stands on, before its move or after it, if any near it is unusual.
    #[inline(always)]
    pub(super) fn coat_under(&self, body: &Body, after: bool) -> Option<Coat> {
        let may_have_one = self.nearby.has_surfaces && body.is_grounded();
        may_have_one.then(|| self.nearby.coat(self.scene.level, body.rect, after))?
    }

    /// Announces the spring that a settled body stands on, which is about to throw it.
    #[inline(always)]
    pub(super) fn spring_under(&mut self, id: BodyId, body: &Body) -> Option<Coat> {
        let spring = self.coat_under(body, true).filter(|coat| coat.bounce > Fx::ZERO)?;
        self.events.emit(Event::of(EventKind::Bounced, id).on(body.ground));
        Some(spring)
    }

    /// Ends a body's move with the last sweep that was made for it.
    #[inline]
    pub(super) fn arrive(
        &mut self,
        id: BodyId,
        body: &mut Body,
        swept: Option<Swept>,
        harmed_by_hazards: bool,
    ) -> Arrival {
        let mut arrival = Arrival { died: true, ..Arrival::default() };
        if let Some(swept) = swept.filter(|swept| is_in_world(swept.rect)) {
            let was_grounded = body.is_grounded();
            arrival.floor_dx = self.nearby.settle(&self.scene, body, swept);
            arrival.died = body.rect.min.y > self.scene.level.kill_y();
            arrival.landed = body.is_grounded() & !was_grounded;
            self.announce_landing(id, body, was_grounded);
        }
        if !self.nearby.zones.is_empty() {
            arrival.crossings = self.cross_zones(id, harmed_by_hazards, arrival.died);
            arrival.died |= arrival.crossings.hazard.is_some();
        }
        if !arrival.died {
            self.nearby.press(body, self.pending);
        }
        arrival
    }

    #[cold]
    pub(super) fn announce_death(&mut self, id: BodyId, swept: Option<Swept>, arrival: &Arrival) {
        if swept.is_none() {
            self.events.emit(Event::of(EventKind::Crushed, id));
        }
        let hazard = arrival.crossings.hazard.and_then(|piece| self.scene.zone(piece));
        self.events.emit(Event::of(EventKind::Died, id).within(hazard));
    }
}
