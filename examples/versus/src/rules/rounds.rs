//! From one phase to the next, and from round to round.

use foothold::Tick;

use crate::Character;
use crate::game::Turn;
use crate::state::{Archer, Event, Phase, State};

/// So many rounds win the match.
pub const ROUNDS_TO_WIN: u8 = 5;
/// A fight that lasts this long is a draw.
pub const ROUND_TICKS: Tick = 60 * 60;
/// How long a round waits for the kill cam.
pub const KILL_CAM_TICKS: Tick = 180;
const READY_TICKS: Tick = 70;
const AFTERMATH_TICKS: Tick = 50;
/// Whoever is this many rounds behind starts in a bubble.
const HANDICAP: u8 = 3;

impl State {
    /// Who has won the match.
    pub fn champion(&self) -> Option<usize> {
        self.wins.iter().position(|&wins| wins >= ROUNDS_TO_WIN)
    }
}

pub(super) fn begin(state: &mut State, turn: &mut Turn<'_>) {
    state.flights.clear();
    let lead = state.wins.into_iter().max().unwrap_or(0);
    for slot in turn.slots() {
        let has_bubble = lead - state.wins[slot] >= HANDICAP;
        state.archers[slot] = Archer { has_bubble, ..Archer::default() };
        // Spawns come in mirrored pairs, and each round moves everyone on to the next pair.
        let spawns = turn.world.view().level().spawns();
        let spawn = spawns[(slot + 2 * usize::from(state.round)) % spawns.len()];
        if turn.world.respawn_at(slot, spawn.feet).is_ok() {
            turn.world.set_facing(slot, spawn.facing);
        }
    }
}

pub(super) fn advance(state: &mut State, turn: &mut Turn<'_>) {
    let now = turn.world.state().tick();
    let age = now.saturating_sub(state.since);
    let standing = turn.slots().filter(|&slot| turn.player(slot).is_alive()).count();
    let present = turn.inputs.iter().flatten().count();
    state.phase = match state.phase {
        Phase::Ready if age >= READY_TICKS => {
            for (slot, archer) in turn.slots().zip(&mut state.archers) {
                archer.arrows = Character::of(turn.world.view(), slot).arrows();
            }
            Phase::Fight
        }
        Phase::Fight if standing < 2 || age >= ROUND_TICKS => Phase::Aftermath,
        Phase::Aftermath if age >= AFTERMATH_TICKS => {
            let winner = turn.slots().find(|&slot| standing == 1 && turn.player(slot).is_alive());
            if let Some(slot) = winner {
                state.wins[slot] = state.wins[slot].saturating_add(1);
            }
            turn.emit(Event::RoundOver { winner });
            Phase::KillCam(winner)
        }
        Phase::KillCam(_) if age < KILL_CAM_TICKS => return,
        Phase::KillCam(_) if state.champion().is_some() || present < 2 => Phase::Over,
        Phase::KillCam(_) => {
            state.round = state.round.wrapping_add(1);
            let arenas = turn.game.platformer().stages().len();
            turn.world.enter_stage(usize::from(state.round) % arenas).expect("it is in range");
            Phase::Ready
        }
        _ => return,
    };
    state.since = now;
}
