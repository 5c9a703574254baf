//! What players and extra bodies share in a step: sweep, contacts, zones and death.

use super::body::{Extra, is_in_world};
use super::collide::{Motion, Nearby, Swept};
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

    /// Returns whether the body survives.
    pub(super) fn move_extra(&mut self, Extra { number, body, options }: &mut Extra) -> bool {
        body.velocity.y = body.velocity.y.approach(options.max_fall_speed, options.gravity);
        let (id, motion) = (BodyId::Extra(*number), Motion::new(body.velocity, body.is_grounded()));
        let on_platform = body.ground.is_some();
        if on_platform {
            self.look_around(body);
        }
        if self.glide(id, body, &motion, on_platform) {
            return true;
        }
        let swept = self.nearby.sweep(&self.scene, body.rect, &motion);
        let arrival = self.arrive(id, body, swept, options.harmed_by_hazards);
        if arrival.died {
            self.announce_death(id, swept, &arrival);
        }
        !arrival.died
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
