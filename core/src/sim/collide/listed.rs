//! A piece of the level as one body meets it in one tick.

use crate::level::{CrumbleTrigger, Shape, ZoneKind};
use crate::math::{Rect, Vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::sim) struct Solid {
    /// Where it starts.
    pub(in crate::sim) rect: Rect,
    pub(in crate::sim) delta: Vec2,
    pub(in crate::sim) piece: u32,
    pub(in crate::sim) shape: Shape,
    /// What would start its cycle now.
    pub(super) trigger: Option<CrumbleTrigger>,
    pub(super) surface: u16,
}

impl Solid {
    #[inline(always)]
    pub(in crate::sim) fn still(rect: Rect, piece: u32, shape: Shape) -> Self {
        Self { rect, delta: Vec2::ZERO, piece, shape, trigger: None, surface: 0 }
    }

    /// A body that moves from `start` to `end`.
    pub(in crate::sim) fn body(start: Rect, end: Rect, shape: Shape) -> Self {
        Self { delta: end.min - start.min, ..Self::still(start, u32::MAX, shape) }
    }
}

#[derive(Clone, Copy, Debug)]
pub(in crate::sim) struct Zone {
    pub(in crate::sim) rect: Rect,
    pub(in crate::sim) piece: u32,
    pub(in crate::sim) kind: ZoneKind,
}
