//! A cache for the usual tick, in which a body is in the open, on a floor or by a wall of tiles.
//!
//! A room is a fact about the level alone, and says itself where and when it holds. So it is never
//! saved or cleared, and serves whichever body fits it, before a rollback or after. A move in one
//! gives exactly the result of the full routine, which would spend nothing on it. Property tests
//! check both.

use crate::game::Tick;
use crate::level::{Side, Sides};
use crate::math::{Fx, Rect, Vec2};
use crate::sim::Body;
use crate::sim::scene::Scene;

/// Where the top-left corner of a body of one size can go, and meet only one floor and two walls.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::sim) struct Room {
    /// The serial number of its level.
    pub(super) level: u64,
    /// It holds for steps from this tick, and so many after it.
    pub(super) first_tick: Tick,
    pub(super) more_ticks: Tick,
    pub(super) size: Vec2,
    pub(super) fastest: Vec2,
    /// Where a move may start.
    pub(super) starts: Rect,
    /// Where it may aim for, which can be past the floor and the walls.
    pub(super) ends: Rect,
    /// Where the corner is at each, or far away.
    pub(super) left: Fx,
    pub(super) right: Fx,
    pub(super) floor: Fx,
    /// Where no room was found, none is looked for in the next turns.
    pub(super) turns_to_wait: u8,
}

impl Room {
    /// Makes a move that it [holds](Self::holds) for, and settles the body. Returns whether that is on
    /// the floor.
    #[inline(always)]
    pub(in crate::sim) fn carry(&self, body: &mut Body) -> bool {
        let (mut to, mut contacts) = (body.rect.min + body.velocity, Sides::NONE);
        if to.x <= self.left || to.x >= self.right {
            (to.x, body.velocity.x) = (to.x.max(self.left).min(self.right), Fx::ZERO);
            let walls = [(self.left, Side::Left), (self.right, Side::Right)];
            contacts = walls.into_iter().filter(|wall| wall.0 == to.x).map(|wall| wall.1).collect();
        }
        let is_floored = to.y >= self.floor;
        if is_floored {
            (to.y, body.velocity.y, contacts) = (self.floor, Fx::ZERO, contacts.with(Side::Bottom));
        }
        (body.rect, body.contacts, body.ground) = (Rect::new(to, self.size), contacts, None);
        is_floored
    }

    /// Whether the body's move by its velocity stays within it.
    #[inline(always)]
    pub(in crate::sim) fn holds(
        &self,
        scene: &Scene<'_>,
        &Body { rect, velocity, .. }: &Body,
    ) -> bool {
        let is_in = |it: &Rect, Vec2 { x, y }| {
            it.min.x <= x && x <= it.max.x && it.min.y <= y && y <= it.max.y
        };
        is_in(&self.ends, rect.min + velocity)
            && scene.tick.wrapping_sub(self.first_tick) <= self.more_ticks
            && is_in(&self.starts, rect.min)
            && velocity.x.abs() <= self.fastest.x
            && velocity.y.abs() <= self.fastest.y
            && rect.min.x + self.size.x == rect.max.x
            && rect.min.y + self.size.y == rect.max.y
            && self.level == scene.level.serial()
            && scene.is_as_drawn()
    }
}
