//! Finds which of many boxes are near one, in time that does not grow with the others.

use super::price;
use crate::game::work::{spend, spend_on};
use crate::level::Level;
use crate::math::{Fx, Rect, Vec2};

/// A cell is `1 << CELL_SHIFT` pixels across.
const CELL_SHIFT: u32 = 6;
/// Up to this many boxes are quicker to try one by one.
const FEW: usize = 12;
/// A box that fills more cells than this is tried on every search instead.
const MOST_CELLS: usize = 256;
/// Ends a chain.
const NONE: u32 = u32::MAX;

/// A hash table of cells.
#[derive(Debug, Default)]
pub(super) struct Grid {
    boxes: Vec<Rect>,
    bounds: Rect,
    /// The first link of each chain. There are none while the boxes are few.
    chains: Vec<u32>,
    links: Vec<Link>,
    unlisted: Vec<u32>,
}

/// A box in a cell.
#[derive(Debug)]
struct Link {
    cell: (i32, i32),
    item: u32,
    next: u32,
}

/// The rows and columns of a box.
#[derive(Clone, Copy)]
struct Cells {
    first: (i32, i32),
    last: (i32, i32),
}

impl Cells {
    fn of(rect: Rect) -> Self {
        let line = |at: Fx| (at.floor() >> CELL_SHIFT) as i32;
        let [first, last] = [rect.min, rect.max].map(|corner| (line(corner.y), line(corner.x)));
        Self { first, last }
    }

    fn count(self) -> usize {
        let span = |first: i32, last: i32| last.abs_diff(first) as usize + 1;
        span(self.first.0, self.last.0).saturating_mul(span(self.first.1, self.last.1))
    }

    fn each(self) -> impl Iterator<Item = (i32, i32)> {
        let Self { first: (top, left), last: (bottom, right) } = self;
        (top..bottom + 1).flat_map(move |row| (left..right + 1).map(move |column| (row, column)))
    }
}

impl Grid {
    /// Forgets the last boxes. These are numbered from 0.
    pub(super) fn fill(&mut self, boxes: impl Iterator<Item = Rect>) {
        self.boxes.clear();
        self.boxes.extend(boxes);
        self.bounds = self.boxes.iter().copied().reduce(Rect::union).unwrap_or_default();
        self.chains.clear();
        self.links.clear();
        self.unlisted.clear();
        if self.boxes.len() > FEW {
            self.chains.resize(4 * self.boxes.len(), NONE);
            (0..self.boxes.len()).for_each(|item| self.list(item));
        }
    }

    /// Adds a box with the next number. Searches slow down once these outnumber the first.
    pub(super) fn add(&mut self, rect: Rect) {
        self.bounds = self.bounds.union(rect);
        self.boxes.push(rect);
        if !self.chains.is_empty() {
            self.list(self.boxes.len() - 1);
        }
    }

    fn list(&mut self, item: usize) {
        let (cells, item) = (Cells::of(self.boxes[item]), item as u32);
        if cells.count() > MOST_CELLS || !spend_on(cells.count(), price::SWEEP) {
            return self.unlisted.push(item);
        }
        cells.each().for_each(|cell| {
            let chain = self.chain_of(cell);
            let next = std::mem::replace(&mut self.chains[chain], self.links.len() as u32);
            self.links.push(Link { cell, item, next });
        });
    }

    fn chain_of(&self, (row, column): (i32, i32)) -> usize {
        let key = u64::from(row as u32) << 32 | u64::from(column as u32);
        let hash = (key ^ key >> 19).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        ((hash * self.chains.len() as u64) >> 32) as usize
    }

    /// Calls `found` once with each box that overlaps `area`, and with the shift of the image that
    /// does, in no particular order. Returns how many it looked at.
    pub(super) fn visit(
        &self,
        level: &Level,
        area: Rect,
        mut found: impl FnMut(usize, Vec2),
    ) -> usize {
        let mut looked_at = 0;
        for shift in level.images(self.bounds, area).take_while(|_| spend(price::SEARCH)) {
            let area = area.shifted(-shift);
            self.offer_those_near(area, |item| {
                looked_at += 1;
                if self.boxes[item].overlaps(area) && spend(price::FIND) {
                    found(item, shift);
                }
            });
        }
        looked_at
    }

    fn offer_those_near(&self, area: Rect, mut offer: impl FnMut(usize)) {
        let cells = Cells::of(area);
        if self.chains.is_empty() || cells.count() > self.boxes.len() {
            spend_on(self.boxes.len(), price::TEST);
            return (0..self.boxes.len()).for_each(offer);
        }
        spend_on(self.unlisted.len() + cells.count(), price::TEST);
        self.unlisted.iter().for_each(|&item| offer(item as usize));
        cells.each().for_each(|cell| {
            let mut next = self.chains[self.chain_of(cell)];
            while let Some(link) = self.links.get(next as usize).filter(|_| spend(price::TEST)) {
                // Only in the first cell that the two share.
                let own = Cells::of(self.boxes[link.item as usize]).first;
                if link.cell == cell && cell == (own.0.max(cells.first.0), own.1.max(cells.first.1))
                {
                    offer(link.item as usize);
                }
                next = link.next;
            }
        });
    }
}
