//! An archery brawl for two to four. The last one standing takes the round, and five rounds take
//! the match.

mod arena;
mod bot;
mod character;
mod game;
mod rules;
mod state;
#[cfg(feature = "commands")]
mod tools;

pub use arena::{arena, is_breakable};
pub use bot::Bot;
pub use character::Character;
pub use game::{ARROW, BUBBLE, Input, Rules, Versus};
pub use rules::{KILL_CAM_TICKS, ROUND_TICKS, ROUNDS_TO_WIN};
pub use state::{Archer, Event, Flight, Hands, Phase, State};
