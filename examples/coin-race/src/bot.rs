//! A racer that runs right, jumps what is in its way, and dashes at beetles and down straights.
//!
//! It has no memory, so it plays just as well from a state that a rollback has replaced.

use std::io::Write;

use foothold::Tick;
use foothold::level::ZoneKind;
use foothold::math::{Fx, Rect, Vec2};
use foothold::replay::{self, RecordError, RecordOptions};
use foothold::sim::{self, View};

use crate::{CoinRace, Input, State};

/// When bots give up. They need less than ten seconds.
pub const MAX_TICKS: Tick = 3600;

const JUMP_SIGHT_PX: i32 = 24;
const DASH_SIGHT_PX: i32 = 96;
/// It saves its dash for a beetle that is this near.
const BEETLE_SIGHT_PX: i32 = 200;
const STRIDE_PX: usize = 8;

/// What the player in `slot` holds on the tick after this state.
pub fn input(game: &CoinRace, state: &State, slot: usize) -> Input {
    let player = &state.world.players()[slot];
    if player.finished().is_some() {
        return Input::default();
    }
    let (view, body, racer) =
        (game.platformer.view(&state.world), player.body(), state.racers[slot]);
    let way_is_clear = |px| is_clear(view, body.rect(), px);
    let beetle_within = |px| sees_beetle(state, body.rect(), px);
    let can_squash = game.dash_squashes() && (racer.cooldown_ticks == 0 || racer.dash_ticks > 0);

    let (jump, dash) = if !body.is_grounded() {
        (body.velocity().y < Fx::ZERO, false)
    } else if beetle_within(JUMP_SIGHT_PX) {
        (!can_squash, can_squash)
    } else if way_is_clear(JUMP_SIGHT_PX) {
        (false, way_is_clear(DASH_SIGHT_PX) && !beetle_within(BEETLE_SIGHT_PX))
    } else {
        // A jump needs a fresh press.
        (!player.is_jump_held(), false)
    };
    let jump = if jump { sim::Input::JUMP } else { sim::Input::NONE };
    Input { pad: sim::Input::RIGHT | jump, dash }
}

/// Plays a race between bots, and writes its replay to `out`.
///
/// # Errors
///
/// If writing fails.
pub fn record(game: &CoinRace, out: impl Write) -> Result<(), RecordError> {
    let bots = |state: &State, slot| Some(input(game, state, slot));
    replay::record(game, out, &RecordOptions::default(), MAX_TICKS, bots).map(drop)
}

/// Whether there is floor, and no wall or hazard, for this far to the right.
fn is_clear(view: View<'_>, body: Rect, sight_px: i32) -> bool {
    (0..=sight_px).step_by(STRIDE_PX).map(|px| body.shifted(Vec2::int(px, 0))).all(|there| {
        let has_floor = view.cast_ray(there.centre(), there.feet() + Vec2::int(0, 32)).is_some();
        has_floor && !view.is_blocked(there) && !view.is_in_zone(there, ZoneKind::Hazard)
    })
}

fn sees_beetle(state: &State, body: Rect, sight_px: i32) -> bool {
    let way = body.union(body.shifted(Vec2::int(sight_px, 0)));
    let mut beetles = state.beetles.iter().filter_map(|beetle| state.world.body(beetle.body));
    beetles.any(|beetle| beetle.rect().overlaps(way))
}
