//! A level whose edges meet repeats without end. Bodies are kept within one copy of it, and meet the
//! *images* of things in the others.

use super::Level;
use crate::math::{Axis, Fx, Rect, Vec2};

/// Beyond every platform, and well within the world that bodies die outside of.
pub(crate) const INLAND: Fx = Fx::int(15_000_000);

impl Level {
    /// The distance after which the level repeats, across and down; 0 where it does not wrap.
    #[inline]
    pub fn wrap(&self) -> Vec2 {
        self.wrap
    }

    /// The shortest way from one point to another, which may cross the edges that meet.
    pub fn offset(&self, from: Vec2, to: Vec2) -> Vec2 {
        let way = to - from;
        way + self.per_axis(|axis, period| {
            let along = axis.of(way).to_bits();
            -along.signum() * (along.saturating_abs().saturating_add(period / 2 - 1) / period)
        })
    }

    /// What brings the middle of `rect` back onto the grid. Both edges are on it, so that a mirrored
    /// run wraps on the same tick.
    pub(crate) fn way_onto_grid(&self, rect: Rect) -> Vec2 {
        self.per_axis(|axis, period| match axis.of(rect.centre()).to_bits() {
            middle if middle > period => -((middle - 1) / period),
            middle if middle < 0 => (period - 1 - middle) / period,
            _ => 0,
        })
    }

    /// So many periods on each axis that wraps.
    fn per_axis(&self, periods: impl Fn(Axis, i64) -> i64) -> Vec2 {
        let [x, y] = [Axis::X, Axis::Y].map(|axis| match axis.of(self.wrap).to_bits() {
            0 => Fx::ZERO,
            period => Fx::from_bits(periods(axis, period).wrapping_mul(period)),
        });
        Vec2::new(x, y)
    }

    /// Each shift by whole periods after which `things` touches `area`. On an axis that does not
    /// wrap, that is only none.
    pub(crate) fn images(&self, things: Rect, area: Rect) -> impl Iterator<Item = Vec2> + use<> {
        let [across, down] = [Axis::X, Axis::Y].map(|axis| {
            let period = axis.of(self.wrap).to_bits();
            let periods = |distance: Fx| distance.to_bits().checked_div_euclid(period).unwrap_or(0);
            let least = -periods(axis.of(things.max) - axis.of(area.min));
            let most = periods(axis.of(area.max) - axis.of(things.min));
            (least..most + 1).map(move |count| Fx::from_bits(count * period))
        });
        down.flat_map(move |y| across.clone().map(move |x| Vec2::new(x, y)))
    }

    pub(super) fn measure_inland(&self) -> Rect {
        let Rect { min, max } = self.bounds.grown(Fx::int(2));
        let [(left, right), (top, bottom)] =
            [Axis::X, Axis::Y].map(|axis| match axis.of(self.wrap) {
                period if period > Fx::ZERO => (axis.of(max) - period, axis.of(min) + period),
                _ => (-INLAND, INLAND),
            });
        Rect { min: Vec2::new(left, top), max: Vec2::new(right, bottom.min(self.kill_y)) }
    }

    /// Whether `a` overlaps `b` or an image of it.
    pub(crate) fn meet(&self, a: Rect, b: Rect) -> bool {
        if !self.uses.wrapping {
            return a.overlaps(b);
        }
        a.overlaps(b.shifted(self.offset(a.centre(), b.centre()) - (b.centre() - a.centre())))
    }
}
