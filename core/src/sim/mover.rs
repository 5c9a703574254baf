//! What players and extra bodies share in a step: sweep, contacts, zones and death.

use super::body::is_in_world;
use super::collide::{Coat, Motion, Nearby, Room, Swept};
use super::crumble::Pending;
use super::event::Events;
use super::scene::Scene;
use super::{Body, BodyId, Event, EventKind, PlatformId};
use crate::math::Fx;

/// Searching this far round a body's way spares a second search when it speeds up or is carried.
pub(super) const SEARCH_MARGIN: Fx = Fx::int(4);

pub(super) struct Mover<'a> {
    pub(super) scene: Scene<'a>,
    pub(super) nearby: &'a mut Nearby,
    pub(super) rooms: &'a mut Vec<Room>,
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

/// The pieces of the zones that a body reached in one tick, up to the first hazard.
#[derive(Clone, Copy, Default)]
pub(super) struct Crossings {
    pub(super) hazard: Option<u32>,
    pub(super) goal: Option<u32>,
    /// Its place in the list of nearby zones.
    pub(super) checkpoint: Option<u32>,
}

impl Mover<'_> {
    /// Lists what is round a body before its motion is known.
    #[inline]
    pub(super) fn look_around(&mut self, body: &Body) {
        self.nearby.gather(&self.scene, body.rect.swept(body.velocity).grown(SEARCH_MARGIN));
    }

    /// The room with this number, if it holds for the body's move by its velocity.
    #[inline(always)]
    pub(super) fn room(&self, number: usize, body: &Body) -> Option<&Room> {
        self.rooms.get(number).filter(|room| room.holds(&self.scene, body))
    }

    /// Replaces that room by one that holds, if there is one.
    #[inline(always)]
    pub(super) fn new_room(&mut self, number: usize, body: &Body) -> Option<&Room> {
        let room = self.rooms.get_mut(number)?;
        self.nearby.tests += room.survey(&self.scene, body)?;
        Some(room)
    }

    /// Makes that move and returns `true`, if that room or a new one holds for it.
    #[inline(always)]
    pub(super) fn carry(&mut self, id: BodyId, body: &mut Body, number: usize) -> bool {
        if self.room(number, body).is_none() && self.new_room(number, body).is_none() {
            return false;
        }
        let was_grounded = body.is_grounded();
        if self.rooms[number].carry(body) && !was_grounded {
            self.announce_landing(id, None);
        }
        true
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
        let (way, was_grounded) = (body.way(), body.is_grounded());
        if has_looked {
            self.nearby.cover(&self.scene, way);
        } else {
            self.nearby.gather(&self.scene, way);
        }
        let moved = self.nearby.glide(&self.scene, body, motion);
        if body.is_grounded() & !was_grounded {
            self.announce_landing(id, body.ground);
        }
        moved
    }

    /// Makes a move that [`Self::glide`] has left, if the body only stays on a platform. Returns how
    /// far that moved sideways.
    #[inline(always)]
    pub(super) fn stay_on(&mut self, body: &mut Body, motion: &Motion) -> Option<Fx> {
        let floor_dx = self.nearby.ride(&self.scene, body, motion)?;
        self.nearby.press(body, self.pending);
        Some(floor_dx)
    }

    #[inline(never)]
    pub(super) fn announce_landing(&mut self, id: BodyId, ground: Option<PlatformId>) {
        self.events.emit(Event::of(EventKind::Landed, id).on(ground));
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
    #[inline(always)]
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
            if arrival.landed {
                self.announce_landing(id, body.ground);
            }
        }
        if !self.nearby.zones.is_empty() {
            arrival.crossings = self.cross_zones(id, harmed_by_hazards, arrival.died);
            arrival.died |= arrival.crossings.hazard.is_some();
        }
        if !arrival.died && self.nearby.eventful {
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
