//! What a settled solid body touches.

use super::Crowd;
use super::links::side_towards;
use crate::level::{Shape, Side};
use crate::math::{Axis, Fx, Rect, Vec2};
use crate::sim::collide::Swept;
use crate::sim::mover::Mover;
use crate::sim::{Event, EventKind, Obstacle};

impl Crowd {
    /// Lists the solids, bodies and zones of a member's move as it has turned out, and announces the
    /// bodies that it has met. Returns where it ends, unless it is crushed.
    pub(super) fn prepare_arrival(&self, index: usize, mover: &mut Mover<'_>) -> Option<Swept> {
        let member = &self.members[index];
        let (start, mut end) = (member.start, member.end);
        mover.nearby.bodies.clear();
        for side in [Side::Bottom, Side::Top, Side::Left, Side::Right] {
            for (link, other) in self.on(index, side) {
                let mut solid = other.as_solid(link.shift, Shape::Box);
                let (at, own) = (other.end.rect.shifted(link.shift), end.rect);
                let (kind, is_new) = if let Some((direction, gap)) = beside(own, at) {
                    solid.rect = solid.rect.shifted(Vec2::new(gap * -direction, Fx::ZERO));
                    let is_new = side == side_towards(direction) && link.gap > Fx::EPSILON;
                    (EventKind::Bumped, is_new)
                } else if !at.overlaps_on(Axis::X, own) {
                    continue;
                } else if at.min.y == own.max.y {
                    end.floored |= member.motion.by.y >= other.moved().y;
                    (EventKind::Stomped, link.gap > Fx::ZERO && end.floored)
                } else if at.max.y == own.min.y && member.held_down {
                    (EventKind::Bumped, false)
                } else {
                    // A load that the body can lift is no ceiling.
                    continue;
                };
                mover.nearby.bodies.push(solid);
                if is_new {
                    let event = Event::of(kind, member.id);
                    mover.events.emit(event.against(Obstacle::Body(other.id), side.opposite()));
                }
            }
        }
        let along = Rect::new(Vec2::new(end.rect.min.x, start.min.y), start.size());
        let plain = [start, along, end.rect];
        let trail = match &self.trails[member.trail.clone()] {
            _ if member.crushed => &plain[..1],
            [] => &plain,
            trail => trail,
        };
        let way = trail.iter().copied().fold(end.rect, Rect::union);
        mover.nearby.gather(&mover.scene, way.grown(Fx::EPSILON));
        mover.nearby.trail.clear();
        mover.nearby.trail.extend(trail);
        (!member.crushed).then_some(end)
    }
}

/// The direction and gap of a box that is against the side of `own`, or within one bit of it.
fn beside(own: Rect, other: Rect) -> Option<(i32, Fx)> {
    let gaps = [(1, other.min.x - own.max.x), (-1, own.min.x - other.max.x)];
    let touching = gaps.into_iter().find(|(_, gap)| (Fx::ZERO..=Fx::EPSILON).contains(gap));
    touching.filter(|_| own.overlaps_on(Axis::Y, other))
}
