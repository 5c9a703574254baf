//! What an archer does, and what is done to one.

use foothold::math::{Angle, Fx, Vec2};
use foothold::sim::BodyId;

use crate::game::{ARROW, BUBBLE, Turn};
use crate::state::{Archer, Event, State};

const DODGE_TICKS: u8 = 14;
/// From the start of one dodge to the next.
const REST_TICKS: u8 = 55;
/// An empty quiver gains an arrow after this long, so that no round is stuck for want of one.
const REFILL_TICKS: u16 = 6 * 60;
const STOMP_BOUNCE: Fx = Fx::int(6);
const REACH: Fx = Fx::int(3);

/// Where the pad points, if anywhere.
fn pointing(slot: usize, turn: &Turn<'_>) -> Option<Angle> {
    let pad = turn.input(slot).pad;
    let direction = Vec2::int(pad.horizontal(), pad.vertical());
    (direction != Vec2::ZERO).then(|| direction.angle())
}

fn ahead(slot: usize, turn: &Turn<'_>) -> Angle {
    Vec2::int(turn.player(slot).facing().sign(), 0).angle()
}

pub(super) fn dodge(archer: &mut Archer, slot: usize, turn: &mut Turn<'_>) {
    let holds = turn.input(slot).own.dodge;
    archer.dodge_ticks = archer.dodge_ticks.saturating_sub(1);
    archer.rest_ticks = archer.rest_ticks.saturating_sub(1);
    if holds && !archer.held_dodge && archer.rest_ticks == 0 {
        (archer.dodge_ticks, archer.rest_ticks) = (DODGE_TICKS, REST_TICKS);
        archer.dodge_heading = pointing(slot, turn).unwrap_or(ahead(slot, turn));
        turn.emit(Event::Dodged { player: slot });
    }
    archer.held_dodge = holds;
    if archer.dodge_ticks > 0 {
        let speed = Fx::ratio(i32::from(archer.dodge_ticks) + 4, 3);
        turn.world.drive(slot, archer.dodge_heading.vector(speed));
    }
}

/// Returns the aim of an arrow that leaves the bow.
pub(super) fn work_bow(archer: &mut Archer, slot: usize, turn: &mut Turn<'_>) -> Option<Angle> {
    archer.empty_ticks = if archer.arrows == 0 { archer.empty_ticks.saturating_add(1) } else { 0 };
    if archer.empty_ticks >= REFILL_TICKS {
        archer.arrows = 1;
    }
    if turn.input(slot).own.shoot && archer.arrows > 0 {
        archer.aim = pointing(slot, turn).or(archer.aim).or(Some(ahead(slot, turn)));
        if turn.player(slot).body().is_grounded() {
            turn.world.scale_run_speed(slot, Fx::ZERO);
        }
        return None;
    }
    let aim = archer.aim.take()?;
    archer.arrows = archer.arrows.checked_sub(1)?;
    Some(aim)
}

pub(super) fn stomp(state: &mut State, slot: usize, under: usize, turn: &mut Turn<'_>) {
    turn.world.jump_at(slot, STOMP_BOUNCE);
    if state.archers[under].dodge_ticks == 0 {
        strike(&mut state.archers[under], under, slot, turn);
    }
}

pub(super) fn strike(archer: &mut Archer, slot: usize, by: usize, turn: &mut Turn<'_>) {
    if std::mem::take(&mut archer.has_bubble) {
        turn.emit(Event::BubblePopped { player: slot });
    } else if turn.player(slot).is_alive() {
        turn.emit(Event::Killed { player: slot, by });
        turn.world.kill(BodyId::Player(slot));
    }
}

/// Takes one spent arrow or one bubble that is in reach.
pub(super) fn pick_up(state: &mut State, slot: usize, turn: &mut Turn<'_>) {
    let (view, archer) = (turn.world.view(), &mut state.archers[slot]);
    let Some(body) = view.state().body(BodyId::Player(slot)) else { return };
    let found = view.bodies_in(body.rect().grown(REACH)).find_map(|id| {
        let class = view.state().options(id)?.class;
        let is_spent = class == ARROW && state.flights.iter().all(|flight| flight.arrow != id);
        (is_spent || class == BUBBLE && !archer.has_bubble).then_some((id, class))
    });
    let Some((id, class)) = found else { return };
    archer.arrows = archer.arrows.saturating_add((class == ARROW).into());
    archer.has_bubble |= class == BUBBLE;
    turn.world.kill(id);
    turn.emit(Event::PickedUp { player: slot });
}
