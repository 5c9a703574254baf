//! Size, memory and work.

use allocation_counter::measure;
use foothold::replay::{self, Limits, RecordOptions, Recorder, Replay, VerifyOptions};

use crate::common::Tally;
use crate::support::*;

#[test]
fn ten_minutes_of_two_busy_players_fit_in_100_kb() {
    let game = Patched(Tally { ballast: vec![b'.'; 120], ..Tally::endless(2) });
    let bytes = record(&game, &inputs(2, 36_000, 1));
    let keyframe = split(&bytes).into_iter().rfind(|(kind, _)| *kind == b'K').unwrap().1;
    assert!(keyframe.len() >= 150);
    assert!(bytes.len() <= 95_000, "{} bytes leave too little for a level", bytes.len());
}

#[test]
fn verifying_a_longer_replay_takes_no_more_memory() {
    let [short, long] = [duel(40_000), duel(120_000)].map(|bytes| {
        let options = VerifyOptions::default();
        measure(|| assert!(replay::verify::<Tally>(&bytes[..], &options).unwrap().is_ok()))
    });
    assert!(long.count_total <= short.count_total + 2, "{short:?} against {long:?}");
    assert!(long.bytes_max < 200_000, "{long:?}");
}

#[test]
fn recording_allocates_nothing_once_it_is_warm() {
    let (game, inputs) = (Tally::endless(2), vec![vec![Some(0), None]; 3000]);
    let states = states(&game, &inputs);
    let mut recorder = Recorder::new(&game, std::io::sink(), &RecordOptions::default()).unwrap();
    let mut play = |ticks: std::ops::Range<usize>| {
        ticks
            .for_each(|tick| _ = recorder.record(&game, &inputs[tick], &states[tick + 1]).unwrap());
    };
    play(0..1500);
    assert_eq!(measure(|| play(1500..3000)).count_total, 0);
}

/// The most steps that a seek takes in a replay whose states have this size.
fn longest_seek(state_bytes: usize) -> u32 {
    let game = Patched(Tally { ballast: vec![b'.'; state_bytes], ..Tally::endless(1) });
    let inputs = inputs(1, 9000, 1);
    let replay = Replay::<Patched>::open(&record(&game, &inputs)[..], Limits::default()).unwrap();
    let states = states(&game, &inputs);
    let steps_to = |tick: u32| {
        STEPS.set(0);
        assert_eq!(replay.seek(tick).state(), &states[tick as usize]);
        STEPS.get()
    };
    (0..=9000).rev().filter(|tick| (tick + 1) % 256 < 2).map(steps_to).max().unwrap()
}

#[test]
fn a_seek_takes_few_steps_unless_the_snapshots_would_fill_memory() {
    assert_eq!(longest_seek(100), 255);
    assert_eq!(longest_seek(2 << 20), 511);
}
