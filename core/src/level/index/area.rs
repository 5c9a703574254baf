//! Boxes of whole numbers.

use crate::math::{Fx, Rect, Vec2};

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
        let pack = |x: i32, y: i32, bias: u64| {
            bias.wrapping_add_signed((i64::from(x) << 32).wrapping_add(y.into()))
        };
        Corners {
            min: pack(self.left, self.top, MIDDLE),
            max: pack(self.right, self.bottom, MIDDLE | SIGNS),
        }
    }

    #[inline]
    pub(super) fn rect(self) -> Rect {
        Rect {
            min: Vec2::int(self.left, self.top),
            max: Vec2::int(self.right + 1, self.bottom + 1),
        }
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
pub(crate) struct Corners {
    min: u64,
    max: u64,
}

const SIGNS: u64 = 1 << 63 | 1 << 31;
/// Makes both halves positive.
const MIDDLE: u64 = SIGNS >> 1;

impl Corners {
    #[inline]
    pub(super) fn area(self) -> Area {
        let half = |bits: u64| (bits as u32 & !(SIGNS as u32)) as i32 - MIDDLE as i32;
        Area {
            left: half(self.min >> 32),
            top: half(self.min),
            right: half(self.max >> 32),
            bottom: half(self.max),
        }
    }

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
