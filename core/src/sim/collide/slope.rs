//! 45° floors. A body rests on one with its corner, and keeps its horizontal speed up and down.

use std::ops::Range;

use super::nearby::Solid;
use super::sweep::{FAR, Step, mark};
use crate::level::Shape;
use crate::math::{Axis, Fx, Rect, Vec2};

/// The left and right of the part of a shape that is level with `body`.
#[inline]
pub(super) fn span_beside(shape: Shape, rect: Rect, body: Rect) -> (Fx, Fx) {
    let inset = || (rect.max.y - body.max.y).max(Fx::ZERO);
    match shape {
        Shape::SlopeUp => (rect.min.x + inset(), rect.max.x),
        Shape::SlopeDown => (rect.min.x, rect.max.x - inset()),
        _ => (rect.min.x, rect.max.x),
    }
}

/// The slope that rises in `direction`.
#[inline]
pub(super) fn rising(direction: i32) -> Shape {
    if direction > 0 { Shape::SlopeUp } else { Shape::SlopeDown }
}

/// How far the ground can have dropped under a body that went over a slope.
pub(super) fn snap_distance(solids: &[Solid], from: Rect, to: Rect) -> Fx {
    let way = from.union(to).grown(Fx::EPSILON);
    let crossed = solids.iter().any(|solid| solid.shape.is_slope() && solid.rect.overlaps(way));
    if crossed { (to.min.x - from.min.x).abs() } else { Fx::ZERO }
}

impl Step<'_> {
    /// Goes on up a slope that stopped a move of `dx`, or that a solid pushes the body into. `room`
    /// is the interval that the solids leave on the level; it is backwards in a squeeze.
    #[inline(never)]
    pub(super) fn up_a_slope(
        &mut self,
        start: Rect,
        dx: Fx,
        room: Range<Fx>,
        after_y: bool,
    ) -> Option<Rect> {
        let wanted = if self.motion.climbs_slopes { dx } else { Fx::ZERO };
        let ways = [(1, room.end, room.start), (-1, room.start, room.end)];
        ways.into_iter().find_map(|(direction, stop, pushed_to)| {
            let must = (pushed_to - stop) * direction;
            let may = must.max((wanted - stop) * direction);
            if may <= Fx::ZERO {
                return None;
            }
            let hill = Hill { solids: self.solids, start, direction, after_y };
            let foot = start.shifted(Vec2::new(stop, Fx::ZERO));
            let marks = self.trail.as_ref().map_or(0, |trail| trail.len());
            let top = hill.climb(foot, may, |rect| mark(&mut self.trail, rect));
            let escaped = (top.min.x - foot.min.x) * direction >= must;
            if let (false, Some(trail)) = (escaped, &mut self.trail) {
                trail.truncate(marks);
            }
            escaped.then_some(top)
        })
    }
}

/// The solids, at rest after their move along x, as a body that heads one way meets them.
struct Hill<'a> {
    solids: &'a [Solid],
    start: Rect,
    direction: i32,
    after_y: bool,
}

impl Hill<'_> {
    fn climb(&self, mut body: Rect, mut distance: Fx, mut turned: impl FnMut(Rect)) -> Rect {
        loop {
            turned(body);
            let rise = self.rise(body);
            let step = if rise > Fx::ZERO {
                let run = distance.min(rise).min(self.room_uphill(body));
                Vec2::new(run * self.direction, -run)
            } else {
                Vec2::new(distance.min(self.room_ahead(body)) * self.direction, Fx::ZERO)
            };
            if step == Vec2::ZERO {
                return body;
            }
            (body, distance) = (body.shifted(step), distance - step.x.abs());
        }
    }

    /// Leaves out what pushes from behind, which may already have passed the body.
    fn obstacles(&self) -> impl Iterator<Item = (Shape, Rect)> {
        self.solids.iter().filter_map(|solid| {
            let at = if self.after_y { solid.after(Axis::Y) } else { solid.rect };
            let behind = self.gaps(self.start, (at.min.x, at.max.x)).end <= Fx::ZERO;
            let pushes = behind && at.overlaps_on(Axis::Y, self.start);
            let moved = at.shifted(Vec2::new(solid.delta.x, Fx::ZERO));
            (!solid.shape.is_one_way() && !pushes).then_some((solid.shape, moved))
        })
    }

    /// How far ahead the body reaches a span, and how far until it is past.
    fn gaps(&self, body: Rect, (left, right): (Fx, Fx)) -> Range<Fx> {
        if self.direction > 0 {
            left - body.max.x..right - body.min.x
        } else {
            body.min.x - right..body.max.x - left
        }
    }

    /// How much of the slope at the body's toes is still above its feet.
    fn rise(&self, body: Rect) -> Fx {
        let at_toes = self.obstacles().filter(|&(shape, rect)| {
            shape == rising(self.direction)
                && body.max.y <= rect.max.y
                && self.gaps(body, span_beside(shape, rect, body)).start == Fx::ZERO
        });
        at_toes.map(|(_, rect)| body.max.y - rect.min.y).fold(Fx::ZERO, Fx::max)
    }

    fn room_ahead(&self, body: Rect) -> Fx {
        let level = self.obstacles().filter(|(_, rect)| rect.overlaps_on(Axis::Y, body));
        let gaps = level.map(|(shape, rect)| self.gaps(body, span_beside(shape, rect, body)));
        gaps.filter(|gaps| gaps.end > Fx::ZERO)
            .map(|gaps| gaps.start.max(Fx::ZERO))
            .fold(FAR, Fx::min)
    }

    fn room_uphill(&self, body: Rect) -> Fx {
        let hits = self.obstacles().filter_map(|(shape, rect)| {
            let ahead = self.gaps(body, (rect.min.x, rect.max.x));
            // The way is parallel to a rising face, so a body on or above its line stays there.
            let above_face =
                shape == rising(self.direction) && body.max.y - ahead.start <= rect.max.y;
            let enters = ahead.start.max(body.min.y - rect.max.y);
            let leaves = ahead.end.min(body.max.y - rect.min.y);
            (!above_face && Fx::ZERO <= enters && enters < leaves).then_some(enters)
        });
        hits.fold(FAR, Fx::min)
    }
}
