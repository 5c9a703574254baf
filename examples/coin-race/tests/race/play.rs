//! Races on one machine.

use coin_race::{Character, CoinRace, Event, State, bot};
use foothold::Game;
use foothold::bench::{BenchOptions, Workload};
use foothold::codec::{Decoder, Encoder};
use foothold::game::Checksum;
use foothold::rollback::SyncTest;
use foothold::sim::EventKind;

use crate::{first, hare_and_frog, race_of_bots};

#[test]
fn each_character_finishes_both_stages_and_the_hare_is_faster() {
    let [hare, frog] = [Character::Hare, Character::Frog].map(|character| {
        let replay = race_of_bots(&CoinRace::new(&[character]).unwrap());
        assert!(replay.events().iter().any(|it| matches!(it.event, Event::Squashed { .. })));
        let outcome = replay.verdict().outcome.clone().unwrap();
        assert_eq!(outcome.stage, 1);
        outcome.finished[0].expect("the bot should reach the last goal")
    });
    assert!(hare < frog, "{hare} against {frog}");
}

#[test]
fn a_beetle_turns_at_both_ends_of_its_patrol() {
    let game = hare_and_frog();
    let mut state = game.start();
    let places: Vec<_> = (0..300)
        .map(|_| {
            game.step(&mut state, &[None, None], &mut Vec::new());
            state.world.body(state.beetles[0].body).unwrap().rect().min.x.floor()
        })
        .collect();
    assert_eq!(places.iter().max(), Some(&560));
    assert_eq!(places[100..].iter().min(), Some(&512));
}

#[test]
fn the_sync_test_passes_on_a_whole_race() {
    let game = hare_and_frog();
    let mut test = SyncTest::new(&game, 8);
    while !game.is_over(test.state()) {
        let inputs = [0, 1].map(|slot| Some(bot::input(&game, test.state(), slot)));
        test.step(&inputs).unwrap_or_else(|fault| panic!("{fault}"));
        assert!(test.tick() < bot::MAX_TICKS);
    }
    assert_eq!(test.state().world.stage(), 1);
}

#[test]
fn seeking_to_and_fro_across_the_change_of_stage_matches_straight_play() {
    let game = hare_and_frog();
    let replay = race_of_bots(&game);
    let mut state = game.start();
    let mut straight = vec![Checksum::of(&game, &state)];
    for tick in 1..=replay.info().ticks {
        game.step(&mut state, replay.inputs(tick), &mut Vec::new());
        straight.push(Checksum::of(&game, &state));
    }

    let change = first(&replay, EventKind::StageEntered).unwrap();
    for (tick, stage) in [(change + 100, 1), (change - 1, 0), (change, 1), (0, 0)] {
        let playback = replay.seek(tick);
        assert_eq!(playback.state().world.stage(), stage, "tick {tick}");
        assert_eq!(playback.checksum(), straight[tick as usize], "tick {tick}");
    }
}

#[test]
fn a_stored_state_that_would_index_out_of_range_is_refused() {
    let game = hare_and_frog();
    let decodes_after = |change: fn(&mut State)| {
        let (mut state, mut out) = (game.start(), Encoder::new());
        change(&mut state);
        game.encode_state(&state, &mut out);
        game.decode_state(&mut Decoder::new(out.as_bytes())).is_ok()
    };
    assert!(decodes_after(|state| state.racers[0].score = 7));
    assert!(!decodes_after(|state| state.racers.clear()));
    assert!(!decodes_after(|state| state.coins_taken.clear()));
    assert!(!decodes_after(|state| state.beetles[0].patrol = 9));
}

#[test]
fn the_benchmark_times_every_tick_of_a_race() {
    let replay = race_of_bots(&hare_and_frog());
    let workload = Workload::of_replay(&replay).unwrap();
    let report = workload.measure(&BenchOptions::default().with_passes(1));
    assert_eq!((report.players, report.ticks), (2, replay.info().ticks as usize));
    assert!(report.tick_ns > 0.0 && report.rollback_frame_ns > 0.0, "{report}");
}
