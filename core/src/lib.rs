//! A deterministic replay and rollback core for 2D platformers.
//!
//! | to | see |
//! | --- | --- |
//! | load or build a level | [`level`] |
//! | play it, and add rules of your own | [`sim`], [`Game`] |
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
pub mod replay;
pub mod rollback;
pub mod sim;

pub use game::{Game, GameInput, Tick};
