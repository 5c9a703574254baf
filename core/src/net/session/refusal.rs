#![allow(missing_docs, reason = "each variant explains its fields")]

use std::fmt;

use crate::game::Game;
use crate::net::wire::envelope::PROTOCOL;
use crate::net::wire::message::{Build, Denial};

/// Why a peer was not let in.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// The keys differ.
    Key,
    /// The match speaks version `theirs` of the network protocol.
    #[non_exhaustive]
    Protocol { theirs: u8 },
    /// The match is of the game `theirs`, and not `ours`.
    #[non_exhaustive]
    Game { theirs: String, ours: String },
    /// The match runs the versions `theirs` of this game, and not `ours`.
    #[non_exhaustive]
    Version { theirs: String, ours: String },
    /// The slots, or the spectators' places, are taken.
    Full,
    /// The host has locked the room.
    Locked,
    /// The host has put this peer out of the room.
    Kicked,
    /// The game does not allow a player's choice, for this `reason`. It is the host's text.
    #[non_exhaustive]
    Choice { reason: String },
}

impl Refusal {
    pub(crate) fn of_protocol(theirs: u8) -> Self {
        if theirs == PROTOCOL { Self::Key } else { Self::Protocol { theirs } }
    }

    pub(crate) fn of_denial<G: Game>(denial: Denial) -> Self {
        match denial {
            Denial::Build(theirs) => Self::of_builds(theirs, Build::of::<G>()),
            Denial::Full => Self::Full,
            Denial::Locked => Self::Locked,
            Denial::Kicked => Self::Kicked,
            Denial::Choice(reason) => Self::Choice { reason },
        }
    }

    fn of_builds(theirs: Build, ours: Build) -> Self {
        let versions = |build: &Build| {
            let rules = build.versions.iter().map(|version| format!("{version}, "));
            format!("{}{}-byte inputs", rules.collect::<String>(), build.input_bytes)
        };
        if theirs.game == ours.game {
            Self::Version { theirs: versions(&theirs), ours: versions(&ours) }
        } else {
            Self::Game { theirs: theirs.game, ours: ours.game }
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key => f.write_str("the match has a different key"),
            Self::Protocol { theirs } => {
                write!(
                    f,
                    "the match speaks network protocol {theirs}; this build speaks {PROTOCOL}"
                )
            }
            Self::Game { theirs, ours } => {
                write!(f, "the match is of the game {theirs:?}; this build runs {ours:?}")
            }
            Self::Version { theirs, ours } => {
                write!(f, "the match runs {theirs}; this build runs {ours}")
            }
            Self::Full => f.write_str("the match has no free place"),
            Self::Locked => f.write_str("the room is locked"),
            Self::Kicked => f.write_str("the host has put you out of the room"),
            Self::Choice { reason } => f.write_str(&reason.replace(char::is_control, "?")),
        }
    }
}
