//! A shortcut through the sweep for a body that stays on a platform, with nothing else near.
//!
//! It gives exactly the result of the full routine, which a property test checks.

use super::listed::Solid;
use super::motion::Motion;
use super::nearby::Nearby;
use crate::level::{Shape, Side, Sides};
use crate::math::{Axis, Fx, Vec2};
use crate::sim::Body;
use crate::sim::scene::Scene;

impl Nearby {
    /// Moves and settles the body, and returns how far its floor moved sideways. Or else it leaves
    /// the body as it was.
    #[inline(always)]
    pub(in crate::sim) fn ride(
        &mut self,
        scene: &Scene<'_>,
        body: &mut Body,
        motion: &Motion,
    ) -> Option<Fx> {
        let &[Solid { rect: floor, delta, piece, shape, surface: 0, .. }] = &self.solids[..] else {
            return None;
        };
        let (start, dx) = (body.rect, motion.by.x);
        let walked = start.shifted(Vec2::new(dx, Fx::ZERO));
        let stays_on = motion.rides
            && matches!(shape, Shape::Box | Shape::OneWay)
            && floor.min.y == start.max.y
            && floor.overlaps_on(Axis::X, start)
            && floor.overlaps_on(Axis::X, walked);
        let reach = start.swept(motion.by).grown(self.reach(motion.by));
        let is_simple = || {
            self.zones.is_empty()
                && self.covers(reach)
                && scene.level.inland().contains(reach)
                && self.is_one_slice(start, motion.by)
        };
        if !stays_on || !is_simple() {
            return None;
        }
        self.tests += 1;
        (body.rect, body.velocity.y) = (walked.shifted(delta), Fx::ZERO);
        (body.contacts, body.ground) = (Sides::NONE.with(Side::Bottom), scene.platform(piece));
        Some(delta.x)
    }
}
