//! What happened in a tick, and the names of those it happened to.

use serde::{Deserialize, Serialize};

use super::price;
use crate::game::work::spend;
use crate::level::Side;

/// Something that happened, and its subjects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// To whom.
    pub body: Option<BodyId>,
    /// On or to which platform; `None` for tiles.
    pub platform: Option<PlatformId>,
    /// In which `[[zone]]`; `None` for tiles.
    pub zone: Option<ZoneId>,
    /// The body that was stomped, bumped or hit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other: Option<BodyId>,
    /// The side of what was bumped or hit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<Side>,
    /// The column and row of the tile that was hit or changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tile: Option<(u32, u32)>,
}

/// What an [`Event`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EventKind {
    /// A player jumped from the ground, a ladder or the air.
    Jumped,
    /// A player jumped off a wall.
    WallJumped,
    /// A player dropped through a one-way platform, or let go of a ladder.
    Dropped,
    /// A body came to stand on something.
    Landed,
    /// A body had nowhere to go. [`Died`](Self::Died) follows.
    Crushed,
    /// A player died, or an extra body was destroyed.
    Died,
    /// A player is back in play.
    Respawned,
    /// A player has a new place to respawn.
    CheckpointReached,
    /// A player reached a goal.
    Finished,
    /// A player's hook caught.
    Hooked,
    /// A player's hook let go.
    Unhooked,
    /// A body entered a trigger zone.
    ZoneEntered,
    /// A body left a trigger zone.
    ZoneLeft,
    /// A platform's cycle began.
    CrumbleTriggered,
    /// A platform became `crumbling`.
    CrumbleStarted,
    /// A platform became `removed`.
    PlatformRemoved,
    /// A platform became `stable` again.
    PlatformRestored,
    /// A player became absent.
    PlayerLeft,
    /// An absent player came back.
    PlayerJoined,
    /// The match moved to another level.
    StageEntered,
    /// A spring threw a body.
    Bounced,
    /// A solid body came down on the `other`.
    Stomped,
    /// A solid body met a `side` of the `other`. Each of the two has an event.
    Bumped,
    /// A projectile met a `side` of a `tile`, a `platform` or the `other` body.
    Hit,
    /// A projectile that was stuck came loose.
    Loosened,
    /// A body crossed the edges that meet.
    Wrapped,
    /// The first body entered a zone that is a switch.
    SwitchPressed,
    /// The last body left it.
    SwitchReleased,
    /// A driven platform set off.
    PlatformStarted,
    /// A driven platform arrived, or was stopped.
    PlatformStopped,
    /// The game changed a `tile`.
    TileChanged,
}

/// A player or an extra body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BodyId {
    /// The player in this slot.
    Player(usize),
    /// The extra body with this number. A match never uses a number twice.
    Extra(u32),
}

impl BodyId {
    /// The slot, if it is a player.
    pub fn slot(self) -> Option<usize> {
        match self {
            Self::Player(slot) => Some(slot),
            Self::Extra(_) => None,
        }
    }

    pub(super) fn number(self) -> Option<u32> {
        match self {
            Self::Extra(number) => Some(number),
            Self::Player(_) => None,
        }
    }
}

macro_rules! level_id {
    ($name:ident, $what:literal) => {
        #[doc = concat!("A `[[", $what, "]]` of one stage.")]
        #[derive(
            Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
        )]
        pub struct $name {
            pub(super) stage: u16,
            pub(super) index: u32,
        }

        impl $name {
            /// The stage that it belongs to.
            pub fn stage(self) -> usize {
                self.stage.into()
            }

            #[doc = concat!("Its place among that level's ", $what, "s.")]
            pub fn index(self) -> usize {
                self.index as usize
            }
        }
    };
}
level_id!(PlatformId, "platform");
level_id!(ZoneId, "zone");

/// Something that can be hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Obstacle {
    /// A tile.
    Tile {
        /// From the left.
        column: u32,
        /// From the top.
        row: u32,
    },
    /// A platform.
    Platform(PlatformId),
    /// A player or an extra body.
    Body(BodyId),
}

impl Event {
    /// The slot of the player that it happened to.
    pub fn player(&self) -> Option<usize> {
        self.body?.slot()
    }

    pub(super) fn new(kind: EventKind) -> Self {
        Self { kind, body: None, platform: None, zone: None, other: None, side: None, tile: None }
    }

    pub(super) fn of(kind: EventKind, body: BodyId) -> Self {
        Self { body: Some(body), ..Self::new(kind) }
    }

    pub(super) fn on(self, platform: impl Into<Option<PlatformId>>) -> Self {
        Self { platform: platform.into(), ..self }
    }

    pub(super) fn against(self, obstacle: Obstacle, side: impl Into<Option<Side>>) -> Self {
        let event = Self { side: side.into(), ..self };
        match obstacle {
            Obstacle::Tile { column, row } => Self { tile: Some((column, row)), ..event },
            Obstacle::Platform(platform) => event.on(platform),
            Obstacle::Body(other) => Self { other: Some(other), ..event },
        }
    }

    pub(super) fn within(self, zone: Option<ZoneId>) -> Self {
        Self { zone, ..self }
    }
}

/// A list of events of any type that can hold ours.
pub(super) trait Events {
    fn emit(&mut self, event: Event);
}

impl<E: From<Event>> Events for Vec<E> {
    fn emit(&mut self, event: Event) {
        if spend(price::EVENT) {
            self.push(event.into());
        }
    }
}
