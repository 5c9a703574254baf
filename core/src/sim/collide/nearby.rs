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
    #[inline]
    pub(in crate::sim) fn gather(&mut self, scene: &Scene<'_>, area: Rect) {
        self.solids.clear();
        self.returning.clear();
        self.zones.clear();
        (self.covered, self.fastest, self.has_slopes) = (area, Fx::ZERO, false);
        self.tests += scene.level.visit(area, |index, piece| match piece.role {
            Role::Solid(shape) => self.add_solid(scene, index, piece, shape),
            Role::Zone(kind) => self.zones.push(Zone { rect: piece.rect, piece: index, kind }),
        });
        if self.zones.len() > 1 {
            self.zones.sort_unstable_by_key(|zone| zone.piece);
            self.zones.dedup_by_key(|zone| zone.piece);
        }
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

    #[inline]
    fn add_solid(&mut self, scene: &Scene<'_>, index: u32, piece: &Piece, shape: Shape) {
        let (mut rect, mut delta) = (piece.rect, Vec2::ZERO);
        if piece.moves {
            rect = scene.rect_at(index, piece, scene.start_tick());
            delta = scene.rect_at(index, piece, scene.tick).min - rect.min;
            if !rect.swept(delta).grown(Fx::EPSILON).overlaps(self.covered) {
                return;
            }
        }
        let trigger = match scene.presence(index, piece) {
            Presence::Solid => piece.trigger,
            Presence::Triggered => None,
            Presence::Returning => return self.returning.push((index, rect.shifted(delta))),
            Presence::Gone => return,
        };
        if piece.moves {
            self.fastest = self.fastest.max(delta.longest());
        }
        self.has_slopes |= shape.is_slope();
        self.solids.push(Solid { rect, delta, piece: index, shape, trigger });
    }
}
