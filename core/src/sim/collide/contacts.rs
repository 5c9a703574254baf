//! What a body touches before and after it moves.

use super::listed::Solid;
use super::motion::FAR;
use super::motion::Motion;
use super::motion::Swept;
use super::nearby::Nearby;
use super::slope::span_beside;
use crate::level::{CrumbleTrigger, Shape, Side, Sides};
use crate::math::{Axis, Fx, Rect, Vec2};
use crate::sim::Body;
use crate::sim::body::MAX_SPEED;
use crate::sim::crumble::Pending;
use crate::sim::scene::Scene;

/// What a body stands on at the start of a tick.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::sim) struct Footing {
    /// How it will move the body.
    pub(in crate::sim) delta: Vec2,
    pub(in crate::sim) only_one_way: bool,
}

/// A solid's side that is level with a body at the start of a tick.
#[derive(Clone, Copy, Debug)]
pub(in crate::sim) struct Wall {
    /// From the body.
    pub(in crate::sim) direction: i32,
    pub(in crate::sim) gap: Fx,
    /// How far it will move towards the body.
    pub(in crate::sim) advance: Fx,
}

/// Of several floors the body follows the highest, and sideways only as far as they all go.
#[inline(always)]
pub(super) fn footing(solids: &[Solid], body: Rect) -> Option<Footing> {
    let mut floors = solids.iter().filter(|solid| solid.shape.bears(solid.rect, body));
    let first = floors.next()?;
    let gives_way = |floor: &Solid| floor.shape.is_one_way() & (floor.shape != Shape::Head);
    let (mut least, mut most_x, mut only_one_way) = (first.delta, first.delta.x, gives_way(first));
    for floor in floors {
        (least, most_x) = (least.min(floor.delta), most_x.max(floor.delta.x));
        only_one_way &= gives_way(floor);
    }
    Some(Footing { delta: Vec2::new(shared_drift(least.x, most_x), least.y), only_one_way })
}

/// How far floors that move sideways by from `least` to `most` all go.
#[inline]
pub(super) fn shared_drift(least: Fx, most: Fx) -> Fx {
    Fx::ZERO.max(least).min(most)
}

impl Nearby {
    #[inline(always)]
    pub(in crate::sim) fn footing(&self, body: &Body) -> Option<Footing> {
        if body.is_grounded() { footing(&self.solids, body.rect) } else { None }
    }

    /// What floors and belts add to a motion from `body`.
    pub(in crate::sim) fn carry_along_x(&self, body: Rect, motion: &Motion) -> Fx {
        let floors = || footing(&self.solids, body).map_or(Fx::ZERO, |footing| footing.delta.x);
        if motion.rides { floors() + motion.belt } else { Fx::ZERO }
    }

    /// What the body would meet first in `direction`, if that is a wall.
    pub(in crate::sim) fn wall_towards(&self, body: Rect, direction: i32) -> Option<Wall> {
        let level =
            |solid: &&Solid| !solid.shape.is_one_way() && solid.rect.overlaps_on(Axis::Y, body);
        let ahead = self.solids.iter().filter(level).filter_map(|solid| {
            let (left, right) = span_beside(solid.shape, solid.rect, body);
            let gap = if direction > 0 { left - body.max.x } else { body.min.x - right };
            let wall = Wall { direction, gap, advance: solid.delta.x * -direction };
            (gap >= Fx::ZERO).then_some((wall, is_face(solid, solid.rect, body, direction)))
        });
        let (wall, is_face) =
            ahead.min_by_key(|&(wall, is_face)| (wall.gap, is_face, -wall.advance))?;
        (!is_face).then_some(wall)
    }

    /// Puts the body where its sweep ended, records its contacts and stops it at them. Returns how
    /// far its floor moved sideways.
    #[inline(always)]
    pub(in crate::sim) fn settle(
        &mut self,
        scene: &Scene<'_>,
        body: &mut Body,
        swept: Swept,
    ) -> Fx {
        let rect = swept.rect;
        let (mut contacts, mut ground, mut wall_dx) = (Sides::NONE, u32::MAX, FAR);
        let (mut floor_dx_least, mut floor_dx_most, mut ceiling_dy) = (FAR, -FAR, Fx::ZERO);
        let heading = body.velocity.x.signum();
        self.tests += self.solids.len();
        for solid in &self.solids {
            let at = solid.rect.shifted(solid.delta);
            if swept.floored && solid.shape.bears(at, rect) {
                (contacts, ground) = (contacts.with(Side::Bottom), ground.min(solid.piece));
                floor_dx_least = floor_dx_least.min(solid.delta.x);
                floor_dx_most = floor_dx_most.max(solid.delta.x);
            } else if solid.shape.is_one_way() {
                continue;
            } else if at.max.y == rect.min.y && at.overlaps_on(Axis::X, rect) {
                contacts = contacts.with(Side::Top);
                if !scene.level.rules().heads_cling_to_ceilings() {
                    ceiling_dy = ceiling_dy.max(solid.delta.y);
                }
            } else if let Some((side, direction)) = wall(solid, at, rect) {
                contacts = contacts.with(side);
                if direction == heading {
                    wall_dx = wall_dx.min(solid.delta.x * direction);
                }
            }
        }
        (body.rect, body.contacts, body.ground) = (rect, contacts, scene.platform(ground));

        let mut floor_dx = Fx::ZERO;
        if body.is_grounded() {
            body.velocity.y = Fx::ZERO;
            floor_dx = shared_drift(floor_dx_least, floor_dx_most);
            if self.has_surfaces {
                floor_dx += self.coat(scene.level, rect, true).map_or(Fx::ZERO, |coat| coat.belt);
            }
        } else if body.touches(Side::Top) {
            body.velocity.y = body.velocity.y.max(ceiling_dy.min(MAX_SPEED));
        }
        if body.touches(Side::Top) && self.uphill(rect, heading).is_some() {
            wall_dx = Fx::ZERO;
        }
        if wall_dx != FAR {
            // Keeping pace with a wall that draws away stops the contact from flickering.
            body.velocity.x = body.velocity.x.limit((wall_dx - floor_dx * heading).max(Fx::ZERO));
        }
        floor_dx
    }

    /// Notes the platforms that a settled body triggers or keeps from returning.
    #[inline]
    pub(in crate::sim) fn press(&self, body: &Body, pending: &mut Pending) {
        for solid in &self.solids {
            let at = || solid.rect.shifted(solid.delta);
            let triggers = match solid.trigger {
                Some(CrumbleTrigger::Stand) => {
                    body.is_grounded() && solid.shape.bears(at(), body.rect)
                }
                Some(CrumbleTrigger::Touch) => at().touches(body.rect),
                Some(CrumbleTrigger::Timer) | None => false,
            };
            if triggers {
                pending.triggered.push(solid.piece);
            }
        }
        for &(platform, space) in &self.returning {
            if space.overlaps(body.rect) {
                pending.blocked.push(platform);
            }
        }
    }
}

/// The side of the body that is against the solid, and its direction.
#[inline]
fn wall(solid: &Solid, at: Rect, body: Rect) -> Option<(Side, i32)> {
    let (side, direction) = if at.min.x == body.max.x {
        (Side::Right, 1)
    } else if at.max.x == body.min.x {
        (Side::Left, -1)
    } else {
        return None;
    };
    (at.overlaps_on(Axis::Y, body) && !is_face(solid, at, body, direction))
        .then_some((side, direction))
}

/// Whether a body that heads for the solid meets a slope's face, which is no wall.
#[inline]
fn is_face(solid: &Solid, at: Rect, body: Rect, direction: i32) -> bool {
    solid.shape.rises() == direction && body.max.y <= at.max.y
}
