//! What happened in a tick, and the names of those it happened to.

use serde::{Deserialize, Serialize};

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
}

/// What an [`Event`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EventKind {
    /// A player jumped from the ground or a ladder.
    Jumped,
    /// A player jumped off a wall.
    WallJumped,
    /// A player dropped through a one-way platform.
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

impl Event {
    /// The slot of the player that it happened to.
    pub fn player(&self) -> Option<usize> {
        match self.body? {
            BodyId::Player(slot) => Some(slot),
            BodyId::Extra(_) => None,
        }
    }

    pub(super) fn new(kind: EventKind) -> Self {
        Self { kind, body: None, platform: None, zone: None }
    }

    pub(super) fn of(kind: EventKind, body: BodyId) -> Self {
        Self { body: Some(body), ..Self::new(kind) }
    }

    pub(super) fn on(self, platform: impl Into<Option<PlatformId>>) -> Self {
        Self { platform: platform.into(), ..self }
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
        self.push(event.into());
    }
}
