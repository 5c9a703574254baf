//! Level files, their warnings, and input scripts.

#![cfg(feature = "toml")]

mod errors;
mod include;
mod keys;
mod mechanics;
mod script;
mod stored;
mod warnings;

use foothold::level::{Level, LevelDef, LoadError};

/// A spawn and nothing else, on line 1.
const SPAWN: &str = "spawn = [{ at = [0, -500] }]\n";

#[track_caller]
fn def(text: &str) -> LevelDef {
    Level::from_toml(&format!("{SPAWN}{text}")).unwrap().def().clone()
}

/// `line:column`, then the text that is pointed at.
fn place(error: &LoadError) -> String {
    let location = error.location().unwrap();
    let (excerpt, highlight) = location.excerpt();
    format!("{}:{} {}", location.line(), location.column(), &excerpt[highlight])
}
