//! Walking, or being pushed, up a slope.

use std::ops::Range;

use super::listed::Solid;
use super::motion::FAR;
use super::slope::{gap_to_face, span_beside};
use super::step::{Step, mark};
use crate::game::work::spend_on;
use crate::level::Shape;
use crate::math::{Axis, Fx, Rect, Vec2};
use crate::sim::price;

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
        ramps: bool,
    ) -> Option<Rect> {
        let wanted = if self.motion.climbs_slopes { dx } else { Fx::ZERO };
        let ways = [(1, room.end, room.start), (-1, room.start, room.end)];
        ways.into_iter().find_map(|(direction, stop, pushed_to)| {
            let must = (pushed_to - stop) * direction;
            let may = must.max((wanted - stop) * direction);
            if may <= Fx::ZERO {
                return None;
            }
            let hill = Hill { solids: self.solids, start, direction, after_y, ramps };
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
    /// Whether one-way slopes count.
    ramps: bool,
}

impl Hill<'_> {
    fn climb(&self, mut body: Rect, mut distance: Fx, mut turned: impl FnMut(Rect)) -> Rect {
        loop {
            turned(body);
            let step = if let Some((shape, rise)) = self.rise(body) {
                let run = distance.min(rise * shape.run()).min(self.room_uphill(body, shape.run()));
                // Rounding upwards leaves the feet exactly on a gentle slope.
                Vec2::new(run * self.direction, shape.fall(-run))
            } else {
                Vec2::new(distance.min(self.room_ahead(body)) * self.direction, Fx::ZERO)
            };
            if step == Vec2::ZERO || !spend_on(self.solids.len(), price::SWEEP) {
                return body;
            }
            (body, distance) = (body.shifted(step), distance - step.x.abs());
        }
    }

    /// Leaves out what pushes from behind, which may already have passed the body.
    fn obstacles(&self, body: Rect) -> impl Iterator<Item = (Shape, Rect)> {
        self.solids.iter().filter_map(move |solid| {
            let at = if self.after_y { solid.after(Axis::Y) } else { solid.rect };
            let behind = self.gaps(self.start, (at.min.x, at.max.x)).end <= Fx::ZERO;
            let pushes = behind && at.overlaps_on(Axis::Y, self.start);
            let moved = at.shifted(Vec2::new(solid.delta.x, Fx::ZERO));
            let is_met = match solid.shape {
                ramp if ramp.is_one_way() => {
                    self.ramps
                        && ramp.rises() == self.direction
                        && gap_to_face(ramp, at, body).is_some()
                }
                _ => !pushes,
            };
            is_met.then_some((solid.shape, moved))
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

    /// The slope at the body's toes, and how much of it is still above the feet.
    fn rise(&self, body: Rect) -> Option<(Shape, Fx)> {
        let at_toes = self.obstacles(body).filter(|&(shape, rect)| {
            shape.rises() == self.direction && gap_to_face(shape, rect, body) == Some(Fx::ZERO)
        });
        at_toes.map(|(shape, rect)| (shape, body.max.y - rect.min.y)).max_by_key(|&(_, rise)| rise)
    }

    fn room_ahead(&self, body: Rect) -> Fx {
        let level = self.obstacles(body).filter(|(_, rect)| rect.overlaps_on(Axis::Y, body));
        let gaps = level.map(|(shape, rect)| self.gaps(body, span_beside(shape, rect, body)));
        gaps.filter(|gaps| gaps.end > Fx::ZERO)
            .map(|gaps| gaps.start.max(Fx::ZERO))
            .fold(FAR, Fx::min)
    }

    /// How far the body can go along a way that rises by 1 in `run`.
    fn room_uphill(&self, body: Rect, run: i32) -> Fx {
        let hits = self.obstacles(body).filter_map(|(shape, rect)| {
            let ahead = self.gaps(body, (rect.min.x, rect.max.x));
            // The way ends with the tile, so a body on or above a rising face's line stays there.
            let above_face = shape.rises() == self.direction
                && (body.max.y - rect.max.y) * shape.run() <= ahead.start;
            let enters = ahead.start.max((body.min.y - rect.max.y) * run);
            let leaves = ahead.end.min((body.max.y - rect.min.y) * run);
            (!above_face && Fx::ZERO <= enters && enters < leaves).then_some(enters)
        });
        hits.fold(FAR, Fx::min)
    }
}
