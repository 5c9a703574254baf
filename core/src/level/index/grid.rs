//! One of the index's grids.

use super::area::{Area, Corners};
use crate::game::work::{spend, spend_on};
use crate::level::path::Window;
use crate::math::Rect;

/// The work, and the memory, of listing a box in one cell.
const PRICE_OF_A_CELL: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Grid {
    scale: Scale,
    layout: Layout,
    /// Where each bucket starts in `entries`, and where the last ends.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    /// Each box once, for a search that would otherwise meet it in many cells.
    members: Vec<Entry>,
}

/// A box that a piece is in, and when.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry<Bounds = Corners> {
    pub(super) bounds: Bounds,
    pub(in crate::level) window: Window,
    pub(crate) piece: u32,
}

impl Entry<Area> {
    fn packed(self) -> Entry {
        Entry { bounds: self.bounds.corners(), window: self.window, piece: self.piece }
    }
}

impl Entry {
    /// The box, to whole pixels.
    #[inline(always)]
    pub(crate) fn rect(&self) -> Rect {
        self.bounds.area().rect()
    }

    fn absorb(&mut self, other: Self) {
        self.bounds = self.bounds.union(other.bounds);
        self.window = self.window.union(other.window);
    }
}

/// A cell is `1 << shift` pixels across, and lists what is up to `reach` pixels further.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    pub(super) shift: u32,
    pub(super) reach: i32,
}

/// How cells map to buckets: one each, or hashed where most of the level is empty.
#[derive(Clone, Copy, Debug)]
enum Layout {
    Dense { left: i32, top: i32, columns: u32, rows: u32 },
    Hashed { buckets: u32 },
}

#[inline(always)]
pub(super) fn scan(entries: &[Entry], area: Corners, found: &mut impl FnMut(&Entry)) -> usize {
    for entry in entries {
        if entry.bounds.meet(area) {
            found(entry);
        }
    }
    entries.len()
}

impl Grid {
    pub(super) fn new(scale: Scale, members: &[Entry<Area>]) -> Option<Self> {
        let listing = |entry: &Entry<Area>| scale.cells_listing(entry.bounds);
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

    /// The cell of the corner of `area`, if that lists all of it.
    #[inline(always)]
    pub(super) fn one_cell(&self, area: Area) -> Option<&[Entry]> {
        let is_small = (area.right - area.left).max(area.bottom - area.top) <= self.scale.reach;
        let cell = self.scale.cells(area);
        is_small.then(|| self.cell(cell.left, cell.top))
    }

    /// What the first or else the last cell that lists all of `area` reaches over, and its list.
    #[inline(always)]
    pub(super) fn cell_round(
        &self,
        area: Area,
        [leftmost, topmost]: [bool; 2],
    ) -> (Area, &[Entry]) {
        let Scale { shift, reach } = self.scale;
        let x = if leftmost { area.right - reach } else { area.left } >> shift;
        let y = if topmost { area.bottom - reach } else { area.top } >> shift;
        let (left, top, across) = (x << shift, y << shift, (1 << shift) - 1 + reach);
        (Area { left, top, right: left + across, bottom: top + across }, self.cell(x, y))
    }

    pub(super) fn reach(&self) -> i32 {
        self.scale.reach
    }

    pub(super) fn lists(&self) -> impl Iterator<Item = &[Entry]> {
        self.starts.windows(2).map(|ends| &self.entries[ends[0] as usize..ends[1] as usize])
    }

    /// The lists of the cells that `area` is in.
    pub(super) fn lists_under(&self, area: Area) -> impl Iterator<Item = &[Entry]> {
        self.scale.cells(area).points().map(|(x, y)| self.cell(x, y))
    }

    /// A number for the list of the cell that the corner of `area` is in.
    pub(super) fn bucket_of(&self, area: Area) -> usize {
        let cell = self.scale.cells(area);
        self.layout.bucket(cell.left, cell.top).unwrap_or(usize::MAX)
    }

    /// Goes by the cells or through the members, whichever is less work.
    #[inline(always)]
    pub(super) fn visit(&self, area: Area, found: &mut impl FnMut(&Entry)) -> usize {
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
    fn cell(&self, x: i32, y: i32) -> &[Entry] {
        let Some(bucket) = self.layout.bucket(x, y) else { return &[] };
        let Some(&[start, end]) = self.starts.get(bucket..bucket + 2) else { return &[] };
        &self.entries[start as usize..end as usize]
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
    pub(super) fn cells_listing(self, bounds: Area) -> Area {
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
