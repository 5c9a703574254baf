//! Run these with `cargo test -p foothold-cli --test pictures -- --ignored window`.

mod art;
mod desktop;

use std::collections::BTreeSet;

use serde_json::Value;

use crate::picture::{HAZARD, MOVING, PLAYERS};
use desktop::{Desktop, Process, until};

const FLAT: &str = "tiles = '''\n#.P.P......#\n############\n'''\n";
const GOAL: [u8; 3] = [0x66, 0xe3, 0x9a];

impl Desktop {
    /// Waits until a replay that is being written has a line of trace with these words.
    #[track_caller]
    fn wait_for_trace(&self, replay: &str, words: &str) {
        until(words, || {
            self.folder.run(&format!("trace {replay}")).stdout.contains(words).then_some(())
        });
    }

    /// Every input that a slot held.
    fn inputs(&self, replay: &str, slot: usize) -> BTreeSet<String> {
        let trace = self.folder.run(&format!("trace {replay}")).exits(0).lines();
        trace.iter().filter_map(|line| Some(line["inputs"][slot].as_str()?.to_owned())).collect()
    }

    /// Each replay that a command reported verifies, with the checksum that it reported.
    #[track_caller]
    fn verify(&self, results: &[Value], files: &[&str]) {
        assert_eq!(results.len(), files.len(), "{results:?}");
        for (result, file) in results.iter().zip(files) {
            assert_eq!(self.folder.json(&format!("verify {file}"))["checksum"], result["checksum"]);
        }
    }

    fn quit(&self, process: Process) -> Vec<Value> {
        self.xdotool("key Escape");
        process.results()
    }

    fn host_address(&self) -> String {
        until("the host listens", || {
            let log = String::from_utf8(self.folder.read("host.log")).unwrap();
            Some(log.split_once("listening on ")?.1.split_once('\n')?.0.to_owned())
        })
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn two_players_keys_and_the_briefest_tap_reach_a_replay_that_verifies() {
    let desktop = Desktop::new();
    desktop.folder.write("flat.toml", FLAT);
    let play = desktop.open("play flat.toml --players 2 -o run.fhr");
    desktop.xdotool("key --delay 0 space");
    desktop.wait_for_trace("run.fhr", "jumped");
    desktop.xdotool("keydown a");
    desktop.wait_for_trace("run.fhr", "[\"left\"");
    desktop.act(&play, "keydown Shift_L keyup a keyup Shift_L");
    desktop.wait_for_trace("run.fhr", "left grapple aim=119.53");
    desktop.xdotool("keydown d keydown Left keydown Shift_L");
    desktop.wait_for_trace("run.fhr", "right grapple aim=60.46");
    desktop.verify(&desktop.quit(play), &["run.fhr"]);
    assert!(desktop.inputs("run.fhr", 0).contains("jump"));
    assert_eq!(Vec::from_iter(desktop.inputs("run.fhr", 1)), ["-", "left"]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn ctrl_c_finishes_the_replay_and_a_kill_leaves_it_readable() {
    let desktop = Desktop::new();
    desktop.folder.write("interrupted.fhr", "an older file");
    let play = desktop.open("play -o interrupted.fhr");
    assert_eq!(desktop.folder.read("interrupted.fhr"), b"an older file");
    play.signal("INT");
    desktop.verify(&play.results(), &["interrupted.fhr"]);

    let play = desktop.start("play -o killed.fhr");
    desktop.wait_for_trace("killed.fhr", "\"tick\":60,");
    play.signal("KILL");
    let verdict = desktop.folder.run("verify killed.fhr --json").exits(1).json();
    assert_eq!(verdict["status"], "unfinished");
    assert!(verdict["ticks"].as_u64() >= Some(60));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn each_attempt_gets_a_free_name_and_an_idle_one_gets_none() {
    let desktop = Desktop::new();
    desktop.folder.write("dash.toml", "tiles = '''\n#P..G#\n######\n'''");
    desktop.folder.write("dash-1.fhr", "precious");
    let play = desktop.open("play dash.toml");
    desktop.xdotool("keydown Right");
    desktop.wait_for_trace("dash-2.fhr", "\"finished\"");
    until("the goal", || (desktop.folder.run("verify dash-2.fhr").status == Some(0)).then_some(()));
    desktop.act(&play, "keyup Right key r");
    let results = desktop.quit(play);
    desktop.verify(&results, &["dash-2.fhr"]);
    assert_eq!(results[0]["ending"], "match_over");
    assert_eq!(desktop.folder.read("dash-1.fhr"), b"precious");
    assert!(!desktop.folder.path("dash-3.fhr").exists());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_broken_save_is_shown_and_a_good_one_starts_another_replay() {
    let desktop = Desktop::new();
    desktop.folder.write("flat.toml", FLAT);
    desktop.folder.write("old.toml", FLAT);
    let play = desktop.open("play flat.toml --watch -o run.fhr");
    assert_eq!(desktop.screen().extent(HAZARD), None);
    desktop.folder.write("flat.toml", "tiles = 5");
    desktop.wait_for(HAZARD);

    let lift =
        "[[platform]]\nat = [96, -32]\nsize = [32, 8]\nmove = { offset = [32, 0], speed = 30 }";
    desktop.folder.write("flat.toml", format!("{FLAT}{lift}"));
    desktop.wait_for(MOVING);
    assert_eq!(desktop.screen().extent(HAZARD), None);
    desktop.xdotool("key z");
    desktop.wait_for_trace("run-2.fhr", "jumped");
    desktop.verify(&desktop.quit(play), &["run.fhr", "run-2.fhr"]);
    desktop.folder.run("verify run.fhr --level old.toml").exits(0);
    desktop.folder.run("verify run-2.fhr --level flat.toml").exits(0);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_viewer_steps_scrubs_and_jumps_to_events_and_the_difference() {
    let desktop = Desktop::new();
    desktop.folder.write("flat.toml", FLAT);
    desktop.folder.record("flat.toml", "199 -\n1 jump\n400 -\n", "a.fhr");
    desktop.folder.record("flat.toml", "76 -\n524 right\n", "b.fhr");
    // The viewer draws a frame between the groups, and none within one.
    for (groups, tick) in [
        (&["key Right key Right key Right key Left"][..], 102),
        (&["key shift+Right key Right"], 161),
        (&["key Right keydown shift", "key Right keyup shift"], 161),
        (&["key End key d"], 77),
        (&["key n key Right key b key Left"], 199),
        (&["key n"], 200),
        (&["mousemove 640 660 click 1 mousemove 100 100"], 300),
        (&["mousemove 100 660 mousedown 1", "mousemove 640 100 mouseup 1 mousemove 0 0"], 300),
        (&["key Right key Home"], 0),
    ] {
        let view = desktop.open("view a.fhr b.fhr --tick 100");
        groups.iter().for_each(|group| desktop.act(&view, group));
        assert_eq!(desktop.quit(view)[0]["tick"], tick, "{groups:?}");
        until("it is gone", || desktop.screen().extent(PLAYERS[0]).is_none().then_some(()));
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_host_in_a_window_and_a_headless_guest_record_the_same_match() {
    let desktop = Desktop::new();
    desktop.folder.write("flat.toml", FLAT);
    let host = desktop.open("host flat.toml --listen 127.0.0.1:0 --ticks 180 -o host.fhr");
    desktop.xdotool("keydown Right");
    let guest = desktop.start(&format!("join {} --headless -o guest.fhr", desktop.host_address()));
    desktop.wait_for(PLAYERS[1]);
    let theirs = guest.results();
    desktop.wait_for(GOAL);
    let ours = desktop.quit(host);
    assert_eq!((&ours[0]["ticks"], &ours[0]["checksum"]), (&180.into(), &theirs[0]["checksum"]));
    desktop.verify(&ours, &["host.fhr"]);
    desktop.folder.run("diff host.fhr guest.fhr").exits(0);
    assert!(desktop.inputs("guest.fhr", 0).contains("right"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_spectator_who_closes_the_window_keeps_a_finished_replay() {
    let desktop = Desktop::new();
    let _host = desktop.start("host arena --listen 127.0.0.1:0 --players 1 --headless");
    let watch = desktop.open(&format!("watch {} -o seen.fhr", desktop.host_address()));
    desktop.wait_for(PLAYERS[0]);
    desktop.wait_for_trace("seen.fhr", "\"tick\":60,");
    desktop.verify(&desktop.quit(watch), &["seen.fhr"]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_host_in_a_window_chats_gets_ready_pauses_and_plays_a_rematch_by_keys() {
    let desktop = Desktop::new();
    let options = "--min-players 2 --countdown 0 --matches 2 --ticks 80 --name Red -o host.fhr";
    // At this rate, a window that draws slowly still keeps up.
    desktop.folder.write("calm.toml", format!("tick_rate = 10\n{FLAT}"));
    let host = desktop.open(&format!("host calm.toml --listen 127.0.0.1:0 {options}"));
    let guest = desktop.start(&format!("join {} --headless --name Blue", desktop.host_address()));
    let guest_says = |words: &str, times: usize| {
        let log = || String::from_utf8(desktop.folder.read("join.log")).unwrap();
        until(words, || (log().matches(words).count() >= times).then_some(()));
    };
    guest_says("waiting in the lobby", 1);
    desktop.wait_for(PLAYERS[1]);
    desktop.xdotool("key t h i Return");
    guest_says("\"Red\" says: hi", 1);
    desktop.xdotool("key r");
    guest_says("playing as player 1", 1);
    desktop.xdotool("sleep 1 key p");
    guest_says("paused by player 0", 1);
    desktop.xdotool("sleep 1 key p");
    guest_says("waiting in the lobby", 2);
    desktop.xdotool("sleep 1 key r");
    let theirs = guest.results();
    let ours = desktop.quit(host);
    assert_eq!((theirs.len(), &ours[1]["names"]), (2, &serde_json::json!(["Red", "Blue"])));
    desktop.verify(&ours, &["host.fhr", "host-2.fhr"]);
}
