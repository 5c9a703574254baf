//! Spawns, zones and entities.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::tags::{Property, Tags, property_readers};
use crate::math::{Fx, Rect, Vec2};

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
    /// What it is to your game.
    #[serde(skip)]
    pub tags: Tags,
}

impl ZoneDef {
    /// A zone.
    pub fn new(id: impl Into<String>, kind: ZoneKind, at: Vec2, size: Vec2) -> Self {
        Self { id: id.into(), kind, at, size, tags: Tags::default() }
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
    /// What other things call it. It is empty, or unique among the level's entities.
    #[serde(skip)]
    pub id: String,
}

impl Entity {
    /// An entity without properties.
    pub fn new(class: impl Into<String>, at: Vec2, size: Vec2) -> Self {
        Self { class: class.into(), at, size, ..Self::default() }
    }

    /// Where it is.
    pub fn rect(&self) -> Rect {
        Rect::new(self.at, self.size)
    }

    property_readers!();
}
