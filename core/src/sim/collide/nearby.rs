//! The few pieces of the level that one body can meet in one tick.

use super::listed::{Solid, Zone};
use crate::game::work::spend;
use crate::level::{Near, Piece, Role, Shape, Shortlists};
use crate::math::{Fx, Rect, Vec2};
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
    shortlists: Shortlists,
}

impl Nearby {
    /// Forgets the last body, and lists what touches `area`.
    pub(in crate::sim) fn gather(&mut self, scene: &Scene<'_>, area: Rect) {
        self.solids.clear();
        if std::mem::take(&mut self.eventful) {
            self.returning.clear();
            self.zones.clear();
            self.fastest = Fx::ZERO;
            (self.has_slopes, self.has_ramps, self.has_surfaces) = (false, false, false);
        }
        self.covered = area;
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
            Some(near) => self.add_all(scene, &near, || true),
            None => self.gather_from_a_shortlist(scene),
        }
    }

    #[inline(never)]
    fn gather_from_a_shortlist(&mut self, scene: &Scene<'_>) {
        let mut lists = std::mem::take(&mut self.shortlists);
        let near = scene.level.near(self.covered, scene.start_tick(), &mut lists);
        self.add_all(scene, &near, || spend(price::FIND));
        self.shortlists = lists;
    }

    #[inline(always)]
    fn add_all(&mut self, scene: &Scene<'_>, near: &Near<'_>, pay: impl Fn() -> bool) {
        self.tests += near.looked_at();
        for entry in
            near.iter().filter(|entry| scene.level.is_due(entry, scene.start_tick()) && pay())
        {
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

    /// Gathers again if `area` reaches past what is covered. Returns whether it did.
    #[inline]
    pub(in crate::sim) fn cover(&mut self, scene: &Scene<'_>, area: Rect) -> bool {
        let reaches_past = !self.covered.contains(area);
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
        if solid.delta != Vec2::ZERO {
            (self.fastest, self.eventful) = (self.fastest.max(solid.delta.longest()), true);
        }
        if solid.trigger.is_some() | (solid.surface != 0) {
            (self.has_surfaces, self.eventful) = (self.has_surfaces | (solid.surface != 0), true);
        }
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

    #[inline(never)]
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
