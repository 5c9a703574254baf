//! A level's surfaces by number, which keeps a piece small.

use super::limits::MAX_SURFACES;
use super::{Cell, LevelDef, LevelError, Surface, validate};

#[derive(Clone, Debug)]
pub(super) struct Surfaces {
    /// All but the usual one, sorted. The first has the number 1.
    written: Vec<Surface>,
    /// By number, in pixels a tick.
    per_tick: Vec<Surface>,
    /// The numbers of the level's own tiles, by character.
    of_tiles: Vec<(char, u16)>,
}

impl Surfaces {
    pub(super) fn new(def: &LevelDef) -> Result<Self, LevelError> {
        let used = def.platforms.iter().map(|platform| platform.surface);
        let used = used.chain(def.own_tiles.iter().map(|tile| tile.surface));
        let mut written: Vec<_> = used.filter(|&it| it != Surface::default()).collect();
        written.sort_unstable();
        written.dedup();
        validate::count("different surfaces", written.len(), MAX_SURFACES)?;
        let per_tick = [Surface::default()].iter().chain(&written).copied().collect::<Vec<_>>();
        let per_tick = per_tick.into_iter().map(|surface| Surface {
            belt: surface.belt.div_nearest(def.tick_rate),
            bounce: surface.bounce.div_nearest(def.tick_rate),
            ..surface
        });
        let mut surfaces = Self { per_tick: per_tick.collect(), written, of_tiles: Vec::new() };
        let of_tiles = def.own_tiles.iter().map(|it| (it.symbol, surfaces.number(it.surface)));
        surfaces.of_tiles = of_tiles.collect();
        surfaces.of_tiles.sort_unstable();
        Ok(surfaces)
    }

    pub(super) fn number(&self, surface: Surface) -> u16 {
        self.written.binary_search(&surface).map_or(0, |at| at as u16 + 1)
    }

    pub(super) fn of_cell(&self, cell: Cell) -> u16 {
        let find = |own| self.of_tiles.binary_search_by_key(&own, |&(symbol, _)| symbol).ok();
        cell.own.and_then(find).map_or(0, |at| self.of_tiles[at].1)
    }

    #[inline]
    pub(super) fn per_tick(&self, number: u16) -> Surface {
        self.per_tick[usize::from(number)]
    }

    pub(super) fn are_all_usual(&self) -> bool {
        self.written.is_empty()
    }
}
