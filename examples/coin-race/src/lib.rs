//! A race for coins over two stages, built on Foothold's platformer.
//!
//! [`CoinRace`] implements [`foothold::Game`], and that is all that it does to get rollback,
//! replays, the sync test, desync reports and benchmarks. `tools.rs` gives it the commands and a
//! window.

pub mod bot;
mod character;
mod course;
mod game;
mod input;
mod race;
mod rules;
mod state;
mod tools;

pub use character::Character;
pub use input::Input;
pub use race::CoinRace;
pub use state::{Beetle, Event, Outcome, Racer, State, Streak};
