//! Finding a [`Room`] round a body.
//!
//! The room starts as all that one cell of the index lists, and each piece there becomes its floor,
//! its ceiling or a wall, or is cut off.

use std::hint::select_unpredictable as select;

use super::motion::FAR;
use super::room::{Moment, Room};
use super::sweep::FREE_SOLIDS;
use crate::game::Tick;
use crate::level::{Entry, Piece, Role, Shape};
use crate::math::{Fx, Rect, Vec2};
use crate::sim::Body;
use crate::sim::scene::Scene;

/// The index rounds to whole pixels, and must not find anything but plain tiles near a room.
const CLEARANCE: Fx = Fx::ratio(9, 8);
/// A wall or a ceiling that is further away is cut off, which leaves the room wide along it.
const NEAR_TILES: Fx = Fx::int(24);
/// A platform whose path is further away is not worth placing.
const NEAR_PATH: Fx = Fx::int(8);
/// The longest that a room near a moving platform holds.
const MOST_TICKS: Tick = 32;
const ALL_TICKS: Tick = Moment::NEVER - 1;

/// A distance on each side of the body.
type Round = [Fx; 4];
const LEFT: usize = 0;
const RIGHT: usize = 1;
const UP: usize = 2;
const DOWN: usize = 3;

struct Survey<'a> {
    scene: &'a Scene<'a>,
    body: &'a Body,
    /// How far the move aims.
    aim: Round,
    /// How far a move may aim, which is never less.
    space: Round,
    /// To the walls, the ceiling and the floor.
    stops: Round,
    /// How near tiles must be to become one of those.
    near: Round,
    /// How much of the body they must then always be abreast of.
    least_overlap: Round,
    /// For how many ticks after this one it all holds.
    more_ticks: Tick,
}

impl Room {
    /// Becomes a room that holds for the body's move. If it finds one, returns how many pieces it
    /// compared with the body.
    #[inline(always)]
    pub(in crate::sim) fn survey(
        &mut self,
        scene: &Scene<'_>,
        now: Moment,
        body: &Body,
    ) -> Option<usize> {
        if std::mem::take(&mut self.is_put_off) || now.is_never() {
            return None;
        }
        let compared = self.survey_now(scene, body)?;
        debug_assert!(self.holds(now, body));
        Some(compared)
    }

    #[inline(never)]
    fn survey_now(&mut self, scene: &Scene<'_>, body: &Body) -> Option<usize> {
        let (level, &Body { rect, velocity, .. }) = (scene.level, body);
        let backwards = [velocity.x < Fx::ZERO, (velocity.y < Fx::ZERO) | body.is_grounded()];
        let (back, on) = ((-velocity).max(Vec2::ZERO), velocity.max(Vec2::ZERO));
        let cell =
            level.cell_round(Rect { min: rect.min - back, max: rect.max + on }, backwards)?;
        let (size, speed) = (rect.size(), back + on);
        let fastest = Vec2::new((cell.reach - size.x).min(size.x / 2), cell.reach - size.y);
        let aim = round(back, on);
        let space = round(rect.min - cell.area.min, cell.area.max - rect.max);
        if (0..4).any(|it| aim[it] > space[it]) || speed.x > fastest.x || speed.y > fastest.y {
            return None;
        }
        // The full routine meets a ceiling by a sweep, which is free only among a few solids. And
        // one that catches little of a head might be rounded.
        let wants_a_ceiling = (velocity.y < Fx::ZERO) & (cell.entries.len() <= FREE_SOLIDS);
        let near = [NEAR_TILES, NEAR_TILES, select(wants_a_ceiling, NEAR_TILES, -Fx::ONE), FAR];
        let mut least_overlap = [Fx::EPSILON; 4];
        least_overlap[UP] += level.uses().widest_corner;
        let (stops, more_ticks) = ([FAR; 4], ALL_TICKS);
        let mut survey = Survey { scene, body, aim, space, stops, near, least_overlap, more_ticks };
        for entry in cell.entries {
            match level.piece(entry.piece) {
                piece if piece.moves => survey.keep_clear_of_path(entry, piece)?,
                piece if piece.plain => survey.meet_tiles(piece)?,
                piece => survey.cut_off(survey.gaps_to(piece.rect), CLEARANCE)?,
            }
        }
        let (ends, stops) = (survey.corners(survey.space), survey.corners(survey.stops));
        if (stops.min.x == stops.max.x) | (stops.min.y == stops.max.y) {
            // A body that fits exactly touches both sides, whichever way it aims.
            return None;
        }
        *self = Self {
            first: Moment::at(scene, select(survey.more_ticks == ALL_TICKS, 0, scene.tick)),
            more_ticks: survey.more_ticks.into(),
            size,
            fastest,
            starts: Rect { min: ends.min.max(stops.min), max: ends.max.min(stops.max) },
            ends,
            stops,
            is_put_off: false,
        };
        Some(cell.entries.len())
    }
}

impl Survey<'_> {
    #[inline(always)]
    fn meet_tiles(&mut self, piece: &Piece) -> Option<()> {
        let (mut gaps, is_ledge) =
            (self.gaps_to(piece.rect), piece.role != Role::Solid(Shape::Box));
        if is_ledge {
            // It is out of the way as soon as the feet are below it.
            gaps[UP] = -gaps[DOWN] - Fx::EPSILON;
        }
        let (side, gap) = widest(|side| gaps[side]);
        if gap >= self.stops[side] {
            return Some(());
        }
        // How far the body can go along the piece, each way, and still be abreast of it.
        let (back, on) = select(side < UP, (UP, DOWN), (LEFT, RIGHT));
        let overlap = self.least_overlap[side];
        let (to_back, to_on) = (-gaps[on] - overlap, -gaps[back] - overlap);
        let abreast = (to_back - self.aim[back]).min(to_on - self.aim[on]);
        if abreast.min(gap).min(self.near[side] - gap) < Fx::ZERO || is_ledge && side != DOWN {
            return self.cut_off(gaps, Fx::EPSILON);
        }
        self.stops[side] = gap;
        self.limit(back, to_back);
        self.limit(on, to_on);
        Some(())
    }

    #[inline(always)]
    fn keep_clear_of_path(&mut self, entry: &Entry, piece: &Piece) -> Option<()> {
        let anywhere = self.gaps_to(entry.rect());
        let [left, right, up, down] = anywhere;
        // One who stands needs no headroom.
        let up = if self.body.is_grounded() { up + NEAR_PATH } else { up };
        let is_far = left.max(right).max(up.max(down)) >= NEAR_PATH + CLEARANCE;
        if piece.driven | is_far && self.cut_off(anywhere, CLEARANCE).is_some() {
            Some(())
        } else if piece.driven {
            // A rollback can change where it is at a tick.
            None
        } else {
            self.keep_clear_for_a_while(entry.piece, piece)
        }
    }

    /// Shares the gap with a moving platform, and holds only until that could have crossed its part.
    #[inline(always)]
    fn keep_clear_for_a_while(&mut self, index: u32, piece: &Piece) -> Option<()> {
        let path = self.scene.level.path(index as usize)?;
        let gaps = self.gaps_to(piece.rect.shifted(path.offset_at(self.scene.start_tick())));
        let (side, spare) = widest(|side| gaps[side] - self.aim[side]);
        let (spare, pace) = (spare - CLEARANCE, path.paces()[side / 2]);
        if spare < pace {
            return None;
        }
        let closing = pace + self.aim[side] / 2;
        let ticks = (spare.to_bits() / closing.to_bits()).clamp(1, MOST_TICKS.into());
        self.more_ticks = self.more_ticks.min(ticks as Tick - 1);
        self.limit(side, self.aim[side] + spare - pace * ticks as i32);
        Some(())
    }

    /// Cuts the room off, short of the piece, on the side where that is furthest from the move.
    #[inline(always)]
    fn cut_off(&mut self, gaps: Round, clearance: Fx) -> Option<()> {
        let (side, spare) = widest(|side| gaps[side] - self.aim[side]);
        let is_outside = widest(|side| gaps[side] - self.space[side]).1 >= clearance;
        let space = select(is_outside, FAR, self.aim[side] + spare - clearance);
        (spare >= clearance).then(|| self.limit(side, space))
    }

    #[inline(always)]
    fn limit(&mut self, side: usize, space: Fx) {
        self.space[side] = self.space[side].min(space);
    }

    /// Negative on the sides where the piece is not.
    #[inline(always)]
    fn gaps_to(&self, piece: Rect) -> Round {
        round(self.body.rect.min - piece.max, piece.min - self.body.rect.max)
    }

    /// Where the body's top-left corner is after going so far.
    #[inline(always)]
    fn corners(&self, [left, right, up, down]: Round) -> Rect {
        let corner = self.body.rect.min;
        Rect { min: corner - Vec2::new(left, up), max: corner + Vec2::new(right, down) }
    }
}

/// The side with the greatest distance, and that distance.
#[inline(always)]
fn widest(distance: impl Fn(usize) -> Fx) -> (usize, Fx) {
    let of = |side| (side, distance(side));
    let wider = |a: (usize, Fx), b: (usize, Fx)| select(a.1 > b.1, a, b);
    let (side, most) = wider(wider(of(LEFT), of(RIGHT)), wider(of(UP), of(DOWN)));
    // The remainder spares each use a check of its bounds.
    (side % 4, most)
}

#[inline(always)]
fn round(back: Vec2, on: Vec2) -> Round {
    [back.x, on.x, back.y, on.y]
}
