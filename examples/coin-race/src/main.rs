//! The race's own tools. Each is a call or two into Foothold.

use std::error::Error;
use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use coin_race::{Character, CoinRace, bot};
use foothold::bench::{BenchOptions, Workload};
use foothold::game::Digest;
use foothold::replay::{self, Limits, Replay, VerifyOptions};

const USAGE: &str = "usage: coin-race COMMAND
    record FILE hare|frog...   race bots, one for each character
    verify FILE                check a replay, and compute its outcome
    trace FILE                 print each tick as a line of JSON
    diff A B                   compare replays, traces or desync reports
    bench FILE                 time a replay's ticks and rollbacks";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        // Nobody is reading, as when a trace is piped into `head`.
        Err(error) if error.downcast_ref().map(io::Error::kind) == Some(ErrorKind::BrokenPipe) => {
            ExitCode::from(2)
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}

/// Runs a command, and tells whether its answer is yes.
fn run(arguments: &[&str]) -> Result<bool, Box<dyn Error>> {
    let mut out = io::stdout();
    match arguments {
        ["record", path, names @ ..] => {
            let characters: Option<Vec<_>> = names.iter().map(Character::named).collect();
            let game = CoinRace::new(&characters.ok_or("a character is hare or frog")?)?;
            bot::record(&game, File::create(path).map_err(|error| format!("{path}: {error}"))?)?;
            Ok(true)
        }
        ["verify", path] => {
            // A replay brings its own levels. Insist on ours, or anyone could add coins.
            let ours = Digest::of(&CoinRace::new(&[Character::Hare])?);
            let options = VerifyOptions::default().with_digest(ours);
            let verdict = replay::verify::<CoinRace>(open(path)?, &options)?;
            writeln!(out, "{verdict}")?;
            Ok(verdict.is_ok())
        }
        ["trace", path] => {
            let replay = Replay::<CoinRace>::open(open(path)?, Limits::default())?;
            replay.trace(.., out)?;
            Ok(replay.verdict().is_ok())
        }
        ["diff", a, b] => {
            let diff = replay::diff::<CoinRace>(open(a)?, open(b)?, Limits::default())?;
            writeln!(out, "{diff}")?;
            Ok(diff.same)
        }
        ["bench", path] => {
            let replay = Replay::<CoinRace>::open(open(path)?, Limits::default())?;
            writeln!(out, "{}", Workload::of_replay(&replay)?.measure(&BenchOptions::default()))?;
            Ok(true)
        }
        _ => Err(USAGE.into()),
    }
}

fn open(path: &str) -> Result<File, String> {
    File::open(path).map_err(|error| format!("{path}: {error}"))
}
