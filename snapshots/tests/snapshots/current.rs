use std::fs;

use foothold::Tick;
use foothold::replay::{Limits, Replay};
use foothold::sim::Platformer;
use foothold_snapshots::{path, pins, recipes};

const SUMMARY_INTERVAL_TICKS: Tick = 120;

#[test]
fn play_reads_as_it_was_reviewed() {
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(path("current"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    for recording in recipes::current().unwrap() {
        // A fresh recording, so that a changed rule shows as changed play, not as a divergence.
        let replay = Replay::<Platformer>::open(&recording.bytes[..], Limits::default());
        let summary = replay.unwrap().summary(SUMMARY_INTERVAL_TICKS);
        settings.bind(|| insta::assert_snapshot!(recording.name.replace(".fhr", ""), summary));
    }
}

#[test]
fn no_replay_is_stale() {
    for recording in recipes::current().unwrap() {
        let committed = fs::read(path("current").join(&recording.name)).unwrap();
        assert!(committed == recording.bytes, "{} differs: run snapshots/record", recording.name);
    }
}

#[test]
fn replays_verify_to_their_checksums() {
    let found = pins::checksums(&path("current")).unwrap();
    crate::released::expect(pins::check(&path("current").join(pins::CHECKSUMS), &found));
}
