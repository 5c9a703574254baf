//! What a sync test reports.

use std::fmt;

use serde::Serialize;

use crate::codec::DecodeError;
#[cfg(doc)]
use crate::game::Game;
use crate::game::Tick;
use crate::replay::{FieldDiff, write_fields};

/// The promise of [`Game`] that a [`SyncFault`] breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SyncCheck {
    /// [`Game::start`] always gives the same state.
    Start,
    /// [`Game::copy_state`] copies everything.
    Copy,
    /// A state that is encoded and decoded is the same, and has the same future.
    Encoding,
    /// A tick that is simulated again gives the same state and events.
    Resimulation,
    /// An input that is written and read back is the same.
    Input,
    /// A game that is encoded and [decoded](Game::decode) plays the same.
    Game,
}

/// What a [`SyncTest`](super::SyncTest) found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SyncFault {
    /// The tick whose state or events differ.
    pub tick: Tick,
    /// The check that failed.
    pub check: SyncCheck,
    /// What differs: `a` is from the tick's first simulation. It is empty if
    /// [`Game::describe_state`] does not show the difference.
    pub fields: Vec<FieldDiff>,
    /// Why the state or the game could not be decoded, if it could not.
    pub decode_error: Option<String>,
}

impl SyncFault {
    pub(super) fn new(check: SyncCheck, tick: Tick, fields: Vec<FieldDiff>) -> Self {
        Self { tick, check, fields, decode_error: None }
    }

    pub(super) fn undecodable(check: SyncCheck, tick: Tick, error: &DecodeError) -> Self {
        Self { decode_error: Some(error.to_string()), ..Self::new(check, tick, Vec::new()) }
    }
}

impl fmt::Display for SyncFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = match self.check {
            SyncCheck::Start => "`start` gave two different states",
            SyncCheck::Copy => "`copy_state` did not copy all of the state",
            SyncCheck::Encoding => "the state did not survive `encode_state` and `decode_state`",
            SyncCheck::Resimulation => "`step` gave another result after a rollback",
            SyncCheck::Input => "an input did not survive `write` and `read`",
            SyncCheck::Game => {
                "the game did not survive `encode_content`, `encode_setup` and `decode`"
            }
        };
        write!(f, "at tick {}, {cause}", self.tick)?;
        self.decode_error.iter().try_for_each(|error| write!(f, ": {error}"))?;
        write_fields(f, &self.fields, ["first", "then"])
    }
}

impl std::error::Error for SyncFault {}
