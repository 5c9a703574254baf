use foothold::Game;
use foothold::bench::{BenchOptions, ROLLBACK_TICKS, Workload, WorkloadError};
use foothold::game::Checksum;
use foothold::replay::{Ending, Limits, RecordOptions, Recorder, Replay};

use crate::common::Tally;

fn ones(count: usize) -> Vec<Option<u8>> {
    vec![Some(1); count]
}

#[test]
fn any_game_gets_a_report_however_short_its_match() {
    let game = Tally::endless(2);
    for ticks in [1, 7, 64, 65, 3000] {
        let workload = Workload::new(&game, ones(2 * ticks)).unwrap();
        let report = workload.measure(&BenchOptions::default().with_passes(2));
        assert_eq!((report.players, report.ticks, report.passes), (2, ticks, 2));
        assert!((1..=ticks).contains(&(report.worst_tick as usize)));
        assert!(report.checksum_ns > 0.0 && report.state_bytes > 0);
        assert_eq!(report.frame_share, report.rollback_frame_ns * 60.0 / 1e9);
        assert_eq!(report.to_string().lines().count(), 7);
    }
}

#[test]
fn a_spent_time_limit_still_leaves_three_passes_and_no_passes_means_one() {
    let game = Tally::endless(1);
    let workload = Workload::new(&game, ones(10)).unwrap();
    let mut options = BenchOptions::default();
    options.time_limit = std::time::Duration::ZERO;
    assert_eq!(workload.measure(&options).passes, 3);
    assert_eq!(workload.measure(&options.with_passes(0)).passes, 1);
}

#[test]
fn inputs_that_make_no_match_are_refused() {
    let game = Tally::endless(2);
    assert_eq!(Workload::new(&game, Vec::new()).unwrap_err(), WorkloadError::NoTicks);
    let ragged = Workload::new(&game, ones(5)).unwrap_err();
    assert!(matches!(ragged, WorkloadError::Ragged { inputs: 5, players: 2, .. }));
    let over = Tally { target: 0, ..game };
    assert_eq!(Workload::new(&over, ones(4)).unwrap_err(), WorkloadError::NoTicks);
}

#[test]
fn ticks_after_the_end_of_the_match_are_not_counted() {
    let game = Tally { target: 9, ..Tally::endless(1) };
    let score = Workload::new(&game, ones(100)).unwrap().count(|state| state.scores[0] as usize);
    assert_eq!((score.mean, score.most, score.most_at), (5.0, 9, 9));
}

#[test]
fn a_rollback_frame_undoes_what_was_not_saved_and_the_match_starts_again_after_its_end() {
    let game = Tally::endless(1);
    let workload = Workload::new(&game, (0..20).map(Some).collect()).unwrap();
    let (mut straight, mut rolled_back) = (workload.runner(), workload.runner());
    for tick in [8, 16, 4] {
        (0..ROLLBACK_TICKS).for_each(|_| straight.tick());
        rolled_back.tick();
        rolled_back.rollback_frame();
        assert_eq!(rolled_back.state().tick, tick);
        assert_eq!(rolled_back.checksum(), Checksum::of(&game, straight.state()));
    }
}

#[test]
fn a_replay_that_starts_late_keeps_its_state_and_its_tick_numbers() {
    let game = Tally::endless(1);
    let mut state = game.start();
    (0..50).for_each(|_| game.step(&mut state, &ones(1), &mut Vec::new()));
    let mut recorder =
        Recorder::resume(&game, Vec::new(), &RecordOptions::default(), 50, &state).unwrap();
    for _ in 0..10 {
        game.step(&mut state, &ones(1), &mut Vec::new());
        recorder.record(&game, &ones(1), &state).unwrap();
    }
    let bytes = recorder.finish(&game, &state, Ending::Stopped).unwrap();
    let replay = Replay::<Tally>::open(&bytes[..], Limits::default()).unwrap();
    let score = Workload::of_replay(&replay).unwrap().count(|state| state.scores[0] as usize);
    assert_eq!((score.mean, score.most, score.most_at), (55.5, 60, 60));
}
