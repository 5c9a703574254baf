//! Platforms, zones and tiles as the one kind of thing that the simulation meets.

use super::def::TileRun;
use super::{CrumbleTrigger, Shape, ZoneKind};
use crate::math::{Fx, Rect, Vec2};

/// Platforms come first, so a platform's index is its piece's. Zones follow, then tiles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    /// For a platform, at point A.
    pub(crate) rect: Rect,
    pub(crate) role: Role,
    /// Whether it is a box or ledge of tiles, with the usual surface.
    pub(crate) plain: bool,
    pub(crate) moves: bool,
    /// Whether it moves by a clock of its own.
    pub(crate) driven: bool,
    pub(crate) trigger: Option<CrumbleTrigger>,
    /// Its number among the level's surfaces; 0 is the usual one.
    pub(crate) surface: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Solid(Shape),
    Zone(ZoneKind),
}

impl Piece {
    pub(super) fn still(rect: Rect, role: Role, surface: u16) -> Self {
        let plain = surface == 0 && matches!(role, Role::Solid(shape) if !shape.is_slope());
        Self { rect, role, plain, moves: false, driven: false, trigger: None, surface }
    }

    /// The one-way floor at the top of a ladder.
    pub(super) fn ladder_top(ladder: Rect) -> Self {
        let top = Rect::new(ladder.min, Vec2::new(ladder.size().x, Fx::ZERO));
        Self::still(top, Role::Solid(Shape::Cap), 0)
    }
}

pub(super) fn run_rect(run: TileRun, tile_size: u32) -> Rect {
    let at = Vec2::int(run.column as i32, run.row as i32);
    Rect::new(at * tile_size as i32, Vec2::int(run.length.into(), 1) * tile_size as i32)
}
