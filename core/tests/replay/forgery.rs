//! Files that were changed on purpose, and whose CRCs are right.

use foothold::codec::Encoder;
use foothold::math::Random;
use foothold::replay::{self, Ending, Info, Limits, RecordOptions, Recorder, Replay, Status};
use foothold::{Game, Tick};

use crate::common::Tally;
use crate::support::*;

fn with_end(replay: &[u8], code: u8, outcome: &str) -> Vec<u8> {
    let mut end = Encoder::new();
    end.section(1, &(code, outcome));
    forge(replay, |chunks| chunks.last_mut().unwrap().1 = end.into_bytes())
}

fn first_bad_tick(bytes: &[u8]) -> Tick {
    let verdict = verify(bytes);
    assert_eq!(verdict.status, Status::Diverged, "{verdict}");
    verdict.divergence.unwrap().tick
}

#[test]
fn a_better_outcome_than_was_played_is_found_out() {
    let honest = record(&Tally::endless(1), &vec![vec![Some(2)]; 10]);
    assert!(verify(&with_end(&honest, 2, " [ 20 ] ")).is_ok(), "it is compared as a value");
    let forged = with_end(&honest, 2, "[9000]");
    assert_eq!((first_bad_tick(&forged), verify(&forged).outcome), (10, Some(vec![20])));
    assert!(verify(&forged).to_string().contains("outcome[0]: recorded 9000, simulated 20"));
    assert_eq!(verify(&with_end(&honest, 2, "\"won\"")).status, Status::Corrupt);

    let diff = replay::diff::<Tally>(&honest[..], &forged[..], Limits::default()).unwrap();
    assert_eq!(diff.cause, Some(replay::DiffCause::Outcome));
}

#[test]
fn a_match_cannot_be_called_over_early_or_played_on_late() {
    let honest = record(&Tally::endless(1), &vec![vec![Some(2)]; 10]);
    assert_eq!(first_bad_tick(&with_end(&honest, 1, "[20]")), 10);

    let shorter = record(&Tally { target: 8, ..Tally::endless(1) }, &Vec::new());
    assert_eq!(first_bad_tick(&forge(&honest, |chunks| chunks[0] = split(&shorter).remove(0))), 5);
}

#[test]
fn each_stored_check_is_compared() {
    let flip = |chunk: usize, byte: usize| forge(&duel(700), |chunks| chunks[chunk].1[byte] ^= 1);
    assert_eq!(first_bad_tick(&flip(2, 10 + 6)), 67, "a check byte");
    assert_eq!(first_bad_tick(&flip(2, 9)), 120, "the top of a full checksum");
    assert_eq!(first_bad_tick(&flip(2, 10 + 60 + 1)), 61, "an input");
    assert_eq!(first_bad_tick(&flip(11, 6)), 600, "a keyframe");
    assert_eq!(first_bad_tick(&flip(11, 0)), 600, "a keyframe that does not decode");
}

#[test]
fn only_optional_chunks_are_skipped() {
    let with = |kind| verify(&forge(&duel(100), |chunks| chunks.insert(2, (kind, vec![7; 99]))));
    assert_eq!(with(b'x'), verify(&duel(100)));
    assert_eq!(with(b'X').status, Status::Unsupported);
    assert_eq!(with(b'H').status, Status::Corrupt);
}

#[test]
fn a_reason_for_ending_from_a_newer_version_still_verifies() {
    let verdict = verify(&with_end(&duel(0), 200, "[0,0]"));
    assert_eq!((verdict.status, verdict.ending), (Status::Ok, Some(Ending::Other)));
}

#[test]
fn a_tiny_file_that_claims_much_costs_little() {
    let game = Tally::endless(1);
    let options = RecordOptions::default();
    let mut late = Recorder::resume(&game, Vec::new(), &options, Tick::MAX, &game.start()).unwrap();
    let claims = [
        (seal([preamble(1), head(b'H', u32::MAX)]), Status::OverLimit),
        (seal([preamble(1), head(b'H', 60 << 20)]), Status::Corrupt),
        (late.get_mut().clone(), Status::OverLimit),
        (forge(&duel(1), |chunks| chunks[1].1[..2].fill(0xff)), Status::Corrupt),
        (forge(&duel(1), |chunks| chunks[1].1[11] = 0x7f), Status::Corrupt),
    ];
    for (bytes, status) in claims {
        let memory = allocation_counter::measure(|| assert_eq!(verify(&bytes).status, status));
        assert!(memory.bytes_max < 100_000, "{memory:?}");
    }
}

#[test]
fn no_change_behind_the_crcs_panics() {
    let samples = [duel(70), partial_duel(70, 30)];
    for seed in 0..3000 {
        let mut random = Random::new(seed);
        let honest = &samples[seed as usize % 2];
        let bytes = forge(honest, |chunks| mutate(chunks, &mut random));
        let read_every_way = || {
            let verdict = verify(&bytes);
            let _ = Info::read(&bytes[..], Limits::default()).map(|info| info.to_string());
            let _ = replay::diff::<Tally>(&bytes[..], &honest[..], Limits::default());
            if let Ok(replay) = Replay::<Tally>::open(&bytes[..], Limits::default()) {
                // Only an open replay is simulated on after a divergence.
                let opened = replay.verdict();
                assert!(opened == &verdict || verdict.divergence.is_some());
                assert_eq!((&opened.reason, opened.ending), (&verdict.reason, verdict.ending));
                assert!(replay.summary(50).ends_with(&opened.to_string()));
            }
        };
        assert!(std::panic::catch_unwind(read_every_way).is_ok(), "seed {seed}");
    }
}

fn mutate(chunks: &mut Chunks, random: &mut Random) {
    let [index, other] = [(); 2].map(|()| random.below(chunks.len() as u32) as usize);
    let body = &mut chunks[index].1;
    let (place, byte) = (random.below(body.len() as u32) as usize, random.next_u64() as u8);
    match random.below(8) {
        0 => body.truncate(place),
        1 => body.insert(place, byte),
        2 => chunks[index].0 = chunks[other].0,
        3 => chunks.swap(index, other),
        4 => body[place] = 250 + byte % 6,
        _ => body[place] = byte,
    }
}
