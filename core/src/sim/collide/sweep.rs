//! Moves a box through one tick.

use super::listed::Solid;
use super::motion::{Motion, Swept};
use super::nearby::Nearby;
use super::step::{Step, mark};
use crate::game::work::{spend, spend_on};
use crate::math::{Fx, Rect, Vec2};
use crate::sim::price;
use crate::sim::scene::Scene;

/// A fast slanted move is cut into at most this many steps.
const MAX_SLICES: i64 = 256;
/// The price of a turn covers sweeps among this many.
pub(in crate::sim) const FREE_SOLIDS: usize = 4;

impl Nearby {
    /// Where the box ends, or `None` if it is crushed. It changes nothing in the state, so a caller
    /// may try several motions; the trail is that of the last.
    #[inline(always)]
    pub(in crate::sim) fn sweep(
        &mut self,
        scene: &Scene<'_>,
        rect: Rect,
        motion: &Motion,
    ) -> Option<Swept> {
        // A wider search may find a faster solid, which can push the body further.
        let by = motion.by + Vec2::new(if motion.rides { motion.belt } else { Fx::ZERO }, Fx::ZERO);
        while self.cover(scene, rect.swept(by).grown(self.reach(by))) {}
        self.tests += 2 * self.solids.len();
        self.trail.clear();
        let is_alone = self.solids.is_empty() && self.zones.is_empty();
        if is_alone || self.solids.len() > FREE_SOLIDS && !spend_on(self.solids.len(), price::SWEEP)
        {
            return Some(Swept { rect: rect.shifted(by), floored: false });
        }
        self.sweep_among_solids(&rect, by, motion)
    }

    #[inline(never)]
    fn sweep_among_solids(&mut self, &rect: &Rect, by: Vec2, motion: &Motion) -> Option<Swept> {
        let slices = self.slices(rect, by);
        let mut trail = (!self.zones.is_empty()).then_some(&mut self.trail);
        mark(&mut trail, rect);
        if slices > 1 {
            return self.sweep_in_slices(rect, motion, slices);
        }
        let (moving, sloped, ramps) = (self.fastest > Fx::ZERO, self.has_slopes, self.has_ramps);
        Step { solids: &self.solids, start: rect, moving, sloped, ramps, motion, trail }.take()
    }

    /// Lays the trail of a move in a straight line.
    pub(in crate::sim) fn lay_straight_trail(&mut self, from: Rect, to: Rect) {
        self.trail.clear();
        if !self.zones.is_empty() {
            let by = to.min - from.min;
            let slices = steps(by, from.size()).clamp(1, MAX_SLICES);
            let slices = if spend_on(slices as usize, price::SWEEP) { slices } else { 1 };
            let point = |slice: i64| from.shifted(by.scale(slice.into(), slices.into()));
            self.trail.extend((0..=slices).map(point));
        }
    }

    /// How far from its own way solids can take the body.
    #[inline]
    pub(super) fn reach(&self, by: Vec2) -> Fx {
        let climb = if self.has_slopes { by.x.abs() } else { Fx::ZERO };
        self.fastest * 2 + climb + Fx::EPSILON
    }

    #[inline]
    pub(super) fn is_one_slice(&self, rect: Rect, by: Vec2) -> bool {
        (by.x.abs() + self.fastest) * 2 <= rect.size().x
    }

    /// Enough steps that going along and then down cannot step round anything in the way: each is
    /// at most half the body on one of the axes.
    #[inline]
    fn slices(&self, rect: Rect, by: Vec2) -> i64 {
        let size = rect.size();
        if self.is_one_slice(rect, by) {
            return 1;
        }
        let needed = |delta| steps(delta, size);
        let met = self.solids.iter().filter(|s| s.rect.swept(s.delta).overlaps(rect.swept(by)));
        met.map(|solid| needed(solid.delta - by)).fold(needed(by), i64::max).min(MAX_SLICES)
    }

    #[cold]
    fn sweep_in_slices(&mut self, rect: Rect, whole: &Motion, slices: i64) -> Option<Swept> {
        // A wide search may have listed a solid once for each cell.
        self.solids.sort_unstable_by_key(|it| (it.piece, it.rect.min.x, it.rect.min.y));
        self.solids.dedup();
        let mut swept = Swept { rect, floored: whole.rides };
        let price = (self.solids.len() + 1) * 2 * price::SWEEP;
        for slice in (0..slices).take_while(|_| spend(price)) {
            let before = |total: Vec2| total.scale(slice.into(), slices.into());
            let during =
                |total: Vec2| total.scale((slice + 1).into(), slices.into()) - before(total);
            self.sliced.clear();
            self.sliced.extend(self.solids.iter().map(|&solid| Solid {
                rect: solid.rect.shifted(before(solid.delta)),
                delta: during(solid.delta),
                ..solid
            }));
            self.tests += 2 * self.sliced.len();
            let rides = swept.floored && whole.by.y >= Fx::ZERO;
            let belt = during(Vec2::new(whole.belt, Fx::ZERO)).x;
            let motion = &Motion { by: during(whole.by), rides, belt, ..*whole };
            let trail = (!self.zones.is_empty()).then_some(&mut self.trail);
            let (solids, sloped, ramps) = (&self.sliced, self.has_slopes, self.has_ramps);
            swept = Step { solids, start: swept.rect, moving: true, sloped, ramps, motion, trail }
                .take()?;
        }
        Some(swept)
    }
}

/// How many parts make each part of a move at most half a body on one of the axes.
#[inline]
fn steps(delta: Vec2, size: Vec2) -> i64 {
    let steps = |length: Fx, side: Fx| (2 * length.abs().to_bits() - 1) / side.to_bits() + 1;
    steps(delta.x, size.x).min(steps(delta.y, size.y))
}
