//! One build, and replays from before and after a patch. Those of generation 1 were recorded by a
//! build that knew nothing of generation 2, and must never be recorded again.

use std::io;

use coin_race::{Character, CoinRace};
use foothold::Game;
use foothold::game::Manifest;
use foothold::sim::EventKind;

use crate::{first, hare_and_frog, open};

const FIRST_RACE: &[u8] = include_bytes!("../../replays/1-hare-and-frog.fhr");
const FIRST_DASH_INTO_BEETLE: &[u8] = include_bytes!("../../replays/1-dash-into-beetle.fhr");
const SECOND_RACE: &[u8] = include_bytes!("../../replays/2-hare-and-frog.fhr");

#[test]
fn replays_of_both_generations_verify() {
    for (bytes, generation) in [(FIRST_RACE, 1), (FIRST_DASH_INTO_BEETLE, 1), (SECOND_RACE, 2)] {
        let replay = open(bytes);
        assert_eq!(replay.info().manifest.version("coin-race"), Some(generation));
        assert_eq!(Manifest::of(replay.game()), replay.info().manifest);
        assert!(replay.game().is_over(replay.seek(replay.info().ticks).state()));
    }
}

#[test]
fn a_dash_into_a_beetle_was_fatal_and_is_no_longer() {
    let old = open(FIRST_DASH_INTO_BEETLE);
    let collision = first(&old, EventKind::Died).unwrap();
    let mut bytes = Vec::new();
    old.rerun(&CoinRace::new(&[Character::Hare]).unwrap(), &mut bytes).unwrap();

    let [then, now] = [old, open(&bytes)].map(|replay| replay.seek(collision).into_state());
    assert_eq!((then.world.players()[0].is_alive(), then.beetles.len()), (false, 1));
    assert_eq!((now.world.players()[0].is_alive(), now.beetles.len()), (true, 0));
}

#[test]
fn streaks_make_the_same_coins_worth_more() {
    let rerun = open(FIRST_RACE).rerun(&hare_and_frog(), io::sink()).unwrap();
    assert_eq!(rerun.events_part_at, None);
    assert!(rerun.after.scores[0] > rerun.before.scores[0], "{rerun}");
}
