//! A deterministic replay and rollback core for 2D platformers.

pub mod bench;
pub mod codec;
pub mod game;
pub mod level;
pub mod math;
#[cfg(feature = "net")]
pub mod net;
pub mod replay;
pub mod rollback;
pub mod sim;

pub use game::{Game, Tick};
