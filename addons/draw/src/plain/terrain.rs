//! The tiles.

use std::collections::BTreeMap;
use std::ops::Range;

use foothold::level::{Cell, Level, Tile, ZoneKind};

use super::{surfaces, zones};
use crate::brush::Brush;
use crate::moment::Moment;
use crate::palette::{CRUMBLING, Colour, GROUND, GROUND_SIDE, GROUND_TOP};
use crate::{Area, Point};

pub(super) const TOP_UNITS: f64 = 2.0;
pub(super) const SIDE_UNITS: f64 = 1.0;

/// The grid as runs of equal tiles, by row.
#[derive(Debug)]
pub(crate) struct Terrain {
    rows: BTreeMap<i64, Vec<Run>>,
    tile_px: f64,
}

#[derive(Clone, Debug)]
struct Run {
    row: i64,
    columns: Range<i64>,
    cell: Cell,
}

impl Terrain {
    pub(super) fn new(level: &Level) -> Self {
        let cells = level.def().tiles.cells().map(|(x, y, cell)| ((y.into(), x.into()), cell));
        Self::of(cells, level.def().tile_size.into())
    }

    /// From each row and column with its cell, in reading order.
    fn of(cells: impl IntoIterator<Item = ((i64, i64), Cell)>, tile_px: f64) -> Self {
        let mut rows: BTreeMap<i64, Vec<Run>> = BTreeMap::new();
        for ((row, column), cell) in cells {
            let joins = matches!(cell.tile, Tile::Solid | Tile::OneWay | Tile::Hazard | Tile::Goal);
            let runs = rows.entry(row).or_default();
            match runs.last_mut() {
                Some(run) if joins && (run.cell, run.columns.end) == (cell, column) => {
                    run.columns.end += 1;
                }
                _ => runs.push(Run { row, columns: column..column + 1, cell }),
            }
        }
        Self { rows, tile_px }
    }

    pub(super) fn draw(&self, brush: &mut Brush<'_>, moment: &Moment<'_>) {
        let cell = |px: f64| (px / self.tile_px).floor() as i64;
        let Area { min, max } = brush.visible;
        let (columns, rows) = (cell(min.x) - 1..cell(max.x) + 2, cell(min.y) - 1..cell(max.y) + 2);
        let runs = self.rows.range(rows).flat_map(|(&row, _)| self.runs(row, columns.clone()));
        if moment.view.changed_tiles().next().is_none() {
            return self.draw_runs(brush, moment, runs.collect());
        }
        let mut cells = BTreeMap::new();
        for run in runs {
            let seen = run.columns.start.max(columns.start)..run.columns.end.min(columns.end);
            cells.extend(seen.map(|column| ((run.row, column), Some(run.cell))));
        }
        cells.extend(moment.view.changed_tiles().map(|(x, y, cell)| ((y.into(), x.into()), cell)));
        let now =
            Self::of(cells.into_iter().filter_map(|(at, cell)| Some((at, cell?))), self.tile_px);
        now.draw_runs(brush, moment, now.rows.values().flatten().collect());
    }

    fn draw_runs(&self, brush: &mut Brush<'_>, moment: &Moment<'_>, runs: Vec<&Run>) {
        for run in &runs {
            self.body(brush, moment, run);
        }
        if brush.is_detailed() {
            runs.iter().for_each(|run| self.sides(brush, run));
        }
        runs.iter().for_each(|run| self.top(brush, run));
        for run in &runs {
            if let Some(own) = run.cell.own.and_then(|_| moment.level().tile_def(run.cell)) {
                let floor = floor(self.area(run.row, run.columns.clone()), run.cell.tile);
                surfaces::draw(brush, moment, own.surface, floor);
            }
        }
    }

    fn body(&self, brush: &mut Brush<'_>, moment: &Moment<'_>, run: &Run) {
        let area = self.area(run.row, run.columns.clone());
        let (above, below) = (self.neighbour(run, 0, -1), self.neighbour(run, 0, 1));
        match run.cell.tile {
            // One of the level's own that has no surface to tell it by.
            Tile::Solid if is_marked(moment.level(), run.cell) => {
                brush.rect(area, GROUND.towards(CRUMBLING, 0.3));
            }
            Tile::Solid => brush.rect(area, GROUND),
            tile if tile.slope().is_some() => {
                let [left, right] = floor(area, tile);
                if tile.is_one_way() {
                    let fringe = Point::new(0.0, brush.stroke(6.0));
                    brush.flush_polygon(
                        [left, right, right + fringe, left + fringe],
                        GROUND_TOP.faded(0.15),
                    );
                } else {
                    brush.flush_polygon([left, right, area.max, area.at(0.0, 1.0)], GROUND);
                }
            }
            Tile::OneWay => ledge(brush, area, GROUND_TOP),
            Tile::Ladder => zones::ladder(brush, area),
            Tile::Hazard => {
                let hangs = above == Some(Tile::Solid) && below != Some(Tile::Solid);
                zones::spikes(brush, area, hangs);
            }
            Tile::Goal if below == Some(Tile::Goal) => zones::glow(brush, area),
            Tile::Goal => zones::zone(brush, moment, ZoneKind::Goal, area),
            Tile::Checkpoint => zones::zone(brush, moment, ZoneKind::Checkpoint, area),
            _ => {}
        }
    }

    /// The walls and ceilings that face the open.
    fn sides(&self, brush: &mut Brush<'_>, run: &Run) {
        let (area, line) = (self.area(run.row, run.columns.clone()), brush.stroke(SIDE_UNITS));
        let is_full = |tile: Option<Tile>, edge: usize| {
            tile.is_some_and(|it| {
                is_ground(it) && it.slope().is_none_or(|heights| heights[edge] == 2)
            })
        };
        let (walls_left, walls_right) = (|tile| is_full(tile, 0), |tile| is_full(tile, 1));
        if walls_left(Some(run.cell.tile)) && !walls_right(self.neighbour(run, -1, 0)) {
            brush.rect(area.left(line), GROUND_SIDE);
        }
        let width = run.columns.end - run.columns.start;
        if walls_right(Some(run.cell.tile)) && !walls_left(self.neighbour(run, width, 0)) {
            brush.rect(area.right(line), GROUND_SIDE);
        }
        if is_ground(run.cell.tile) {
            for open in self.gaps(run.row + 1, run.columns.clone(), |tile| tile == Tile::Solid) {
                brush.rect(self.area(run.row, open).bottom(line), GROUND_SIDE);
            }
        }
    }

    /// The bright line on all that can be walked on.
    fn top(&self, brush: &mut Brush<'_>, run: &Run) {
        let line = brush.stroke(TOP_UNITS);
        if run.cell.tile == Tile::Solid {
            for open in self.gaps(run.row - 1, run.columns.clone(), is_ground) {
                brush.rect(self.area(run.row, open).top(line), GROUND_TOP);
            }
        } else if run.cell.tile.slope().is_some() {
            let [left, right] = floor(self.area(run.row, run.columns.clone()), run.cell.tile);
            let down = Point::new(0.0, brush.stroke(TOP_UNITS * 1.25));
            brush.flush_polygon([left, right, right + down, left + down], GROUND_TOP);
        }
    }

    /// The runs of a row that reach into these columns.
    fn runs(&self, row: i64, columns: Range<i64>) -> impl Iterator<Item = &Run> {
        let runs = self.rows.get(&row).map_or(&[][..], Vec::as_slice);
        let first = runs.partition_point(|run| run.columns.end <= columns.start);
        runs[first..].iter().take_while(move |run| run.columns.start < columns.end)
    }

    /// The tile at this distance from a run's first.
    fn neighbour(&self, run: &Run, right: i64, down: i64) -> Option<Tile> {
        let column = run.columns.start + right;
        self.runs(run.row + down, column..column + 1).next().map(|run| run.cell.tile)
    }

    /// The stretches of these columns in which a row has no tile that `covers`.
    fn gaps(&self, row: i64, columns: Range<i64>, covers: fn(Tile) -> bool) -> Vec<Range<i64>> {
        let (mut gaps, mut from) = (Vec::new(), columns.start);
        for run in self.runs(row, columns.clone()).filter(|run| covers(run.cell.tile)) {
            gaps.push(from..run.columns.start);
            from = run.columns.end;
        }
        gaps.push(from..columns.end);
        gaps.retain(|gap| !gap.is_empty());
        gaps
    }

    fn area(&self, row: i64, columns: Range<i64>) -> Area {
        let corner = |column: i64, row: i64| Point::new(column as f64, row as f64) * self.tile_px;
        Area { min: corner(columns.start, row), max: corner(columns.end, row + 1) }
    }
}

fn is_ground(tile: Tile) -> bool {
    tile == Tile::Solid || tile.slope().is_some() && !tile.is_one_way()
}

fn is_marked(level: &Level, cell: Cell) -> bool {
    cell.own.is_some() && level.tile_def(cell).is_some_and(|own| own.surface == Default::default())
}

/// The left and the right end of a tile's top.
pub(crate) fn floor(area: Area, tile: Tile) -> [Point; 2] {
    let [left, right] = tile.slope().unwrap_or([2, 2]).map(|halves| 1.0 - f64::from(halves) / 2.0);
    [area.at(0.0, left), area.at(1.0, right)]
}

/// A one-way floor: a bar with a fringe, which is plainly open from below.
pub(super) fn ledge(brush: &mut Brush<'_>, area: Area, colour: Colour) {
    if brush.is_detailed() {
        let size = Point::new(brush.stroke(2.0), brush.stroke(6.0).min(area.height()));
        for cell in brush.columns(area.top(size.y), 16.0 / 3.0) {
            brush.rect(Area::centred(cell.centre(), size), colour.faded(0.3));
        }
    }
    brush.rect(area.top(brush.stroke(2.5)), colour);
}
