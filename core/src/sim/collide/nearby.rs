//! The few pieces of the level that one body can meet in one tick.

use crate::level::{CrumbleTrigger, Piece, Role, Shape, ZoneKind};
use crate::math::{Fx, Rect, Vec2};
use crate::sim::scene::{Presence, Scene};

#[derive(Debug, Default)]
pub(in crate::sim) struct Nearby {
    /// Everything that touches this is listed. A solid may be listed twice.
    covered: Rect,
    pub(super) solids: Vec<Solid>,
    /// Returning platforms, and where they are at the end of the tick.
    pub(super) returning: Vec<(u32, Rect)>,
    /// In the level's order.
    pub(in crate::sim) zones: Vec<Zone>,
    /// The greatest distance on one axis that a listed solid moves.
    pub(super) fastest: Fx,
    pub(super) has_slopes: bool,
    /// Whether anything listed is more than a still box or ledge.
    pub(super) eventful: bool,
    /// The solids during one part of a tick that is cut into several.
    pub(super) sliced: Vec<Solid>,
    /// Where the body turned in its last sweep, ends included. Only kept near a zone.
    pub(in crate::sim) trail: Vec<Rect>,
    pub(in crate::sim) tests: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Solid {
    /// Where it starts.
    pub(super) rect: Rect,
    pub(super) delta: Vec2,
    pub(super) piece: u32,
    pub(super) shape: Shape,
    /// What would start its cycle now.
    pub(super) trigger: Option<CrumbleTrigger>,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::sim) struct Zone {
    pub(in crate::sim) rect: Rect,
    pub(in crate::sim) piece: u32,
    pub(in crate::sim) kind: ZoneKind,
}

impl Nearby {
    /// Forgets the last body, and lists what touches `area`.
    pub(in crate::sim) fn gather(&mut self, scene: &Scene<'_>, area: Rect) {
        self.solids.clear();
        if std::mem::take(&mut self.eventful) {
            self.returning.clear();
            self.zones.clear();
            (self.fastest, self.has_slopes) = (Fx::ZERO, false);
        }
        self.covered = area;
        self.tests += scene.level.visit_at(
            area,
            scene.start_tick(),
            #[inline(always)]
            |index, piece| match piece.role {
                Role::Solid(shape) if !scene.level.is_platform(index) => {
                    self.add(Solid {
                        rect: piece.rect,
                        delta: Vec2::ZERO,
                        piece: index,
                        shape,
                        trigger: None,
                    });
                }
                Role::Solid(shape) => self.add_platform(scene, index, piece, shape),
                Role::Zone(kind) => self.add_zone(Zone { rect: piece.rect, piece: index, kind }),
            },
        );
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
    fn add(&mut self, solid: Solid) {
        if solid.shape.is_slope() {
            (self.has_slopes, self.eventful) = (true, true);
        }
        self.solids.push(solid);
    }

    #[inline(never)]
    fn add_zone(&mut self, zone: Zone) {
        self.eventful = true;
        if let Err(at) = self.zones.binary_search_by_key(&zone.piece, |listed| listed.piece) {
            self.zones.insert(at, zone);
        }
    }

    #[inline(never)]
    fn add_platform(&mut self, scene: &Scene<'_>, index: u32, piece: &Piece, shape: Shape) {
        let (mut rect, mut delta) = (piece.rect, Vec2::ZERO);
        if let Some(path) = piece.moves.then(|| scene.level.path(index as usize)).flatten() {
            let offset = path.offset_at(scene.start_tick());
            rect = rect.shifted(offset);
            if !rect.grown(path.stride()).overlaps(self.covered) {
                return;
            }
            delta = path.offset_at(scene.tick) - offset;
            if !rect.swept(delta).grown(Fx::EPSILON).overlaps(self.covered) {
                return;
            }
        }
        let trigger = match scene.presence(index, piece) {
            Presence::Solid => piece.trigger,
            Presence::Triggered => None,
            Presence::Gone => return,
            Presence::Returning => {
                self.eventful = true;
                return self.returning.push((index, rect.shifted(delta)));
            }
        };
        self.fastest = self.fastest.max(delta.longest());
        self.eventful |= delta != Vec2::ZERO || trigger.is_some();
        self.add(Solid { rect, delta, piece: index, shape, trigger });
    }
}
