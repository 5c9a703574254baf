use super::{Cell, Tile};

/// A grid that costs nothing where it is empty. Collect one from `(column, row, tile)` in any
/// order; of two tiles in one cell the later wins.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tiles {
    /// In reading order.
    pub(in crate::level) runs: Vec<TileRun>,
}

/// Equal tiles side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::level) struct TileRun {
    pub(in crate::level) row: u32,
    pub(in crate::level) column: u32,
    pub(in crate::level) length: u8,
    pub(in crate::level) cell: Cell,
}

impl TileRun {
    pub(in crate::level) fn end(self) -> u64 {
        u64::from(self.column) + u64::from(self.length)
    }
}

impl Tiles {
    /// The tile in a cell. Of one of the level's own, this is the tile that it is like.
    pub fn get(&self, column: u32, row: u32) -> Option<Tile> {
        self.cell(column, row).map(|cell| cell.tile)
    }

    /// What is in a cell.
    pub fn cell(&self, column: u32, row: u32) -> Option<Cell> {
        let after = self.runs.partition_point(|run| (run.row, run.column) <= (row, column));
        let run = self.runs[..after].last()?;
        (run.row == row && u64::from(column) < run.end()).then_some(run.cell)
    }

    /// Every `(column, row, tile)`, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (u32, u32, Tile)> {
        self.cells().map(|(column, row, cell)| (column, row, cell.tile))
    }

    /// Every `(column, row, cell)` that is not empty, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (u32, u32, Cell)> {
        self.runs.iter().flat_map(|run| {
            (0..run.length).map(|step| (run.column + u32::from(step), run.row, run.cell))
        })
    }

    /// Like `collect`, for a grid that has some of the level's own tiles.
    pub fn from_cells(cells: impl IntoIterator<Item = (u32, u32, Cell)>) -> Self {
        let mut cells: Vec<_> = cells.into_iter().collect();
        cells.sort_by_key(|&(column, row, _)| (row, column));
        let mut runs: Vec<TileRun> = Vec::new();
        for same_cell in cells.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let (column, row, cell) = same_cell[same_cell.len() - 1];
            match runs.last_mut() {
                Some(run)
                    if (run.row, run.end(), run.cell) == (row, column.into(), cell)
                        && run.length < cell.tile.longest_run() =>
                {
                    run.length += 1;
                }
                _ => runs.push(TileRun { row, column, length: 1, cell }),
            }
        }
        Self { runs }
    }
}

impl FromIterator<(u32, u32, Tile)> for Tiles {
    fn from_iter<I: IntoIterator<Item = (u32, u32, Tile)>>(cells: I) -> Self {
        Self::from_cells(cells.into_iter().map(|(column, row, tile)| (column, row, tile.into())))
    }
}

/// The size of the grid on each axis on which its edges meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wrap {
    /// After this many columns comes column 0 again.
    pub columns: Option<u32>,
    /// After this many rows comes row 0 again.
    pub rows: Option<u32>,
}
