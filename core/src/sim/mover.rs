//! What players and extra bodies share in a step: sweep, contacts, zones and death.

use super::body::is_in_world;
use super::collide::{Coat, Moment, Motion, Nearby, Room, Swept};
use super::crumble::Pending;
use super::event::Events;
use super::hint::seldom;
use super::scene::Scene;
use super::{Body, BodyId, Event, EventKind, PlatformId};
use crate::level::Side;
use crate::math::Fx;

/// Searching this far round a body's way spares a second search when it speeds up or is carried.
pub(super) const SEARCH_MARGIN: Fx = Fx::int(4);

pub(super) struct Mover<'a> {
    pub(super) scene: Scene<'a>,
    pub(super) now: Moment,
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

    /// Whether the room with this number holds for the body's move by its velocity, or could be
    /// replaced by one that does.
    #[inline(always)]
    pub(super) fn finds_room(&mut self, number: usize, body: &Body) -> bool {
        // A new one always holds. As a loop, this keeps the caller's from being the innermost, in
        // which the compiler would turn its selections into branches.
        while !self.rooms[number].holds(self.now, body) {
            seldom();
            match self.rooms[number].survey(&self.scene, self.now, body) {
                Some(compared) => self.nearby.tests += compared,
                None => return false,
            }
        }
        true
    }

    /// After a move without a room, skips the next search if it is likely to fail too.
    #[inline(always)]
    pub(super) fn put_off_a_vain_search(&mut self, number: usize, body: &Body) {
        self.rooms[number].is_put_off = self.nearby.eventful | body.touches(Side::Top);
    }

    /// Makes the move and returns `true`, if it [finds a room](Self::finds_room).
    #[inline(always)]
    pub(super) fn carry(&mut self, id: BodyId, body: &mut Body, number: usize) -> bool {
        let was_grounded = body.is_grounded();
        if !self.finds_room(number, body) {
            return false;
        }
        if self.rooms[number].carry(body) == Some(Side::Bottom) && !was_grounded {
            self.announce_landing(id, None);
        }
        true
    }

    /// Lists what is in a body's way.
    #[inline(always)]
    pub(super) fn look_ahead(&mut self, body: &Body, has_looked_around: bool) {
        if has_looked_around {
            self.nearby.cover(&self.scene, body.way());
        } else {
            self.nearby.gather(&self.scene, body.way());
        }
    }

    /// Makes the move and returns `true`, if it is among still boxes. Its way must be listed.
    #[inline(always)]
    pub(super) fn glide(&mut self, id: BodyId, body: &mut Body, motion: &Motion) -> bool {
        let was_grounded = body.is_grounded();
        let moved = self.nearby.glide(&self.scene, body, motion);
        if body.is_grounded() & !was_grounded {
            self.announce_landing(id, body.ground);
        }
        moved
    }

    /// Makes the move, if one solid is in the way and no `corner` of it could be rounded.
    #[inline(always)]
    pub(super) fn meet_lone_solid(
        &mut self,
        id: BodyId,
        body: &mut Body,
        motion: &Motion,
        corner: Fx,
    ) -> Option<Arrival> {
        let was_grounded = body.is_grounded();
        let floor_dx = self.nearby.meet_lone_solid(&self.scene, body, motion, corner)?;
        let landed = body.is_grounded() & !was_grounded;
        if landed {
            self.announce_landing(id, body.ground);
        }
        if self.nearby.eventful {
            self.nearby.press(body, self.pending);
        }
        Some(Arrival { landed, floor_dx, ..Arrival::default() })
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
