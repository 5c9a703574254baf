use bevy::prelude::*;
use bevy_foothold::prelude::*;

/// How near the front each kind of thing is.
pub(super) mod depth {
    pub(crate) const BACKDROP: f32 = -2.0;
    /// Behind the tiles, so that an arrow's head is in the wall.
    pub(crate) const THINGS: f32 = -1.0;
    pub(crate) const TILES: f32 = 0.0;
    pub(crate) const ARCHERS: f32 = 1.0;
    pub(crate) const SPARKS: f32 = 2.0;
    pub(crate) const FRAME: f32 = 3.0;
    pub(crate) const PAGE: f32 = 4.0;
}

pub(super) const NIGHT: Color = Color::srgb(0.05, 0.05, 0.1);

/// What the camera shows of a level: on an axis that wraps, one copy of it.
pub(super) fn extent(stage: &SimStage) -> Rect {
    let (bounds, wrap) = (stage.level().bounds(), y_up(stage.level().wrap().to_f64()));
    let wraps = wrap.cmpne(Vec2::ZERO);
    let [first, last] = [bounds.min, bounds.max].map(|corner| y_up(corner.to_f64()));
    Rect::from_corners(Vec2::select(wraps, Vec2::ZERO, first), Vec2::select(wraps, wrap, last))
}
