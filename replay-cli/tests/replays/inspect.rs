//! `info` and `trace`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use foothold::replay::{Limits, Replay};
use foothold::sim::Platformer;
use serde_json::json;

use crate::common::Folder;

#[test]
fn info_shows_the_header_and_the_metadata() {
    let folder = Folder::with_gap();
    folder.run("record gap.toml --bots 3 --ticks 9 --meta by=Zoë --meta sum=1=1 -o a.fhr").exits(0);
    let info = folder.run("info a.fhr --json").exits(0).json();
    let expected = json!({
        "players": 3, "ticks": 9, "format": 1, "rules": 1, "level": "Gap", "ending": "stopped",
        "metadata": {"by": "Zoë", "sum": "1=1"},
    });
    expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&info[key], value));
    let (text, digest) = (folder.run("info a.fhr").stdout, info["level_digest"].as_str().unwrap());
    assert!(digest.len() == 64 && text.contains(digest) && text.contains("by = Zoë"), "{text}");
}

#[test]
fn a_trace_has_a_line_for_the_start_and_for_each_tick() {
    let folder = Folder::with_replays();
    let verified = folder.run("verify leap.fhr --json").json();
    let lines = folder.run("trace leap.fhr").exits(0).lines();
    assert!(lines.iter().enumerate().all(|(tick, line)| line["tick"] == tick));
    let last = lines.last().unwrap();
    assert_eq!((&last["tick"], &last["checksum"]), (&verified["ticks"], &verified["checksum"]));
    assert_eq!(lines[25]["events"][0]["kind"], "jumped");
    assert!(lines[25]["players"][0]["vy"].as_f64().unwrap() < 0.0);
    assert_eq!(folder.run("trace leap.fhr --from 24 --to 26").exits(0).lines(), lines[24..=26]);
    assert_eq!(folder.run("trace leap.fhr --from 24 --to 9999").exits(0).lines(), lines[24..]);
}

#[test]
fn a_range_without_ticks_is_an_error() {
    let folder = Folder::with_replays();
    folder.run("trace bots.fhr --from 701").exits(2).remarks("only ticks 0 to 700");
    folder.run("trace bots.fhr --from 9 --to 8").exits(2).remarks("--from 9 is after --to 8");
}

#[test]
fn a_cut_or_damaged_replay_is_shown_as_far_as_it_goes() {
    let folder = Folder::with_replays();
    let (mut bytes, whole) = (folder.read("bots.fhr"), folder.run("trace bots.fhr").stdout);
    let place = bytes.len() - 700;
    folder.write("cut.fhr", &bytes[..place]);
    bytes[place] ^= 1;
    folder.write("damaged.fhr", bytes);
    for (name, status, word) in [("cut.fhr", 0, "unfinished"), ("damaged.fhr", 1, "corrupt")] {
        let ticks = &folder.run(&format!("info {name} --json")).exits(status).json()["ticks"];
        let traced = folder.run(&format!("trace {name}")).exits(status).remarks(word);
        assert!(whole.starts_with(&traced.stdout) && ticks.as_u64().unwrap() >= 300);
        assert_eq!(&traced.lines().last().unwrap()["tick"], ticks);
    }
}

#[test]
fn past_a_limit_the_status_is_1_with_a_result_and_2_without() {
    let folder = Folder::with_replays();
    let commands = ["verify", "info", "trace", "diff bots.fhr", "rerun --level arena"];
    for (limit, statuses) in
        [("--max-ticks 699", [1, 1, 1, 2, 2]), ("--max-chunk-bytes 99", [1, 2, 2, 2, 2])]
    {
        for (command, status) in commands.into_iter().zip(statuses) {
            let ran = folder.run(&format!("{command} bots.fhr {limit}")).exits(status);
            assert_eq!(ran.stdout.is_empty(), status == 2, "{command} {limit}");
        }
    }
}

#[test]
fn a_file_that_is_no_replay_is_named() {
    let folder = Folder::with_gap();
    for command in ["info", "trace"] {
        folder
            .run(&format!("{command} gap.toml"))
            .exits(1)
            .remarks("gap.toml: corrupt: it does not");
        folder.run(&format!("{command} gone.fhr")).exits(2).remarks("cannot read gone.fhr");
        folder.run(&format!("{command} .")).exits(2).remarks("cannot read .");
    }
}

#[test]
fn a_trace_into_head_ends_quietly() {
    let folder = Folder::with_replays();
    let mut command = folder.command("trace bots.fhr");
    let mut trace = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(trace.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(first.starts_with(r#"{"tick":0,"checksum":""#));
    let output = trace.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_summary_of_the_platformer_fits_a_page_and_repeats_no_field() {
    let bytes = Folder::with_replays().read("leap.fhr");
    let summary = Replay::<Platformer>::open(&bytes[..], Limits::default()).unwrap().summary(10);
    assert!(summary.lines().all(|line| line.len() <= 100), "{summary}");
    assert!(summary.contains("    25  kind=jumped player=0\n"), "{summary}");
    assert_eq!(summary.matches("present=true").count(), 1);
    assert_eq!(summary.matches("players[0]: x=").count(), summary.matches("  checksum").count());
}
