//! A level as its author describes it, in pixels and seconds.
//!
//! A game may have stored the serde form of these types, so it stays that of the first release: a
//! later field is `#[serde(skip)]`. Replays use the records of `stored` instead.

mod platform;
mod side;
mod tags;
mod things;
mod tile;
mod tiles;
mod tuning;

use std::collections::BTreeMap;

use crate::math::Fx;
pub use platform::{
    CrumbleDef, CrumbleTrigger, MotionDef, MotionTrigger, PathDef, PlatformDef, Surface,
};
pub use side::{Side, Sides};
pub use tags::{Property, Tags};
pub use things::{Entity, Facing, SpawnDef, ZoneDef, ZoneKind};
pub use tile::{Cell, Tile, TileDef};
pub(super) use tiles::TileRun;
pub use tiles::{Tiles, Wrap};
pub use tuning::{Profile, Tuning};

/// Everything that a level file says. [`Level::new`](super::Level::new) checks it and makes it
/// playable.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelDef {
    /// A title. It cannot affect play, and the digest leaves it out.
    pub name: String,
    /// The version of the rules to play it under.
    pub rules: u32,
    /// Ticks in a second.
    pub tick_rate: u32,
    /// The side of a tile, in pixels.
    pub tile_size: u32,
    /// The grid, with row 0, column 0 at (0, 0).
    pub tiles: Tiles,
    /// Whether solid tiles and slopes take a hook.
    pub grapple_tiles: bool,
    /// A body dies when its top falls past this. The default is 512 px below the lowest geometry.
    pub kill_y: Option<Fx>,
    /// The tuning of a player who has chosen no profile.
    pub player: Tuning,
    /// Other tunings.
    pub profiles: Vec<Profile>,
    /// Spawns besides the [`Tile::Spawn`] tiles, which come first.
    pub spawns: Vec<SpawnDef>,
    /// Boxes that may move, crumble and take a hook.
    pub platforms: Vec<PlatformDef>,
    /// Areas that react to bodies and do not block them.
    pub zones: Vec<ZoneDef>,
    /// The game's own things, which Foothold carries and does not simulate.
    pub entities: Vec<Entity>,
    /// The characters that the level defines for its grid.
    pub own_tiles: Vec<TileDef>,
    /// Which edges of the grid meet.
    pub wrap: Wrap,
    /// What the level as a whole is to your game.
    pub tags: Tags,
    /// The same for each of `spawns` that has any, by its index.
    pub spawn_tags: BTreeMap<usize, Tags>,
}

impl Default for LevelDef {
    fn default() -> Self {
        Self {
            name: String::new(),
            rules: 1,
            tick_rate: 60,
            tile_size: 16,
            tiles: Tiles::default(),
            grapple_tiles: false,
            kill_y: None,
            player: Tuning::default(),
            profiles: Vec::new(),
            spawns: Vec::new(),
            platforms: Vec::new(),
            zones: Vec::new(),
            entities: Vec::new(),
            own_tiles: Vec::new(),
            wrap: Wrap::default(),
            tags: Tags::default(),
            spawn_tags: BTreeMap::new(),
        }
    }
}
