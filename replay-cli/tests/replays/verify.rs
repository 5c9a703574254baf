use foothold::Game;
use foothold::replay::{Ending, Limits, RecordOptions, Recorder, Replay};
use foothold::sim::Platformer;

use crate::common::{Folder, GAP, Ran};

/// Copies `bots.fhr` from tick `first`. From `stall` on, each recorded state is a tick behind.
fn copy_of_bots(folder: &Folder, first: u32, stall: u32) -> Vec<u8> {
    let bytes = folder.read("bots.fhr");
    let replay = Replay::<Platformer>::open(&bytes[..], Limits::default()).unwrap();
    let (game, options) = (replay.game(), RecordOptions::default());
    let mut state = replay.seek(first).into_state();
    let mut recorder = Recorder::resume(game, Vec::new(), &options, first, &state).unwrap();
    for tick in first + 1..=700 {
        if tick != stall {
            game.step(&mut state, replay.inputs(tick), &mut Vec::new());
        }
        recorder.record(game, replay.inputs(tick), &state).unwrap();
    }
    recorder.finish(game, &state, Ending::Stopped).unwrap()
}

#[test]
fn one_bad_file_never_stops_the_rest_and_the_order_is_stable() {
    let folder = Folder::with_replays();
    let good = folder.read("bots.fhr");
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 4;
    let files = [
        ("all/a.fhr", flipped, "corrupt"),
        ("all/b/cut.fhr", good[..good.len() - 200].to_vec(), "unfinished"),
        ("all/b/empty.fhr", Vec::new(), "corrupt"),
        ("all/c.FHR", good.clone(), "ok"),
        ("all/d.fhr", copy_of_bots(&folder, 100, 0), "partial"),
        ("all/e.fhr", copy_of_bots(&folder, 0, 300), "diverged"),
        ("all/f.fhr", folder.read("leap.fhr"), "ok"),
    ];
    files.iter().rev().for_each(|(name, bytes, _)| folder.write(name, bytes));
    folder.write("all/notes.txt", "not a replay");

    let summary = "7 files: 2 ok, 1 unfinished, 1 partial, 1 diverged, 2 corrupt";
    let lines = folder.run("verify all --json").exits(1).remarks(summary).lines();
    assert_eq!(lines.len(), files.len());
    for (line, (name, _, status)) in lines.iter().zip(files) {
        assert_eq!(line["file"].as_str().unwrap().replace('\\', "/"), name);
        assert_eq!(line["status"], status);
        assert_eq!(line["first_bad_tick"].as_u64(), (status == "diverged").then_some(300));
    }
    let text = folder.run("verify all").exits(1).stdout;
    assert!(text.contains("at the next keyframe, tick 600:") && text.trim_end().ends_with(summary));
}

#[test]
fn what_cannot_be_read_is_status_2_after_the_rest_are_done() {
    let folder = Folder::with_replays();
    folder.write("none/notes.txt", "");
    let ran = folder.run("verify missing.fhr none leap.fhr --json").exits(2).remarks("2 of 3");
    let statuses: Vec<_> = ran.lines().iter().map(|line| line["status"].clone()).collect();
    assert_eq!(statuses, ["unreadable", "unreadable", "ok"]);
}

#[test]
fn a_leaderboard_refuses_other_tuning_but_not_another_name() {
    let folder = Folder::with_replays();
    folder.write("renamed.toml", GAP.replace("'Gap'", "'Chasm'"));
    folder.write("floaty.toml", format!("{GAP}[player]\ngravity = 900\n"));
    folder.run("verify leap.fhr --level renamed.toml").exits(0);
    folder.run("verify bots.fhr --level arena").exits(0);
    for level in ["floaty.toml", "arena"] {
        let ran = folder.run(&format!("verify leap.fhr --json --level {level}")).exits(1);
        assert_eq!(ran.json()["status"], "wrong_level");
    }
}

#[test]
fn the_limits_can_be_changed() {
    let folder = Folder::with_replays();
    folder.run("verify bots.fhr --max-ticks 700").exits(0);
    for limit in [
        "--max-ticks 699",
        "--max-chunk-bytes 99",
        "--max-work 9999",
        "--max-tick-work 9",
        "--max-tick-work 999 --max-work-per-byte 1",
    ] {
        let ran = folder.run(&format!("verify bots.fhr --json {limit}")).exits(1);
        assert_eq!(ran.json()["status"], "over_limit");
    }
}

#[test]
fn every_command_answers_no_to_damage_and_tells_a_script_so() {
    let folder = Folder::with_replays();
    let sound = folder.read("leap.fhr");
    for place in [40, sound.len() - 1] {
        let mut bytes = sound.clone();
        bytes[place] ^= 1;
        folder.write("z.fhr", bytes);
        for command in ["verify", "diff leap.fhr", "rerun --level gap.toml", "bench"] {
            let said = folder.run(&format!("{command} z.fhr --json")).exits(1).json();
            assert_eq!([&said["file"], &said["status"]], ["z.fhr", "corrupt"], "{command}");
        }
        for command in ["info", "trace", "render --size 8x8 -o z.png"] {
            folder.run(&format!("{command} z.fhr")).exits(1);
        }
    }
}

#[test]
fn an_unreadable_file_has_the_keys_of_a_verdict() {
    let lines = Folder::with_replays().run("verify leap.fhr gone.fhr --json").exits(2).lines();
    let [read, unread] = [0, 1].map(|line| Vec::from_iter(lines[line].as_object().unwrap().keys()));
    assert_eq!(read, unread);
}

#[test]
fn a_reader_that_leaves_early_does_not_turn_any_no_into_yes() {
    let folder = Folder::with_replays();
    let mut damaged = folder.read("bots.fhr");
    *damaged.last_mut().unwrap() ^= 1;
    folder.write("z.fhr", damaged);
    folder.write("pit.toml", "tiles = 'P'");
    for arguments in [
        "verify .",
        "info z.fhr",
        "trace z.fhr",
        "diff leap.fhr bots.fhr",
        "rerun leap.fhr --level pit.toml",
        "check pit.toml --strict",
        "netsim --ticks 60 --corrupt 0@9",
        "bench leap.fhr --max-state-bytes 1",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Ran::of(folder.command(arguments).stdout(writer)).exits(1);
    }
}

#[test]
#[cfg(unix)]
fn a_files_name_cannot_steer_the_terminal_and_a_loop_of_links_ends() {
    let folder = Folder::with_replays();
    folder.write("odd/\u{1b}[2J.fhr", folder.read("leap.fhr"));
    std::os::unix::fs::symlink(".", folder.path("odd/again")).unwrap();
    let text = folder.run("verify odd").exits(0).stdout;
    assert!(text.starts_with(r"odd/\u{1b}[2J.fhr: ok") && text.lines().count() == 1, "{text}");
}
