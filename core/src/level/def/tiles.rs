use serde::{Deserialize, Serialize};

/// What fills a cell of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Tile {
    /// `#`
    Solid,
    /// `-`: its top edge stops bodies that come from above.
    OneWay,
    /// `/`: a floor that rises to the right.
    SlopeUp,
    /// `\`: a floor that falls to the right.
    SlopeDown,
    /// `H`
    Ladder,
    /// `^`
    Hazard,
    /// `P`: feet on the tile's bottom edge, centred.
    Spawn,
    /// `C`
    Checkpoint,
    /// `G`
    Goal,
}

impl Tile {
    const ALL: [Self; 9] = [
        Self::Solid,
        Self::OneWay,
        Self::SlopeUp,
        Self::SlopeDown,
        Self::Ladder,
        Self::Hazard,
        Self::Spawn,
        Self::Checkpoint,
        Self::Goal,
    ];

    /// Its character in a level file.
    pub fn symbol(self) -> char {
        b"#-/\\H^PCG"[self as usize].into()
    }

    /// The tile with this character, in either letter case.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL.into_iter().find(|tile| tile.symbol() == symbol.to_ascii_uppercase())
    }

    /// The most of these that one run holds. Each slope, spawn and checkpoint counts by itself.
    pub(in crate::level) fn longest_run(self) -> u8 {
        match self {
            Self::SlopeUp | Self::SlopeDown | Self::Spawn | Self::Checkpoint => 1,
            _ => 64,
        }
    }
}

/// A grid that costs nothing where it is empty. Collect one from `(column, row, tile)` in any
/// order; of two tiles in one cell the later wins.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tiles {
    /// In reading order.
    pub(in crate::level) runs: Vec<TileRun>,
}

/// Equal tiles side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::level) struct TileRun {
    pub(in crate::level) row: u32,
    pub(in crate::level) column: u32,
    pub(in crate::level) length: u8,
    pub(in crate::level) tile: Tile,
}

impl TileRun {
    pub(in crate::level) fn end(self) -> u64 {
        u64::from(self.column) + u64::from(self.length)
    }
}

impl Tiles {
    /// The tile in a cell.
    pub fn get(&self, column: u32, row: u32) -> Option<Tile> {
        let after = self.runs.partition_point(|run| (run.row, run.column) <= (row, column));
        let run = self.runs[..after].last()?;
        (run.row == row && u64::from(column) < run.end()).then_some(run.tile)
    }

    /// Every `(column, row, tile)`, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (u32, u32, Tile)> {
        self.runs.iter().flat_map(|run| {
            (0..run.length).map(|step| (run.column + u32::from(step), run.row, run.tile))
        })
    }
}

impl FromIterator<(u32, u32, Tile)> for Tiles {
    fn from_iter<I: IntoIterator<Item = (u32, u32, Tile)>>(cells: I) -> Self {
        let mut cells: Vec<_> = cells.into_iter().collect();
        cells.sort_by_key(|&(column, row, _)| (row, column));
        let mut runs: Vec<TileRun> = Vec::new();
        for same_cell in cells.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let (column, row, tile) = same_cell[same_cell.len() - 1];
            match runs.last_mut() {
                Some(run)
                    if (run.row, run.end(), run.tile) == (row, column.into(), tile)
                        && run.length < tile.longest_run() =>
                {
                    run.length += 1;
                }
                _ => runs.push(TileRun { row, column, length: 1, tile }),
            }
        }
        Self { runs }
    }
}
