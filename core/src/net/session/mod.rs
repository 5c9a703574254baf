//! The public face, and the phases that a peer goes through behind it.

pub(crate) mod end;
pub(crate) mod guest;
pub(crate) mod lobby;
pub(crate) mod local;
pub(crate) mod options;
pub(crate) mod peer;
pub(crate) mod player;
pub(crate) mod refusal;
pub(crate) mod room;
pub(crate) mod stats;
pub(crate) mod status;
