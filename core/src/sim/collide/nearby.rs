//! The few pieces of the level that one body can meet in one tick.

use super::listed::{Solid, Zone};
use crate::game::work::spend;
use crate::level::{Entry, Near, Piece, Role, Shape, Shortlists};
use crate::math::{Fx, Rect};
use crate::sim::price;
use crate::sim::scene::{Presence, Scene};

#[derive(Debug, Default)]
pub(in crate::sim) struct Nearby {
    /// Everything that touches this is listed. A solid may be listed twice.
    covered: Rect,
    pub(in crate::sim) solids: Vec<Solid>,
    /// The bodies that count as solids for this one. Only a scene that is not plain lists them.
    pub(in crate::sim) bodies: Vec<Solid>,
    /// Returning platforms, and where they are at the end of the tick.
    pub(super) returning: Vec<(u32, Rect)>,
    /// In the level's order.
    pub(in crate::sim) zones: Vec<Zone>,
    /// The greatest distance on one axis that a listed solid moves.
    pub(super) fastest: Fx,
    pub(super) has_slopes: bool,
    pub(super) has_ramps: bool,
    pub(in crate::sim) has_surfaces: bool,
    /// Whether anything listed is more than a still box or ledge.
    pub(in crate::sim) eventful: bool,
    /// The solids during one part of a tick that is cut into several.
    pub(super) sliced: Vec<Solid>,
    /// Where the body turned in its last sweep, ends included. Only kept near a zone.
    pub(in crate::sim) trail: Vec<Rect>,
    pub(in crate::sim) tests: usize,
    shortlists: Option<Box<Shortlists>>,
}

impl Nearby {
    /// Forgets the last body, and lists what touches `area`.
    #[inline(always)]
    pub(in crate::sim) fn gather(&mut self, scene: &Scene<'_>, area: Rect) {
        // Stored by the caller, it need not be copied through the stack.
        self.covered = area;
        self.gather_what_is_covered(scene);
    }

    #[inline(never)]
    fn gather_what_is_covered(&mut self, scene: &Scene<'_>) {
        self.solids.clear();
        self.returning.clear();
        self.zones.clear();
        (self.fastest, self.eventful) = (Fx::ZERO, false);
        (self.has_slopes, self.has_ramps, self.has_surfaces) = (false, false, false);
        if scene.plain {
            self.gather_from_the_index(scene);
        } else {
            self.gather_altered(scene);
        }
        if self.zones.len() > 1 {
            self.sort_zones();
        }
    }

    #[inline(always)]
    fn gather_from_the_index(&mut self, scene: &Scene<'_>) {
        match scene.level.near_in_one_cell(self.covered) {
            // With so few, placing a platform is as quick as asking whether it is due.
            Some(near) => self.add_all(scene, &near, |_| true),
            None => self.gather_from_a_shortlist(scene),
        }
    }

    #[inline(never)]
    fn gather_from_a_shortlist(&mut self, scene: &Scene<'_>) {
        let mut lists = self.shortlists.take().unwrap_or_default();
        let near = scene.level.near(self.covered, scene.start_tick(), &mut lists);
        let is_due = |entry: &Entry| scene.level.is_due(entry, scene.start_tick());
        self.add_all(scene, &near, |entry| is_due(entry) && spend(price::FIND));
        self.shortlists = Some(lists);
    }

    #[inline(always)]
    fn add_all(&mut self, scene: &Scene<'_>, near: &Near<'_>, takes: impl Fn(&Entry) -> bool) {
        self.tests += near.looked_at();
        for entry in near.iter().filter(|entry| takes(entry)) {
            self.add_piece(scene, entry.piece, scene.level.piece(entry.piece));
        }
    }

    #[inline(never)]
    fn gather_altered(&mut self, scene: &Scene<'_>) {
        if scene.changes.tiles.0.is_empty() && scene.level.inland().contains(self.covered) {
            self.gather_from_the_index(scene);
        } else {
            self.tests += scene.visit_altered(self.covered, &mut |index, piece| {
                self.add_piece(scene, index, piece);
            });
        }
        for at in 0..self.bodies.len() {
            self.add(self.bodies[at]);
        }
    }

    #[inline(never)]
    fn sort_zones(&mut self) {
        // One piece has several boxes where the level wraps, or a tile is cut out of it.
        let key = |zone: &Zone| (zone.piece, zone.rect.min.x, zone.rect.min.y);
        self.zones.sort_unstable_by_key(key);
        self.zones.dedup_by_key(|zone| key(zone));
    }

    /// Puts every listed solid where it ends the tick, at rest.
    pub(in crate::sim) fn freeze(&mut self) {
        for solid in &mut self.solids {
            solid.rect = solid.rect.shifted(std::mem::take(&mut solid.delta));
        }
        self.fastest = Fx::ZERO;
    }

    #[inline]
    pub(super) fn covers(&self, area: Rect) -> bool {
        self.covered.contains(area)
    }

    /// Gathers again if `area` reaches past what is covered. Returns whether it did.
    #[inline]
    pub(in crate::sim) fn cover(&mut self, scene: &Scene<'_>, area: Rect) -> bool {
        let reaches_past = !self.covers(area);
        if reaches_past {
            self.widen(scene, area);
        }
        reaches_past
    }

    #[inline(never)]
    fn widen(&mut self, scene: &Scene<'_>, area: Rect) {
        self.gather(scene, self.covered.union(area));
    }

    #[inline(always)]
    fn add_piece(&mut self, scene: &Scene<'_>, index: u32, piece: &Piece) {
        match piece.role {
            Role::Solid(shape) if piece.plain => {
                self.solids.push(Solid::still(piece.rect, index, shape));
            }
            Role::Solid(shape) if scene.level.is_platform(index) => {
                self.add_platform(scene, index, piece, shape);
            }
            Role::Solid(shape) => self.add_special_tile(index, piece, shape),
            Role::Zone(kind) => self.add_zone(Zone { rect: piece.rect, piece: index, kind }),
        }
    }

    #[inline(always)]
    fn add(&mut self, solid: Solid) {
        let (speed, has_surface) = (solid.delta.longest(), solid.surface != 0);
        self.fastest = self.fastest.max(speed);
        self.has_surfaces |= has_surface;
        self.eventful |= (speed > Fx::ZERO) | has_surface | solid.trigger.is_some();
        self.solids.push(solid);
    }

    #[inline(never)]
    fn add_special_tile(&mut self, index: u32, piece: &Piece, shape: Shape) {
        self.has_slopes |= shape.is_slope();
        self.has_ramps |= shape.is_ramp();
        self.has_surfaces |= piece.surface != 0;
        self.eventful = true;
        self.solids
            .push(Solid { surface: piece.surface, ..Solid::still(piece.rect, index, shape) });
    }

    #[inline(never)]
    fn add_zone(&mut self, zone: Zone) {
        self.eventful = true;
        self.zones.push(zone);
    }

    #[inline(always)]
    fn add_platform(&mut self, scene: &Scene<'_>, index: u32, piece: &Piece, shape: Shape) {
        let Some((rect, delta)) = scene.move_through(self.covered, index, piece) else { return };
        let trigger = match scene.presence(index, piece) {
            Presence::Solid => piece.trigger,
            Presence::Triggered => None,
            Presence::Gone => return,
            Presence::Returning => {
                self.eventful = true;
                return self.returning.push((index, rect.shifted(delta)));
            }
        };
        self.add(Solid { rect, delta, piece: index, shape, trigger, surface: piece.surface });
    }
}
