//! What a game tells the commands, and what they hand it.

mod bots;
mod build;
mod button;
mod error;
mod ours;
mod request;
mod tools;

pub(crate) use bots::bots;
pub use button::{Button, Key};
pub use error::Error;
pub use ours::Foothold;
pub use request::Request;
pub use tools::{InputOf, StateOf, Tools};
pub(crate) use tools::{OutcomeOf, usual_players};
