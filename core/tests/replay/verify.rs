use std::io::{self, Read};

use foothold::game::{Checksum, Digest};
use foothold::replay::{self, Ending, Status, VerifyOptions};

use crate::common::Tally;
use crate::support::*;

#[test]
fn a_sound_replay_gives_the_computed_outcome_and_checksum() {
    let (game, inputs) = (Tally::endless(2), inputs(2, 1300, 1));
    let last = states(&game, &inputs).pop().unwrap();
    let checksum = Checksum::of(&game, &last);
    let verdict = verify(&duel(1300));
    assert_eq!(
        serde_json::to_value(&verdict).unwrap(),
        serde_json::json!({
            "status": "ok", "ticks": 1300, "checksum": checksum, "outcome": last.scores,
            "ending": "stopped", "first_bad_tick": null, "fields_tick": null, "fields": [],
            "reason": null, "is_over": false, "setup": null, "no_majority_from": null, "work": verdict.work,
            "versions": [{"name": "tally", "number": 1}],
        })
    );
    assert!(verdict.to_string().starts_with(&format!("ok: 1300 ticks, checksum {checksum}, ")));
}

#[test]
fn a_match_that_is_over_ends_on_that_tick() {
    let game = Tally { target: 10, ..Tally::endless(1) };
    let verdict = verify(&record(&game, &vec![vec![Some(2)]; 100]));
    assert_eq!((verdict.status, verdict.ticks), (Status::Ok, 5));
    assert_eq!(verdict.ending, Some(Ending::MatchOver));
}

#[test]
fn events_reach_the_caller_with_their_ticks() {
    let inputs = [0, 1, 1, 0, 1].map(|buttons| vec![Some(0), Some(buttons)]).to_vec();
    let (bytes, mut seen) = (record(&Tally::endless(2), &inputs), Vec::new());
    let note = |_: &Tally, tick, event: &crate::common::Pressed| seen.push((tick, event.player));
    let verdict = replay::verify_with_events(&bytes[..], &VerifyOptions::default(), note).unwrap();
    assert!(verdict.is_ok());
    assert_eq!(seen, [(2, 1), (5, 1)]);
}

#[test]
fn the_first_bad_tick_is_never_early_and_late_only_on_a_collision() {
    let game = Tally::endless(2);
    let honest = states(&game, &inputs(2, 200, 1));
    let collides = |tick: u32| {
        let mut state = honest[tick as usize].clone();
        let byte = |state: &_| Checksum::of(&game, state).to_bits() as u8;
        state.scores[1] += 1000;
        !tick.is_multiple_of(60) && byte(&state) == byte(&honest[tick as usize])
    };
    for bad_tick in 0..=200 {
        let verdict = verify(&desynced_duel(200, bad_tick));
        assert_eq!(verdict.status, Status::Diverged);
        let expected = (bad_tick..).find(|&tick| tick == 200 || !collides(tick));
        assert_eq!(verdict.divergence.map(|found| found.tick), expected);
    }
}

#[test]
fn a_divergence_names_the_fields_at_the_next_keyframe() {
    for (bad_tick, keyframe) in [(0, 0), (100, 600), (600, 600), (601, 1200), (1250, 1300)] {
        let verdict = verify(&desynced_duel(1300, bad_tick));
        let scores = open(&duel(1300)).seek(keyframe).into_state().scores;
        assert_eq!(verdict.outcome.as_ref(), Some(&scores), "the outcome is the computed one");
        let score = scores[1];
        let line = format!("scores[1]: recorded {}, simulated {score}\n", score + 1000);
        assert!(verdict.to_string().contains(&line), "{verdict}");
        let divergence = verdict.divergence.unwrap();
        assert_eq!((divergence.fields_tick, divergence.fields.len()), (Some(keyframe), 1));
    }
}

#[test]
fn a_spectators_replay_cannot_pass_for_a_whole_run() {
    let bytes = partial_duel(700, 95);
    let verdict = verify(&bytes);
    assert_eq!((verdict.status, verdict.ticks), (Status::Partial, 700));
    assert_eq!(verdict.checksum, verify(&duel(700)).checksum);
    assert_eq!(verify(&bytes[..bytes.len() - 1]).status, Status::Partial);
}

#[test]
fn other_content_is_the_wrong_level_but_another_title_or_seed_is_not() {
    let status = |game: Tally| {
        let options = VerifyOptions::default().with_digest(Digest::of(&game));
        replay::verify::<Tally>(&duel(10)[..], &options).unwrap().status
    };
    assert_eq!(status(Tally { title: "Renamed".into(), seed: 9, ..Tally::endless(3) }), Status::Ok);
    assert_eq!(status(Tally { target: 99, ..Tally::endless(2) }), Status::WrongLevel);
}

#[test]
fn a_patched_game_reads_older_and_shorter_inputs() {
    let verdict = replay::verify::<Patched>(&duel(700)[..], &VerifyOptions::default()).unwrap();
    assert_eq!(verdict, verify(&duel(700)));
}

#[test]
fn newer_rules_and_formats_are_refused_with_both_versions() {
    let verdict = verify(&record(&Patched(Tally::endless(1)), &inputs(1, 5, 1)));
    assert_eq!(
        verdict.to_string(),
        "unsupported: cannot load the game: it needs rules tally 2; this build has up to tally 1"
    );
    assert_eq!(
        verify(&seal([preamble(2)])).to_string(),
        "unsupported: it has format 2; this build reads up to format 1"
    );
}

#[test]
fn the_caller_sets_the_limits() {
    let game = Tally { ballast: vec![0; 5000], ..Tally::endless(1) };
    let bytes = record(&game, &inputs(1, 200, 1));
    let status = |max_ticks, max_chunk_bytes| {
        let mut options = VerifyOptions::default();
        (options.limits.max_ticks, options.limits.max_chunk_bytes) = (max_ticks, max_chunk_bytes);
        replay::verify::<Tally>(&bytes[..], &options).unwrap().status
    };
    assert_eq!(status(200, 6000), Status::Ok);
    assert_eq!(status(199, 6000), Status::OverLimit);
    assert_eq!(status(200, 5000), Status::OverLimit);
}

/// Gives a byte at a time with interruptions between, and then fails or ends.
struct Trickle<'a> {
    bytes: &'a [u8],
    interrupts: bool,
    fails: bool,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.interrupts ^= true;
        match (self.interrupts, self.fails && self.bytes.is_empty()) {
            (true, _) => Err(io::ErrorKind::Interrupted.into()),
            (_, true) => Err(io::ErrorKind::ConnectionReset.into()),
            _ => self.bytes.read(&mut buffer[..1]),
        }
    }
}

#[test]
fn bytes_may_arrive_one_at_a_time_and_a_failing_source_is_no_verdict() {
    let trickle = |bytes: &[u8], fails| {
        let source = Trickle { bytes, interrupts: false, fails };
        replay::verify::<Tally>(source, &VerifyOptions::default())
    };
    let bytes = duel(700);
    assert_eq!(trickle(&bytes, false).unwrap(), verify(&bytes));
    assert_eq!(trickle(&[&bytes[..], &[0]].concat(), false).unwrap().status, Status::Corrupt);
    for length in [0, 20, 500] {
        assert!(trickle(&bytes[..length], true).is_err());
    }
}
