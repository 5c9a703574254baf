//! A shortcut through the sweep for a body that has one box or ledge near it, which may move.
//!
//! It gives exactly the result of the full routine, which a property test checks.

use super::listed::Solid;
use super::motion::Motion;
use super::nearby::Nearby;
use crate::level::{Side, Sides};
use crate::math::{Fx, Vec2};
use crate::sim::Body;
use crate::sim::body::MAX_SPEED;
use crate::sim::scene::Scene;

impl Nearby {
    /// Moves and settles the body, and returns how far its floor moved sideways. Or else it leaves
    /// the body as it was, as it does when a ceiling catches no more than `corner` of its head.
    #[inline(always)]
    pub(in crate::sim) fn meet_lone_solid(
        &mut self,
        scene: &Scene<'_>,
        body: &mut Body,
        motion: &Motion,
        corner: Fx,
    ) -> Option<Fx> {
        let &[Solid { rect, delta, piece, shape, surface: 0, .. }] = &self.solids[..] else {
            return None;
        };
        let (start, is_hard) = (body.rect, !shape.is_one_way());
        if self.has_slopes || !self.zones.is_empty() || !self.is_one_slice(start, motion.by) {
            return None;
        }
        // The gaps on each side of the body, which are negative where the solid is not.
        let (Vec2 { x: left, y: up }, Vec2 { x: right, y: down }) =
            (start.min - rect.max, rect.min - start.max);
        let stands = down == Fx::ZERO && left.max(right) < Fx::ZERO;

        // The move as the solid sees it.
        let mut by = motion.by - delta;
        if stands && motion.rides {
            by.x = motion.by.x;
        } else if is_hard && up.max(down) < Fx::ZERO {
            by.x = if left >= Fx::ZERO { by.x.max(-left) } else { by.x.min(right) };
        }
        let (left, right) = (left + by.x, right - by.x);
        let (mut velocity, mut contacts) = (body.velocity, Sides::NONE);
        if left.max(right) >= Fx::ZERO {
            if is_hard && left.max(right) == Fx::ZERO && (up + by.y).max(down - by.y) < Fx::ZERO {
                // It keeps pace with a wall that draws away.
                (contacts, velocity.x) = match left == Fx::ZERO {
                    true => (contacts.with(Side::Left), velocity.x.max(delta.x.min(Fx::ZERO))),
                    false => (contacts.with(Side::Right), velocity.x.min(delta.x.max(Fx::ZERO))),
                };
            }
        } else if down >= Fx::ZERO {
            let is_floor = is_hard || rect.min.y >= motion.one_ways_from;
            if is_floor && (by.y >= down || motion.rides && down == Fx::ZERO) {
                (by.y, velocity.y, contacts) = (down, Fx::ZERO, contacts.with(Side::Bottom));
            }
        } else if is_hard && by.y <= -up {
            if left.max(right) >= -corner {
                return None;
            }
            let clings = scene.level.rules().heads_cling_to_ceilings();
            let sinking = if clings { Fx::ZERO } else { delta.y.clamp(Fx::ZERO, MAX_SPEED) };
            (by.y, velocity.y, contacts) = (-up, velocity.y.max(sinking), contacts.with(Side::Top));
        }

        let (end, is_floored) = (start.shifted(by + delta), contacts.contains(Side::Bottom));
        let leaves_a_lift = stands && !is_floored && delta.y < Fx::ZERO;
        let is_off_its_way = delta != Vec2::ZERO && !self.covers(end.grown(Fx::EPSILON));
        if leaves_a_lift || is_off_its_way || !scene.level.inland().contains(end) {
            return None;
        }
        self.tests += 1;
        (body.rect, body.velocity, body.contacts) = (end, velocity, contacts);
        body.ground = scene.platform(piece).filter(|_| is_floored);
        Some(if is_floored { delta.x } else { Fx::ZERO })
    }
}
