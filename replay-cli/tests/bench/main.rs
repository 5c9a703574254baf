//! `foothold bench`, as a user runs it.

#[path = "../common/mod.rs"]
mod common;

use serde_json::{Value, json};

use common::{Folder, Ran};

fn bench(folder: &Folder, arguments: &str, status: i32) -> Value {
    folder.run(&format!("bench --json {arguments}")).exits(status).json()
}

fn with_replay() -> Folder {
    let folder = Folder::new();
    folder.run("record arena --bots 3 --ticks 100 --seed 5 -o match.FHR").exits(0);
    folder
}

#[test]
fn a_replay_and_the_level_that_it_was_recorded_on_do_the_same_work() {
    let folder = with_replay();
    let replay = bench(&folder, "match.FHR", 0);
    let level = bench(&folder, "arena --players 3 --ticks 100 --seed 5", 0);
    assert_eq!((&replay["players"], &replay["ticks"]), (&json!(3), &json!(100)));
    for key in ["players", "ticks", "state_bytes", "collision_tests"] {
        assert_eq!(replay[key], level[key], "{key}");
    }
    for key in
        ["tick_ns", "save_ns", "restore_ns", "checksum_ns", "rollback_frame_ns", "state_bytes"]
    {
        assert!(level[key].as_f64().unwrap() > 0.0, "{key}");
    }
}

#[test]
fn a_budget_holds_at_its_limit_and_fails_one_below() {
    let folder = Folder::new();
    let free = bench(&folder, "--ticks 30", 0);
    for (budget, used) in [
        ("max-collision-tests", &free["collision_tests"]["most"]),
        ("max-state-bytes", &free["state_bytes"]),
    ] {
        let limit = used.as_u64().unwrap() - 1;
        assert_eq!(bench(&folder, &format!("--ticks 30 --{budget} {used}"), 0)["ok"], true);
        let over = bench(&folder, &format!("--ticks 30 --{budget} {limit}"), 1);
        assert_eq!(over["ok"], false);
        assert_eq!(
            over["over_budget"],
            json!([{"budget": budget, "limit": limit, "measured": used}])
        );
    }
}

#[test]
fn each_time_budget_that_is_passed_is_named() {
    let folder = Folder::new();
    let budgets = ["--max-tick-ns", "--max-worst-tick-ns", "--max-rollback-frame-ns"];
    let all = |ns: u64| budgets.map(|budget| format!("{budget} {ns}")).join(" ");
    folder.run(&format!("bench --ticks 30 {}", all(u64::MAX))).exits(0);
    let Ran { stdout: text, .. } = folder.run(&format!("bench --ticks 30 {}", all(0))).exits(1);
    assert!(budgets.iter().all(|budget| text.contains(&format!("against {budget} 0"))), "{text}");
    assert!(text.starts_with("arena, 2 players\n") && text.contains("% of a frame at 60 Hz"));
}

#[test]
fn a_damaged_replay_passes_no_budget() {
    let folder = with_replay();
    let sound = folder.read("match.FHR");
    for place in [40, sound.len() - 5] {
        let mut bytes = sound.clone();
        bytes[place] ^= 1;
        folder.write("damaged.fhr", bytes);
        let Ran { stdout: results, stderr: remarks, .. } = folder.run("bench damaged.fhr").exits(1);
        assert!(results.is_empty() && remarks.contains("damaged.fhr: corrupt"), "{remarks}");
    }
}

#[test]
fn what_cannot_be_measured_is_refused_with_its_cause() {
    let folder = with_replay();
    for (arguments, cause) in [
        ("match.FHR --players 2", "a replay brings its own match"),
        ("missing.fhr", "cannot read missing.fhr"),
        ("arenna", "did you mean `arena`"),
        ("--players 9", "1 to 8 players"),
        ("--players 0", "1 to 8 players"),
        ("--ticks 0", "1..=1000000"),
    ] {
        folder.refuses(&format!("bench {arguments}"), &[cause]);
    }
}
