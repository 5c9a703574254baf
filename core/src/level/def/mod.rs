//! A level as its author describes it, in pixels and seconds.
//!
//! Replays store these types positionally, so their fields never change order or type. A field that
//! is added later is `#[serde(skip)]`, and gets a section of its own in `stored.rs`.

mod platform;
mod tiles;
mod tuning;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::math::{Fx, Rect, Vec2};
pub use platform::{CrumbleDef, CrumbleTrigger, MotionDef, PathDef, PlatformDef, Side, Sides};
pub(super) use tiles::TileRun;
pub use tiles::{Tile, Tiles};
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
        }
    }
}

/// Left or right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Facing {
    /// Towards smaller x.
    Left,
    /// Towards greater x.
    #[default]
    Right,
}

impl Facing {
    /// -1 for left and 1 for right.
    pub fn sign(self) -> i32 {
        match self {
            Self::Left => -1,
            Self::Right => 1,
        }
    }

    /// The other way.
    #[must_use]
    pub fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

/// Where a player starts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SpawnDef {
    /// The top-left corner of a player of the default size. Other sizes keep the same feet.
    pub at: Vec2,
    /// The way that the player looks.
    pub facing: Facing,
}

impl SpawnDef {
    /// A spawn that faces right.
    pub fn new(at: Vec2) -> Self {
        Self { at, facing: Facing::Right }
    }
}

/// An area that reacts to bodies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ZoneDef {
    /// Unique among the level's zones.
    pub id: String,
    /// What it does.
    pub kind: ZoneKind,
    /// The top-left corner.
    pub at: Vec2,
    /// Width and height.
    pub size: Vec2,
}

impl ZoneDef {
    /// A zone.
    pub fn new(id: impl Into<String>, kind: ZoneKind, at: Vec2, size: Vec2) -> Self {
        Self { id: id.into(), kind, at, size }
    }

    /// Where it is.
    pub fn rect(&self) -> Rect {
        Rect::new(self.at, self.size)
    }
}

/// What a zone does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ZoneKind {
    /// A player who reaches it has finished.
    Goal,
    /// A player who reaches it respawns on the middle of its bottom edge.
    Checkpoint,
    /// Kills.
    Hazard,
    /// Can be climbed, and stood on at the top.
    Ladder,
    /// Reports bodies that enter and leave.
    Trigger,
}

/// A coin, an enemy, or anything else that belongs to your game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entity {
    /// What it is.
    pub class: String,
    /// The top-left corner.
    pub at: Vec2,
    /// Width and height; zero for a point.
    pub size: Vec2,
    /// Anything else.
    pub properties: BTreeMap<String, Property>,
}

impl Entity {
    /// An entity without properties.
    pub fn new(class: impl Into<String>, at: Vec2, size: Vec2) -> Self {
        Self { class: class.into(), at, size, properties: BTreeMap::new() }
    }

    /// Where it is.
    pub fn rect(&self) -> Rect {
        Rect::new(self.at, self.size)
    }

    /// The property `key`, if it is a number.
    pub fn number(&self, key: &str) -> Option<Fx> {
        match self.properties.get(key)? {
            Property::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// The property `key`, if it is a whole number that fits.
    pub fn integer(&self, key: &str) -> Option<i32> {
        let number = self.number(key)?;
        i32::try_from(number.floor()).ok().filter(|&whole| Fx::int(whole) == number)
    }

    /// The property `key`, if it is text.
    pub fn text(&self, key: &str) -> Option<&str> {
        match self.properties.get(key)? {
            Property::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Whether the property `key` is `true`.
    pub fn flag(&self, key: &str) -> bool {
        self.properties.get(key) == Some(&Property::Flag(true))
    }
}

/// The value of an [`Entity`]'s property.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Property {
    /// True or false.
    Flag(bool),
    /// A number, whole or not.
    Number(Fx),
    /// Text.
    Text(String),
    /// Values in order.
    List(#[serde(deserialize_with = "super::stored::nested")] Vec<Property>),
    /// Values by name.
    Table(#[serde(deserialize_with = "super::stored::nested")] BTreeMap<String, Property>),
}
