//! Who plays: rosters, the elections that change them, and who still counts as there.

pub(crate) mod applicants;
pub(crate) mod election;
pub(crate) mod liveness;
pub(crate) mod roster;
