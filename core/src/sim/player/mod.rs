//! A player: a body, and a controller that turns input into its velocity.

mod controller;
mod gait;
mod hook;
mod jump;
mod knacks;
mod ladder;
mod nudge;
mod rope;
mod slack;
mod stroll;
mod tether;
mod turn;

use serde::Serialize;

use super::pin::Pin;
use super::{Body, PlatformId};
use crate::game::Tick;
use crate::level::Facing;
use crate::math::{Fx, Vec2};
pub(super) use knacks::{Knacks, Short};
pub(super) use tether::distance;
pub(super) use turn::{Stance, Turn};

/// The state of one player slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Player {
    pub(super) body: Body,
    pub(super) life: Life,
    pub(super) facing: Facing,
    /// 0 is the level's `[player]`.
    pub(super) profile: u8,
    /// Whether jump was held on the last tick, to tell a press from a hold.
    pub(super) jump_held: bool,
    /// In a jump whose button has not been let go.
    pub(super) jumping: bool,
    pub(super) climbing: bool,
    /// Flying off a rope or platform: the air takes no speed away until the player steers against it.
    pub(super) coasting: bool,
    /// The game replaces the controller for the next tick.
    pub(super) driven: bool,
    pub(super) coyote_ticks: u16,
    pub(super) jump_buffer_ticks: u16,
    pub(super) wall_jump_lock_ticks: u16,
    pub(super) respawn_ticks: u16,
    pub(super) knacks: Knacks,
    pub(super) rope: Option<Rope>,
    /// Where the feet respawn.
    pub(super) checkpoint: Option<Vec2>,
    pub(super) finished: Option<Tick>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Life {
    Alive,
    Dead,
    Absent,
}

/// A hook that has caught. [`View::anchor`](super::View::anchor) says where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Rope {
    pub(super) platform: Option<PlatformId>,
    /// From the platform's corner, or from the level's origin for a tile.
    pub(super) offset: Vec2,
    pub(super) length: Fx,
}

impl Rope {
    /// The platform that it hangs from, or `None` for a tile.
    pub fn platform(&self) -> Option<PlatformId> {
        self.platform
    }

    /// How far the middle of the player can get from the anchor, along the rope.
    pub fn length(&self) -> Fx {
        self.length
    }

    pub(super) fn pin(&self) -> Pin {
        Pin { platform: self.platform, offset: self.offset }
    }
}

impl Player {
    /// A player at rest who is not yet in play.
    pub(super) fn new(body: Body, facing: Facing, profile: u8) -> Self {
        Self {
            body,
            life: Life::Dead,
            facing,
            profile,
            jump_held: false,
            jumping: false,
            climbing: false,
            coasting: false,
            driven: false,
            coyote_ticks: 0,
            jump_buffer_ticks: 0,
            wall_jump_lock_ticks: 0,
            respawn_ticks: 0,
            knacks: Knacks::default(),
            rope: None,
            checkpoint: None,
            finished: None,
        }
    }

    /// The player's body. Out of play, it is where it last was.
    #[inline]
    pub fn body(&self) -> &Body {
        &self.body
    }

    /// Whether the player is in play: present, and not waiting to respawn.
    #[inline]
    pub fn is_alive(&self) -> bool {
        self.life == Life::Alive
    }

    /// Whether the slot had an input on the last tick.
    #[inline]
    pub fn is_present(&self) -> bool {
        self.life != Life::Absent
    }

    /// The way that the player looks.
    pub fn facing(&self) -> Facing {
        self.facing
    }

    /// Whether jump was held on the last tick, so that holding it now is no press.
    pub fn is_jump_held(&self) -> bool {
        self.jump_held
    }

    /// Whether the player is on a ladder.
    pub fn is_climbing(&self) -> bool {
        self.climbing
    }

    /// For how many more ticks in the air a jump still works.
    pub fn coyote_ticks(&self) -> u32 {
        self.coyote_ticks.into()
    }

    /// For how many more ticks an early press of jump is remembered.
    pub fn jump_buffer_ticks(&self) -> u32 {
        self.jump_buffer_ticks.into()
    }

    /// For how many more ticks after a wall jump left and right are ignored.
    pub fn wall_jump_lock_ticks(&self) -> u32 {
        self.wall_jump_lock_ticks.into()
    }

    /// How many jumps the player has made in the air since the last floor or ladder.
    pub fn air_jumps_used(&self) -> u32 {
        self.knacks.air_jumps.into()
    }

    /// Ticks until a dead player respawns, if the space is clear then.
    pub fn respawn_ticks(&self) -> u32 {
        self.respawn_ticks.into()
    }

    /// The rope, while the hook holds.
    pub fn rope(&self) -> Option<&Rope> {
        self.rope.as_ref()
    }

    /// Where the player's feet respawn, after a checkpoint.
    pub fn checkpoint(&self) -> Option<Vec2> {
        self.checkpoint
    }

    /// The tick of the match on which the player reached this stage's goal.
    pub fn finished(&self) -> Option<Tick> {
        self.finished
    }

    /// Takes the player out of play, keeping only what outlasts a life.
    pub(super) fn retire(&mut self, life: Life, respawn_ticks: u16) {
        *self = Self {
            life,
            respawn_ticks,
            jump_held: self.jump_held,
            checkpoint: self.checkpoint,
            finished: self.finished,
            ..Self::new(
                Body { placements: self.body.placements, ..Body::new(self.body.rect) },
                self.facing,
                self.profile,
            )
        };
    }
}
