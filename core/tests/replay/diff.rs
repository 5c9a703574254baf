use foothold::replay::{self, DesyncReport, Diff, DiffCause, DiffError, Limits};

use crate::common::Tally;
use crate::support::*;

fn try_diff(a: impl AsRef<[u8]>, b: impl AsRef<[u8]>) -> Result<Diff, DiffError> {
    replay::diff::<Tally>(a.as_ref(), b.as_ref(), Limits::default())
}

fn paths(diff: &Diff) -> Vec<&str> {
    diff.fields.iter().map(|field| field.path()).collect()
}

/// The difference of two replays, which must also be that of their traces, and of one of each.
fn diff_every_way(a: &[u8], b: &[u8]) -> Diff {
    let diff = try_diff(a, b).unwrap();
    assert_eq!(try_diff(trace(a, ..), trace(b, ..)).unwrap(), diff);
    assert_eq!(try_diff(a, trace(b, ..)).unwrap(), diff);
    diff
}

#[test]
fn one_match_is_the_same_as_itself() {
    assert_eq!(diff_every_way(&duel(100), &duel(100)).to_string(), "same: all 101 states agree");
}

#[test]
fn differing_inputs_are_not_blamed_on_the_simulation() {
    let mut changed = inputs::<u8>(2, 100, 1);
    changed[41][1] = changed[41][1].xor(Some(0));
    let diff = diff_every_way(&duel(100), &record(&Tally::endless(2), &changed));
    assert_eq!((diff.same, diff.tick, diff.cause), (false, Some(42), Some(DiffCause::Inputs)));
    assert_eq!(paths(&diff)[0], "inputs[1]");
    assert!(paths(&diff).contains(&"history") && !paths(&diff).contains(&"checksum"));
}

#[test]
fn another_seed_differs_in_state_from_the_start() {
    let other = record(&Tally { seed: 2, ..Tally::endless(2) }, &inputs(2, 100, 1));
    assert_eq!(
        diff_every_way(&duel(100), &other).to_string(),
        "the state differs at tick 0, though the inputs agree\n    history: A 1, B 2"
    );
}

#[test]
fn a_desynced_peers_replay_differs_although_both_simulate_alike() {
    for (honest_ticks, fields_tick) in [(700, 600), (500, 500)] {
        let diff = try_diff(duel(honest_ticks), desynced_duel(honest_ticks, 123)).unwrap();
        assert_eq!((diff.tick, diff.cause), (Some(123), Some(DiffCause::State)));
        assert_eq!((diff.fields_tick, paths(&diff)), (Some(fields_tick), vec!["scores[1]"]));
        assert_eq!(diff.notes, ["B diverges from this build's simulation at tick 123"]);
    }
    let stopped_sooner = try_diff(desynced_duel(150, 123), duel(700)).unwrap();
    assert_eq!((stopped_sooner.tick, stopped_sooner.fields_tick), (Some(123), Some(150)));
    let both_foreign = try_diff(desynced_duel(700, 50), desynced_duel(700, 50)).unwrap();
    assert!(both_foreign.same && both_foreign.notes.len() == 2);
}

#[test]
fn ticks_that_only_one_has_are_reported_after_those_in_common_agree() {
    let shorter = diff_every_way(&duel(100), &duel(80));
    assert_eq!((shorter.tick, shorter.cause), (Some(81), Some(DiffCause::Length)));
    assert_eq!((shorter.agreed_ticks, paths(&shorter)), (81, vec!["last_tick"]));
    let later = diff_every_way(&duel(100), &partial_duel(100, 30));
    assert_eq!((later.cause, later.agreed_ticks), (Some(DiffCause::Length), 71));
    let apart = diff_every_way(&duel(20), &partial_duel(100, 30));
    assert!(apart.to_string().starts_with("they have no tick in common"));
}

#[test]
fn a_checksum_that_no_field_explains_is_shown() {
    let line = |checksum| format!(r#"{{"tick":7,"checksum":"{checksum}","x":1}}"#);
    assert_eq!(paths(&try_diff(line("aa"), line("bb")).unwrap()), ["checksum"]);
}

#[test]
fn a_trace_as_another_machine_saved_it_is_the_same() {
    let text = trace(&duel(30), ..);
    let reordered = |line| serde_json::from_str::<serde_json::Value>(line).unwrap().to_string();
    let saved: Vec<_> = text.lines().map(reordered).collect();
    assert!(try_diff(&text, format!("\u{feff}{}\r\n", saved.join("\r\n\r\n"))).unwrap().same);
}

#[test]
fn a_file_that_cannot_be_compared_is_named_with_the_place() {
    let text = trace(&duel(3), ..);
    let mut damaged = duel(100);
    *damaged.last_mut().unwrap() ^= 1;
    let faults = [
        (Vec::new(), "it has no ticks"),
        (b"name = 'a level'".to_vec(), "line 1 column 2"),
        (b"\xff\xfe{\0}\0".to_vec(), "it is UTF-16 text"),
        (b"{}".to_vec(), "its first line has no `tick`"),
        (text[..text.len() - 5].into(), "line 4"),
        (text.repeat(2).into(), "the line after tick 3 has no later `tick`"),
        ("[".repeat(100_000).into(), "recursion limit"),
        (damaged, "a chunk is damaged (at byte "),
    ];
    for (bytes, cause) in faults {
        let Err(DiffError::B(error)) = try_diff(&text, &bytes) else { panic!("{cause}") };
        assert!(error.to_string().contains(cause), "{error}");
        assert!(matches!(try_diff(&bytes, &text), Err(DiffError::A(_))));
    }
}

#[test]
fn two_desync_reports_give_the_first_tick_and_field() {
    let (game, inputs) = (Tally::endless(2), inputs(2, 100, 1));
    let honest = states(&game, &inputs);
    let mut wrong = honest.clone();
    wrong[50..].iter_mut().for_each(|state| state.scores[0] += 1);
    let report = |slot: usize, first: usize, ours: &[_], theirs: &[_]| {
        let mut report =
            DesyncReport::new(&game, &[slot], &[1 - slot], 50, &ours[50], Some(&theirs[50]));
        for tick in first..first + 40 {
            report.push_tick(&game, tick as u32, &inputs[tick - 1], &ours[tick], &[]);
        }
        let mut file = Vec::new();
        report.write(&mut file).unwrap();
        file
    };
    let (a, b) = (report(0, 30, &honest, &wrong), report(1, 35, &wrong, &honest));
    let json: serde_json::Value = serde_json::from_slice(&a).unwrap();
    let score = honest[50].scores[0];
    let fields = serde_json::json!([{"path": "scores[0]", "a": score, "b": score + 1}]);
    assert_eq!(
        (&json["tick"], &json["slots"][0], &json["fields"]),
        (&50.into(), &0.into(), &fields)
    );

    let diff = serde_json::to_value(try_diff(a, b).unwrap()).unwrap();
    assert_eq!(
        (&diff["tick"], &diff["cause"], &diff["fields"]),
        (&50.into(), &"state".into(), &fields)
    );
}
