//! What is said of a slip.

use std::fmt;

use crate::level::KeyPart;

/// Something that a level may say, but that its author is unlikely to have meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    kind: WarningKind,
    key: Vec<KeyPart>,
    message: String,
}

/// The kinds of [`Warning`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WarningKind {
    /// A platform, zone or start is inside solids.
    Buried,
    /// A player who starts or respawns there dies or finishes at once.
    BadStart,
    /// A floor, goal or checkpoint lies where a player is already dead.
    BelowKillY,
    /// A path takes less than a tick.
    ShortPath,
    /// A platform repeats an earlier one.
    Duplicate,
    /// A setting or preset has no effect.
    Unused,
    /// There were too many warnings, or too many things in one place, to check the rest.
    Incomplete,
    /// Every row of the tiles starts with spaces, which moves them to the right.
    Indented,
}

impl Warning {
    pub(in crate::level) fn new(kind: WarningKind, key: Vec<KeyPart>, message: String) -> Self {
        Self { kind, key, message }
    }

    /// What sort of slip it is.
    pub fn kind(&self) -> WarningKind {
        self.kind
    }

    /// The value that it is about, as in [`LevelError::key`](crate::level::LevelError::key).
    pub fn key(&self) -> &[KeyPart] {
        &self.key
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// The most warnings that are listed for a level, and as many again for its file.
pub(in crate::level) const MAX_WARNINGS: usize = 1000;
