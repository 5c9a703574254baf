//! Any text as a level file. One that loads must be safe to check, store and play.

#![no_main]

use foothold::Game;
use foothold::game::Manifest;
use foothold::level::Level;
use foothold::sim::{Platformer, Setup};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(level) = Level::from_toml(text).map_err(|error| error.to_string()) else { return };
    level.warnings();
    let mut setup = Setup::new(2);
    if let Some(profile) = level.def().profiles.last() {
        setup = setup.with_profile(1, &profile.name);
    }
    let game = Platformer::new(level, setup).unwrap();
    let stored: Platformer = Manifest::of(&game).load().expect("a level that loaded from text");
    assert_eq!(stored.stages()[0].def(), game.stages()[0].def());
    foothold_fuzz::play(&game, game.start(), text.as_bytes());
});
