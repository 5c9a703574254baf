//! `diff` and `rerun`.

use crate::common::{Folder, GAP, LEAP};

#[test]
fn a_replay_is_the_same_as_its_own_trace() {
    let folder = Folder::with_replays();
    folder.write("bots.jsonl", folder.run("trace bots.fhr").stdout);
    for pair in ["bots.fhr bots.fhr", "bots.fhr bots.jsonl", "bots.jsonl bots.jsonl"] {
        assert_eq!(folder.run(&format!("diff {pair} --json")).exits(0).json()["same"], true);
    }
}

#[test]
fn differing_inputs_are_told_from_differing_state() {
    let folder = Folder::with_replays();
    folder.write("late.txt", LEAP.replacen("24", "25", 1));
    folder.write("weak.toml", format!("{GAP}[player]\njump_speed = 100\n"));
    folder.run("record gap.toml --script late.txt -o late.fhr").exits(0);
    folder.run("record weak.toml --script leap.txt -o weak.fhr").exits(0);
    for (other, cause, path) in [("late", "inputs", "inputs[0]"), ("weak", "state", "players[0].y")]
    {
        let diff = folder.run(&format!("diff leap.fhr {other}.fhr --json")).exits(1).json();
        assert!(diff["same"] == false && diff["tick"] == 25 && diff["cause"] == cause, "{diff}");
        let field = &diff["fields"][0];
        assert!(field["path"].as_str().unwrap().starts_with(path) && field["a"] != field["b"]);
    }
}

#[test]
fn diff_names_the_file_that_it_cannot_read() {
    let folder = Folder::with_replays();
    folder.run("diff leap.fhr gap.toml").exits(2).remarks("cannot read gap.toml").remarks("line 1");
    folder.write("twice.fhr", folder.read("leap.fhr").repeat(2));
    folder.run("diff leap.fhr twice.fhr").exits(1).remarks("twice.fhr: corrupt");
    folder.run("check leap.fhr").exits(2).remarks("leap.fhr is a replay");
    folder.run("diff gone.fhr leap.fhr").exits(2).remarks("cannot read gone.fhr");
}

#[test]
fn rerun_notices_a_jump_that_has_become_impossible() {
    let folder = Folder::with_replays();
    folder.write("weak.toml", format!("{GAP}[player]\njump_speed = 60\n"));
    let rerun = folder.run("rerun leap.fhr --level weak.toml -o now.fhr --json").exits(1).json();
    assert!(rerun["same_outcome"] == false && rerun["events_part_at"].as_u64().unwrap() > 25);
    let verified = folder.run("verify now.fhr --level weak.toml --json").exits(0).json();
    assert_eq!(verified["outcome"], rerun["after"]);
}

#[test]
fn rerun_lets_a_harmless_change_pass() {
    let folder = Folder::with_replays();
    folder.write("more.toml", format!("{GAP}[[platform]]\nat = [900, 0]\nsize = [8, 8]\n"));
    let text = folder.run("rerun leap.fhr --level more.toml").exits(0).stdout;
    assert!(text.starts_with("same outcome") && text.ends_with("same events\n"), "{text}");
}

#[test]
fn rerun_can_replace_its_own_replay() {
    let folder = Folder::with_replays();
    let before = folder.read("bots.fhr");
    folder.run("rerun bots.fhr --level arena -o bots.fhr").exits(0);
    assert_eq!(folder.read("bots.fhr"), before);
}

#[test]
fn rerun_finds_a_profile_by_its_name() {
    let folder = Folder::with_gap();
    folder.run("record gap.toml --script leap.txt --profile heavy -o heavy.fhr").exits(0);
    folder.write("more.toml", format!("{GAP}[profiles.agile]\ngravity = 900\n"));
    folder.run("rerun heavy.fhr --level more.toml").exits(0);
    folder.write("fewer.toml", GAP.replace("heavy", "hefty"));
    folder.run("rerun heavy.fhr --level fewer.toml").exits(2).remarks("heavy");
}

#[test]
fn rerun_refuses_a_damaged_replay() {
    let folder = Folder::with_replays();
    folder.write("long.fhr", [folder.read("leap.fhr"), vec![0]].concat());
    folder.run("rerun long.fhr --level gap.toml").exits(1).remarks("bytes follow the end");
}

#[test]
#[cfg(windows)]
fn a_pattern_that_the_shell_leaves_alone_is_expanded() {
    let folder = Folder::with_replays();
    for name in ["all/a.fhr", "all/b.FHR", "all/c.txt"] {
        folder.write(name, folder.read("leap.fhr"));
    }
    for pattern in ["all/*.fhr", r"'all\?.fhr'"] {
        assert_eq!(folder.run(&format!("verify {pattern} --json")).exits(0).lines().len(), 2);
        folder.run(&format!("diff {pattern}")).exits(0);
    }
    assert!(folder.run("verify none/*.fhr").exits(2).stdout.starts_with("none/*.fhr: unreadable"));
}
