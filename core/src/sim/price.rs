//! What the parts of a tick [`spend`](crate::game::work::spend), in units of a few nanoseconds.
//!
//! Whatever a level or a state can make arbitrarily long pays before it starts. Once the allowance
//! is gone it is skipped and searches find nothing, so the rest of the tick is soon over.

use crate::level::Level;

/// A body's turn, without the platforms that it has to place.
const BODY: usize = 16;
/// Stepping, copying and hashing an item of a list in the state.
pub(super) const RECORD: usize = 2;
/// Mostly for its memory.
pub(super) const EVENT: usize = 32;
/// Starting a search.
pub(super) const SEARCH: usize = 8;
/// Testing or listing something that a search has found.
pub(super) const FIND: usize = 16;
/// Placing a platform on its path.
pub(super) const PATH: usize = 16;
/// Comparing a body with one thing in a list.
pub(super) const TEST: usize = 1;
/// Moving a body past one solid, and settling it there.
pub(super) const SWEEP: usize = 4;
/// Working out the pieces round a changed tile.
pub(super) const CHANGED_TILE: usize = 128;

/// A body's turn. It covers a look-up in any cell of the level that is not crowded, and a move among a
/// few solids. So the usual turn counts nothing by itself, and a cache can stand in for it.
#[inline]
pub(super) fn of_a_turn(level: &Level) -> usize {
    BODY + level.busiest_cell() * PATH / 2
}

/// Adding to or taking from the middle of a list, with these `items` after that place.
pub(super) fn of_shifting(items: usize) -> usize {
    items / 8
}
