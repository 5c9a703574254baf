//! One-way slopes. They bear a body that is on or above their face, and never crush.

use std::ops::Range;

use super::listed::Solid;
use super::slope::gap_to_face;
use super::step::Step;
use crate::game::work::spend_on;
use crate::math::{Fx, Rect, Vec2};
use crate::sim::price;

impl Step<'_> {
    /// The move along x with ramps taken as slopes, unless they leave no room. `room` is what the
    /// hard solids leave.
    #[inline(never)]
    pub(super) fn along_ramps(
        &mut self,
        body: Rect,
        dx: Fx,
        mut room: Range<Fx>,
        after_y: bool,
    ) -> Option<Rect> {
        if self.motion.one_ways_from > body.max.y {
            return None;
        }
        for ramp in self.solids.iter().filter(|solid| solid.shape.is_ramp()) {
            match gap_to_face(ramp.shape, ramp.rect, body) {
                Some(gap) if ramp.shape.rises() > 0 => room.end = room.end.min(gap),
                Some(gap) => room.start = room.start.max(-gap),
                None => {}
            }
        }
        let moved = dx.max(room.start).min(room.end);
        if room.start > room.end || moved != dx && self.motion.climbs_slopes {
            return self.up_a_slope(body, dx, room, after_y, true);
        }
        Some(self.reach(body.shifted(Vec2::new(moved, Fx::ZERO))))
    }

    /// Whether the body began this step under the row of ramps that `solid` is in, or dropping
    /// through it. Its move along x may have put it above the face, which must not catch it.
    #[inline(never)]
    pub(super) fn began_beneath(&self, solid: &Solid) -> bool {
        let (shape, start) = (solid.shape, self.start);
        let face = |ramp: &Solid| ramp.rect.min.y + shape.fall(shape.way_to_peak(ramp.rect, start));
        let has_the_toes = |ramp: &Solid| {
            (Fx::ZERO..ramp.rect.size().x).contains(&shape.way_to_peak(ramp.rect, start))
        };
        shape.is_ramp()
            && face(solid) < start.max.y.max(self.motion.one_ways_from)
            && spend_on(self.solids.len(), price::TEST)
            && self
                .solids
                .iter()
                .any(|it| it.shape == shape && face(it) == face(solid) && has_the_toes(it))
    }
}
