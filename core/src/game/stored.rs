//! What a game is rebuilt from.

use std::{borrow::Cow, fmt};

use serde::{Deserialize, Serialize};

use crate::codec::Decoder;

/// The version of one set of rules: Foothold's, or a game's own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version {
    name: Cow<'static, str>,
    number: u32,
}

impl Version {
    /// Version `number` of the rules called `name`.
    pub const fn new(name: &'static str, number: u32) -> Self {
        Self { name: Cow::Borrowed(name), number }
    }

    /// Another version of the same rules.
    #[must_use]
    pub fn with_number(&self, number: u32) -> Self {
        Self { name: self.name.clone(), number }
    }

    /// Which rules.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Which version of them.
    pub fn number(&self) -> u32 {
        self.number
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name.escape_debug(), self.number)
    }
}

/// What [`Game::decode`](super::Game::decode) rebuilds a game from.
#[derive(Debug)]
#[non_exhaustive]
pub struct Stored<'a> {
    /// The number of player slots, from 1 to [`MAX_PLAYERS`](super::MAX_PLAYERS).
    pub players: usize,
    /// What [`Game::encode_content`](super::Game::encode_content) wrote.
    pub content: Decoder<'a>,
    /// What [`Game::encode_setup`](super::Game::encode_setup) wrote.
    pub setup: Decoder<'a>,
    pub(super) versions: &'a [Version],
}

impl Stored<'_> {
    /// The stored version of the rules called `name`.
    pub fn version(&self, name: &str) -> Option<u32> {
        number_of(self.versions, name)
    }
}

pub(super) fn number_of(versions: &[Version], name: &str) -> Option<u32> {
    versions.iter().find(|version| version.name == name).map(Version::number)
}
