use std::io;

use foothold::replay::{Ending, RerunError};

use crate::common::Tally;
use crate::support::*;

#[test]
fn an_unchanged_game_gives_the_same_replay_again() {
    let (bytes, mut again) = (duel(700), Vec::new());
    let rerun = open(&bytes).rerun(&Tally::endless(2), &mut again).unwrap();
    assert_eq!((rerun.same_outcome, rerun.events_part_at, rerun.ticks), (true, None, 700));
    assert_eq!(again, bytes);
}

#[test]
fn a_changed_game_says_where_the_events_part() {
    let inputs = [1, 0, 1, 0, 0, 1, 0].map(|buttons| vec![Some(buttons)]).to_vec();
    let (replay, mut again) = (open(&record(&Tally::endless(1), &inputs)), Vec::new());
    let rerun = replay.rerun(&Tally { target: 2, ..Tally::endless(1) }, &mut again).unwrap();
    assert_eq!(
        rerun.to_string(),
        "different outcome after 3 ticks\n    outcome[0]: before 3, now 2\n\
         the events part at tick 6\n    before: [{\"player\":0}]\n    now:    []"
    );
    let verdict = verify(&again);
    assert!(verdict.is_ok() && verdict.ending == Some(Ending::MatchOver));
}

#[test]
fn a_change_in_the_games_code_does_not_move_the_old_outcome() {
    let rerun = open(&desynced_duel(100, 50)).rerun(&Tally::endless(2), io::sink()).unwrap();
    assert!(!rerun.same_outcome);
    assert_eq!(rerun.before[1], rerun.after[1] + 1000);
}

#[test]
fn inputs_that_do_not_fit_are_refused() {
    let partial = open(&partial_duel(100, 30)).rerun(&Tally::endless(2), io::sink());
    assert!(matches!(partial, Err(RerunError::Partial { first_tick: 30, .. })));
    let crowded = open(&duel(10)).rerun(&Tally::endless(3), io::sink());
    assert!(matches!(crowded, Err(RerunError::Players { recorded: 2, players: 3, .. })));
}
