//! Whole matches between bots.

use std::time::Duration;

use foothold::Game;
use foothold::level::Level;
use foothold::net::{Conditions, End, NetSim};
use foothold::rollback::SyncTest;
use foothold::sim::{Platformer, Setup};
use versus::{Bot, Rules, Versus};

use crate::{IDLE, game};

const TEN_MINUTES: u32 = 36_000;

#[test]
fn bots_play_until_one_has_five_rounds() {
    for (players, seed) in [(2, 0), (3, 1)] {
        let game = game(Setup::new(players).with_seed(seed).with_profile(1, "owl"));
        let mut bots: Vec<_> = (0..players).map(|slot| Bot::new(slot, seed)).collect();
        let mut state = game.start();
        while !game.is_over(&state) {
            assert!(state.world.tick() < TEN_MINUTES, "seed {seed}: {:?}", state.own);
            let inputs: Vec<_> =
                bots.iter_mut().map(|bot| Some(bot.input(&game, &state))).collect();
            game.step(&mut state, &inputs, &mut Vec::new());
        }
        let champion = state.own.champion().unwrap();
        assert_eq!(game.outcome(&state).scores[champion], 5);
    }
}

#[test]
fn it_is_safe_to_roll_back() {
    let game = game(Setup::new(4).with_profile(0, "owl"));
    let (mut test, mut bots) = (SyncTest::new(&game, 2), [0, 1, 2, 3].map(|it| Bot::new(it, 1)));
    while test.state().own.round < 1 {
        test.step(&bots.each_mut().map(|bot| Some(bot.input(&game, test.state())))).unwrap();
    }
}

#[test]
fn peers_on_a_bad_link_agree_across_a_change_of_round() {
    let link = Conditions::default().with_round_trip(Duration::from_millis(120));
    let sim = NetSim::new(game(Setup::new(2)), 1200);
    let (mut bots, mut rounds) = ([0, 1].map(|slot| Bot::new(slot, 2)), 0);
    let sim = sim.with_conditions(link.with_loss_percent(5.0));
    let report = sim.run(|game, state, slot| {
        rounds = state.own.round;
        bots[slot].input(game, state)
    });
    let report = report.unwrap();
    assert!(report.in_sync && rounds > 0);
    assert!(report.peers.iter().all(|peer| peer.end == Some(End::Finished)));
}

#[test]
fn a_latecomer_waits_for_the_next_round_and_the_last_one_left_ends_the_match() {
    let game = game(Setup::new(4));
    let mut state = game.start();
    let mut play = |ticks, present: [bool; 4]| {
        let inputs = present.map(|it| it.then_some(IDLE));
        (0..ticks).for_each(|_| game.step(&mut state, &inputs, &mut Vec::new()));
        (state.world.bodies().count(), game.is_over(&state))
    };
    assert_eq!(play(100, [true, true, false, false]), (2, false));
    assert_eq!(play(100, [true, true, true, false]), (2, false));
    assert_eq!(play(100, [true, false, true, false]), (1, false));
    assert_eq!(play(200, [true, false, true, false]), (2, false));
    assert_eq!(play(300, [true, false, false, false]), (1, true));
}

#[test]
fn a_level_whose_dead_come_back_is_refused() {
    let platformer = Platformer::new(Level::built_in("arena").unwrap(), Setup::new(2)).unwrap();
    assert!(Versus::new(Rules, platformer).unwrap_err().to_string().contains("stays_dead"));
}
