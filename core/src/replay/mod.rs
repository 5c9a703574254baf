//! Recording, reading and verifying replays of any [`Game`](crate::Game).
