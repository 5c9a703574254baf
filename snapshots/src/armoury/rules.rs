//! Arrows, stomps, crates, wood that breaks, and a crane.

use foothold::Tick;
use foothold::level::Facing;
use foothold::math::{Fx, Rect, Vec2};
use foothold::sim::{
    self, BodyId, Class, EventKind, Impact, Input, PlatformOrder, Platformer, World,
};

use crate::workshop::{Event, State};

const STAGE_TICKS: Tick = 1200;
const MOST_BODIES: usize = 20;
const ARROW: Class = Class::new("arrow");
const CRATE: Class = Class::new("crate");

pub(super) fn step(
    game: &Platformer,
    state: &mut State,
    inputs: &[Option<Input>],
    events: &mut Vec<Event>,
) {
    let first = events.len();
    game.world(&mut state.world, events).step(inputs);
    let happened = events[first..].to_vec();
    let mut world = game.world(&mut state.world, events);
    for event in happened {
        if let Event::World(event) = event {
            react(&mut world, event);
        }
    }
    let (tick, slot) = (world.state().level_tick(), world.random(game.setup().players() as u32));
    match tick % 20 {
        0 => shoot(&mut world, slot as usize, &mut state.answers),
        5 => meddle(&mut world, slot as usize),
        10 if tick % 100 == 10 => work_the_level(&mut world),
        _ => {
            let had_a_press = world.consume_jump(slot as usize);
            note(&mut world, "consume_jump", had_a_press)
        }
    };
    if tick == STAGE_TICKS {
        _ = world.enter_stage((world.state().stage() + 1) % game.stages().len());
    }
}

fn note(world: &mut World<'_, Event>, call: &'static str, had_effect: bool) -> Option<()> {
    had_effect.then(|| world.emit(Event::Called(call)))
}

fn react(world: &mut World<'_, Event>, event: sim::Event) -> Option<()> {
    match (event.kind, event.other, event.tile) {
        (EventKind::Stomped, Some(BodyId::Player(_)), _) => {
            world.jump(event.player()?);
            note(world, "jump", true)
        }
        (EventKind::Hit, Some(victim), _) => {
            let knock = world.state().body(event.body?)?.velocity();
            let moved = world.push(victim, knock).ok()?;
            if world.random(2) == 0 {
                world.kill(victim);
            }
            note(world, "push", moved != Vec2::ZERO)
        }
        (EventKind::Hit, _, Some((column, row))) => {
            let view = world.view();
            let is_wood = view.level().tile_def(view.tile(column, row)?)?.tags.class == "wood";
            let splinters = view.level().cell_for('{').filter(|_| column % 2 == 0);
            let changed = is_wood && world.set_tile(column, row, splinters).is_ok();
            note(world, "set_tile", changed)
        }
        (EventKind::Loosened, ..) => {
            let litter = world.view().falling().of_class(ARROW);
            let changed = world.random(2) == 0 && world.set_options(event.body?, litter).is_ok();
            note(world, "set_options", changed)
        }
        _ => None,
    }
}

fn shoot(world: &mut World<'_, Event>, slot: usize, answers: &mut u64) -> Option<()> {
    if world.state().bodies().count() > MOST_BODIES {
        let oldest = world.state().bodies_of(ARROW).next()?.0;
        world.kill(oldest);
    }
    let (id, ahead) = (BodyId::Player(slot), world.view().players()[slot].facing().sign());
    let rect = Rect::new(world.state().body(id)?.rect().centre(), Vec2::int(4, 2));
    let velocity = Vec2::int(9 * ahead, 2 - world.random(9) as i32);
    let impact =
        [Impact::Stick, Impact::Stick, Impact::Drop, Impact::Vanish][world.random(4) as usize];
    let arrow =
        world.spawn_body(rect, world.view().falling().shot(impact, Some(id)).of_class(ARROW));
    world.set_velocity(arrow.ok()?, velocity);
    let hit = world.view().cast_box(rect, velocity * 20)?;
    let answer = (hit.rect.min.x * 3 + hit.rect.min.y).to_bits() as u64 + hit.side as u64;
    *answers = answers.wrapping_mul(31).wrapping_add(answer);
    note(world, "cast_box", true)
}

fn meddle(world: &mut World<'_, Event>, slot: usize) -> Option<()> {
    let Some(velocity) = world.state().body(BodyId::Player(slot)).map(|body| body.velocity())
    else {
        let (call, result) = match world.state().level_tick() / 20 % 3 {
            1.. => ("respawn", world.respawn(slot)),
            _ => ("respawn_at", world.respawn_at(slot, Vec2::int(200, 60))),
        };
        return note(world, call, result.is_ok());
    };
    let call =
        ["jump_at", "scale_run_speed", "set_facing", "adjust_velocity"][world.random(4) as usize];
    match call {
        "jump_at" => world.jump_at(slot, Fx::int(4)),
        "scale_run_speed" => world.scale_run_speed(slot, Fx::ratio(1, 3)),
        "set_facing" => world.set_facing(slot, Facing::Left),
        _ => world.adjust_velocity(BodyId::Player(slot), velocity + Vec2::int(1, -1)),
    }
    note(world, call, true)
}

fn work_the_level(world: &mut World<'_, Event>) -> Option<()> {
    use PlatformOrder::*;
    let level = world.view().level();
    let chute = level.entity_named("chute").map(|chute| chute.rect());
    let crane = world.view().platform_named(level.def().tags.text("crane").unwrap_or("lift"))?;
    let mut options = world.view().falling().pushable().of_class(CRATE);
    options.friction = Fx::ratio(1, 8);
    if world.state().bodies_of(CRATE).count() < 4 {
        _ = world
            .spawn_body(chute.unwrap_or(Rect::new(Vec2::int(200, 40), Vec2::int(16, 16))), options);
    }
    let orders = [Run, Reverse, Stop, GoTo(1), RoundTrip, GoToProgress(Fx::ratio(2, 3)), GoTo(0)];
    let order = orders[world.state().level_tick() as usize / 100 % orders.len()];
    let obeyed = world.drive_platform(crane, order);
    note(world, "drive_platform", obeyed.is_ok())
}
