//! A shortcut through the sweep for a body that is among still boxes, or passes through
//! one-way platforms.
//!
//! It gives exactly the result of the full routine, which a property test checks, and leaves
//! anything that is out of the ordinary to it.

use super::listed::Solid;
use super::motion::{FAR, Motion};
use super::nearby::Nearby;
use crate::level::{CrumbleTrigger, INLAND, Shape, Side, Sides};
use crate::math::{Axis, Fx, Rect, Vec2};
use crate::sim::Body;
use crate::sim::scene::Scene;

impl Nearby {
    /// Moves and settles the body, or returns `false` and leaves it as it was. Its way must be
    /// covered.
    #[inline(always)]
    pub(in crate::sim) fn glide(
        &mut self,
        scene: &Scene<'_>,
        body: &mut Body,
        motion: &Motion,
    ) -> bool {
        let (mut rect, Vec2 { x: mut dx, y: dy }) = (body.rect, motion.by);
        if !self.is_one_slice(rect, motion.by) || self.eventful && !self.only_passes(rect, dy) {
            return false;
        }
        let end = rect.shifted(motion.by);
        if end.min.y.max(rect.min.y) > scene.level.kill_y()
            || end.min.x.abs().max(-end.min.y) > INLAND
        {
            return false;
        } else if self.solids.is_empty() {
            (body.rect, body.contacts, body.ground) = (end, Sides::NONE, None);
            return true;
        }
        self.tests += 3 * self.solids.len();

        for solid in &self.solids {
            if !solid.shape.is_one_way() & solid.rect.overlaps_on(Axis::Y, rect) {
                let (behind, ahead) =
                    (solid.rect.max.x - rect.min.x, solid.rect.min.x - rect.max.x);
                dx = if behind <= Fx::ZERO { dx.max(behind) } else { dx.min(ahead) };
            }
        }
        rect = rect.shifted(Vec2::new(dx, Fx::ZERO));

        let (mut ceiling, mut floor) = (-FAR, FAR);
        for solid in self.solids.iter().filter(|solid| solid.rect.overlaps_on(Axis::X, rect)) {
            let (top, hard) = (solid.rect.min.y, !solid.shape.is_one_way());
            if top >= rect.max.y && (hard || top >= motion.one_ways_from) {
                floor = floor.min(top - rect.max.y);
            } else if hard {
                ceiling = ceiling.max(solid.rect.max.y - rect.min.y);
            }
        }
        let (floored, dy) = (dy >= floor, dy.min(floor));
        rect = rect.shifted(Vec2::new(Fx::ZERO, dy));
        if ceiling >= dy {
            return false;
        }

        let (mut contacts, mut ground) = (Sides::NONE, u32::MAX);
        for solid in &self.solids {
            let at = solid.rect;
            if at.min.y == rect.max.y {
                if floored & at.overlaps_on(Axis::X, rect) {
                    (contacts, ground) = (contacts.with(Side::Bottom), ground.min(solid.piece));
                    body.velocity.y = Fx::ZERO;
                }
            } else if !solid.shape.is_one_way() & at.overlaps_on(Axis::Y, rect) {
                if at.min.x == rect.max.x {
                    (contacts, body.velocity.x) =
                        (contacts.with(Side::Right), body.velocity.x.min(Fx::ZERO));
                } else if at.max.x == rect.min.x {
                    (contacts, body.velocity.x) =
                        (contacts.with(Side::Left), body.velocity.x.max(Fx::ZERO));
                }
            }
        }
        (body.rect, body.contacts, body.ground) = (rect, contacts, scene.platform(ground));
        true
    }

    /// Whether all that is more than a still box is a one-way platform above the body's feet.
    #[inline(always)]
    fn only_passes(&self, body: Rect, dy: Fx) -> bool {
        let feet = body.max.y + dy.min(Fx::ZERO);
        let is_harmless = |&Solid { rect, delta, shape, trigger, .. }: &Solid| {
            let is_passed = shape == Shape::OneWay && rect.min.y + delta.y.max(Fx::ZERO) < feet;
            is_passed && trigger != Some(CrumbleTrigger::Touch)
                || delta == Vec2::ZERO && trigger.is_none()
        };
        self.solids.iter().all(is_harmless)
            && !(self.has_slopes || self.has_surfaces)
            && self.zones.is_empty()
            && self.returning.is_empty()
    }
}
