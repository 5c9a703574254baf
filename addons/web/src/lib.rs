//! The page's WebAssembly half. Its scripts own the document, the devices and the clock; this owns
//! the game, and paints it on a canvas. All that is particular to one game is in `game.rs`.

#![cfg(target_arch = "wasm32")]

mod artist;
mod game;
mod painter;
mod party;
mod play;

use std::time::Duration;

pub use party::Party;
pub use play::Play;
use wasm_bindgen::prelude::*;

/// JSON: each level's `id` and `name`.
#[wasm_bindgen]
pub fn levels() -> String {
    let describe = |(id, name)| serde_json::json!({ "id": id, "name": name });
    serde_json::Value::from_iter(game::levels().map(describe)).to_string()
}

fn script_error(error: impl std::fmt::Display) -> JsError {
    JsError::new(&error.to_string())
}

/// A page counts in milliseconds.
fn time(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default()
}

fn clock(game: &game::PageGame, tick: foothold::Tick) -> String {
    let hundredths = u64::from(tick) * 100 / u64::from(foothold::Game::tick_rate(game));
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}
