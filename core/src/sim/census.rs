//! Where the bodies are between two steps.

use super::BodyId;
use super::grid::Grid;

/// Where the extra bodies are, and where some of them were.
#[derive(Debug, Default)]
pub(super) struct Census {
    pub(super) grid: Grid,
    /// Whose each box of the grid is.
    pub(super) ids: Vec<BodyId>,
    /// How many boxes it may grow to.
    pub(super) room: usize,
}

/// How far one [`World`] is from having a census. It never outlasts a step, so the work of a tick
/// does not depend on those before.
#[derive(Clone, Copy)]
pub(super) enum Searches {
    Plain(u8),
    ByCensus,
}

impl Searches {
    pub(super) const NONE: Self = Self::Plain(0);
}
