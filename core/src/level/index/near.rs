//! Look-ups that one cell answers.

use super::CROWDED;
use super::area::{Area, Corners};
use super::grid::Entry;
use crate::level::Level;
use crate::math::{Fx, Rect};

/// The entries of the index round a box.
pub(crate) struct Near<'a> {
    pub(super) entries: &'a [Entry],
    pub(super) area: Corners,
}

impl<'a> Near<'a> {
    pub(crate) fn looked_at(&self) -> usize {
        self.entries.len()
    }

    /// Those that can touch the box, some pieces maybe twice, and a few that cannot.
    #[inline(always)]
    pub(crate) fn iter(&self) -> impl Iterator<Item = &'a Entry> + use<'a> {
        let area = self.area;
        self.entries.iter().filter(move |entry| entry.bounds.meet(area))
    }
}

/// All that one cell lists.
pub(crate) struct Listing<'a> {
    pub(crate) entries: &'a [Entry],
    /// Nothing else comes into this.
    pub(crate) area: Rect,
    /// A box up to this long takes one look-up.
    pub(crate) reach: Fx,
}

impl Level {
    /// What can ever touch `rect`, if one cell that is not crowded lists it. It spends nothing.
    #[inline(always)]
    pub(crate) fn near_in_one_cell(&self, rect: Rect) -> Option<Near<'_>> {
        let area = Area::around(rect);
        let entries = self.index.one_cell(area).filter(|entries| entries.len() <= CROWDED)?;
        Some(Near { entries, area: area.corners() })
    }

    /// Whether no box with its top-left corner in `corners` is looked up in a crowded cell.
    #[inline]
    pub(crate) fn is_uncrowded(&self, corners: Rect) -> bool {
        let lists = self.index.grids.iter().flat_map(|it| it.lists_under(Area::around(corners)));
        !self.index.has_crowded_cells || lists.map(<[_]>::len).all(|count| count <= CROWDED)
    }

    /// The cell that lists `rect` and the most beyond it, to the left or else the right, and above or
    /// else below. There is none if a look-up for a body in it could spend anything.
    #[inline(always)]
    pub(crate) fn cell_round(&self, rect: Rect, backwards: [bool; 2]) -> Option<Listing<'_>> {
        let ([grid], false) = (&*self.index.grids, self.index.has_crowded_cells) else {
            return None;
        };
        let (area, entries) = grid.cell_round(Area::around(rect.grown(Fx::EPSILON * 2)), backwards);
        let (Rect { min, max }, inland) = (area.rect(), self.inland());
        // A way has a margin, and is rounded.
        let area =
            Rect { min: min.max(inland.min), max: max.min(inland.max) }.grown(Fx::EPSILON * -2);
        Some(Listing { entries, area, reach: Fx::int(grid.reach() - 1) })
    }
}
