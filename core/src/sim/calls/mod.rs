//! What a game's own rules can do to a [`World`](super::World).

mod bodies;
mod level;
mod players;
mod push;

pub(super) use players::MAX_RUN_SCALE;
