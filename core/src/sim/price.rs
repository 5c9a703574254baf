//! What the parts of a tick [`spend`](crate::game::work::spend), in units of a few nanoseconds.
//!
//! Whatever a level or a state can make arbitrarily long pays before it starts. Once the allowance
//! is gone it is skipped and searches find nothing, so the rest of the tick is soon over.

/// A body's turn. It covers a look-up in a cell that is not crowded and a move among still boxes, so
/// that the usual turn counts nothing by itself.
pub(super) const BODY: usize = 16;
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

/// Adding to or taking from the middle of a list, with these `items` after that place.
pub(super) fn of_shifting(items: usize) -> usize {
    items / 8
}
