use serde::{Deserialize, Serialize};

use super::{Surface, Tags};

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
    /// `{`: a `/` that only stops bodies that come from above.
    OneWaySlopeUp,
    /// `}`: the same for `\`.
    OneWaySlopeDown,
    /// `1`: the lower half of a floor that rises 1 in 2 to the right.
    GentleUpLow,
    /// `2`: its upper half.
    GentleUpHigh,
    /// `3`: the upper half of a floor that falls 1 in 2 to the right.
    GentleDownHigh,
    /// `4`: its lower half.
    GentleDownLow,
    /// `5`: a one-way `1`.
    OneWayGentleUpLow,
    /// `6`: a one-way `2`.
    OneWayGentleUpHigh,
    /// `7`: a one-way `3`.
    OneWayGentleDownHigh,
    /// `8`: a one-way `4`.
    OneWayGentleDownLow,
}

impl Tile {
    /// In the order of their numbers in a replay.
    pub(crate) const ALL: [Self; 19] = [
        Self::Solid,
        Self::OneWay,
        Self::SlopeUp,
        Self::SlopeDown,
        Self::Ladder,
        Self::Hazard,
        Self::Spawn,
        Self::Checkpoint,
        Self::Goal,
        Self::OneWaySlopeUp,
        Self::OneWaySlopeDown,
        Self::GentleUpLow,
        Self::GentleUpHigh,
        Self::GentleDownHigh,
        Self::GentleDownLow,
        Self::OneWayGentleUpLow,
        Self::OneWayGentleUpHigh,
        Self::OneWayGentleDownHigh,
        Self::OneWayGentleDownLow,
    ];

    /// Its character in a level file.
    pub fn symbol(self) -> char {
        b"#-/\\H^PCG{}12345678"[self as usize].into()
    }

    /// The tile with this character, in either letter case.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL.into_iter().find(|tile| tile.symbol() == symbol.to_ascii_uppercase())
    }

    /// For a slope, how high its floor is at its left and its right edge, in halves of a tile.
    pub fn slope(self) -> Option<[u8; 2]> {
        Some(match self {
            Self::SlopeUp | Self::OneWaySlopeUp => [0, 2],
            Self::SlopeDown | Self::OneWaySlopeDown => [2, 0],
            Self::GentleUpLow | Self::OneWayGentleUpLow => [0, 1],
            Self::GentleUpHigh | Self::OneWayGentleUpHigh => [1, 2],
            Self::GentleDownHigh | Self::OneWayGentleDownHigh => [2, 1],
            Self::GentleDownLow | Self::OneWayGentleDownLow => [1, 0],
            _ => return None,
        })
    }

    /// Whether it is a floor, level or not, that only stops bodies that come from above.
    pub fn is_one_way(self) -> bool {
        matches!(self.symbol(), '-' | '{' | '}' | '5'..='8')
    }

    /// Whether bodies can stand on it.
    pub(crate) fn is_floor(self) -> bool {
        matches!(self, Self::Solid | Self::OneWay) || self.slope().is_some()
    }

    /// The most of these that one run holds. Each slope, spawn and checkpoint counts by itself.
    pub(in crate::level) fn longest_run(self) -> u8 {
        if self.slope().is_some() || matches!(self, Self::Spawn | Self::Checkpoint) {
            1
        } else {
            64
        }
    }
}

/// What is in a cell of the grid: a built-in [`Tile`], or one of the level's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell {
    /// The built-in tile that it is, or is like.
    pub tile: Tile,
    /// The character of its [`TileDef`], if it has one.
    pub own: Option<char>,
}

impl Cell {
    /// Its character in a level file.
    pub fn symbol(self) -> char {
        self.own.unwrap_or(self.tile.symbol())
    }
}

impl From<Tile> for Cell {
    fn from(tile: Tile) -> Self {
        Self { tile, own: None }
    }
}

/// A tile that a level defines.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileDef {
    /// Its character, which is unique in the level. In a file it hides a built-in one.
    pub symbol: char,
    /// The built-in tile whose shape and effect it has.
    pub like: Tile,
    /// What it does to the bodies on it, if it is a floor.
    pub surface: Surface,
    /// What it is to your game.
    pub tags: Tags,
}

impl TileDef {
    /// A tile that differs from `like` only by its character.
    pub fn new(symbol: char, like: Tile) -> Self {
        Self { symbol, like, surface: Surface::default(), tags: Tags::default() }
    }

    /// What to put in the grid.
    pub fn cell(&self) -> Cell {
        Cell { tile: self.like, own: Some(self.symbol) }
    }
}
