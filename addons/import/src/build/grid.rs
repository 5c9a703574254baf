//! The level's tiles, gathered from every layer.

use std::collections::BTreeMap;

use foothold::level::limits::{MAX_COORDINATE_PX, MAX_OWN_TILES};
use toml::Table;

use crate::error::{Result, ensure};
use crate::map::{Area, Point};
use crate::meaning::Role;

/// The most characters in the drawing of the tiles.
const MAX_DRAWN_CELLS: i64 = 48_000_000;
/// The first characters of the level's own tiles: the letters that no built-in one has.
const LETTERS: &str = "ABDEFIJKLMNOQRSTUVWXYZabdefijklmnoqrstuvwxyz";

/// A row and a column.
pub(super) type Place = (i64, i64);

/// What fills a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Kind {
    pub(super) role: Role,
    /// Its place in [`TileGrid::own`].
    pub(super) own: Option<u16>,
}

/// A tile that the level defines.
pub(super) struct OwnTile {
    pub(super) role: Role,
    /// Where the author finds it in the map.
    pub(super) origin: String,
    pub(super) keys: Table,
}

pub(super) struct TileGrid {
    pub(super) tile_size: f64,
    /// The drawing covers at least this, which matters if its edges meet.
    pub(super) least_size: Point,
    pub(super) own: Vec<OwnTile>,
    /// In reading order.
    cells: BTreeMap<Place, Kind>,
}

impl TileGrid {
    pub(super) fn new(tile_size: f64) -> Self {
        Self { tile_size, least_size: [0.0; 2], own: Vec::new(), cells: BTreeMap::new() }
    }

    /// The tile that has this role and these keys, unless there can be no more.
    pub(super) fn kind(&mut self, role: Role, keys: &Table, origin: &str) -> Option<Kind> {
        role.tile()?;
        if keys.is_empty() {
            return Some(Kind { role, own: None });
        }
        let known = self.own.iter().position(|it| it.role == role && it.keys == *keys);
        let own = known.or((self.own.len() < MAX_OWN_TILES).then_some(self.own.len()))?;
        self.own.extend(known.is_none().then(|| OwnTile {
            role,
            origin: origin.into(),
            keys: keys.clone(),
        }));
        Some(Kind { role, own: Some(own as u16) })
    }

    /// Puts a tile in the cell that `area` is. Returns what needs a box instead: `kind` itself if
    /// `area` is no cell, or a zone that has to share the cell.
    pub(super) fn put(&mut self, area: Area, kind: Kind) -> Option<Kind> {
        match self.span(area) {
            Some((cell, [1, 1])) => self.put_in(cell, kind),
            _ => Some(kind),
        }
    }

    /// The first cell of `area`, and its columns and rows, if it is made of whole cells.
    pub(super) fn span(&self, area: Area) -> Option<(Place, [i64; 2])> {
        let parts =
            [area.at[1], area.at[0], area.size[0], area.size[1]].map(|px| px / self.tile_size);
        let is_whole = parts.iter().all(|part| part.fract() == 0.0);
        let [row, column, columns, rows] = parts.map(|part| part as i64);
        (is_whole && area.is_within_limits()).then_some(((row, column), [columns, rows]))
    }

    /// Of two tiles in one cell the earlier role keeps it, and of two alike the one that says more.
    pub(super) fn put_in(&mut self, cell: Place, kind: Kind) -> Option<Kind> {
        let rank =
            |Kind { role, own }| (role == Role::OneWay || !role.is_floor(), role, own.is_none());
        let held = self.cells.entry(cell).or_insert(kind);
        let loser = if rank(kind) < rank(*held) { std::mem::replace(held, kind) } else { kind };
        Some(loser).filter(|loser| loser.role != held.role && !loser.role.is_floor())
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = (Area, Role)> {
        self.cells.iter().map(|(&cell, kind)| (self.area(cell), kind.role))
    }

    /// The cells that `area` reaches into.
    pub(super) fn within(&self, area: Area) -> impl Iterator<Item = (Area, Role)> {
        let [left, top] = area.at.map(|px| (px / self.tile_size).floor() as i64);
        let [right, bottom] = area.end().map(|px| (px / self.tile_size).ceil() as i64);
        let rows = (top..bottom).flat_map(move |row| self.cells.range((row, left)..(row, right)));
        rows.map(|(&cell, kind)| (self.area(cell), kind.role))
    }

    pub(super) fn area(&self, (row, column): Place) -> Area {
        Area { at: [column, row].map(|it| it as f64 * self.tile_size), size: [self.tile_size; 2] }
    }

    /// The `(row, column)` that becomes (0, 0). An infinite map has cells before that.
    fn origin(&self) -> Place {
        self.cells.keys().fold((0, 0), |least, cell| (least.0.min(cell.0), least.1.min(cell.1)))
    }

    /// From the map's coordinates to the level's.
    pub(super) fn shift(&self) -> Point {
        self.area(self.origin()).at.map(f64::abs)
    }

    /// The value of `tiles`, with a line for each row.
    pub(super) fn drawing(&self) -> Result<String> {
        let (top, left) = self.origin();
        let [right, bottom] =
            self.least_size.map(|px| i64::from((px / self.tile_size).ceil() as i32));
        let end = self.cells.keys().fold((top, left), |end, it| (it.0 + 1, end.1.max(it.1 + 1)));
        let end = if right > 0 { (end.0.max(bottom), end.1.max(right)) } else { end };
        let (rows, columns) = (end.0 - top, end.1 - left);
        ensure!(
            rows * columns <= MAX_DRAWN_CELLS
                && rows.max(columns) as f64 * self.tile_size <= f64::from(MAX_COORDINATE_PX),
            "its tiles spread over {columns} by {rows} cells; the limits are {MAX_DRAWN_CELLS} cells \
             and {MAX_COORDINATE_PX} px"
        );
        let mut drawing = String::new();
        for row in top..end.0 {
            let mut line = vec!['.'; columns as usize];
            for (&(_, column), kind) in self.cells.range((row, left)..(row, end.1)) {
                line[(column - left) as usize] = kind.own.map_or_else(|| like(kind.role), symbol);
            }
            drawing.extend(line.into_iter().chain(['\n']));
        }
        Ok(drawing)
    }

    /// The value of `tile`.
    pub(super) fn definitions(&self) -> Table {
        let definition = |(tile, own): (&OwnTile, u16)| {
            let mut keys = tile.keys.clone();
            keys.insert("like".into(), like(tile.role).to_string().into());
            (symbol(own).to_string(), keys.into())
        };
        self.own.iter().zip(0..).map(definition).collect()
    }
}

fn like(role: Role) -> char {
    role.tile().map_or('.', |tile| tile.symbol())
}

fn symbol(own: u16) -> char {
    LETTERS.chars().chain('\u{4e00}'..).nth(own.into()).unwrap_or_default()
}
