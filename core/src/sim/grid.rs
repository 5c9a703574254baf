//! Finds which of many moving boxes are near one, in time that does not grow with the others.

use super::price;
use crate::game::work::{spend, spend_on};
use crate::level::Level;
use crate::math::{Fx, Rect, Vec2};

/// A cell is `1 << CELL_SHIFT` pixels across.
const CELL_SHIFT: u32 = 6;
/// Up to this many boxes are quicker to try one by one.
const FEW: usize = 12;
/// A box that fills more cells than this is tried on every search instead.
const MOST_CELLS: i64 = 256;

#[derive(Debug, Default)]
pub(super) struct Grid {
    boxes: Vec<Rect>,
    bounds: Rect,
    /// Row, column and box, sorted.
    cells: Vec<(i32, i32, u32)>,
    unlisted: Vec<u32>,
}

/// The first row and column, and the last.
fn cells_of(rect: Rect) -> [(i32, i32); 2] {
    let line = |at: Fx| (at.floor() >> CELL_SHIFT) as i32;
    [rect.min, rect.max].map(|corner| (line(corner.y), line(corner.x)))
}

impl Grid {
    pub(super) fn fill(&mut self, boxes: impl Iterator<Item = Rect>) {
        self.boxes.clear();
        self.boxes.extend(boxes);
        self.bounds = self.boxes.iter().copied().reduce(Rect::union).unwrap_or_default();
        self.cells.clear();
        self.unlisted.clear();
        for (item, &rect) in (0..).zip(&self.boxes) {
            let [(top, left), (bottom, right)] = cells_of(rect);
            let count = i64::from(bottom - top + 1) * i64::from(right - left + 1);
            if self.boxes.len() <= FEW || count > MOST_CELLS {
                self.unlisted.push(item);
                continue;
            }
            if !spend_on(count as usize, price::FIND) {
                break;
            }
            for row in top..=bottom {
                self.cells.extend((left..=right).map(|column| (row, column, item)));
            }
        }
        self.cells.sort_unstable();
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
            let mut offer = |item: u32| {
                looked_at += 1;
                if self.boxes[item as usize].overlaps(area) && spend(price::FIND) {
                    found(item as usize, shift);
                }
            };
            spend_on(self.unlisted.len(), price::TEST);
            self.unlisted.iter().copied().for_each(&mut offer);
            let [(top, left), (bottom, right)] = cells_of(area);
            for row in (top..=bottom).take_while(|_| !self.cells.is_empty() && spend(price::SEARCH))
            {
                let first = self.cells.partition_point(|&(y, x, _)| (y, x) < (row, left));
                for &(_, column, item) in
                    self.cells[first..].iter().take_while(|it| (it.0, it.1) <= (row, right))
                {
                    spend(price::TEST);
                    // Only in the first cell that the two share.
                    let [own, _] = cells_of(self.boxes[item as usize]);
                    if (row, column) == (own.0.max(top), own.1.max(left)) {
                        offer(item);
                    }
                }
            }
        }
        looked_at
    }
}
