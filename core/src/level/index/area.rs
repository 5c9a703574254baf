//! Boxes of whole numbers.

use crate::math::{Fx, Rect};

/// Whole pixels or cells, ends included.
#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub(super) left: i32,
    pub(super) top: i32,
    pub(super) right: i32,
    pub(super) bottom: i32,
}

impl Area {
    #[inline]
    pub(super) fn around(Rect { min, max }: Rect) -> Self {
        let px = |value: Fx| value.floor() as i32;
        Self { left: px(min.x), top: px(min.y), right: px(max.x), bottom: px(max.y) }
    }

    #[inline]
    pub(super) fn corners(self) -> Corners {
        let pack = |x: i32, y: i32| {
            let lane = |value: i32| u64::from(value.wrapping_add(1 << 30) as u32);
            lane(x) << 32 | lane(y)
        };
        Corners { min: pack(self.left, self.top), max: pack(self.right, self.bottom) | SIGNS }
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    #[inline]
    pub(super) fn size(self) -> (u32, u32) {
        ((self.right - self.left + 1) as u32, (self.bottom - self.top + 1) as u32)
    }

    #[inline]
    pub(super) fn count(self) -> u64 {
        let (columns, rows) = self.size();
        u64::from(columns) * u64::from(rows)
    }

    #[inline]
    pub(super) fn points(self) -> impl Iterator<Item = (i32, i32)> {
        (self.top..self.bottom + 1)
            .flat_map(move |y| (self.left..self.right + 1).map(move |x| (x, y)))
    }
}

/// An [`Area`] with x and y side by side in one word, so that one subtraction compares both. The top
/// bit of each half of `max` is set, and stays set unless the difference is negative.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corners {
    min: u64,
    max: u64,
}

const SIGNS: u64 = 1 << 63 | 1 << 31;

impl Corners {
    #[inline]
    pub(super) fn meet(self, other: Self) -> bool {
        self.max.wrapping_sub(other.min) & other.max.wrapping_sub(self.min) & SIGNS == SIGNS
    }

    pub(super) fn union(self, other: Self) -> Self {
        const LOW: u64 = u32::MAX as u64;
        let by_half = |pick: fn(u64, u64) -> u64, a: u64, b: u64| {
            pick(a & !LOW, b & !LOW) | pick(a & LOW, b & LOW)
        };
        Self {
            min: by_half(u64::min, self.min, other.min),
            max: by_half(u64::max, self.max, other.max),
        }
    }
}
