//! Matches over a network, for any [`Game`](crate::Game).
