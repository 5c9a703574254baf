//! One move along each axis, for the body and the solids alike.

use super::contacts::footing;
use super::listed::Solid;
use super::motion::FAR;
use super::motion::Motion;
use super::motion::Swept;
use super::slope;
use crate::math::{Axis, Fx, Rect, Vec2};

pub(super) type Trail<'a> = Option<&'a mut Vec<Rect>>;

#[inline]
pub(super) fn mark(trail: &mut Trail<'_>, rect: Rect) {
    if let Some(trail) = trail {
        trail.push(rect);
    }
}

pub(super) struct Step<'a> {
    pub(super) solids: &'a [Solid],
    pub(super) start: Rect,
    pub(super) moving: bool,
    pub(super) sloped: bool,
    pub(super) ramps: bool,
    pub(super) motion: &'a Motion,
    pub(super) trail: Trail<'a>,
}

impl Step<'_> {
    #[inline(always)]
    pub(super) fn take(&mut self) -> Option<Swept> {
        let (start, mut dx) = (self.start, self.motion.by.x);
        if self.motion.rides {
            dx += self.motion.belt;
            if self.moving {
                dx += footing(self.solids, start).map_or(Fx::ZERO, |footing| footing.delta.x);
            }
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
        if self.ramps
            && let Some(rect) = self.along_ramps(rect, dx, least..most, after_y)
        {
            return Some(rect);
        }
        let moved = dx.max(least).min(most);
        let squeezed = least > most;
        if self.sloped && (squeezed || moved != dx && self.motion.climbs_slopes) {
            return self.up_a_slope(rect, dx, least..most, after_y, false);
        }
        (!squeezed).then(|| self.reach(rect.shifted(Vec2::new(moved, Fx::ZERO))))
    }

    /// Notes a turn on the trail.
    #[inline(always)]
    pub(super) fn reach(&mut self, rect: Rect) -> Rect {
        mark(&mut self.trail, rect);
        rect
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
                let is_above = gap >= Fx::ZERO && top >= self.motion.one_ways_from;
                if is_above && !(self.ramps && self.began_beneath(solid)) {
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
        let rect = self.reach(rect.shifted(Vec2::new(Fx::ZERO, moved)));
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
