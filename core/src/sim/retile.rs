//! Tiles that a game has changed. The level's index never changes: a search cuts the changed cells
//! out of what it finds, and adds what is in them now.

use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};

use super::price;
use crate::game::work::spend;
use crate::level::{Cell, Level, Piece, Role, Shape};
use crate::math::{Fx, Rect, Vec2};

/// Stands for the index of a piece that the level does not have.
const NEW_PIECE: u32 = u32::MAX - 1;
/// A box that spans more counts as near a change.
const FEW_ROWS: i64 = 12;

/// In reading order. No cell in it is as the level has it.
#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub(super) struct Retiled(pub(super) Vec<Change>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Change {
    pub(super) column: u32,
    pub(super) row: u32,
    #[serde(rename = "tile", serialize_with = "as_symbol")]
    pub(super) cell: Option<Cell>,
}

impl Change {
    /// Its row and column.
    fn place(&self) -> (i64, i64) {
        (self.row.into(), self.column.into())
    }
}

fn as_symbol<S: Serializer>(cell: &Option<Cell>, serializer: S) -> Result<S::Ok, S::Error> {
    cell.map_or('.', Cell::symbol).serialize(serializer)
}

impl Retiled {
    fn find(&self, column: u32, row: u32) -> Result<usize, usize> {
        self.0.binary_search_by_key(&(row, column), |change| (change.row, change.column))
    }

    pub(super) fn cell(&self, level: &Level, column: u32, row: u32) -> Option<Cell> {
        match self.find(column, row) {
            Ok(at) => self.0[at].cell,
            Err(_) => level.def().tiles.cell(column, row),
        }
    }

    pub(super) fn set(&mut self, level: &Level, change: Change) {
        let is_original = change.cell == level.def().tiles.cell(change.column, change.row);
        spend(price::of_shifting(self.0.len()));
        match (self.find(change.column, change.row), is_original) {
            (Ok(at), true) => _ = self.0.remove(at),
            (Ok(at), false) => self.0[at] = change,
            (Err(at), false) => self.0.insert(at, change),
            (Err(_), true) => {}
        }
    }

    /// The changes whose cells `area` overlaps, in reading order.
    fn within(&self, level: &Level, area: Rect) -> impl Iterator<Item = &Change> {
        let lines = |from: Fx, to: Fx| -> RangeInclusive<i64> {
            level.tiling().line_at(from)..=level.tiling().line_at(to - Fx::EPSILON)
        };
        let (columns, rows) = (lines(area.min.x, area.max.x), lines(area.min.y, area.max.y));
        let (mut rest, mut from) = (&self.0[..], (*rows.start(), *columns.start()));
        std::iter::from_fn(move || {
            while spend(price::SEARCH) {
                rest = &rest[rest.partition_point(|change| change.place() < from)..];
                let (row, column) =
                    rest.first().map(Change::place).filter(|at| at.0 <= *rows.end())?;
                if columns.contains(&column) {
                    from = (row, column + 1);
                    return rest.first();
                }
                from = (row + i64::from(column > *columns.end()), *columns.start());
            }
            None
        })
    }

    /// True only if no change bears on `area`. It searches a few rows at most.
    #[inline(never)]
    pub(super) fn are_far(&self, level: &Level, area: Rect) -> bool {
        let (tiling, area) =
            (level.tiling(), area.grown(Fx::int(2 * level.def().tile_size as i32 + 1)));
        let [left, top, right, bottom] =
            [area.min.x, area.min.y, area.max.x, area.max.y].map(|at| tiling.line_at(at));
        let is_clear = |row| {
            let next = self.0.partition_point(|change| change.place() < (row, left));
            self.0.get(next).is_none_or(|change| change.place() > (row, right))
        };
        level.inland().contains(area) && bottom - top < FEW_ROWS && (top..=bottom).all(is_clear)
    }

    /// Calls `found` with what is left of one of the level's pieces of tiles.
    pub(super) fn cut(&self, level: &Level, piece: &Piece, mut found: impl FnMut(&Piece)) {
        let whole = piece.rect;
        if piece.role == Role::Solid(Shape::Cap) {
            // It depends on the cells around it, and `add` makes it anew.
            if self.around(level, whole.grown(Fx::EPSILON)).next().is_none() {
                found(piece);
            }
            return;
        }
        let mut part = |min: Vec2, max: Vec2| {
            if min.x < max.x && min.y < max.y {
                found(&Piece { rect: Rect { min, max }, ..*piece });
            }
        };
        // The strip that is being cut, and how far along it that has come.
        let (mut top, mut bottom, mut left) = (whole.min.y, whole.min.y, whole.min.x);
        for change in self.within(level, whole) {
            let hole = level.tiling().rect(change.column, change.row);
            if hole.max.y.min(whole.max.y) > bottom {
                part(Vec2::new(left, top), Vec2::new(whole.max.x, bottom));
                part(Vec2::new(whole.min.x, bottom), Vec2::new(whole.max.x, hole.min.y));
                (top, bottom) = (hole.min.y.max(whole.min.y), hole.max.y.min(whole.max.y));
                left = whole.min.x;
            }
            part(Vec2::new(left, top), Vec2::new(hole.min.x, bottom));
            left = hole.max.x;
        }
        part(Vec2::new(left, top), Vec2::new(whole.max.x, bottom));
        part(Vec2::new(whole.min.x, bottom), whole.max);
    }

    /// The changes in `area`, or across an edge that meets it.
    fn around(&self, level: &Level, area: Rect) -> impl Iterator<Item = &Change> {
        let shifts = level.images(level.bounds(), area).take_while(|_| spend(price::SEARCH));
        shifts.flat_map(move |shift| self.within(level, area.shifted(-shift)))
    }

    /// Calls `found` with the pieces that the changes near `area` have made, some maybe twice.
    pub(super) fn add(&self, level: &Level, area: Rect, mut found: impl FnMut(u32, &Piece)) {
        let (tiling, area) = (level.tiling(), area.grown(Fx::EPSILON));
        for &Change { column, row, cell } in self.within(level, area) {
            let pieces = cell.map(|cell| tiling.pieces(tiling.rect(column, row), cell));
            pieces.into_iter().flatten().for_each(|piece| found(NEW_PIECE, &piece));
        }
        let at = |column, row| self.cell(level, column, row);
        let near = self.around(level, area.grown(Fx::int(2 * level.def().tile_size as i32)));
        for change in near.take_while(|_| spend(price::CHANGED_TILE)) {
            let around = (-1..=1).flat_map(|down| (-1..=1).map(move |across| (across, down)));
            let caps = around.filter_map(|(across, down)| {
                let (column, row) = (i64::from(change.column), i64::from(change.row));
                let (column, row) = tiling.place(column + across, row + down)?;
                tiling.cap(column, row, at(column, row)?, at)
            });
            caps.filter(|cap| cap.rect.overlaps(area)).for_each(|cap| found(NEW_PIECE, &cap));
        }
    }
}
