//! Finds the pieces of a level that can be near a box.
//!
//! It is a stack of grids, each four times as coarse as the last. A piece goes into the finest grid
//! in which it fills few enough cells, so most levels use one grid. Each cell also lists what lies
//! a little to its right and below it, so a body needs one look-up: the cell of its corner. A long
//! path is listed in parts, each with its time, so that a platform that is far along it costs little.
//!
//! The index only ever narrows a search. No result of the simulation depends on its shape.

mod area;
mod grid;
mod near;
mod shortlist;

use super::path::Window;
use crate::game::work::{spend, spend_on};
use crate::math::{Fx, Rect};
use area::Area;
pub(crate) use grid::Entry;
use grid::{Grid, Scale, scan};
pub(crate) use near::Near;
pub(crate) use shortlist::Shortlists;

/// Cells that any piece may fill, and that the pieces that need more share between them.
const CELLS_FOR_EACH: u64 = 24;
pub(super) const SPARE_CELLS: u64 = 2_000_000;
/// The most that a piece takes from the shared cells.
const CELLS_AT_MOST: u64 = 4096;
/// About how many cells one cut of a slanted path fills.
const CELLS_FOR_A_CUT: u64 = 20;
/// A cell of the last grid is larger than any level.
const GRIDS: usize = 12;

/// A look-up in a cell with more entries than this is paid for by the entry.
const CROWDED: usize = 16;
/// The work of finding one box of a path.
const PRICE_OF_A_BOX: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct Index {
    grids: Vec<Grid>,
    has_crowded_cells: bool,
}

/// Keeps a level of a few large things from taking all the spare cells.
pub(super) fn spare_cells_for(things: usize) -> u64 {
    16 * CELLS_AT_MOST + 512 * things as u64
}

impl Index {
    /// `bounds(piece, grain, most)` gives boxes around everywhere that a piece goes, and when: about
    /// `grain` across if it moves at a slant, but not many more than `most` of them.
    pub(super) fn new(
        pieces: u32,
        body_px: Fx,
        spare_cells: u64,
        mut bounds: impl FnMut(u32, Fx, usize, &mut Vec<(Rect, Window)>),
    ) -> Self {
        let finest = (body_px.floor().max(24) as u64).next_power_of_two().ilog2();
        // A body, and room for an ordinary tick's motion.
        let reach = body_px.floor().max(24) as i32 * 7 / 4;
        let scale = |grid: usize| Scale { shift: (finest + 2 * grid as u32).min(30), reach };
        let grain = Fx::int(1 << finest);
        let mut boxes = Vec::new();
        let mut cut = |piece, most, boxes: &mut Vec<_>| {
            boxes.clear();
            if spend(PRICE_OF_A_BOX) {
                bounds(piece, grain, most, boxes);
                spend_on(boxes.len(), PRICE_OF_A_BOX);
            }
        };
        let cells = |boxes: &[(Rect, Window)], grid| -> u64 {
            boxes.iter().map(|it| scale(grid).cells_listing(Area::around(it.0)).count()).sum()
        };

        let large = (0..pieces).filter(|&piece| {
            cut(piece, 1, &mut boxes);
            cells(&boxes, 0) > CELLS_FOR_EACH
        });
        let allowed = spare_cells / large.count().max(1) as u64;
        let allowed = allowed.clamp(CELLS_FOR_EACH, CELLS_AT_MOST);

        let mut members: [Vec<Entry<Area>>; GRIDS] = Default::default();
        for piece in 0..pieces {
            cut(piece, (allowed / CELLS_FOR_A_CUT) as usize, &mut boxes);
            let allowed = allowed.max(4 * boxes.len() as u64);
            let grid = (0..GRIDS).find(|&grid| cells(&boxes, grid) <= allowed).unwrap_or(GRIDS - 1);
            let entry = |&(rect, window)| Entry { bounds: Area::around(rect), window, piece };
            members[grid].extend(boxes.iter().map(entry));
        }
        let grids = members.iter().enumerate();
        let grids: Vec<_> =
            grids.filter_map(|(grid, members)| Grid::new(scale(grid), members)).collect();
        let has_crowded_cells = grids.iter().flat_map(Grid::lists).any(|list| list.len() > CROWDED);
        Self { grids, has_crowded_cells }
    }

    /// The most pieces that pass the test in a look-up that spends nothing.
    pub(super) fn most_in_one_cell(&self, test: impl Fn(u32) -> bool) -> usize {
        let [grid] = &*self.grids else { return 0 };
        let free = grid.lists().filter(|list| list.len() <= CROWDED);
        free.map(|list| list.iter().filter(|entry| test(entry.piece)).count()).max().unwrap_or(0)
    }

    /// Calls `found` with every piece that can touch `rect`, some maybe twice, and with a few that
    /// cannot. Returns how many it looked at.
    #[inline(always)]
    pub(super) fn visit(&self, rect: Rect, mut found: impl FnMut(&Entry)) -> usize {
        let area = Area::around(rect);
        match self.one_cell(area).filter(|entries| entries.len() <= CROWDED) {
            Some(entries) => scan(entries, area.corners(), &mut found),
            None => self.visit_many(area, &mut found),
        }
    }

    /// A list that has all which can touch `area`, if one look-up is enough.
    #[inline(always)]
    fn one_cell(&self, area: Area) -> Option<&[Entry]> {
        let [grid] = &*self.grids else { return None };
        grid.one_cell(area)
    }

    #[inline(never)]
    fn visit_many(&self, area: Area, found: &mut impl FnMut(&Entry)) -> usize {
        self.grids.iter().map(|grid| grid.visit(area, found)).sum()
    }
}
