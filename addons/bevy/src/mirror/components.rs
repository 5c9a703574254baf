//! What a mirrored entity has, besides its `Transform`. Changing these changes nothing in the game.

use std::ops::Deref;

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use foothold::level::{Facing, Level};
use foothold::sim::{BodyId, PlatformId, Platformer};

/// A player or an extra body.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SimBody {
    /// Which.
    pub id: BodyId,
    /// In pixels a second, with y up, and without that of what carries it. A projectile that is
    /// stuck keeps the one that it came with.
    pub velocity: Vec2,
    /// Whether it stands on something.
    pub is_grounded: bool,
}

/// A body that is a player. Each slot has one, from the start of the session.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SimPlayer {
    /// Which.
    pub slot: usize,
    /// If the player is at this machine, their place in [`FootholdInputs`](crate::FootholdInputs).
    pub local: Option<usize>,
    /// The way that they look.
    pub facing: Facing,
}

/// A platform.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SimPlatform {
    /// Which. The picture's `view().platform(id)` has its definition and how far it has crumbled.
    pub id: PlatformId,
}

/// A level that is played, at the origin. Make its tiles and scenery this entity's children, and
/// they go when it does.
#[derive(Component, Clone, Debug)]
pub struct SimStage {
    pub(super) platformer: Platformer,
    pub(super) index: usize,
}

impl SimStage {
    /// Which of the match's levels it is, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The level.
    pub fn level(&self) -> &Level {
        &self.platformer.stages()[self.index]
    }
}

/// What a body or platform is to your game: its class, or a player's profile. It may be empty.
///
/// It is inserted after the entity's other components, and again whenever it changes. So an
/// observer of `On<Insert, SimClass>` is the place to choose a sprite.
#[derive(Component, Clone, Debug, PartialEq, Eq, Hash)]
#[component(immutable)]
pub struct SimClass(pub(super) String);

impl Deref for SimClass {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// The width and height of the box of a body or platform, whose middle is at the `Transform`.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct SimSize(pub Vec2);

/// Marks a player who is dead or absent, a platform that is not solid, and anything that is gone
/// but that a rollback may bring back. The entity stays where it last was.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OutOfPlay;

/// A point or direction of Foothold's, where y runs down, as one of Bevy's. A pixel is a unit.
pub fn y_up([x, y]: [f64; 2]) -> Vec2 {
    Vec2::new(x as f32, -y as f32)
}

pub(super) fn set_in_play(mut entity: EntityCommands, is_in_play: bool) {
    #[cfg(feature = "visibility")]
    {
        use bevy_camera::visibility::Visibility;
        entity.try_insert(if is_in_play { Visibility::Inherited } else { Visibility::Hidden });
    }
    if is_in_play {
        entity.try_remove::<OutOfPlay>();
    } else {
        entity.try_insert_if_new(OutOfPlay);
    }
}
