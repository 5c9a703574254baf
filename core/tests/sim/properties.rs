//! What holds on every level. `FOOTHOLD_LEVELS=10000` tries more than the usual few.

use std::collections::HashSet;
use std::ops::Range;

use foothold::Game;
use foothold::codec::Decoder;
use foothold::game::Checksummer;
use foothold::level::{Level, LevelDef, Tile, ZoneDef, ZoneKind};
use foothold::math::{Fx, Rect, Vec2};
use foothold::sim::*;

use crate::generate::{self, WIDTH};
use crate::support::{Run, solids};

const TICKS: usize = 400;

/// Calls `check` with each level and its inputs, and names the seed of a failure.
fn for_each_level(mut check: impl FnMut(LevelDef, &[[Option<Input>; 2]])) {
    for seed in 0..generate::level_count() {
        let run = || check(generate::level(seed), &generate::inputs(seed, TICKS));
        assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(run)).is_ok(), "seed {seed}");
    }
}

fn start(def: LevelDef) -> Run {
    Run::of(Platformer::new(Level::new(def).unwrap(), Setup::new(2)).unwrap())
}

/// What one slot's events say, without the slot.
fn story(
    run: &Run,
    slot: Option<usize>,
) -> Vec<(u32, EventKind, Option<PlatformId>, Option<ZoneId>)> {
    let own = run.events.iter().filter(|(_, event)| event.player() == slot);
    own.map(|&(tick, event)| (tick, event.kind, event.platform, event.zone)).collect()
}

#[test]
fn no_body_overlaps_a_solid_or_leaves_a_closed_room() {
    let room = Rect::new(Vec2::int(16, 16), Vec2::int(288, 192));
    let mut met = HashSet::new();
    for_each_level(|def, inputs| {
        let mut run = start(def);
        for (tick, inputs) in inputs.iter().enumerate() {
            let rect = Rect::new(Vec2::int(20 + tick as i32 / 2, 20), Vec2::int(6, 9));
            if tick % 80 == 0
                && let Ok(id) = run.edit(|world| world.spawn_body(rect, world.view().falling()))
            {
                run.edit(|world| world.set_velocity(id, Vec2::int(100 - tick as i32, 30)));
            }
            run.step_all(inputs);
            assert!(run.state.bodies().all(|(_, body)| room.contains(body.rect())), "tick {tick}");
        }
        met.extend(run.events.iter().map(|(_, event)| event.kind));
    });
    assert_eq!(met.len(), 19, "every kind of event but a change of stage should occur: {met:?}");
}

/// Whether a box went from one side of `wall` to the other while in line with it at both ends.
pub(crate) fn passed_through(wall: Rect, from: Rect, to: Rect) -> bool {
    let spans = |rect: Rect| [rect.min.x..rect.max.x, rect.min.y..rect.max.y];
    let (wall, from, to) = (spans(wall), spans(from), spans(to));
    let side = |body: &[Range<Fx>; 2], axis: usize| {
        i32::from(body[axis].start >= wall[axis].end)
            - i32::from(body[axis].end <= wall[axis].start)
    };
    [(0, 1), (1, 0)].into_iter().any(|(along, across)| {
        side(&from, along) * side(&to, along) < 0
            && side(&from, across) == 0
            && side(&to, across) == 0
    })
}

#[test]
fn no_body_passes_through_a_solid() {
    assert!(passed_through(square(0, 0), square(-20, 3), square(20, -3)));
    for_each_level(|def, inputs| {
        // A hill is a fair way over a wall.
        let mut def = def;
        let flat =
            |&(.., tile): &(u32, u32, Tile)| !matches!(tile, Tile::SlopeUp | Tile::SlopeDown);
        def.tiles = def.tiles.iter().filter(flat).collect();
        let mut run = start(def);
        let mut walls = solids(run.view());
        for inputs in inputs {
            let before = run.state.clone();
            run.step_all(inputs);
            let old_walls = std::mem::replace(&mut walls, solids(run.view()));
            for (id, body) in run.state.bodies() {
                let Some(from) = before.body(id).map(Body::rect) else { continue };
                let respawn = |&(tick, event): &(u32, Event)| {
                    (tick, event.kind, event.body)
                        == (run.state.tick(), EventKind::Respawned, Some(id))
                };
                let passed = walls.iter().filter(|wall| !wall.moves).find(|wall| {
                    passed_through(wall.rect, from, body.rect())
                        && old_walls.iter().any(|old| old.rect == wall.rect)
                });
                assert!(
                    passed.is_none() || run.events.iter().any(respawn),
                    "{passed:?} {from:?} {body:?}"
                );
            }
        }
    });
}

fn square(x: i32, y: i32) -> Rect {
    Rect::new(Vec2::int(x, y), Vec2::int(10, 10))
}

#[test]
fn restoring_or_decoding_at_any_tick_continues_the_straight_run() {
    for_each_level(|def, inputs| {
        let Run { game, mut state, .. } = start(def);
        let (mut checksummer, mut restored) = (Checksummer::new(), game.start());
        for (inputs, wrong_guess) in inputs.iter().zip(inputs.iter().rev()) {
            checksummer.checksum(&game, &state);
            let mut decoded = game.decode_state(&mut Decoder::new(checksummer.encoded())).unwrap();
            game.step(&mut restored, wrong_guess, &mut Vec::new());
            Platformer::copy_state(&state, &mut restored);
            let events = [&mut state, &mut restored, &mut decoded].map(|state| {
                let mut events = Vec::new();
                game.step(state, inputs, &mut events);
                events
            });
            assert_eq!(
                [(&restored, &events[1]), (&decoded, &events[2])],
                [(&state, &events[0]); 2]
            );
        }
    });
}

/// Plays two levels side by side, and checks that `map` turns each body of one into the other's.
fn assert_twins(
    defs: [LevelDef; 2],
    inputs: &[[Option<Input>; 2]],
    slots: [usize; 2],
    translate: impl Fn(Input) -> Input,
    map: impl Fn(Rect, Vec2) -> (Rect, Vec2),
) {
    let [mut run, mut twin] = defs.map(start);
    for inputs in inputs {
        run.step_all(inputs);
        twin.step_all(&slots.map(|slot| inputs[slot].map(&translate)));
        for (slot, twin) in slots.into_iter().zip(twin.state.players()) {
            let (body, twin) = (run.state.players()[slot].body(), twin.body());
            let expected = map(body.rect(), body.velocity());
            assert_eq!((twin.rect(), twin.velocity()), expected, "tick {}", run.state.tick());
        }
    }
    assert_eq!(story(&run, None), story(&twin, None));
    assert_eq!(
        slots.map(|slot| story(&run, Some(slot))),
        [0, 1].map(|slot| story(&twin, Some(slot)))
    );
}

#[test]
fn mirrored_level_gives_the_mirrored_run() {
    for_each_level(|def, inputs| {
        assert_twins(
            [def.clone(), generate::mirrored(&def)],
            inputs,
            [0, 1],
            Input::mirrored,
            |rect, velocity| {
                let at = Vec2::new(WIDTH - rect.max.x, rect.min.y);
                (Rect::new(at, rect.size()), Vec2::new(-velocity.x, velocity.y))
            },
        );
    });
}

#[test]
fn swapping_slots_and_spawns_swaps_only_the_results() {
    for_each_level(|def, inputs| {
        let mut swapped = def.clone();
        swapped.spawns.reverse();
        assert_twins(
            [def, swapped],
            inputs,
            [1, 0],
            |input| input,
            |rect, velocity| (rect, velocity),
        );
    });
}

/// A zone near a body rules out the shortcut for ordinary moves.
#[test]
fn shortcut_gives_the_result_of_the_full_sweep() {
    for_each_level(|def, inputs| {
        let mut zoned = def.clone();
        zoned.zones.push(ZoneDef::new("all", ZoneKind::Trigger, Vec2::ZERO, Vec2::int(999, 999)));
        let [mut run, mut twin] = [def, zoned].map(start);
        for inputs in inputs {
            run.step_all(inputs);
            twin.step_all(inputs);
            assert_eq!(run.state, twin.state);
        }
        twin.events.retain(|(_, event)| event.zone.is_none_or(|zone| zone.index() < 4));
        assert_eq!(run.events, twin.events);
    });
}

/// Arithmetic wraps rather than panics, so an overflow would show as a difference. The far level
/// also falls into other cells of the index.
#[test]
fn level_at_the_edge_of_the_world_plays_as_at_the_origin() {
    for_each_level(|def, inputs| {
        let (columns, rows) = (124_001, 124_970);
        let by = Vec2::int(columns as i32, rows as i32) * 16;
        let defs = [def.clone(), generate::shifted(&def, columns, rows)];
        assert_twins(
            defs,
            inputs,
            [0, 1],
            |input| input,
            |rect, velocity| (rect.shifted(by), velocity),
        );
    });
}
