//! What holds with every later mechanic mixed in, under both rules, while a game makes its calls.

mod generate;
mod meddled;

use std::collections::{BTreeMap, HashSet};

use foothold::Game;
use foothold::codec::Decoder;
use foothold::game::{Checksummer, work};
use foothold::level::{Level, LevelDef, Tile, Tiles, ZoneDef, ZoneKind};
use foothold::math::{Random, Rect, Vec2};
use foothold::rollback::SyncTest;
use foothold::sim::*;

use crate::generate::{inputs, level_count, mirrored};
use crate::properties::passed_through;
use crate::support::{Run, images, solids};
use generate::{Lens, meddle};
use meddled::Meddled;

const TICKS: usize = 300;

type Inputs = [Option<Input>; 2];

/// These levels take longer than the plain ones, so it tries fewer.
fn for_each_level(mut check: impl FnMut(LevelDef, u64, &[Inputs])) {
    for seed in 0..level_count() * 2 / 5 {
        let run = || check(generate::level(seed), seed, &inputs(seed, TICKS));
        assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(run)).is_ok(), "seed {seed}");
    }
}

fn game(def: LevelDef, seed: u64) -> Platformer {
    Platformer::new(Level::new(def).unwrap(), Setup::new(2).with_seed(seed)).unwrap()
}

/// The pairs of solid bodies that overlap.
fn overlaps(view: View<'_>) -> Vec<(BodyId, BodyId)> {
    let bodies: Vec<_> = view.state().bodies().filter(|&(id, _)| view.is_solid(id)).collect();
    let mut pairs = Vec::new();
    for shift in images(view.level()) {
        for (at, &(id, body)) in bodies.iter().enumerate() {
            let met =
                bodies[..at].iter().filter(|it| it.1.rect().shifted(shift).overlaps(body.rect()));
            pairs.extend(met.map(|it| (it.0, id)));
        }
    }
    pairs
}

fn is_new(run: &Run, before: &State, id: BodyId) -> bool {
    let this_tick = run.events.iter().rev().take_while(|(tick, _)| *tick == run.state.tick());
    before.body(id).is_none()
        || this_tick
            .into_iter()
            .any(|(_, it)| (it.kind, it.body) == (EventKind::Respawned, Some(id)))
}

/// `Run` itself checks that no body is in a solid.
#[test]
fn no_body_overlaps_a_solid_or_a_solid_body_or_leaves_the_room() {
    let room = Rect::new(Vec2::ZERO, Vec2::int(320, 224));
    let mut met = HashSet::new();
    for_each_level(|def, seed, inputs| {
        let mut run = Run::of(game(def, seed));
        for inputs in inputs {
            run.edit(|world| meddle(world, seed, Lens::default()));
            let (before, overlapped) = (run.state.clone(), overlaps(run.view()));
            run.step_all(inputs);
            for (a, b) in overlaps(run.view()).into_iter().filter(|it| !overlapped.contains(it)) {
                let (tick, rects) =
                    (run.state.tick(), [a, b].map(|id| (id, before.body(id), run.body(id))));
                assert!(
                    is_new(&run, &before, a) || is_new(&run, &before, b),
                    "tick {tick}: {rects:?}"
                );
            }
            let is_in = |body: &Body| room.contains(Rect::new(body.rect().centre(), Vec2::ZERO));
            for (id, body) in run.state.bodies().filter(|&(id, _)| !is_new(&run, &before, id)) {
                assert!(
                    is_in(body),
                    "tick {}: {id:?} from {:?} to {body:?}",
                    before.tick(),
                    before.body(id)
                );
            }
        }
        let mut inside = BTreeMap::new();
        for (tick, event) in &run.events {
            met.insert(event.kind);
            if let EventKind::ZoneEntered | EventKind::ZoneLeft = event.kind {
                let enters = event.kind == EventKind::ZoneEntered;
                let was_in = inside.insert((event.body, event.zone), enters).unwrap_or(false);
                assert_ne!(was_in, enters, "tick {tick}: {event:?} has no partner");
            }
        }
    });
    assert_eq!(met.len(), 30, "every kind of event but a change of stage should occur: {met:?}");
}

#[test]
fn no_body_passes_through_a_solid_or_a_solid_body() {
    for_each_level(|mut def, seed, inputs| {
        // A hill is a fair way over a wall.
        let flat: Vec<_> = def.tiles.cells().filter(|it| it.2.tile.slope().is_none()).collect();
        def.tiles = Tiles::from_cells(flat);
        let mut run = Run::of(game(def, seed));
        for inputs in inputs {
            run.edit(|world| {
                meddle(world, seed, Lens::default());
                let is_slope = |it: &(_, _, Option<foothold::level::Cell>)| {
                    it.2.is_some_and(|it| it.tile.slope().is_some())
                };
                let slope = world.view().changed_tiles().find(is_slope);
                slope.map(|(column, row, _)| world.set_tile(column, row, None))
            });
            let (before, old_walls) = (run.state.clone(), solids(run.view()));
            run.step_all(inputs);
            let (view, walls) = (run.view(), solids(run.view()));
            let moves = run.state.bodies().filter(|&(id, _)| !is_new(&run, &before, id));
            let moves = moves.map(|(id, body)| (id, before.body(id).unwrap(), body));
            let moves: Vec<_> = moves.filter(|it| it.1.placements() == it.2.placements()).collect();
            for &(id, from, to) in &moves {
                let (from, to) = (from.rect(), to.rect());
                let passed = walls
                    .iter()
                    .filter(|wall| !wall.moves && matches!(wall.tile, None | Some(Tile::Solid)))
                    .find(|wall| {
                        passed_through(wall.rect, from, to)
                            && old_walls.iter().any(|old| old.rect == wall.rect)
                    });
                assert!(
                    passed.is_none(),
                    "tick {}: {id:?} {from:?} {to:?} {passed:?}",
                    before.tick()
                );
                for &(other, start, end) in
                    moves.iter().filter(|it| view.is_solid(id) && view.is_solid(it.0))
                {
                    let relative = to.shifted(start.rect().min - end.rect().min);
                    assert!(
                        !passed_through(start.rect(), from, relative),
                        "tick {}: {id:?} {other:?}",
                        before.tick()
                    );
                }
            }
        }
    });
}

fn assert_twins(defs: [LevelDef; 2], seed: u64, inputs: &[Inputs], lens: Lens) {
    let games = defs.map(|def| game(def, seed));
    let mut states = games.each_ref().map(Game::start);
    for inputs in inputs {
        let mut stories = [Lens::default(), lens].into_iter().zip(&games).zip(&mut states).map(
            |((lens, game), state)| {
                let mut events = Vec::new();
                let mut world = game.world(state, &mut events);
                meddle(&mut world, seed, lens);
                let turn = |input: Input| if lens.mirrors { input.mirrored() } else { input };
                world.step([0, 1].map(|slot| inputs[lens.slot(slot)].map(turn)));
                let bodies = state.bodies().map(|(id, it)| {
                    (lens.id(id), (lens.rect(it.rect()), lens.vector(it.velocity())))
                });
                let id = |id: Option<BodyId>| id.map(|id| lens.id(id));
                // Zone 5 is only there to rule out the shortcut.
                let events =
                    events.iter().filter(|it: &&Event| it.zone.is_none_or(|zone| zone.index() < 5));
                let events = events
                    .map(|it| (id(it.body), it.kind as u8, id(it.other), it.platform, it.zone));
                let mut events: Vec<_> = events.collect();
                events.sort();
                (state.tick(), events, bodies.collect::<BTreeMap<_, _>>())
            },
        );
        let [(tick, events, bodies), (_, twins_events, twins)] =
            [(); 2].map(|()| stories.next().unwrap());
        bodies
            .iter()
            .for_each(|(id, body)| assert_eq!(Some(body), twins.get(id), "tick {tick}: {id:?}"));
        assert_eq!(events, twins_events, "tick {tick}");
    }
}

#[test]
fn mirrored_level_gives_the_mirrored_run() {
    for_each_level(|def, seed, inputs| {
        assert_twins(
            [def.clone(), mirrored(&def)],
            seed,
            inputs,
            Lens { mirrors: true, swaps: false },
        );
    });
}

#[test]
fn swapping_slots_and_spawns_swaps_only_the_results() {
    for_each_level(|def, seed, inputs| {
        let mut swapped = def.clone();
        swapped.spawns.reverse();
        assert_twins([def, swapped], seed, inputs, Lens { mirrors: false, swaps: true });
    });
}

#[test]
fn shortcut_gives_the_result_of_the_full_sweep() {
    for_each_level(|def, seed, inputs| {
        let mut zoned = def.clone();
        zoned.zones.push(ZoneDef::new("all", ZoneKind::Trigger, Vec2::ZERO, Vec2::int(320, 224)));
        assert_twins([def, zoned], seed, inputs, Lens::default());
    });
}

#[test]
fn restoring_or_decoding_at_any_tick_continues_the_straight_run() {
    for_each_level(|def, seed, inputs| {
        let game = Meddled(game(def, seed));
        let (mut state, mut restored, mut checksummer) =
            (game.start(), game.start(), Checksummer::new());
        for (inputs, wrong_guess) in inputs.iter().zip(inputs.iter().rev()) {
            checksummer.checksum(&game, &state);
            let mut decoded = game.decode_state(&mut Decoder::new(checksummer.encoded())).unwrap();
            game.step(&mut restored, wrong_guess, &mut Vec::new());
            restored.clone_from(&state);
            let events = [&mut state, &mut restored, &mut decoded].map(|state| {
                let mut events = Vec::new();
                let stepped = work::metered(u64::MAX, || game.step(state, inputs, &mut events));
                (events, stepped)
            });
            assert_eq!(
                [(&restored, &events[1]), (&decoded, &events[2])],
                [(&state, &events[0]); 2]
            );
        }
    });
}

#[test]
fn allowance_changes_nothing_or_refuses_without_a_panic() {
    for_each_level(|def, seed, inputs| {
        let (game, mut random) = (Meddled(game(def, seed)), Random::new(seed));
        let mut state = game.start();
        for inputs in inputs {
            let step = |allowance| {
                let (mut state, mut events) = (state.clone(), Vec::new());
                let stepped =
                    work::metered(allowance, || game.step(&mut state, inputs, &mut events));
                stepped.map(|((), spent)| (spent, state, events))
            };
            let free = step(u64::MAX).unwrap();
            assert_eq!(step(free.0).as_ref(), Ok(&free));
            assert!(step(random.below(free.0 as u32).into()).is_err());
            state = free.1;
        }
    });
}

#[test]
fn the_sync_test_passes() {
    for_each_level(|def, seed, inputs| {
        if seed % 16 < 2 {
            let game = Meddled(game(def, seed));
            let mut test = SyncTest::new(&game, 3);
            inputs.iter().for_each(|inputs| test.step(inputs).unwrap());
        }
    });
}
