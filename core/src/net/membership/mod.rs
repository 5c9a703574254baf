//! Who plays: rosters, the elections that change them, and who still counts as there.

pub(crate) mod election;
pub(crate) mod roster;
