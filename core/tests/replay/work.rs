//! What a stranger's replay can cost.

use allocation_counter::measure;
use foothold::game::Digest;
use foothold::replay::{self, Ending, Limits, Replay, Scan, Status, Verdict, VerifyOptions};

use crate::common::Tally;
use crate::support::*;

/// One player, each of whose ticks costs a little over `toll`, and tick 70 a hundred times that.
fn toil(toll: usize, ticks: u32) -> Vec<u8> {
    let inputs = (1..=ticks).map(|tick| vec![Some(if tick == 70 { 100 } else { 1 })]).collect();
    record(&Tally { toll, ..Tally::endless(1) }, &inputs)
}

fn verify_within(bytes: &[u8], change: impl FnOnce(&mut Limits)) -> Verdict<Vec<u64>> {
    let mut options = VerifyOptions::default();
    change(&mut options.limits);
    let verdict = replay::verify::<Tally>(bytes, &options).unwrap();
    if let Ok(opened) = Replay::<Tally>::open(bytes, options.limits) {
        assert_eq!((opened.verdict(), opened.info().ticks), (&verdict, verdict.ticks));
    }
    verdict
}

#[test]
fn the_work_that_a_verdict_states_is_just_enough() {
    let bytes = toil(1000, 200);
    let work = verify(&bytes).work;
    assert!((1_299_000..1_300_000).contains(&work), "{work}");
    assert!(verify_within(&bytes, |limits| limits.max_work = work).is_ok());
    let verdict = verify_within(&bytes, |limits| limits.max_work = work - 1);
    assert_eq!(
        verdict.to_string(),
        format!("over_limit: tick 200 goes past the limit of {} units of work in all", work - 1)
    );
}

#[test]
fn one_costly_tick_is_over_the_limit_and_gives_no_outcome() {
    let verdict = verify_within(&toil(100, 200), |limits| limits.max_tick_work = 9900);
    assert_eq!((verdict.status, verdict.ticks, &verdict.outcome), (Status::OverLimit, 69, &None));
    assert!(verdict.to_string().contains("tick 70 goes past the limit of 9900 units of work in a"));
}

#[test]
fn a_small_file_cannot_buy_much_work() {
    let bytes = record(&Tally { toll: 2000, ..Tally::endless(1) }, &vec![vec![Some(20)]; 20_000]);
    assert!(verify(&bytes).is_ok());
    let verdict = verify_within(&bytes, |limits| limits.max_work_per_byte = 5000);
    assert_eq!(verdict.status, Status::OverLimit);
    assert!(verdict.work < 64_000_000 + 5000 * bytes.len() as u64 && verdict.ticks < 2500);
}

#[test]
fn loading_counts_and_the_wrong_level_is_not_loaded() {
    let bytes = toil(10_000, 1);
    let verdict = verify(&bytes);
    assert!(verdict.to_string().starts_with("over_limit: loading the game goes past"), "{verdict}");
    let options = VerifyOptions::default().with_digest(Digest::of(&Tally::endless(1)));
    assert_eq!(replay::verify::<Tally>(&bytes[..], &options).unwrap().status, Status::WrongLevel);
}

#[test]
fn a_divergence_is_simulated_only_as_far_as_a_keyframe_can_explain_it() {
    let bytes = desynced_duel(5000, 100);
    let without_keyframes = forge(&bytes, |chunks| chunks.retain(|(kind, _)| *kind != b'K'));
    for (bytes, steps) in [(bytes, 600), (without_keyframes, 100)] {
        STEPS.set(0);
        let verdict = replay::verify::<Patched>(&bytes[..], &VerifyOptions::default()).unwrap();
        assert_eq!((verdict.status, verdict.ticks, STEPS.get()), (Status::Diverged, steps, steps));
        assert_eq!(verdict.ending, Some(Ending::Stopped));

        let mut damaged = bytes;
        *damaged.last_mut().unwrap() ^= 1;
        assert_eq!(verify(&damaged).status, Status::Corrupt, "later damage still counts");
    }
}

#[test]
fn a_scan_gives_the_trace_and_the_verdict_of_an_open_replay() {
    for bytes in
        [duel(700), partial_duel(700, 95), desynced_duel(700, 650), duel(700)[..900].to_vec()]
    {
        let (mut scan, mut text) =
            (Scan::<Tally, _>::open(&bytes[..], Limits::default()).unwrap(), vec![]);
        scan.trace(&mut text).unwrap();
        while scan.advance().unwrap() {
            scan.trace(&mut text).unwrap();
        }
        assert_eq!(String::from_utf8(text).unwrap(), trace(&bytes, ..));
        assert_eq!(&scan.finish().unwrap(), open(&bytes).verdict());
    }
}

#[test]
fn comparing_longer_replays_takes_no_more_memory() {
    let bytes = duel(60_000);
    let diff = || replay::diff::<Tally>(&bytes[..], &bytes[..], Limits::default()).unwrap();
    let used = measure(|| assert_eq!(diff().agreed_ticks, 60_001));
    assert!(used.bytes_max < 300_000, "{used:?}");
}
