//! Finding a [`Room`] round a body.
//!
//! The body counts as its top-left corner, and each piece is grown by the body's size. The room starts
//! as all that one cell of the index lists, and each piece there becomes its floor or a wall, or is
//! cut off.

use std::hint::select_unpredictable as select;

use super::motion::FAR;
use super::room::Room;
use crate::game::Tick;
use crate::level::{Entry, Piece, Role, Shape};
use crate::math::{Fx, Rect, Vec2};
use crate::sim::Body;
use crate::sim::scene::Scene;

/// The index rounds to whole pixels, and must not find anything but plain tiles near a room.
const CLEARANCE: Fx = Fx::int(2);
/// A wall that is further away is cut off, which leaves the room its height.
const NEAR_WALL: Fx = Fx::int(8);
/// A platform whose path is further away is not worth placing.
const NEAR_PATH: Fx = Fx::int(8);
/// The longest that a room near a moving platform holds.
const MOST_TICKS: Tick = 32;

/// A search that found nothing, and how long the next is put off.
struct NoRoom {
    turns_to_wait: u8,
}

/// The next turn is likely to be past the corner.
const AT_A_CORNER: NoRoom = NoRoom { turns_to_wait: 0 };
const FOR_A_WHILE: NoRoom = NoRoom { turns_to_wait: 2 };

struct Survey<'a> {
    room: &'a mut Room,
    start: Vec2,
    /// From the start to where the move aims.
    way: Rect,
}

impl Room {
    /// Becomes a room that holds for the body's move. If it finds one, returns how many pieces it
    /// compared with the body.
    #[inline(always)]
    pub(in crate::sim) fn survey(&mut self, scene: &Scene<'_>, body: &Body) -> Option<usize> {
        if self.turns_to_wait > 0 || !scene.is_as_drawn() {
            self.turns_to_wait = self.turns_to_wait.saturating_sub(1);
            return None;
        }
        self.survey_now(scene, body)
    }

    #[inline(never)]
    fn survey_now(&mut self, scene: &Scene<'_>, body: &Body) -> Option<usize> {
        let start = body.rect.min;
        let mut survey =
            Survey { room: self, start, way: Rect::between(start, start + body.velocity) };
        let tests = survey.run(scene, body);
        if let Err(NoRoom { turns_to_wait }) = tests {
            (self.ends.max.x, self.turns_to_wait) = (-FAR, turns_to_wait);
        }
        tests.ok()
    }
}

impl Survey<'_> {
    #[inline(always)]
    fn run(&mut self, scene: &Scene<'_>, body: &Body) -> Result<usize, NoRoom> {
        let (level, size, room) = (scene.level, body.rect.size(), &mut *self.room);
        let heads_up = (body.velocity.y < Fx::ZERO) | body.is_grounded();
        let way = Rect { min: self.way.min, max: self.way.max + size }.grown(Fx::EPSILON);
        let cell =
            level.cell_round(way, [body.velocity.x < Fx::ZERO, heads_up]).ok_or(FOR_A_WHILE)?;
        let spare = Vec2::new(cell.reach, cell.reach) - size;
        (room.level, room.first_tick, room.more_ticks) = (level.serial(), 0, Tick::MAX);
        (room.size, room.fastest) = (size, Vec2::new(spare.x.min(size.x / 2), spare.y));
        (room.left, room.right, room.floor) = (-FAR, FAR, FAR);
        room.ends = Rect { min: cell.area.min, max: cell.area.max - size };
        let speed = self.way.size();
        if !room.ends.contains(self.way) || speed.x > room.fastest.x || speed.y > room.fastest.y {
            return Err(FOR_A_WHILE);
        }
        for entry in cell.entries {
            match level.piece(entry.piece) {
                piece if piece.plain => self.meet_tiles(piece).ok_or(AT_A_CORNER)?,
                _ => self.keep_clear_of(scene, entry, body.is_grounded()).ok_or(FOR_A_WHILE)?,
            }
        }
        let Room { ends: Rect { min, max }, left, right, floor, .. } = *self.room;
        self.room.starts =
            Rect { min: Vec2::new(min.x.max(left), min.y), max: max.min(Vec2::new(right, floor)) };
        self.room.starts.contains_point(self.start).then_some(cell.entries.len()).ok_or(FOR_A_WHILE)
    }

    #[inline(always)]
    fn meet_tiles(&mut self, piece: &Piece) -> Option<()> {
        let Self { room, start, way } = self;
        let (mut at, is_hard) = (room.grown(piece.rect), piece.role == Role::Solid(Shape::Box));
        if !is_hard {
            at.max.y = at.min.y;
        }
        let inside = at.grown(-Fx::EPSILON);
        let is_level = is_hard && inside.min.y <= way.min.y && way.max.y <= inside.max.y;
        if at.min.y >= room.floor || at.max.x <= room.left || at.min.x >= room.right {
            // It is hidden.
        } else if start.y <= at.min.y && inside.min.x <= way.min.x && way.max.x <= inside.max.x {
            room.floor = at.min.y;
            (room.ends.min.x, room.ends.max.x) =
                (room.ends.min.x.max(inside.min.x), room.ends.max.x.min(inside.max.x));
        } else if is_level && way.grown(NEAR_WALL).overlaps(at) {
            if start.x >= at.max.x {
                room.left = at.max.x;
            } else {
                room.right = at.min.x;
            }
            (room.ends.min.y, room.ends.max.y) =
                (room.ends.min.y.max(inside.min.y), room.ends.max.y.min(inside.max.y));
        } else {
            return self.cut_off(at.grown(Fx::EPSILON));
        }
        Some(())
    }

    #[inline(always)]
    fn keep_clear_of(&mut self, scene: &Scene<'_>, entry: &Entry, stands: bool) -> Option<()> {
        let piece = scene.level.piece(entry.piece);
        let anywhere = self.room.grown(entry.rect()).grown(CLEARANCE);
        let [left, right, above, below] = self.gaps_to(anywhere);
        // One who stands needs no headroom.
        let above = if stands { above + NEAR_PATH } else { above };
        // A rollback can change where a driven platform is at a tick.
        if piece.moves & !piece.driven & (left.max(right).max(above.max(below)) < NEAR_PATH) {
            self.keep_clear_for_a_while(scene, entry.piece, piece)
        } else {
            self.cut_off(anywhere)
        }
    }

    /// Leaves a moving platform half of the gap, and holds only until it could have crossed that.
    #[inline(always)]
    fn keep_clear_for_a_while(
        &mut self,
        scene: &Scene<'_>,
        index: u32,
        piece: &Piece,
    ) -> Option<()> {
        let path = scene.level.path(index as usize)?;
        let at = self
            .room
            .grown(piece.rect.shifted(path.offset_at(scene.start_tick())))
            .grown(CLEARANCE);
        let gap = self.way.gap_to(at);
        let ticks = (gap.to_bits() / 2 / path.pace().to_bits()).clamp(1, MOST_TICKS.into());
        (self.room.first_tick, self.room.more_ticks) =
            (scene.tick, self.room.more_ticks.min(ticks as Tick - 1));
        self.cut_off(at.grown(path.pace() * ticks as i32))
    }

    /// To a box on the left, on the right, above and below.
    #[inline(always)]
    fn gaps_to(&self, at: Rect) -> [Fx; 4] {
        let (behind, ahead) = (self.way.min - at.max, at.min - self.way.max);
        [behind.x, ahead.x, behind.y, ahead.y]
    }

    /// Cuts the room off at the edge of `at` that is furthest from the way.
    #[inline(always)]
    fn cut_off(&mut self, at: Rect) -> Option<()> {
        let ([left, right, above, below], ends) = (self.gaps_to(at), &mut self.room.ends);
        let widest = left.max(right).max(above.max(below));
        if widest < Fx::ZERO {
            return None;
        }
        // Which edge that is cannot be guessed, so a branch would cost more than all four choices.
        let cuts = |gap| (gap == widest) & at.overlaps(*ends);
        let [left, right, above, below] = [left, right, above, below].map(cuts);
        ends.min =
            Vec2::new(select(left, at.max.x, ends.min.x), select(above, at.max.y, ends.min.y));
        ends.max =
            Vec2::new(select(right, at.min.x, ends.max.x), select(below, at.min.y, ends.max.y));
        Some(())
    }
}

impl Room {
    /// Where the corner is while the body touches `rect`.
    #[inline(always)]
    fn grown(&self, rect: Rect) -> Rect {
        Rect { min: rect.min - self.size, max: rect.max }
    }
}
