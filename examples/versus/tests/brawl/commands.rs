//! The `versus` program.

use std::process::Command;

#[test]
fn its_commands_know_its_arena_buttons_and_events() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("shot.txt"), "80 - | -\n1 up shoot | dodge\n9 - | -")
        .unwrap();
    let map = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/keep.tmx");
    let lines: [(&[&str], &str); 8] = [
        (&["check", map, "--strict"], ""),
        (&["record", "--script", "shot.txt", "-o", "shot.fhr"], "shot.fhr"),
        (&["trace", "shot.fhr"], r#"{"kind":"shot","player":0}"#),
        (&["record", "--bots", "2", "--profile", "fox,owl", "--ticks", "36000", "-o", "a.fhr"], ""),
        (&["verify", "a.fhr", "--level", "keep", "--finished"], "scores"),
        (&["render", "shot.fhr", "-o", "shot.png"], "shot.png"),
        (&["synctest", "--ticks", "120"], ""),
        (&["netsim", "--players", "4", "--ticks", "200"], ""),
    ];
    for (arguments, expected) in lines {
        let mut command = Command::new(env!("CARGO_BIN_EXE_versus"));
        let output = command.current_dir(&folder).args(arguments).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.success() && printed.contains(expected), "{arguments:?}: {printed}");
    }
}
