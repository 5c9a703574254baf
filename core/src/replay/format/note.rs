//! The chunks that say who played, and how the next tick came about.

use serde::{Deserialize, Serialize};

use super::kind;
use crate::codec::value;
use crate::game::{Game, MAX_PLAYERS, Tick};

/// What a player chose on taking a seat. See [`Game::apply_choice`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    slot: u8,
    bytes: Vec<u8>,
}

impl Choice {
    pub(crate) fn new(slot: u8, bytes: &[u8]) -> Self {
        Self { slot, bytes: bytes.to_vec() }
    }

    /// Whose it is.
    pub fn slot(&self) -> usize {
        self.slot.into()
    }

    /// What they chose.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Applies it to `state`, ahead of the step that it belongs to.
    pub fn apply<G: Game>(&self, game: &G, state: &mut G::State) {
        game.apply_choice(state, self.slot(), &self.bytes);
    }
}

/// It holds from the tick that follows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Note {
    Choice(Choice),
    Name {
        slot: u8,
        name: String,
    },
    /// A minority played on, and others may have played differently `from` this earlier tick.
    NoMajority {
        from: Tick,
    },
}

impl Note {
    /// Its kind and body.
    pub(crate) fn encode(&self) -> (u8, Vec<u8>) {
        let mut body = Vec::new();
        let kind = match self {
            Self::Choice(choice) => {
                value::write(choice, &mut body);
                kind::CHOICE
            }
            Self::Name { slot, name } => {
                value::write(&(slot, name), &mut body);
                kind::NAME
            }
            Self::NoMajority { from } => {
                value::write(from, &mut body);
                kind::NO_MAJORITY
            }
        };
        (kind, body)
    }

    pub(crate) fn decode(kind: u8, body: &[u8]) -> Option<Self> {
        match kind {
            kind::CHOICE => value::read(body).ok().map(Self::Choice),
            kind::NAME => {
                let (slot, name): (u8, _) = value::read(body).ok()?;
                (usize::from(slot) < MAX_PLAYERS).then_some(Self::Name { slot, name })
            }
            kind::NO_MAJORITY => value::read(body).ok().map(|from| Self::NoMajority { from }),
            _ => None,
        }
    }
}
