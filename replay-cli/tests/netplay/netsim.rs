use std::collections::BTreeSet;

use serde_json::json;

use crate::common::Folder;

#[test]
fn two_bots_roll_back_and_agree_and_the_same_seed_gives_the_same_replays() {
    let folder = Folder::new();
    let ran = folder.run("netsim --ticks 400 --out a --json").exits(0).json();
    assert_eq!((&ran["in_sync"], &ran["ticks"]), (&json!(true), &json!(400)));
    assert!(ran["rollbacks"].as_u64() > Some(0));
    let verified = folder.run("verify a --json").exits(0).lines();
    assert_eq!(ran["checksums"], json!([verified[0]["checksum"], verified[1]["checksum"]]));

    let text = folder.run("netsim --ticks 400 --out b").exits(0).stdout;
    for words in ["rollbacks", "depth", "stalls", "KB/s", "ns a tick", "verify and agree"] {
        assert!(text.contains(words), "{text}");
    }
    folder.run("netsim --ticks 400 --out c --seed 1").exits(0);
    assert_eq!(folder.read("a/peer-0.fhr"), folder.read("b/peer-1.fhr"));
    folder.run("diff a/peer-0.fhr c/peer-0.fhr").exits(1);
}

#[test]
fn the_host_leaves_and_rejoins_and_its_replay_is_whole() {
    let folder = Folder::new();
    let command =
        "netsim --players 3 --ticks 400 --leave 0@50 --rejoin 0@100 --leave 2@300 --out .";
    assert!(folder.run(command).exits(0).stdout.contains("a player came back"));
    assert_eq!(folder.read("peer-0.fhr"), folder.read("peer-1.fhr"));
    folder.run("verify .").exits(0);
}

#[test]
fn an_incident_that_had_no_effect_is_not_passed_over_in_silence() {
    let run = |plan| Folder::new().run(&format!("netsim --players 3 --ticks 150 {plan}")).exits(0);
    run("--leave 1@50 --corrupt 1@100").remarks("--corrupt 1@100 was not tested");
    run("--leave 1@50 --rejoin 1@149").remarks("--rejoin 1@149 was not tested");
    run("--leave 1@150").remarks("--leave 1@150 was not tested");
    assert_eq!(run("--leave 1@10 --rejoin 1@30").stderr, "");
}

#[test]
fn a_crash_that_breaks_the_match_up_was_tested_and_a_rejoin_does_not_change_the_bandwidth() {
    assert_eq!(Folder::new().run("netsim --crash 0@30").exits(1).stderr, "");
    let rate = |plan| {
        let ran = Folder::new().run(&format!("netsim --ticks 900 --json {plan}")).exits(0).json();
        ran["peers"][0]["bytes_per_second"].as_f64().unwrap()
    };
    let ratio = rate("--leave 1@200 --rejoin 1@600") / rate("");
    assert!((0.9..1.2).contains(&ratio), "{ratio}");
}

#[test]
fn each_kind_of_trouble_can_be_planned_and_shows_in_the_result() {
    let folder = Folder::new();
    let plan = "netsim --players 4 --ticks 900 --burst 80 --input-delay auto --cut 0-2@50 --move 1@100 \
        --freeze 1@150:0.5 --drift 2@1:-2 --link 0-1@1:300:0 --slow 3@300:4 --watch 200 --out m --json";
    let ran = folder.run(plan).exits(0);
    let (peers, spectators) = (ran.json()["peers"].take(), ran.json()["spectators"].take());
    assert_eq!((&*ran.stderr, &peers[0]["routes"][1]), ("", &json!("forwarded")));
    assert_eq!(
        [1, 3].map(|it| peers[it]["dropouts"][0]["cause"].clone()),
        [json!(null), json!("too_slow")]
    );
    assert!(peers[0]["input_delay"].as_u64() > Some(1) && spectators[0]["ticks"] == 900);
    assert_eq!(folder.read("m/spectator-0.fhr"), folder.read("m/peer-3.fhr"));

    let carried = folder.run("netsim --ticks 200 --crash 0@50 --carry-on").exits(0).stdout;
    assert!(carried.contains("player 1 went on without a majority"), "{carried}");
    let outvoted =
        folder.run("netsim --players 4 --ticks 300 --corrupt 0@50 --json").exits(1).json();
    assert_eq!((&outvoted["completed"], &outvoted["ticks"]), (&json!(true), &json!(300)));
}

#[test]
fn files_of_an_earlier_run_are_named_and_kept() {
    let folder = Folder::new();
    assert_eq!(
        folder.run("netsim --players 3 --ticks 60 --corrupt 1@9 --out m").exits(1).stderr,
        ""
    );
    let again = folder.run("netsim --ticks 60 --out m").exits(0);
    let warning = |name| format!("m{}{name} is from an earlier run", std::path::MAIN_SEPARATOR);
    again.remarks(&warning("desync-0.json")).remarks(&warning("peer-2.fhr"));
    assert!(folder.path("m/peer-2.fhr").exists());
}

#[test]
fn a_corrupted_peer_is_reported_by_tick_and_field_on_both_sides() {
    let folder = Folder::new();
    let ran = folder.run("netsim --ticks 300 --corrupt 1@120 --out . --json").exits(1).json();
    assert_eq!((&ran["in_sync"], &ran["desync"]["tick"]), (&json!(false), &json!(120)));
    let diff = folder.run("diff desync-0.json desync-1.json --json").exits(1).json();
    assert_eq!((&diff["tick"], &diff["fields"][0]["path"]), (&json!(120), &json!("players[1].x")));
}

#[test]
fn desynced_peers_replays_name_the_field_whichever_stopped_first() {
    let (folder, mut sound_one_stopped_first) = (Folder::new(), BTreeSet::new());
    for (seed, player) in (0..6).zip([0, 1].repeat(3)) {
        let plan = format!("netsim --ticks 90 --corrupt {player}@60 --seed {seed} --out . --json");
        let peers = folder.run(&plan).exits(1).json()["peers"].take();
        let [corrupted, sound] = [player, 1 - player].map(|peer| peers[peer]["ticks"].as_u64());
        sound_one_stopped_first.insert(sound < corrupted);
        let diff = folder.run("diff peer-0.fhr peer-1.fhr --json").exits(1).json();
        assert_eq!(diff["fields"][0]["path"], format!("players[{player}].x"), "seed {seed}");
    }
    assert_eq!(sound_one_stopped_first.len(), 2);
}

#[test]
fn a_match_that_breaks_up_is_no_success() {
    let folder = Folder::new();
    assert!(folder.run("netsim --crash 0@30").exits(1).stdout.contains("lost contact"));
    assert!(folder.run("netsim --loss 100").exits(1).stdout.contains("no answer"));
}

#[test]
fn a_plan_that_cannot_happen_is_refused_with_the_cause() {
    let folder = Folder::new();
    folder.run("netsim --leave 2@10").exits(2).remarks("there is no player 2");
    folder.run("netsim --ticks 50 --corrupt 0@51").exits(2).remarks("tick 51 is not in the match");
    folder.run("netsim --rejoin 1@10").exits(2).remarks("without having left");
    folder.run("netsim --leave 1").exits(2).remarks("such as 1@600");
    folder.run("netsim --cut 1-1@5").exits(2).remarks("such as 0-2@600");
    folder.run("netsim --slow 1@5:-1").exits(2).remarks("from 0 to 3600");
    folder.run("netsim --loss 101").exits(2).remarks("from 0 to 100");
    folder.run("netsim --players 9").exits(2).remarks("1..=8");
}

#[test]
fn the_platformer_passes_the_sync_test() {
    let folder = Folder::with_gap();
    let ran = folder.run("synctest --ticks 200 --json").exits(0).json();
    assert_eq!((&ran["ok"], &ran["ticks"]), (&json!(true), &json!(200)));
    folder.run("synctest gap.toml --ticks 200 --players 1").exits(0);
}
