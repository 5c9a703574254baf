//! Moves a box through one tick.

use super::contacts::footing;
use super::nearby::{Nearby, Solid};
use super::slope;
use crate::math::{Axis, Fx, Rect, Vec2};
use crate::sim::scene::Scene;

/// A fast slanted move is cut into at most this many steps.
const MAX_SLICES: i64 = 256;
/// Further than anything.
pub(super) const FAR: Fx = Fx::int(i32::MAX);

/// How a body wants to move in a tick.
#[derive(Clone, Copy, Debug)]
pub(in crate::sim) struct Motion {
    pub(in crate::sim) by: Vec2,
    /// Whether it stands on something and stays there, to be carried.
    pub(in crate::sim) rides: bool,
    pub(in crate::sim) climbs_slopes: bool,
    pub(in crate::sim) follows_slopes_down: bool,
    /// One-way floors higher than this let it through.
    pub(in crate::sim) one_ways_from: Fx,
}

impl Motion {
    #[inline]
    pub(in crate::sim) fn new(by: Vec2, grounded: bool) -> Self {
        let rides = grounded & (by.y >= Fx::ZERO);
        Self { by, rides, climbs_slopes: true, follows_slopes_down: true, one_ways_from: -FAR }
    }
}

#[derive(Clone, Copy, Debug)]
pub(in crate::sim) struct Swept {
    pub(in crate::sim) rect: Rect,
    /// Whether a floor stopped it.
    pub(in crate::sim) floored: bool,
}

impl Nearby {
    /// Where the box ends, or `None` if it is crushed. It changes nothing in the state, so a caller
    /// may try several motions; the trail is that of the last.
    #[inline]
    pub(in crate::sim) fn sweep(
        &mut self,
        scene: &Scene<'_>,
        rect: Rect,
        motion: &Motion,
    ) -> Option<Swept> {
        // A wider search may find a faster solid, which can push the body further.
        while self.cover(scene, rect.swept(motion.by).grown(self.reach(motion))) {}
        self.tests += 2 * self.solids.len();
        self.trail.clear();
        let slices = self.slices(rect, motion.by);
        let mut trail = (!self.zones.is_empty()).then_some(&mut self.trail);
        mark(&mut trail, rect);
        if slices > 1 {
            return self.sweep_in_slices(rect, motion, slices);
        }
        let (moving, sloped) = (self.fastest > Fx::ZERO, self.has_slopes);
        Step { solids: &self.solids, moving, sloped, motion, trail }.take(rect)
    }

    /// How far from its own way solids can take the body.
    #[inline]
    fn reach(&self, motion: &Motion) -> Fx {
        let climb = if self.has_slopes { motion.by.x.abs() } else { Fx::ZERO };
        self.fastest * 2 + climb + Fx::EPSILON
    }

    /// Enough steps that going along and then down cannot step round anything in the way: each is
    /// at most half the body on one of the axes.
    #[inline]
    fn slices(&self, rect: Rect, by: Vec2) -> i64 {
        let size = rect.size();
        if (by.x.abs() + self.fastest) * 2 <= size.x {
            return 1;
        }
        let steps = |length: Fx, side: Fx| (2 * length.abs().to_bits() - 1) / side.to_bits() + 1;
        let needed = |delta: Vec2| steps(delta.x, size.x).min(steps(delta.y, size.y));
        let met = self.solids.iter().filter(|s| s.rect.swept(s.delta).overlaps(rect.swept(by)));
        met.map(|solid| needed(solid.delta - by)).fold(needed(by), i64::max).min(MAX_SLICES)
    }

    #[cold]
    fn sweep_in_slices(&mut self, rect: Rect, whole: &Motion, slices: i64) -> Option<Swept> {
        let mut swept = Swept { rect, floored: whole.rides };
        for slice in 0..slices {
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
            let motion = &Motion { by: during(whole.by), rides, ..*whole };
            let trail = (!self.zones.is_empty()).then_some(&mut self.trail);
            let (solids, sloped) = (&self.sliced, self.has_slopes);
            swept = Step { solids, moving: true, sloped, motion, trail }.take(swept.rect)?;
        }
        Some(swept)
    }
}

pub(super) type Trail<'a> = Option<&'a mut Vec<Rect>>;

#[inline]
pub(super) fn mark(trail: &mut Trail<'_>, rect: Rect) {
    if let Some(trail) = trail {
        trail.push(rect);
    }
}

/// One move along each axis.
pub(super) struct Step<'a> {
    pub(super) solids: &'a [Solid],
    moving: bool,
    sloped: bool,
    pub(super) motion: &'a Motion,
    pub(super) trail: Trail<'a>,
}

impl Step<'_> {
    #[inline(always)]
    fn take(&mut self, start: Rect) -> Option<Swept> {
        let mut dx = self.motion.by.x;
        if self.moving && self.motion.rides {
            dx += footing(self.solids, start).map_or(Fx::ZERO, |footing| footing.delta.x);
        }
        let marks = self.trail.as_ref().map_or(0, |trail| trail.len());
        self.along_then_down(start, dx).or_else(|| self.down_then_along(start, dx, marks))
    }

    #[inline(always)]
    fn along_then_down(&mut self, start: Rect, dx: Fx) -> Option<Swept> {
        let rect = self.along_x(start, dx, false)?;
        let follows = self.sloped && self.motion.rides && self.motion.follows_slopes_down;
        let snap = if follows { slope::snap_distance(self.solids, start, rect) } else { Fx::ZERO };
        self.along_y(rect, snap, true)
    }

    /// A body is only crushed if the other order leaves it no room either.
    #[cold]
    fn down_then_along(&mut self, start: Rect, dx: Fx, marks: usize) -> Option<Swept> {
        if let Some(trail) = &mut self.trail {
            trail.truncate(marks);
        }
        let swept = self.along_y(start, Fx::ZERO, false)?;
        Some(Swept { rect: self.along_x(swept.rect, dx, true)?, ..swept })
    }

    #[inline(always)]
    fn along_x(&mut self, rect: Rect, dx: Fx, after_y: bool) -> Option<Rect> {
        let (mut least, mut most) = (-FAR, FAR);
        for solid in self.solids {
            let at = if after_y { solid.after(Axis::Y) } else { solid.rect };
            if !solid.shape.is_one_way() & at.overlaps_on(Axis::Y, rect) {
                let (left, right) = slope::span_beside(solid.shape, at, rect);
                if right <= rect.min.x {
                    least = least.max(right + solid.delta.x - rect.min.x);
                } else {
                    most = most.min(left + solid.delta.x - rect.max.x);
                }
            }
        }
        let moved = dx.max(least).min(most);
        let squeezed = least > most;
        if self.sloped && (squeezed || moved != dx && self.motion.climbs_slopes) {
            return self.up_a_slope(rect, dx, least..most, after_y);
        }
        let rect = rect.shifted(Vec2::new(moved, Fx::ZERO));
        (!squeezed).then(|| mark(&mut self.trail, rect)).map(|()| rect)
    }

    /// `snap` is how far below a rider a floor may be and still hold it.
    #[inline(always)]
    fn along_y(&mut self, rect: Rect, snap: Fx, after_x: bool) -> Option<Swept> {
        let (mut ceiling, mut floor, mut one_way_floor, mut stood) = (-FAR, FAR, FAR, false);
        for solid in self.solids {
            let at = if after_x { solid.after(Axis::X) } else { solid.rect };
            if !at.overlaps_on(Axis::X, rect) {
                continue;
            }
            let top = solid.shape.top_under(at, rect);
            let gap = top - rect.max.y;
            if solid.shape.is_one_way() {
                if gap >= Fx::ZERO && top >= self.motion.one_ways_from {
                    one_way_floor = one_way_floor.min(gap + solid.delta.y);
                    stood |= gap == Fx::ZERO;
                }
            } else if gap >= Fx::ZERO {
                floor = floor.min(gap + solid.delta.y);
                stood |= gap == Fx::ZERO;
            } else {
                ceiling = ceiling.max(at.max.y + solid.delta.y - rect.min.y);
            }
        }
        if ceiling > floor {
            return None;
        }
        let floor = floor.min(one_way_floor);
        let sticks = self.motion.rides & (stood | (floor <= snap));
        // The ceiling comes last: a one-way floor gives way rather than crush.
        let moved = if sticks { floor } else { self.motion.by.y.min(floor) }.max(ceiling);
        let rect = rect.shifted(Vec2::new(Fx::ZERO, moved));
        mark(&mut self.trail, rect);
        Some(Swept { rect, floored: moved >= floor })
    }
}

impl Solid {
    /// Where it is once it has made its move on this axis only.
    #[inline]
    pub(super) fn after(&self, axis: Axis) -> Rect {
        self.rect.shifted(axis.vector(axis.of(self.delta), Fx::ZERO))
    }
}
