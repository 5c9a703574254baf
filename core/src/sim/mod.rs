//! What changes in a match.

mod input;
mod script;

pub use input::Input;
pub use script::*;
