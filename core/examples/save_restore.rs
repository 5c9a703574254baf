//! Stepping, saving and restoring: a rollback by hand.

use std::error::Error;

use foothold::Game;
use foothold::game::Checksum;
use foothold::level::Level;
use foothold::sim::{Input, Platformer, Setup, State};

fn main() -> Result<(), Box<dyn Error>> {
    let level = Level::built_in("arena").ok_or("no such level")?;
    let game = Platformer::new(level, Setup::new(1))?;
    let mut state = game.start();
    hold(&game, &mut state, Input::RIGHT, 10);

    // A copy is both the save and the restore. It reuses the memory of its target.
    let mut saved = game.start();
    Platformer::copy_state(&state, &mut saved);

    // Guess that the player runs on, and then learn that they jumped.
    let guessed = hold(&game, &mut state, Input::RIGHT, 8);
    Platformer::copy_state(&saved, &mut state);
    let corrected = hold(&game, &mut state, Input::RIGHT | Input::JUMP, 8);

    // The wrong guess leaves no trace: a peer that never made it has the same state.
    let mut other = game.start();
    hold(&game, &mut other, Input::RIGHT, 10);
    let direct = hold(&game, &mut other, Input::RIGHT | Input::JUMP, 8);

    println!("guessed {guessed}, corrected {corrected}, without a guess {direct}");
    assert_ne!(guessed, direct);
    assert_eq!(corrected, direct);
    Ok(())
}

/// Holds `input` for this many `ticks`, and returns the checksum of where that leads.
fn hold(game: &Platformer, state: &mut State, input: Input, ticks: u32) -> Checksum {
    let mut events = Vec::new();
    for _ in 0..ticks {
        events.clear();
        game.step(state, &[Some(input)], &mut events);
    }
    Checksum::of(game, state)
}
