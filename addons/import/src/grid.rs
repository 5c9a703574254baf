//! The level's tiles, gathered from every layer.

use std::collections::BTreeMap;

use foothold::level::Tile;
use foothold::level::limits::MAX_COORDINATE_PX;

use crate::error::{Result, ensure};
use crate::map::Brush;
use crate::role::Role;
use crate::shape::{Area, Point, Shape};

/// The most characters in the drawing of the tiles.
const MAX_DRAWN_CELLS: i64 = 48_000_000;
/// The longest drawn slope that becomes tiles.
const MAX_SLOPE_TILES: i64 = 64;

/// Where layers put two tiles in one cell, the earlier here keeps it.
const TILES: [(Role, Tile); 8] = [
    (Role::Solid, Tile::Solid),
    (Role::SlopeUp, Tile::SlopeUp),
    (Role::SlopeDown, Tile::SlopeDown),
    (Role::OneWay, Tile::OneWay),
    (Role::Ladder, Tile::Ladder),
    (Role::Hazard, Tile::Hazard),
    (Role::Checkpoint, Tile::Checkpoint),
    (Role::Goal, Tile::Goal),
];

pub(crate) struct TileGrid {
    pub(crate) tile_size: f64,
    /// By `(row, column)`, so in reading order.
    cells: BTreeMap<(i64, i64), Role>,
}

impl TileGrid {
    pub(crate) fn new(tile_size: f64) -> Self {
        Self { tile_size, cells: BTreeMap::new() }
    }

    /// Puts a tile's `role` in the cell that `area` is. Returns what needs a box instead: `role` itself if
    /// `area` is no cell, or a zone that has to share the cell.
    pub(crate) fn put(&mut self, area: Area, role: Role) -> Option<Role> {
        match self.square(area) {
            Some((cell, 1)) => self.put_in(cell, role),
            _ => Some(role),
        }
    }

    /// Fills the triangle under a slope across `area`, if that is a square of cells that
    /// hold no zone.
    pub(crate) fn put_slope(&mut self, area: Area, slope: Role) -> bool {
        let square = self.square(area).filter(|&(_, side)| side <= MAX_SLOPE_TILES);
        let Some(((top, left), side)) = square else { return false };
        if self.within(area).any(|(_, role)| !role.is_floor()) {
            return false;
        }
        for (down, along) in (0..side).flat_map(|down| (0..=down).map(move |along| (down, along))) {
            let column = if slope == Role::SlopeUp { side - 1 - along } else { along };
            self.put_in(
                (top + down, left + column),
                if along == down { slope } else { Role::Solid },
            );
        }
        true
    }

    /// The first cell of `area` and how many lie along its side, if it is a square of whole cells.
    fn square(&self, area: Area) -> Option<((i64, i64), i64)> {
        let parts = [area.at[1], area.at[0], area.size[0]].map(|px| px / self.tile_size);
        let is_whole = parts.iter().all(|part| part.fract() == 0.0);
        let [row, column, side] = parts.map(|part| part as i64);
        (is_whole && area.size[0] == area.size[1] && area.is_within_limits())
            .then_some(((row, column), side))
    }

    fn put_in(&mut self, cell: (i64, i64), role: Role) -> Option<Role> {
        let held = self.cells.entry(cell).or_insert(role);
        let loser = if rank(role) < rank(*held) { std::mem::replace(held, role) } else { role };
        Some(loser).filter(|loser| loser != held && !loser.is_floor())
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = (Area, Role)> {
        self.cells.iter().map(|(&cell, &role)| (self.area(cell), role))
    }

    /// The cells that `area` reaches into.
    pub(crate) fn within(&self, area: Area) -> impl Iterator<Item = (Area, Role)> {
        let [left, top] = area.at.map(|px| (px / self.tile_size).floor() as i64);
        let [right, bottom] = area.end().map(|px| (px / self.tile_size).ceil() as i64);
        let rows = (top..bottom).flat_map(move |row| self.cells.range((row, left)..(row, right)));
        rows.map(|(&cell, &role)| (self.area(cell), role))
    }

    fn area(&self, (row, column): (i64, i64)) -> Area {
        Area { at: [column, row].map(|it| it as f64 * self.tile_size), size: [self.tile_size; 2] }
    }

    /// The `(row, column)` that becomes (0, 0). An infinite map has cells before that.
    fn origin(&self) -> (i64, i64) {
        self.cells.keys().fold((0, 0), |least, cell| (least.0.min(cell.0), least.1.min(cell.1)))
    }

    /// From the map's coordinates to the level's.
    pub(crate) fn shift(&self) -> Point {
        self.area(self.origin()).at.map(f64::abs)
    }

    /// The value of `tiles`, with a line for each row.
    pub(crate) fn drawing(&self) -> Result<String> {
        let (top, left) = self.origin();
        let end = self.cells.keys().fold((top, left), |end, it| (it.0 + 1, end.1.max(it.1 + 1)));
        let (rows, columns) = (end.0 - top, end.1 - left);
        ensure!(
            rows * columns <= MAX_DRAWN_CELLS
                && rows.max(columns) as f64 * self.tile_size <= f64::from(MAX_COORDINATE_PX),
            "its tiles spread over {columns} by {rows} cells; the limits are {MAX_DRAWN_CELLS} cells \
             and {MAX_COORDINATE_PX} px"
        );
        let mut drawing = (".".repeat(columns as usize) + "\n").repeat(rows as usize).into_bytes();
        for (&(row, column), &role) in &self.cells {
            let symbol = rank(role).map_or('.', |rank| TILES[rank].1.symbol());
            drawing[((row - top) * (columns + 1) + column - left) as usize] = symbol as u8;
        }
        Ok(String::from_utf8_lossy(&drawing).into_owned())
    }
}

pub(crate) fn is_tile(role: Role) -> bool {
    rank(role).is_some()
}

fn rank(role: Role) -> Option<usize> {
    TILES.iter().position(|&(known, _)| known == role)
}

/// The role of a triangle that lacks the corner `[right, bottom]`. There are no ceiling slopes.
pub(crate) fn slope(missing_corner: [bool; 2]) -> Option<Role> {
    match missing_corner {
        [false, false] => Some(Role::SlopeUp),
        [true, false] => Some(Role::SlopeDown),
        [_, true] => None,
    }
}

/// The shape of a tile that has `role`.
pub(crate) fn outline(role: Role, area: Area) -> Shape {
    let mut corners = area.corners();
    match role {
        Role::SlopeUp => corners.remove(0),
        Role::SlopeDown => corners.remove(1),
        _ => return Shape::Box(area),
    };
    Shape::Polygon(corners)
}

/// Refines a solid tile's role by its collision shape and its flips, and says whether the result
/// has that shape.
pub(crate) fn shaped(role: Role, brush: &Brush) -> (Role, bool) {
    let missing = match (role, &*brush.collision) {
        (Role::SlopeUp, _) => Some([false, false]),
        (Role::SlopeDown, _) => Some([true, false]),
        (Role::Solid, [shape]) if fills(shape) => shape.missing_corner(),
        _ => return (role, !is_smaller(role, &brush.collision)),
    };
    let Some([right, bottom]) = missing else { return (role, true) };
    let [right, bottom] = if brush.flip.diagonal { [bottom, right] } else { [right, bottom] };
    let slope = slope([right ^ brush.flip.horizontal, bottom ^ brush.flip.vertical]);
    (slope.unwrap_or(Role::Solid), slope.is_some())
}

/// Whether a picture with this `collision` would stop or kill in places where the editor's does not.
pub(crate) fn is_smaller(role: Role, collision: &[Shape]) -> bool {
    let is_whole =
        collision.is_empty() || matches!(collision, [shape] if fills(shape) && shape.is_upright());
    (role == Role::Hazard || role.is_floor() && role != Role::OneWay) && !is_whole
}

/// Collision shapes are drawn by hand.
fn fills(shape: &Shape) -> bool {
    shape.bounds().size.iter().all(|&side| side > 0.9)
}
