//! A tick of the brawl.

mod archers;
mod arrows;
mod rounds;

use std::ops::RangeInclusive;

use foothold::Game;
use foothold::rules::{self, PlatformerRules};
use foothold::sim::{self, EventKind};

use crate::game::{Rules, Turn, Versus};
use crate::state::{Event, Hands, Phase, State};
pub use rounds::{KILL_CAM_TICKS, ROUND_TICKS, ROUNDS_TO_WIN};

impl PlatformerRules for Rules {
    const ID: &str = "versus";
    const PLAYERS: RangeInclusive<usize> = 2..=4;
    const IS_RACE: bool = false;
    type State = State;
    type Input = Hands;
    type Event = Event;

    fn step(&self, state: &mut State, turn: &mut Turn<'_>) {
        if matches!(state.phase, Phase::Fight | Phase::Aftermath) {
            fight(state, turn);
        } else {
            turn.move_world_with(|_, _| sim::Input::NONE);
        }
        rounds::advance(state, turn);
    }

    fn begin_stage(&self, state: &mut State, turn: &mut Turn<'_>) {
        rounds::begin(state, turn);
    }

    fn scores(game: &Versus, state: &rules::State<State>) -> Vec<i64> {
        state.own.wins[..game.players()].iter().map(|&wins| wins.into()).collect()
    }

    fn is_over(_: &Versus, state: &rules::State<State>) -> bool {
        state.own.phase == Phase::Over
    }

    fn check(game: &Versus) -> Result<(), String> {
        for level in game.platformer().stages().iter().map(|level| level.def()) {
            let mut tunings = level.profiles.iter().map(|it| &it.tuning).chain([&level.player]);
            if level.tick_rate != 60 || !tunings.all(|it| it.solid && it.stays_dead) {
                return Err("an arena needs 60 ticks a second, and players with `solid` and \
                    `stays_dead`, as in keep.rules.toml"
                    .into());
            }
        }
        Ok(())
    }
}

fn fight(state: &mut State, turn: &mut Turn<'_>) {
    for (slot, archer) in turn.slots().zip(&mut state.archers) {
        if turn.player(slot).is_alive() {
            archers::dodge(archer, slot, turn);
            let shot = archers::work_bow(archer, slot, turn);
            state.flights.extend(shot.and_then(|aim| arrows::shoot(slot, aim, turn)));
        }
    }
    state.flights.iter_mut().for_each(|flight| _ = arrows::steer(flight, turn));
    turn.move_world();
    while let Some(event) = turn.next_world_event() {
        match (event.kind, event.player(), event.other.and_then(sim::BodyId::slot)) {
            (EventKind::Hit, ..) => arrows::hit(state, event, turn),
            (EventKind::Stomped, Some(slot), Some(under)) => {
                archers::stomp(state, slot, under, turn);
            }
            (EventKind::Died, Some(_), _) => state.last_fall = turn.world.state().tick(),
            _ => {}
        }
    }
    state.flights.retain(|flight| arrows::is_flying(flight, turn));
    for slot in turn.slots() {
        archers::pick_up(state, slot, turn);
    }
}
