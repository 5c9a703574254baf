//! The `coin-race` program.

use std::fs;
use std::path::Path;
use std::process::Command;

/// The exit status, and all that was printed.
fn run(folder: &Path, arguments: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_coin-race"));
    let output = command.current_dir(folder).args(arguments.split(' ')).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), printed)
}

#[track_caller]
fn assert_prints(folder: &Path, arguments: &str, status: i32, text: &str) {
    let (actual, printed) = run(folder, arguments);
    assert!(actual == status && printed.contains(text), "status {actual}: {printed}");
}

#[test]
fn verify_accepts_both_generations_and_not_a_damaged_replay() {
    let replays = Path::new(env!("CARGO_MANIFEST_DIR")).join("replays");
    assert_prints(&replays, "verify 1-hare-and-frog.fhr", 0, r#""scores":[27,13]"#);
    assert_prints(&replays, "verify 2-hare-and-frog.fhr", 0, r#""scores":[35,14]"#);

    let folder = tempfile::tempdir().unwrap();
    let mut bytes = fs::read(replays.join("2-hare-and-frog.fhr")).unwrap();
    bytes[100] ^= 1;
    fs::write(folder.path().join("damaged.fhr"), bytes).unwrap();
    assert_prints(folder.path(), "verify damaged.fhr", 1, "corrupt");
}

#[test]
fn diff_finds_one_of_our_own_fields_in_an_edited_trace() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    assert_eq!(run(folder, "record --bots 1 --profile frog --ticks 3600 -o race.fhr").0, 0);
    let (status, trace) = run(folder, "trace race.fhr");
    assert_eq!(status, 0);
    assert!(trace.contains(r#"{"kind":"coin_taken","player":0,"coin":0}"#));

    fs::write(folder.join("same.jsonl"), &trace).unwrap();
    fs::write(folder.join("edited.jsonl"), trace.replace(r#""score":1,"#, r#""score":2,"#))
        .unwrap();
    assert_eq!(run(folder, "diff race.fhr same.jsonl").0, 0);
    assert_prints(folder, "diff race.fhr edited.jsonl", 1, "racers[0].score");
}

#[test]
fn a_mistake_is_named() {
    let folder = tempfile::tempdir().unwrap();
    assert_prints(
        folder.path(),
        "record --bots 1 --profile toad --ticks 1 -o race.fhr",
        2,
        "hare or frog",
    );
    assert_prints(folder.path(), "verify missing.fhr", 2, "missing.fhr");
    assert_prints(folder.path(), "check arena", 2, "no profile \"hare\"");
}

#[test]
fn every_command_serves_the_race() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("run.txt"), "20 right\n5 right DASH | jump\n").unwrap();
    for (arguments, status, text) in [
        ("record --script run.txt --profile hare,frog -o run.fhr", 0, "25 ticks"),
        ("trace run.fhr --from 21 --to 21", 0, r#"{"kind":"dashed","player":0}"#),
        ("record --bots 2 --ticks 3600 -o race.fhr", 0, "over"),
        ("verify race.fhr --level race --finished --profile hare", 0, "match over"),
        ("verify run.fhr --finished", 1, "not_over"),
        ("verify run.fhr --profile hare", 1, "player 1's profile is \"frog\", not \"hare\""),
        ("rerun race.fhr --level race", 0, "same"),
        ("info race.fhr", 0, "Meadow"),
        ("check", 0, "race: ok"),
        ("synctest --ticks 100", 0, "ok: 100 ticks"),
        ("netsim --ticks 200", 0, "in sync: 200 ticks"),
        ("netsim --ticks 200 --corrupt 1@50", 1, "OUT OF SYNC"),
        ("bench run.fhr", 0, "rollback"),
        ("render race.fhr --tick 30 --size 64x36 -o race.png", 0, "64x36"),
        ("host --headless --players 1 --ticks 5 --listen 127.0.0.1:0", 0, "5 ticks"),
        ("record --help", 0, "coin-race record race --bots 2"),
        ("completions bash", 0, "coin-race"),
    ] {
        assert_prints(folder, arguments, status, text);
    }
}
