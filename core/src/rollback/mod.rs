//! Rollback for any [`Game`](crate::Game).
