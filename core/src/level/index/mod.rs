//! Finds the pieces of a level that can be near a box.
//!
//! It is a stack of grids, each four times as coarse as the last. A piece goes into the finest grid
//! in which it fills few enough cells, so most levels use one grid. Each cell also lists what lies
//! a little to its right and below it, so a body needs one look-up: the cell of its corner. A long
//! path is listed in parts, each with its time, so that a platform that is far along it costs little.
//!
//! The index only ever narrows a search. No result of the simulation depends on its shape.

mod area;

use super::path::Window;
use crate::game::work::{spend, spend_on};
use crate::math::{Fx, Rect};
use area::{Area, Corners};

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
const CROWDED: usize = 32;
/// The work, and the memory, of listing a box in one cell.
const PRICE_OF_A_CELL: usize = 16;
/// The work of finding one box of a path.
const PRICE_OF_A_BOX: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct Index {
    grids: Vec<Grid>,
}

#[derive(Clone, Debug)]
struct Grid {
    scale: Scale,
    layout: Layout,
    /// Where each bucket starts in `entries`, and where the last ends.
    starts: Vec<u32>,
    entries: Vec<Entry<Corners>>,
    /// Each box once, for a search that would otherwise meet it in many cells.
    members: Vec<Entry<Corners>>,
}

#[derive(Clone, Copy, Debug)]
struct Entry<Bounds = Area> {
    bounds: Bounds,
    window: Window,
    piece: u32,
}

impl Entry {
    fn packed(self) -> Entry<Corners> {
        Entry { bounds: self.bounds.corners(), window: self.window, piece: self.piece }
    }
}

impl Entry<Corners> {
    fn absorb(&mut self, other: Self) {
        self.bounds = self.bounds.union(other.bounds);
        self.window = self.window.union(other.window);
    }
}

/// A cell is `1 << shift` pixels across, and lists what is up to `reach` pixels further.
#[derive(Clone, Copy, Debug)]
struct Scale {
    shift: u32,
    reach: i32,
}

/// How cells map to buckets: one each, or hashed where most of the level is empty.
#[derive(Clone, Copy, Debug)]
enum Layout {
    Dense { left: i32, top: i32, columns: u32, rows: u32 },
    Hashed { buckets: u32 },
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

        let mut members: [Vec<Entry>; GRIDS] = Default::default();
        for piece in 0..pieces {
            cut(piece, (allowed / CELLS_FOR_A_CUT) as usize, &mut boxes);
            let allowed = allowed.max(4 * boxes.len() as u64);
            let grid = (0..GRIDS).find(|&grid| cells(&boxes, grid) <= allowed).unwrap_or(GRIDS - 1);
            let entry = |&(rect, window)| Entry { bounds: Area::around(rect), window, piece };
            members[grid].extend(boxes.iter().map(entry));
        }
        let grids = members.iter().enumerate();
        Self {
            grids: grids.filter_map(|(grid, members)| Grid::new(scale(grid), members)).collect(),
        }
    }

    /// Calls `found` with every piece that can touch `rect`, some maybe twice, and with a few that
    /// cannot. Returns how many it looked at.
    #[inline(always)]
    pub(crate) fn visit(&self, rect: Rect, mut found: impl FnMut(u32, Window)) -> usize {
        let looked_at = self.visit_one_cell(rect, &mut found);
        looked_at.unwrap_or_else(|| self.visit_many(Area::around(rect), &mut found))
    }

    /// The same, if one look-up is enough.
    #[inline(always)]
    pub(crate) fn visit_one_cell(
        &self,
        rect: Rect,
        found: &mut impl FnMut(u32, Window),
    ) -> Option<usize> {
        let (area, [grid]) = (Area::around(rect), &*self.grids) else { return None };
        if (area.right - area.left).max(area.bottom - area.top) > grid.scale.reach {
            return None;
        }
        let cell = grid.scale.cells(area);
        let entries = grid.cell(cell.left, cell.top);
        (entries.len() <= CROWDED).then(|| scan(entries, area.corners(), found))
    }

    #[inline(never)]
    fn visit_many(&self, area: Area, found: &mut impl FnMut(u32, Window)) -> usize {
        self.grids.iter().map(|grid| grid.visit(area, found)).sum()
    }
}

#[inline(always)]
fn scan(entries: &[Entry<Corners>], area: Corners, found: &mut impl FnMut(u32, Window)) -> usize {
    for entry in entries {
        if entry.bounds.meet(area) {
            found(entry.piece, entry.window);
        }
    }
    entries.len()
}

impl Grid {
    fn new(scale: Scale, members: &[Entry]) -> Option<Self> {
        let listing = |entry: &Entry| scale.cells_listing(entry.bounds);
        let extent = members.iter().map(listing).reduce(Area::union)?;
        let filled: u64 = members.iter().map(|entry| listing(entry).count()).sum();
        if !spend_on(filled.try_into().unwrap_or(usize::MAX), PRICE_OF_A_CELL) {
            return None;
        }
        let (layout, buckets) = if extent.count() <= 4 * filled {
            let (columns, rows) = extent.size();
            (Layout::Dense { left: extent.left, top: extent.top, columns, rows }, columns * rows)
        } else {
            (Layout::Hashed { buckets: 2 * filled as u32 }, 2 * filled as u32)
        };

        let buckets_of = |entry| listing(entry).points().filter_map(|(x, y)| layout.bucket(x, y));

        // A counting sort. Members come piece by piece, so parts of one that share a bucket meet.
        let mut starts = vec![0; buckets as usize + 1];
        let mut last_piece = vec![u32::MAX; buckets as usize];
        for entry in members {
            buckets_of(entry).for_each(|bucket| {
                let last = std::mem::replace(&mut last_piece[bucket], entry.piece);
                starts[bucket + 1] += u32::from(last != entry.piece);
            });
        }
        drop(last_piece);
        (1..starts.len()).for_each(|bucket| starts[bucket] += starts[bucket - 1]);

        let mut ends = starts.clone();
        let mut entries = vec![members[0].packed(); starts[buckets as usize] as usize];
        for entry in members {
            let packed = entry.packed();
            buckets_of(entry).for_each(|bucket| {
                match &mut entries[starts[bucket] as usize..ends[bucket] as usize] {
                    [.., last] if last.piece == entry.piece => last.absorb(packed),
                    _ => {
                        entries[ends[bucket] as usize] = packed;
                        ends[bucket] += 1;
                    }
                }
            });
        }
        let members = members.iter().map(|entry| entry.packed()).collect();
        Some(Self { scale, layout, starts, entries, members })
    }

    /// Goes by the cells or through the members, whichever is less work.
    #[inline(always)]
    fn visit(&self, area: Area, found: &mut impl FnMut(u32, Window)) -> usize {
        let (cells, all) = (self.scale.cells_covering(area), self.members.len());
        let lists = || cells.points().map(|(x, y)| self.cell(x, y));
        let by_cells =
            lists().try_fold(0, |work, list| Some(work + 1 + list.len()).filter(|&it| it <= all));
        match by_cells {
            _ if !spend(by_cells.unwrap_or(2 * all)) => 0,
            Some(_) => lists().map(|list| scan(list, area.corners(), found)).sum(),
            None => scan(&self.members, area.corners(), found),
        }
    }

    #[inline(always)]
    fn cell(&self, x: i32, y: i32) -> &[Entry<Corners>] {
        let Some(bucket) = self.layout.bucket(x, y) else { return &[] };
        &self.entries[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
    }
}

impl Layout {
    #[inline]
    fn bucket(self, x: i32, y: i32) -> Option<usize> {
        match self {
            Self::Dense { left, top, columns, rows } => {
                let (column, row) = (x.wrapping_sub(left) as u32, y.wrapping_sub(top) as u32);
                (column < columns && row < rows).then(|| (row * columns + column) as usize)
            }
            Self::Hashed { buckets } => {
                let key = u64::from(x as u32) << 32 | u64::from(y as u32);
                let hash = (key ^ key >> 19).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
                Some(((hash * u64::from(buckets)) >> 32) as usize)
            }
        }
    }
}

impl Scale {
    /// The cells that list something with these bounds.
    fn cells_listing(self, bounds: Area) -> Area {
        self.cells(Area { left: bounds.left - self.reach, top: bounds.top - self.reach, ..bounds })
    }

    /// The fewest cells that list everything in `area` between them.
    #[inline]
    fn cells_covering(self, area: Area) -> Area {
        let right = area.left.max(area.right.wrapping_sub(self.reach));
        let bottom = area.top.max(area.bottom.wrapping_sub(self.reach));
        self.cells(Area { right, bottom, ..area })
    }

    #[inline]
    fn cells(self, Area { left, top, right, bottom }: Area) -> Area {
        let shift = self.shift;
        Area {
            left: left >> shift,
            top: top >> shift,
            right: right >> shift,
            bottom: bottom >> shift,
        }
    }
}
