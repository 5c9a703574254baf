//! The short ways to write a game. Each makes a [`Game`](crate::Game) of your rules.
//!
//! | your game | implement | and run |
//! | --- | --- | --- |
//! | adds to the platformer | [`PlatformerRules`] | [`PlatformerGame`] |
//! | stands alone | [`SerdeRules`] | [`SerdeGame`] |
//!
//! # What serde does not promise
//!
//! The rules themselves and their state are stored and hashed through serde, by position:
//!
//! - The order and types of fields and variants are the format. Their names are not.
//! - A `HashMap` or `HashSet` has another order in each process. Use a `BTreeMap`.
//! - Floats are stored exactly, but their functions differ between machines. Use [`Fx`](crate::math::Fx).
//! - A `usize` is stored alike everywhere, but overflows sooner in a browser. Keep it for indices.
//! - `skip` hides a field from the checksum. `flatten`, `untagged`, `tag` and `skip_serializing_if`
//!   cannot be read back. Events and outcomes are not stored this way, and may use them.
//!
//! # Patching
//!
//! Raise `VERSION`, and ask the game's `version()` wherever a rule changed. Add fields only at the
//! end of your rules, your state or your input, and leave them 0, `false`, `None` or empty under
//! older versions. Old replays then keep their checksums.

mod parts;
mod platformer_game;
mod platformer_rules;
mod serde_game;
mod serde_rules;
mod shared;
mod turn;

pub use parts::{Event, Input, Outcome, State};
pub use platformer_game::PlatformerGame;
pub use platformer_rules::PlatformerRules;
pub use serde_game::SerdeGame;
pub use serde_rules::SerdeRules;
pub use shared::{Data, InvalidGame};
pub use turn::Turn;
