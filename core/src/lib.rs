//! A deterministic replay and rollback core for 2D platformers.
//!
//! | to | see |
//! | --- | --- |
//! | load or build a level | [`level`] |
//! | write a game of your own | [`rules`], or for control of its bytes [`Game`] |
//! | read and change the platformer's state | [`sim`] |
//! | run a game in a loop, and draw it | [`session`], [`present`] |
//! | record, verify, seek and compare matches | [`replay`] |
//! | play over a network | `net`, with the feature of that name |
//! | test determinism, or use a ggrs session of your own | [`rollback`] |
//! | measure what a tick costs | [`bench`](mod@bench) |

pub mod bench;
pub mod codec;
pub mod game;
pub mod level;
pub mod math;
#[cfg(feature = "net")]
pub mod net;
pub mod present;
pub mod replay;
pub mod rollback;
pub mod rules;
pub mod session;
pub mod sim;

pub use game::{Game, GameInput, Tick};
