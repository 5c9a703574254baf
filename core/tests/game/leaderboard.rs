use foothold::replay::{self, Status, Verdict, VerifyOptions};
use foothold::rules::SerdeGame;
use foothold::sim::Setup;

use crate::games::*;

/// The verdict of a board that wants seed 7 played to the end, and how many events it simulated.
fn submit(seed: u64, ticks: u32) -> (Verdict<[i32; 2]>, u32) {
    let bytes =
        record(&dials(Setup::new(1).with_seed(seed)), ticks, |_| Hand { twist: 0, press: true });
    let accept = |game: &SerdeGame<Dials>| match game.setup().seed() {
        7 => Ok(()),
        other => Err(format!("seed {other}")),
    };
    let (options, mut events) = (VerifyOptions::default().with_match_over(), 0);
    (replay::verify_if(&bytes[..], &options, accept, |_, _, _| events += 1).unwrap(), events)
}

#[test]
fn a_whole_run_on_the_right_seed_is_ok() {
    let (verdict, events) = submit(7, 2000);
    assert_eq!((verdict.status, verdict.is_over, events), (Status::Ok, true, 1000));
}

#[test]
fn another_seed_is_refused_before_any_tick_and_the_verdict_shows_it() {
    let (verdict, events) = submit(8, 2000);
    let json = serde_json::to_value(&verdict).unwrap();
    assert_eq!((&json["status"], &json["reason"]), (&"wrong_setup".into(), &"seed 8".into()));
    assert_eq!((&json["setup"]["seed"], verdict.ticks, events), (&8.into(), 0, 0));
    assert_eq!(verdict.versions[0].to_string(), "dials 1");
}

#[test]
fn a_run_that_was_stopped_is_refused() {
    let (verdict, _) = submit(7, 1);
    assert_eq!((verdict.status, verdict.is_over, verdict.ticks), (Status::NotOver, false, 1));
}
