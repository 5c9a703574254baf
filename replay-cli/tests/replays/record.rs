use std::process::Command;
use std::{fs, thread};

use crate::common::{FOOTHOLD, Folder, GAP, Ran};

#[test]
fn a_recording_stops_at_the_goal_and_says_that_inputs_are_left() {
    let folder = Folder::with_gap();
    let recorded = folder.run("record gap.toml --script leap.txt -o leap.fhr --json").exits(0);
    let ticks = recorded.json()["ticks"].as_u64().unwrap();
    let recorded = recorded.remarks(&format!("over at tick {ticks}; {} ticks", 249 - ticks)).json();
    let verified = folder.run("verify leap.fhr --json").exits(0).json();
    assert_eq!(verified["ending"], "match_over");
    for key in ["ticks", "checksum", "outcome"] {
        assert!(!recorded[key].is_null() && recorded[key] == verified[key], "{key}");
    }
}

#[test]
fn the_seed_alone_decides_what_bots_do() {
    let folder = Folder::with_gap();
    let record = |seed| {
        folder.run(&format!("record arena --bots 3 --ticks 300 --seed {seed} -o out.fhr")).exits(0);
        folder.read("out.fhr")
    };
    assert_eq!(record(7), record(7));
    assert_ne!(record(7), record(8));
}

#[test]
fn ten_minutes_of_two_bots_fit_in_100_kb() {
    let folder = Folder::with_gap();
    let recorded = folder.run("record arena --bots 2 --ticks 36000 -o out.fhr --json").exits(0);
    assert_eq!(recorded.json()["ticks"], 36000);
    assert!(folder.read("out.fhr").len() <= 100_000, "{}", folder.read("out.fhr").len());
}

#[test]
fn a_profile_changes_play_and_is_recorded() {
    let folder = Folder::with_replays();
    folder.run("record gap.toml --script leap.txt --profile heavy -o heavy.fhr").exits(0);
    assert_eq!(folder.run("verify heavy.fhr --json").exits(0).json()["ending"], "stopped");
    folder.run("diff leap.fhr heavy.fhr").exits(1);
}

#[test]
fn a_command_that_fails_says_why_and_leaves_the_old_file() {
    let folder = Folder::with_gap();
    folder.write("out.fhr", "precious");
    folder.write("typo.txt", "5 right\n5 jmup\n");
    let faults = [
        ("gap.toml --script typo.txt", "typo.txt:2"),
        ("nowhere --bots 1 --ticks 5", "nowhere"),
        ("gap.toml", "--script"),
        ("gap.toml --bots 2", "--ticks"),
        ("gap.toml --bots 9 --ticks 5", "1..=8"),
        ("gap.toml --bots 1 --ticks 5 --script leap.txt", "cannot be used with"),
        ("gap.toml --script leap.txt --meta name", "KEY=VALUE"),
        ("gap.toml --script leap.txt --meta a=1 --meta a=2", "twice"),
        ("gap.toml --script leap.txt --profile hefty", "heavy"),
        ("gap.toml --script leap.txt --profile heavy,heavy", "2 profiles for 1 player"),
    ];
    for (arguments, cause) in faults {
        folder.run(&format!("record {arguments} -o out.fhr")).exits(2).remarks(cause);
        assert_eq!(folder.read("out.fhr"), b"precious");
    }
    folder.run("record gap.toml --script leap.txt -o no/out.fhr").exits(2).remarks("no/out.fhr");
}

#[test]
fn a_slip_of_the_hand_does_not_overwrite_any_file_that_is_read() {
    let folder = Folder::with_replays().and("tuning.toml", "[player]\ngravity = 900");
    folder.write("own.toml", format!("include = 'tuning.toml'\n{GAP}"));
    for (arguments, file) in [
        ("record gap.toml --script leap.txt", "gap.toml"),
        ("record gap.toml --script leap.txt", "./leap.txt"),
        ("record own.toml --script leap.txt", "tuning.toml"),
        ("rerun leap.fhr --level own.toml", "tuning.toml"),
        ("host own.toml --headless --listen 127.0.0.1:0 --players 1 --ticks 1", "tuning.toml"),
    ] {
        let before = folder.read(file);
        folder.refuses(&format!("{arguments} -o {file}"), &["the command reads that file"]);
        assert_eq!(folder.read(file), before);
    }
}

#[test]
#[cfg(unix)]
fn an_output_that_is_a_link_stays_one() {
    let folder = Folder::with_replays().and("kept/latest.fhr", "old");
    std::os::unix::fs::symlink("kept/latest.fhr", folder.path("link.fhr")).unwrap();
    folder.run("record gap.toml --script leap.txt -o link.fhr").exits(0);
    assert!(folder.path("link.fhr").is_symlink());
    assert_eq!(folder.read("kept/latest.fhr"), folder.read("leap.fhr"));

    fs::remove_file(folder.path("kept/latest.fhr")).unwrap();
    folder.refuses("record gap.toml --script leap.txt -o link.fhr", &["cannot write link.fhr"]);
    assert!(folder.path("link.fhr").is_symlink());
}

#[test]
#[cfg(unix)]
fn a_replaced_file_keeps_its_protection() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::with_gap().and("a.fhr", "old");
    let protect =
        |mode| fs::set_permissions(folder.path("a.fhr"), fs::Permissions::from_mode(mode));
    protect(0o444).unwrap();
    folder.refuses("record gap.toml --script leap.txt -o a.fhr", &["a.fhr", "it is read-only"]);
    protect(0o600).unwrap();
    folder.run("record gap.toml --script leap.txt -o a.fhr").exits(0);
    assert_eq!(folder.path("a.fhr").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_recorder_that_is_killed_over_an_old_file_leaves_both() {
    let folder = Folder::with("a.fhr", "precious");
    let mut recorder =
        folder.command("record arena --bots 2 --ticks 10000000 -o a.fhr").spawn().unwrap();
    while folder.files().iter().all(|name| folder.read(name).len() < 20_000) {
        assert!(recorder.try_wait().unwrap().is_none());
        thread::yield_now();
    }
    recorder.kill().unwrap();
    recorder.wait().unwrap();

    let part = folder.files().remove(1);
    assert!(part.starts_with("a.fhr.") && part.ends_with(".part"), "{part}");
    assert_eq!(
        folder.run(&format!("verify {part} --json")).exits(1).json()["status"],
        "unfinished"
    );
    assert_eq!(folder.read("a.fhr"), b"precious");
}

#[test]
fn a_killed_recorder_leaves_a_replay_of_what_it_had_played() {
    let folder = Folder::with_gap();
    let mut recorder =
        folder.command("record arena --bots 2 --ticks 10000000 -o killed.fhr").spawn().unwrap();
    while fs::metadata(folder.path("killed.fhr")).map_or(0, |file| file.len()) < 20_000 {
        assert!(recorder.try_wait().unwrap().is_none());
        thread::yield_now();
    }
    recorder.kill().unwrap();
    recorder.wait().unwrap();

    let killed = folder.run("verify killed.fhr --json").exits(1).json();
    assert_eq!(killed["status"], "unfinished");
    assert!(killed["ticks"].as_u64().unwrap() > 3000);
    let whole = format!("record arena --bots 2 --ticks {} -o whole.fhr --json", killed["ticks"]);
    assert_eq!(folder.run(&whole).exits(0).json()["checksum"], killed["checksum"]);
}

#[test]
#[cfg(unix)]
fn a_full_disk_is_an_error_and_never_a_short_file_called_complete() {
    let folder = Folder::with_gap();
    folder.write("old.fhr", "precious");
    // A limit on the size of files makes writes fail as a full disk does.
    let limited = r#"trap '' XFSZ; ulimit -f 32; "$0" record arena --bots 2 --ticks 36000 -o "$1""#;
    for name in ["old.fhr", "new.fhr"] {
        let mut shell = Command::new("sh");
        shell.args(["-c", limited, FOOTHOLD, name]).current_dir(folder.path(""));
        let ran = Ran::of(&mut shell).exits(2).remarks(&format!("cannot write {name}"));
        assert_eq!(ran.stdout, "");
    }
    assert_eq!(folder.read("old.fhr"), b"precious");
    assert_eq!(folder.run("verify new.fhr --json").exits(1).json()["status"], "unfinished");
}
