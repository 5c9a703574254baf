//! Games written the short ways, and what runs and shows them.

#![cfg(all(feature = "net", feature = "toml"))]

mod choices;
mod games;
mod leaderboard;
mod maths;
mod online;
mod patches;
mod pictures;
mod rooms;
mod sessions;
mod short_ways;
mod turns;
