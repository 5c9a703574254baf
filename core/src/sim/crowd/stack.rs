//! Settling solid bodies along y.

use super::{Crowd, Member};
use crate::game::work::spend;
use crate::level::Side;
use crate::math::{Axis, Fx, Rect, Vec2};
use crate::sim::collide::{FAR, Motion};
use crate::sim::mover::Mover;
use crate::sim::price;

/// One pass takes a stack in order. More are needed only where the level wraps.
const MOST_PASSES: usize = 4;

impl Crowd {
    /// A body lifts those above it. If they have no room it is pushed back, and if it has none
    /// either, one of them is crushed.
    pub(super) fn settle_stacks(&mut self, mover: &mut Mover<'_>) {
        let count = self.members.len();
        for (side, direction) in [(Side::Bottom, -1), (Side::Top, 1)] {
            for _ in 0..MOST_PASSES {
                let order = (0..count).map(|at| if direction < 0 { at } else { count - 1 - at });
                if !self.may_pass()
                    || !order.fold(false, |moved, index| {
                        self.make_way(index, side, direction, mover) | moved
                    })
                {
                    break;
                }
            }
        }
        self.crush(Axis::Y);
    }

    /// Where the bodies on one side of a member end, of those that end in line with it.
    pub(super) fn in_line(
        &self,
        index: usize,
        side: Side,
    ) -> impl Iterator<Item = (Rect, &Member)> {
        let own = self.members[index].end.rect;
        let ends =
            self.on(index, side).map(|(link, other)| (other.end.rect.shifted(link.shift), other));
        ends.filter(move |(end, _)| end.overlaps_on(Axis::X, own))
    }

    /// Slides a member out of the bodies on one side. Returns whether it moved.
    fn make_way(
        &mut self,
        index: usize,
        side: Side,
        direction: i32,
        mover: &mut Mover<'_>,
    ) -> bool {
        let from = self.members[index].end.rect;
        let depth =
            |end: Rect| if direction < 0 { from.max.y - end.min.y } else { end.max.y - from.min.y };
        let depth = self.in_line(index, side).map(|(end, _)| depth(end)).fold(Fx::ZERO, Fx::max);
        if depth == Fx::ZERO || !spend(price::of_a_turn(mover.scene.level)) {
            return false;
        }
        let by = Vec2::new(Fx::ZERO, depth * direction);
        mover.nearby.bodies.clear();
        mover.nearby.gather(&mover.scene, from.swept(by).grown(Fx::ONE));
        mover.nearby.freeze();
        // A one-way floor gives way rather than crush.
        let motion = Motion { one_ways_from: FAR, ..Motion::new(by, false) };
        let Some(mut end) = mover.nearby.sweep(&mover.scene, from, &motion) else { return false };
        let member = &mut self.members[index];
        // Back at its own height, it is on whatever floor it started from.
        end.floored |= direction < 0 || end.rect.max.y == member.start.max.y;
        (member.end, member.trail) = (end, 0..0);
        member.held_down |= direction > 0;
        end.rect != from
    }
}
