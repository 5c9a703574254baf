//! What the race gets from Foothold, tried as a game's own suite would.

mod commands;
mod generations;
mod netplay;
mod play;

use coin_race::{Character, CoinRace, Event, bot};
use foothold::Tick;
use foothold::replay::{Limits, Replay};
use foothold::sim::EventKind;

fn hare_and_frog() -> CoinRace {
    CoinRace::new(&[Character::Hare, Character::Frog]).unwrap()
}

fn race_of_bots(game: &CoinRace) -> Replay<CoinRace> {
    let mut bytes = Vec::new();
    bot::record(game, &mut bytes).unwrap();
    open(&bytes)
}

/// Opens a replay, which must verify.
fn open(bytes: &[u8]) -> Replay<CoinRace> {
    let replay = Replay::<CoinRace>::open(bytes, Limits::default()).unwrap();
    assert!(replay.verdict().is_ok(), "{}", replay.verdict());
    replay
}

/// The tick of the first such event of the platformer.
fn first(replay: &Replay<CoinRace>, kind: EventKind) -> Option<Tick> {
    let is_wanted = |event| matches!(event, Event::World(event) if event.kind == kind);
    replay.events().iter().find(|stamped| is_wanted(stamped.event)).map(|stamped| stamped.tick)
}
