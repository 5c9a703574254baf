//! Settling solid bodies along x.

use super::links::side_towards;
use super::{Crowd, Member};
use crate::game::work::spend;
use crate::math::{Axis, Fx};
use crate::sim::mover::Mover;
use crate::sim::price;

/// Each time, riders follow the corrections of the bodies that they stand on.
const MOST_ROUNDS: usize = 8;
/// One pass takes a row of bodies in order. More are needed only where the level wraps.
const MOST_PASSES: usize = 4;

/// What a body's move is measured from.
#[derive(Clone, Copy, PartialEq)]
enum Frame {
    /// Its floor: only the body's own part of the move counts.
    Floor,
    /// The level: what carries or pushes it counts too.
    Level,
}

impl Frame {
    fn base(self, member: &Member) -> Fx {
        if self == Self::Floor { member.carry } else { Fx::ZERO }
    }

    fn effort(self, member: &Member) -> Fx {
        member.moved().x - self.base(member)
    }
}

impl Crowd {
    /// First crates give way, then those who walk into others, then those who are carried into
    /// others. One whom a solid pushes cannot, and pushes the rest along.
    pub(super) fn settle_across(&mut self, mover: &mut Mover<'_>) {
        type Remedy = fn(&mut Crowd, Frame);
        let remedies: [(Remedy, _); 4] = [
            (Self::push, Frame::Floor),
            (Self::hold_back, Frame::Floor),
            (Self::hold_back, Frame::Level),
            (Self::push, Frame::Level),
        ];
        for round in 0..MOST_ROUNDS {
            if !self.may_pass() || !self.carry_riders(mover) && round > 0 {
                break;
            }
            for (remedy, frame) in remedies {
                if !self.may_pass() || !self.has_overlaps() {
                    break;
                }
                self.members.iter_mut().for_each(|member| member.target = member.moved().x);
                remedy(self, frame);
                for index in 0..self.members.len() {
                    let member = &self.members[index];
                    if member.target != member.moved().x {
                        self.sweep_again(index, Some(member.target), mover);
                    }
                }
            }
        }
        self.crush(Axis::X);
    }

    fn has_overlaps(&self) -> bool {
        (0..self.members.len()).any(|index| {
            let dx = self.members[index].moved().x;
            self.on(index, side_towards(1)).any(|(link, other)| dx - other.moved().x > link.gap)
        })
    }

    /// Returns whether any body's bearers had been moved.
    fn carry_riders(&mut self, mover: &mut Mover<'_>) -> bool {
        let mut any = false;
        for index in 0..self.members.len() {
            let member = &self.members[index];
            if !member.crushed && member.bearers != self.travel_of_bearers(index) {
                any = true;
                self.sweep_again(index, None, mover);
            }
        }
        any
    }

    /// Makes a member's move anew, aiming to go `dx` in all, or else with the effort that it had.
    fn sweep_again(&mut self, index: usize, dx: Option<Fx>, mover: &mut Mover<'_>) {
        spend(price::of_a_turn(mover.scene.level));
        self.lend_heads(index, mover);
        let member = &mut self.members[index];
        mover.nearby.gather(&mover.scene, member.reach);
        let carry = mover.nearby.carry_along_x(member.start, &member.motion);
        let mut motion = member.motion;
        motion.by.x = dx.map_or(motion.by.x, |dx| dx - carry);
        motion.climbs_slopes = true;
        if let Some(end) = mover.nearby.sweep(&mover.scene, member.start, &motion) {
            (member.motion, member.carry) = (motion, carry);
            self.record(index, end, mover);
        }
    }

    /// Calls `pass` with the members in the order of `direction`, until it changes nothing.
    fn in_order(&mut self, direction: i32, pass: impl Fn(&mut Self, usize) -> bool) {
        let count = self.members.len();
        if self.by_x.is_empty() {
            self.by_x.extend(0..count);
            self.by_x.sort_unstable_by_key(|&index| (self.members[index].start.min.x, index));
        }
        for _ in 0..MOST_PASSES {
            let order = (0..count).map(|at| if direction > 0 { at } else { count - 1 - at });
            if !self.may_pass()
                || !order.fold(false, |changed, at| pass(self, self.by_x[at]) | changed)
            {
                break;
            }
        }
    }

    /// Moves on the bodies that others run into, unless they run the other way.
    fn push(&mut self, frame: Frame) {
        for direction in [1, -1] {
            self.members.iter_mut().for_each(|member| member.shove = Fx::ZERO);
            self.in_order(direction, |crowd, index| {
                let own = &crowd.members[index];
                let gives_way = (own.pushable || frame == Frame::Level)
                    && frame.effort(own) * direction >= Fx::ZERO;
                let shoves = crowd.on(index, side_towards(-direction)).map(|(link, other)| {
                    let overlap = (other.moved().x - own.moved().x) * direction - link.gap;
                    overlap.min(frame.effort(other) * direction) + other.shove
                });
                let shove = shoves.filter(|_| gives_way).fold(Fx::ZERO, Fx::max);
                std::mem::replace(&mut crowd.members[index].shove, shove) != shove
            });
            self.members.iter_mut().for_each(|member| member.target += member.shove * direction);
        }
    }

    /// Takes back as much of each body's move as it must to stay clear of those ahead.
    fn hold_back(&mut self, frame: Frame) {
        for index in 0..self.members.len() {
            let own = &self.members[index];
            let (effort, direction) = (frame.effort(own).abs(), frame.effort(own).signum());
            let shares = self.on(index, side_towards(direction)).map(|(link, other)| {
                let overlap = (own.moved().x - other.moved().x) * direction - link.gap;
                share_of(overlap, effort, frame.effort(other) * -direction)
            });
            let share = shares.fold(Fx::ZERO, Fx::max).min(effort);
            self.members[index].target -= share * direction;
        }
        for direction in [1, -1] {
            self.in_order(-direction, |crowd, index| {
                let own = &crowd.members[index];
                let (wanted, least) = (own.target * direction, frame.base(own) * direction);
                let ahead = crowd.on(index, side_towards(direction));
                let room = ahead.map(|(link, other)| link.gap + other.target * direction);
                let allowed = room.fold(wanted, Fx::min).max(least.min(wanted));
                crowd.members[index].target = allowed * direction;
                allowed != wanted
            });
        }
    }
}

/// How much of an overlap one of two bodies that meet head on gives back: its share of the effort.
fn share_of(overlap: Fx, effort: Fx, others: Fx) -> Fx {
    if overlap <= Fx::ZERO || others <= Fx::ZERO {
        return Fx::ZERO;
    }
    let share = |part: Fx| overlap.scale(part.to_bits().into(), (effort + others).to_bits().into());
    // The lesser rounds down and the greater takes the rest. Equals may end one bit apart.
    if effort < others { share(effort) } else { overlap - share(others) }
}
