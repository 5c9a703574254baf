//! Records ten seconds of a bot, and verifies the replay as a leaderboard would.

use std::error::Error;

use foothold::Game;
use foothold::game::{Checksum, Digest};
use foothold::level::Level;
use foothold::replay::{self, Ending, RecordOptions, Recorder, Status, VerifyOptions};
use foothold::sim::{Bot, Platformer, Setup};

fn main() -> Result<(), Box<dyn Error>> {
    let level = Level::built_in("arena").ok_or("no such level")?;
    let game = Platformer::new(level, Setup::new(1))?;
    let (mut state, mut bot) = (game.start(), Bot::new(0, 7));

    // A `File` does as well as this `Vec`.
    let mut recorder = Recorder::new(&game, Vec::new(), &RecordOptions::default())?;
    while recorder.tick() < 600 && !game.is_over(&state) {
        let inputs = [Some(bot.input(game.view(&state)))];
        game.step(&mut state, &inputs, &mut Vec::new());
        recorder.record(&game, &inputs, &state)?;
    }
    let mut bytes = recorder.finish(&game, &state, Ending::Stopped)?;

    // A replay brings its own level, so say which one it must be.
    let options = VerifyOptions::default().with_digest(Digest::of(&game));
    let verdict = replay::verify::<Platformer>(&bytes[..], &options)?;
    println!("as recorded: {verdict}");
    assert!(verdict.is_ok());
    assert_eq!(verdict.checksum, Some(Checksum::of(&game, &state)));

    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    let verdict = replay::verify::<Platformer>(&bytes[..], &options)?;
    println!("with one bit flipped: {verdict}");
    assert_eq!(verdict.status, Status::Corrupt);
    Ok(())
}
