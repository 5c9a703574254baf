//! The commands on a game that is not ours. The coin race tries them on one with the platformer.

mod game;

use std::process::{Command, ExitCode};
use std::{env, fs};

use foothold_cli::{Answer, clap};
use tempfile::TempDir;

const ARGUMENTS: &str = "CLIMB_ARGUMENTS";

#[derive(clap::Subcommand)]
enum Own {
    /// Say whether a ladder is safe
    Safe { rungs: u32 },
}

/// The test runs itself as the game's program, so that it sees the output and the exit status.
fn be_the_program(arguments: &str) -> ! {
    let arguments = ["climb"].into_iter().chain(arguments.split(' '));
    let status =
        foothold_cli::run_from::<game::Climb, Own>(arguments, |Own::Safe { rungs }, out| {
            out.print(&[rungs], "looked at it")?;
            Ok(Answer::from(rungs < 10))
        });
    std::process::exit((0..=2).find(|&code| ExitCode::from(code) == status).unwrap().into())
}

#[test]
fn every_command_serves_a_game_without_the_platformer() {
    if let Ok(arguments) = env::var(ARGUMENTS) {
        be_the_program(&arguments);
    }
    let folder = TempDir::new().unwrap();
    for (name, text) in [("ladder.txt", "300"), ("low.txt", "20"), ("run.txt", "50 climb | -")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    for (arguments, status, text) in [
        ("safe 5 --json", 0, "[5]"),
        ("safe 50", 1, "looked at it"),
        ("check", 0, "ladder.txt: ok"),
        ("check none.txt", 2, "cannot read none.txt"),
        ("check run.txt", 2, "invalid digit"),
        ("record --script run.txt -o run.fhr", 0, "50 ticks"),
        ("record --script run.txt -o ladder.txt", 2, "the command reads that file"),
        ("record --bots 3 --ticks 9 -o x.fhr", 2, "in climb it must be 2"),
        ("record --bots 2 --ticks 9000 --seed 4 -o bots.fhr", 0, "match over"),
        ("verify bots.fhr --level ladder.txt --seed 4 --players 2 --finished", 0, "ok"),
        ("verify bots.fhr --seed 5", 1, "wrong_setup: its seed is 4, not 5"),
        ("verify bots.fhr --players 1", 1, "wrong_setup"),
        ("verify bots.fhr --level low.txt", 1, "wrong_level"),
        ("rerun run.fhr", 0, "same outcome"),
        ("rerun run.fhr --level low.txt", 1, "before 50, now 20"),
        ("info run.fhr", 0, "climb 1"),
        ("trace run.fhr --from 50", 0, r#""inputs":[true,false]"#),
        ("diff run.fhr bots.fhr", 1, "tick 1"),
        ("synctest --ticks 50", 0, "ok: 50 ticks"),
        ("netsim --ticks 100", 0, "in sync: 100 ticks"),
        ("netsim --ticks 200 --corrupt 0@100", 1, "desync at tick 100"),
        ("bench --ticks 20", 0, "2 players"),
        ("render run.fhr --size 64x36 -o run.png", 0, "64x36"),
    ] {
        let mut program = Command::new(env::current_exe().unwrap());
        program.args(["every_command", "--nocapture"]).env(ARGUMENTS, arguments);
        let output = program.current_dir(&folder).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            output.status.code() == Some(status) && printed.contains(text),
            "{arguments}: {printed}"
        );
    }
    let picture = tiny_skia::Pixmap::load_png(folder.path().join("run.png")).unwrap();
    let climber = picture.pixel(10, 31).unwrap();
    assert_eq!(
        [climber.red(), climber.green(), climber.blue()],
        foothold_cli::draw::palette::GOAL.0[..3]
    );
}
