//! Drawn slopes as tiles, which can be walked up.

use toml::Table;

use super::grid::{Place, TileGrid};
use super::ramp;
use crate::map::Shape;
use crate::meaning::{Ramp, Role};

/// The highest drawn slope that becomes tiles.
const MAX_SLOPE_TILES: i64 = 64;

impl TileGrid {
    /// Draws a `floor` as tiles, if its shape is a slope of 45° or 1 in 2 on cells that hold no zone.
    pub(super) fn put_slope(
        &mut self,
        shape: &Shape,
        floor: Role,
        keys: &Table,
        origin: &str,
    ) -> bool {
        let Some(cells) = self.slope_cells(shape) else { return false };
        // Nothing is under a one-way slope.
        let cells = cells.into_iter().filter(|it| it.1.is_some() || !floor.is_one_way());
        let kinds =
            cells.map(|(cell, ramp)| Some((cell, self.kind(floor.with_ramp(ramp), keys, origin)?)));
        let Some(kinds) = kinds.collect::<Option<Vec<_>>>() else { return false };
        for (cell, kind) in kinds {
            self.put_in(cell, kind);
        }
        true
    }

    /// The cells of a slope, each with its ramp unless it lies under one.
    fn slope_cells(&self, shape: &Shape) -> Option<Vec<(Place, Option<Ramp>)>> {
        let bounds = shape.bounds();
        if !matches!(shape, Shape::Polygon(_)) || !bounds.is_within_limits() {
            return None;
        }
        let [column, row] = bounds.centre().map(|px| (px / self.tile_size).floor() as i64);
        let cells = if let Some(ramp) = ramp::of(shape, self.area((row, column))) {
            vec![((row, column), Some(ramp))]
        } else {
            let ((top, left), [columns, rows]) =
                self.span(bounds).filter(|it| it.1[1] <= MAX_SLOPE_TILES)?;
            let steps: &[_] = match ramp::of(shape, bounds)? {
                Ramp::Up if columns == rows => &[Ramp::Up],
                Ramp::Down if columns == rows => &[Ramp::Down],
                Ramp::Up if columns == 2 * rows => &[Ramp::UpLow, Ramp::UpHigh],
                Ramp::Down if columns == 2 * rows => &[Ramp::DownHigh, Ramp::DownLow],
                _ => return None,
            };
            let (run, rises) = (steps.len() as i64, matches!(steps[0], Ramp::Up | Ramp::UpLow));
            let column = |along: i64| {
                let first = if rises { rows - 1 - along / run } else { along / run };
                let ramp = steps[(along % run) as usize];
                (first..rows)
                    .map(move |row| ((top + row, left + along), (row == first).then_some(ramp)))
            };
            (0..columns).flat_map(column).collect()
        };
        self.within(bounds).all(|(_, role)| role.is_floor()).then_some(cells)
    }
}
