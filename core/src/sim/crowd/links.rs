//! Which solid bodies can meet, and how they lie to each other at the start of the tick.

use super::{Crowd, Member};
use crate::level::{Shape, Side};
use crate::math::{Axis, Fx, Rect, Vec2};
use crate::sim::collide::FAR;
use crate::sim::mover::Mover;

#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub(super) other: usize,
    /// To the image of the other that is near.
    pub(super) shift: Vec2,
    /// The side of this one that the other is on. It is left or right only if they are level.
    pub(super) side: Side,
    pub(super) gap: Fx,
}

/// The side that `direction` leads to along x.
pub(super) fn side_towards(direction: i32) -> Side {
    if direction > 0 { Side::Right } else { Side::Left }
}

/// The side of `own` that `other` is on and the gap between them, unless they overlap.
fn relation(own: Rect, other: Rect) -> Option<(Side, Fx)> {
    let (ahead, behind) = (other.min - own.max, own.min - other.max);
    let sides = [
        (Side::Bottom, ahead.y),
        (Side::Top, behind.y),
        (Side::Right, ahead.x),
        (Side::Left, behind.x),
    ];
    sides.into_iter().find(|&(_, gap)| gap >= Fx::ZERO)
}

impl Crowd {
    pub(super) fn link(&mut self, mover: &mut Mover<'_>) {
        let Self { members, links, grid, .. } = self;
        grid.fill(members.iter().map(|member| member.reach));
        links.clear();
        for index in 0..members.len() {
            let (first, own) = (links.len(), &members[index]);
            mover.nearby.tests += grid.visit(mover.scene.level, own.reach, |other, shift| {
                let related = relation(own.start, members[other].start.shifted(shift));
                let related = related.filter(|_| other != index);
                links.extend(related.map(|(side, gap)| Link { other, shift, side, gap }));
            });
            links[first..].sort_unstable_by_key(|link| (link.other, link.shift.x, link.shift.y));
            members[index].links = first..links.len();
        }
    }

    /// Links anew if a body has left its reach. Returns whether one had.
    pub(super) fn widen_reaches(&mut self, margin: Fx, mover: &mut Mover<'_>) -> bool {
        let mut widened = false;
        for member in &mut self.members {
            if !member.reach.contains(member.end.rect.grown(Fx::ONE)) {
                (member.reach, widened) = (member.reach.union(member.end.rect.grown(margin)), true);
            }
        }
        if widened {
            self.link(mover);
        }
        widened
    }

    /// The links on one side of a member, with the bodies that they lead to. The crushed have none.
    pub(super) fn on(&self, index: usize, side: Side) -> impl Iterator<Item = (&Link, &Member)> {
        let member = &self.members[index];
        let links = self.links[member.links.clone()].iter();
        let links = links.filter(move |link| link.side == side && !member.crushed);
        links.map(|link| (link, &self.members[link.other])).filter(|(_, other)| !other.crushed)
    }

    /// The bodies that a member stands on at the start.
    fn bearers(&self, index: usize) -> impl Iterator<Item = (&Link, &Member)> {
        let start = self.members[index].start;
        self.on(index, Side::Bottom).filter(move |(link, other)| {
            link.gap == Fx::ZERO
                && !other.doomed
                && other.start.shifted(link.shift).overlaps_on(Axis::X, start)
        })
    }

    /// The least and the most that those have moved along x.
    pub(super) fn travel_of_bearers(&self, index: usize) -> (Fx, Fx) {
        let moves = self.bearers(index).map(|(_, other)| other.moved().x);
        moves.fold((FAR, -FAR), |(least, most), dx| (least.min(dx), most.max(dx)))
    }

    /// Makes them floors for the member's next sweep.
    pub(super) fn lend_heads(&mut self, index: usize, mover: &mut Mover<'_>) {
        let heads =
            self.bearers(index).map(|(link, other)| other.as_solid(link.shift, Shape::Head));
        mover.nearby.bodies.clear();
        mover.nearby.bodies.extend(heads);
        self.members[index].bearers = self.travel_of_bearers(index);
    }

    /// Of two that still overlap along an axis, the one that did less to cause it is crushed.
    pub(super) fn crush(&mut self, axis: Axis) {
        let sides =
            if axis == Axis::X { [Side::Right, Side::Left] } else { [Side::Bottom, Side::Top] };
        for index in 0..self.members.len() {
            let own = &self.members[index];
            let is_crushed = sides.into_iter().zip([1, -1]).any(|(side, direction)| {
                self.on(index, side).any(|(link, other)| {
                    let in_line = axis == Axis::X
                        || other.end.rect.shifted(link.shift).overlaps_on(Axis::X, own.end.rect);
                    let (approach, others) =
                        (axis.of(own.moved()) * direction, axis.of(other.moved()) * -direction);
                    in_line && approach + others > link.gap && approach <= others
                })
            });
            // Marked apart, so that one verdict does not change the next.
            self.members[index].shove = Fx::int(is_crushed.into());
        }
        self.members.iter_mut().for_each(|member| member.crushed |= member.shove > Fx::ZERO);
    }
}
