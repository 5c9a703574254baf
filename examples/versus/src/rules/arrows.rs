//! An arrow, from the bow to what it hits. Sticking, riding and coming loose are the platformer's.

use foothold::math::{Angle, Fx, Rect, Vec2};
use foothold::sim::{self, BodyId, BodyOptions, Impact};

use super::archers;
use crate::game::{ARROW, BUBBLE, Turn};
use crate::is_breakable;
use crate::state::{Event, Flight, State};

const SPEED: Fx = Fx::int(7);
/// For this long an arrow flies straight and spares its shooter. Then it falls, on anyone.
const STRAIGHT_TICKS: u8 = 22;
/// Eight directions are coarse, so a straight arrow bends a little to a foe who is near and ahead.
const SEEK_PX: Fx = Fx::int(56);
const SEEK_DEGREES: Fx = Fx::int(35);
const BEND_DEGREES: Fx = Fx::int(2);

fn falling() -> BodyOptions {
    let mut options = BodyOptions::WEIGHTLESS.of_class(ARROW).shot(Impact::Stick, None);
    (options.gravity, options.max_fall_speed) = (Fx::ratio(1, 4), Fx::int(6));
    // An arrow in the target holds the lift's switch.
    options.triggers = true;
    options
}

pub(super) fn shoot(shooter: usize, aim: Angle, turn: &mut Turn<'_>) -> Option<Flight> {
    let mut options = falling();
    (options.gravity, options.owner) = (Fx::ZERO, Some(BodyId::Player(shooter)));
    let rect = Rect::centred(turn.player(shooter).body().rect().centre(), Vec2::int(4, 4));
    let arrow = turn.world.spawn_body(rect, options).ok()?;
    turn.world.set_velocity(arrow, aim.vector(SPEED));
    turn.emit(Event::Shot { player: shooter });
    Some(Flight { arrow, shooter, ticks: 0 })
}

pub(super) fn steer(flight: &mut Flight, turn: &mut Turn<'_>) -> Option<()> {
    flight.ticks = flight.ticks.saturating_add(1);
    if flight.ticks >= STRAIGHT_TICKS {
        return turn.world.set_options(flight.arrow, falling()).ok();
    }
    let view = turn.world.view();
    let arrow = view.state().body(flight.arrow)?;
    let (from, velocity) = (arrow.rect().centre(), arrow.velocity());
    let foes = turn.slots().filter(|&slot| slot != flight.shooter);
    let (_, degrees) = foes
        .filter_map(|slot| view.state().body(BodyId::Player(slot)))
        .map(|foe| view.level().offset(from, foe.rect().centre()))
        .map(|way| (way.length(), (way.angle() - velocity.angle()).to_degrees()))
        .filter(|&(distance, degrees)| distance < SEEK_PX && degrees.abs() < SEEK_DEGREES)
        .min()?;
    let bend = Angle::from_degrees(degrees.clamp(-BEND_DEGREES, BEND_DEGREES));
    turn.world.adjust_velocity(flight.arrow, velocity.rotated(bend));
    Some(())
}

pub(super) fn hit(state: &mut State, event: sim::Event, turn: &mut Turn<'_>) {
    let flight = state.flights.iter().find(|flight| Some(flight.arrow) == event.body);
    let Some(&Flight { arrow, shooter, .. }) = flight else { return };
    let mut spent = falling();
    spent.hits_bodies = false;
    // It is gone already if it hit two at once, and the first caught it.
    let is_there = turn.world.set_options(arrow, spent).is_ok();
    match (event.other, event.tile) {
        (Some(BodyId::Player(slot)), _) if state.archers[slot].dodge_ticks > 0 => {
            state.archers[slot].arrows = state.archers[slot].arrows.saturating_add(is_there.into());
            turn.world.kill(arrow);
            turn.emit(Event::Caught { player: slot });
        }
        (Some(BodyId::Player(slot)), _) => {
            archers::strike(&mut state.archers[slot], slot, shooter, turn);
        }
        (Some(bubble), _) => turn.world.kill(bubble),
        (None, Some((column, row))) => break_crate(column, row, turn),
        (None, None) => {}
    }
}

pub(super) fn is_flying(flight: &Flight, turn: &Turn<'_>) -> bool {
    turn.world.state().options(flight.arrow).is_some_and(|options| options.hits_bodies)
}

/// One crate in three has a bubble in it.
fn break_crate(column: u32, row: u32, turn: &mut Turn<'_>) {
    let view = turn.world.view();
    let is_crate = view.tile(column, row).is_some_and(|cell| is_breakable(view.level(), cell));
    let bubble = Rect::centred(view.level().cell_rect(column, row).centre(), Vec2::int(10, 10));
    let options = view.falling().of_class(BUBBLE);
    if is_crate && turn.world.set_tile(column, row, None).is_ok() && turn.world.random(3) == 0 {
        _ = turn.world.spawn_body(bubble, options);
    }
}
