//! A cache for the usual tick, in which a body is in the open, or meets only plain tiles.
//!
//! A room is a fact about the level alone, and says itself where and when it holds. So it is never
//! saved or cleared, and serves whichever body fits it, before a rollback or after. A move in one
//! gives exactly the result of the full routine, which would spend nothing on it. Property tests
//! check both.

use std::hint::select_unpredictable as select;

use crate::game::Tick;
use crate::level::{Side, Sides};
use crate::math::{Fx, Rect, Vec2};
use crate::sim::Body;
use crate::sim::hint::seldom;
use crate::sim::scene::Scene;

/// Where the top-left corner of a body of one size can go, and meet only one thing on each side.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::sim) struct Room {
    /// It holds for steps from this moment, and so many after it.
    pub(super) first: Moment,
    pub(super) more_ticks: u64,
    pub(super) size: Vec2,
    pub(super) fastest: Vec2,
    /// Where a move may start.
    pub(super) starts: Rect,
    /// Where it may aim for, which can be past the stops.
    pub(super) ends: Rect,
    /// Where the corner is at the walls, the ceiling and the floor, or far away.
    pub(super) stops: Rect,
    /// Whether the next search is skipped, as unlikely to find a room.
    pub(in crate::sim) is_put_off: bool,
}

/// A level's serial number and a tick in one, so that one comparison checks both.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::sim) struct Moment(u64);

impl Moment {
    /// Stands for the tick while a tile is changed, when no room holds. The clock stops far short.
    pub(super) const NEVER: Tick = Tick::MAX;

    #[inline(always)]
    pub(in crate::sim) fn of(scene: &Scene<'_>) -> Self {
        Self::at(scene, if scene.changes.tiles.0.is_empty() { scene.tick } else { Self::NEVER })
    }

    #[inline(always)]
    pub(super) fn at(scene: &Scene<'_>, tick: Tick) -> Self {
        Self(scene.level.serial() << Tick::BITS | u64::from(tick))
    }

    #[inline(always)]
    pub(super) fn is_never(self) -> bool {
        self.0 as Tick == Self::NEVER
    }
}

impl Room {
    /// Whether the body's move by its velocity stays within it.
    #[inline(always)]
    pub(in crate::sim) fn holds(&self, now: Moment, &Body { rect, velocity, .. }: &Body) -> bool {
        let is_in = |it: &Rect, Vec2 { x, y }| {
            it.min.x <= x && x <= it.max.x && it.min.y <= y && y <= it.max.y
        };
        is_in(&self.ends, rect.min + velocity)
            && now.0.wrapping_sub(self.first.0) <= self.more_ticks
            && is_in(&self.starts, rect.min)
            && velocity.x.abs() <= self.fastest.x
            && velocity.y.abs() <= self.fastest.y
            && rect.min.x + self.size.x == rect.max.x
            && rect.min.y + self.size.y == rect.max.y
    }

    /// Makes a move that it [holds](Self::holds) for, and settles the body. Returns the side on which
    /// the floor or the ceiling has stopped it.
    #[inline(always)]
    pub(in crate::sim) fn carry(&self, body: &mut Body) -> Option<Side> {
        let (aim, Rect { min, max }) = (body.rect.min + body.velocity, self.stops);
        let (is_left, is_right) = (aim.x <= min.x, aim.x >= max.x);
        let x = select(is_left, min.x, select(is_right, max.x, aim.x));
        body.velocity.x = select(is_left | is_right, Fx::ZERO, body.velocity.x);
        let walls = Sides::NONE.with_if(Side::Left, is_left).with_if(Side::Right, is_right);
        let mut put = |y, stop: Option<Side>| {
            (body.rect, body.contacts, body.ground) =
                (Rect::new(Vec2::new(x, y), self.size), walls, None);
            if let Some(side) = stop {
                (body.contacts, body.velocity.y) = (walls.with(side), Fx::ZERO);
            }
            stop
        };
        if aim.y >= max.y {
            put(max.y, Some(Side::Bottom))
        } else if aim.y <= min.y {
            seldom();
            put(min.y, Some(Side::Top))
        } else {
            put(aim.y, None)
        }
    }
}
