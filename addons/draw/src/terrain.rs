//! The tiles.

use std::collections::BTreeMap;
use std::ops::Range;

use foothold::level::{Level, Tile, ZoneKind};

use super::brush::Brush;
use super::palette::{Colour, GROUND, GROUND_SIDE, GROUND_TOP};
use super::{Area, Moment, Point, zones};

pub(super) const TOP_UNITS: f64 = 2.0;
pub(super) const SIDE_UNITS: f64 = 1.0;

/// The grid as runs of equal tiles, by row.
#[derive(Debug)]
pub(super) struct Terrain {
    rows: BTreeMap<i64, Vec<Run>>,
    tile_px: f64,
}

#[derive(Clone, Debug)]
struct Run {
    row: i64,
    columns: Range<i64>,
    tile: Tile,
}

impl Terrain {
    pub(super) fn new(level: &Level) -> Self {
        let mut rows: BTreeMap<i64, Vec<Run>> = BTreeMap::new();
        for (column, row, tile) in level.def().tiles.iter() {
            let (column, row) = (i64::from(column), i64::from(row));
            let joins = matches!(tile, Tile::Solid | Tile::OneWay | Tile::Hazard | Tile::Goal);
            let runs = rows.entry(row).or_default();
            match runs.last_mut() {
                Some(run) if joins && (run.tile, run.columns.end) == (tile, column) => {
                    run.columns.end += 1;
                }
                _ => runs.push(Run { row, columns: column..column + 1, tile }),
            }
        }
        Self { rows, tile_px: level.def().tile_size.into() }
    }

    pub(super) fn draw(&self, brush: &mut Brush<'_>, moment: &Moment<'_>) {
        let cell = |px: f64| (px / self.tile_px).floor() as i64;
        let Area { min, max } = brush.visible;
        let columns = cell(min.x)..cell(max.x) + 1;
        let rows = self.rows.range(cell(min.y)..=cell(max.y));
        let runs: Vec<_> = rows.flat_map(|(&row, _)| self.runs(row, columns.clone())).collect();
        for run in &runs {
            self.body(brush, moment, run);
        }
        if brush.is_detailed() {
            runs.iter().for_each(|run| self.sides(brush, run));
        }
        runs.iter().for_each(|run| self.top(brush, run));
    }

    fn body(&self, brush: &mut Brush<'_>, moment: &Moment<'_>, run: &Run) {
        let area = self.area(run.row, run.columns.clone());
        let (above, below) = (self.neighbour(run, 0, -1), self.neighbour(run, 0, 1));
        match run.tile {
            Tile::Solid => brush.rect(area, GROUND),
            Tile::SlopeUp | Tile::SlopeDown => {
                let (foot, peak) = slope(area, run.tile);
                brush.flush_polygon([foot, peak, Point::new(peak.x, foot.y)], GROUND);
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
        let walls_left = |tile| matches!(tile, Some(Tile::Solid | Tile::SlopeDown));
        let walls_right = |tile| matches!(tile, Some(Tile::Solid | Tile::SlopeUp));
        if walls_left(Some(run.tile)) && !walls_right(self.neighbour(run, -1, 0)) {
            brush.rect(area.left(line), GROUND_SIDE);
        }
        let width = run.columns.end - run.columns.start;
        if walls_right(Some(run.tile)) && !walls_left(self.neighbour(run, width, 0)) {
            brush.rect(area.right(line), GROUND_SIDE);
        }
        if is_ground(run.tile) {
            for open in self.gaps(run.row + 1, run.columns.clone(), |tile| tile == Tile::Solid) {
                brush.rect(self.area(run.row, open).bottom(line), GROUND_SIDE);
            }
        }
    }

    /// The bright line on all that can be walked on.
    fn top(&self, brush: &mut Brush<'_>, run: &Run) {
        let line = brush.stroke(TOP_UNITS);
        if run.tile == Tile::Solid {
            for open in self.gaps(run.row - 1, run.columns.clone(), is_ground) {
                brush.rect(self.area(run.row, open).top(line), GROUND_TOP);
            }
        } else if is_ground(run.tile) {
            let (foot, peak) = slope(self.area(run.row, run.columns.clone()), run.tile);
            let down = Point::new(0.0, brush.stroke(TOP_UNITS * 1.25));
            brush.flush_polygon([foot, peak, peak + down, foot + down], GROUND_TOP);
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
        self.runs(run.row + down, column..column + 1).next().map(|run| run.tile)
    }

    /// The stretches of these columns in which a row has no tile that `covers`.
    fn gaps(&self, row: i64, columns: Range<i64>, covers: fn(Tile) -> bool) -> Vec<Range<i64>> {
        let (mut gaps, mut from) = (Vec::new(), columns.start);
        for run in self.runs(row, columns.clone()).filter(|run| covers(run.tile)) {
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
    matches!(tile, Tile::Solid | Tile::SlopeUp | Tile::SlopeDown)
}

/// The low and the high end of a slope.
fn slope(area: Area, tile: Tile) -> (Point, Point) {
    let peak = if tile == Tile::SlopeUp { 1.0 } else { 0.0 };
    (area.at(1.0 - peak, 1.0), area.at(peak, 0.0))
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
