use crate::common::Folder;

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
fn a_stray_bar_in_a_script_is_warned_of_and_still_adds_its_player() {
    let folder = Folder::with("s.txt", "5 left\n30 right |\n");
    let recorded = folder.run("record arena --script s.txt -o a.fhr").exits(0);
    recorded.remarks("warning: s.txt:2:10: this `|` adds player 1");
    assert_eq!(folder.json("info a.fhr")["players"], 2);
}
