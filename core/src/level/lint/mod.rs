//! Design slips that are not errors.

mod checks;
mod probe;
mod warning;

use super::Level;
pub(super) use warning::MAX_WARNINGS;
pub use warning::{Warning, WarningKind};

impl Level {
    /// Looks for design slips, in time proportional to the level's size.
    pub fn warnings(&self) -> Vec<Warning> {
        checks::all(self)
    }
}
