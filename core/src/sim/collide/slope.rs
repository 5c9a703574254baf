//! Sloping floors. A body rests on one with its corner, and keeps its horizontal speed up and down.

use super::listed::Solid;
use super::nearby::Nearby;
use crate::level::Shape;
use crate::math::{Fx, Rect};

/// The left and right of the part of a shape that is level with `body`.
#[inline]
pub(super) fn span_beside(shape: Shape, rect: Rect, body: Rect) -> (Fx, Fx) {
    if !shape.is_slope() {
        return (rect.min.x, rect.max.x);
    }
    let inset = (rect.max.y - body.max.y).max(Fx::ZERO) * shape.run();
    if shape.rises() > 0 {
        (rect.min.x + inset, rect.max.x)
    } else {
        (rect.min.x, rect.max.x - inset)
    }
}

/// How far ahead a body meets the face of a slope, if that is level with its feet and not behind.
pub(super) fn gap_to_face(shape: Shape, rect: Rect, body: Rect) -> Option<Fx> {
    let gap = shape.way_to_peak(rect, body) - (body.max.y - rect.min.y) * shape.run();
    (rect.min.y < body.max.y && body.max.y <= rect.max.y && gap >= Fx::ZERO).then_some(gap)
}

impl Nearby {
    /// The slope that rises in `direction` at the body's toes.
    pub(in crate::sim) fn uphill(&self, body: Rect, direction: i32) -> Option<Shape> {
        let at_toes = self.solids.iter().filter(|&&Solid { shape, rect, .. }| {
            shape.is_slope()
                && shape.rises() == direction
                && gap_to_face(shape, rect, body).is_some_and(|gap| shape.fall(gap) == Fx::ZERO)
        });
        at_toes.map(|solid| solid.shape).min_by_key(|shape| shape.run())
    }

    /// The slopes that the body stands on.
    pub(in crate::sim) fn slopes_under(&self, body: Rect) -> impl Iterator<Item = Shape> {
        let slopes = self.solids.iter().filter(|solid| solid.shape.is_slope());
        slopes.filter(move |solid| solid.shape.bears(solid.rect, body)).map(|solid| solid.shape)
    }
}

/// How far the ground can have dropped under a body that went over a slope.
pub(super) fn snap_distance(solids: &[Solid], from: Rect, to: Rect) -> Fx {
    let way = from.union(to).grown(Fx::EPSILON);
    let crossed = solids.iter().any(|solid| solid.shape.is_slope() && solid.rect.overlaps(way));
    if crossed { (to.min.x - from.min.x).abs() } else { Fx::ZERO }
}
