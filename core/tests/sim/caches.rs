//! No cache or shortcut changes a result, or a count of work.

use foothold::Game;
use foothold::codec::Decoder;
use foothold::game::{Checksummer, work};
use foothold::level::*;
use foothold::math::{Fx, Random, Rect, Vec2};
use foothold::sim::*;

use crate::generate::{self, COLUMNS, Dice, ROWS, level_count};

const TICKS: usize = 400;

fn game(def: LevelDef) -> Platformer {
    Platformer::new(Level::new(def).unwrap(), Setup::new(2)).unwrap()
}

/// A level with space for the caches to work in. Some wrap, and some have many long paths.
fn airy_level(seed: u64) -> LevelDef {
    let (mut def, mut dice) = (generate::level(seed), Dice(Random::new(!seed)));
    let wraps = seed % 5 == 1;
    let kept = |&(column, _, tile): &(u32, u32, Tile)| {
        (matches!(tile, Tile::Solid | Tile::OneWay) || column < 5)
            && !(wraps && column % (COLUMNS - 1) == 0)
    };
    def.tiles = def.tiles.iter().filter(kept).collect();
    (def.rules, def.wrap.columns) = (1 + seed as u32 % 2, wraps.then_some(COLUMNS));
    def.platforms.truncate(dice.pick(&[0, 1, 3]));
    def.zones.truncate(2);
    def.kill_y = Some(Fx::int(300));
    def.platforms.push(PlatformDef::new("shelf", Vec2::int(220, 150), Vec2::int(70, 4)));
    for id in (0..40).filter(|_| seed % 5 == 2) {
        let path = PathDef::Line { offset: dice.point(500, 900) };
        let mut motion = MotionDef::new(path, dice.px(100, 600));
        (motion.progress, motion.easing) = (dice.px(0, 1), dice.0.chance(1, 2));
        let mut platform =
            PlatformDef::new(format!("long{id}"), dice.point(-300, -200), Vec2::int(20, 4));
        (platform.motion, platform.one_way) = (Some(motion), true);
        def.platforms.push(platform);
    }
    def
}

/// Plain tiles all over, with gaps that the players fit exactly.
fn tight_level(seed: u64) -> LevelDef {
    let (mut def, mut dice) = (airy_level(5 * seed), Dice(Random::new(seed)));
    let cells = (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (column, row)));
    let tenths = dice.pick(&[0, 1, 2, 4]);
    let tile = |(column, row)| {
        let is_border = column % (COLUMNS - 1) == 0 || row % (ROWS - 1) == 0;
        let tile = if is_border { Tile::Solid } else { dice.pick(&[Tile::Solid, Tile::OneWay]) };
        let is_low_ceiling = row == ROWS - 3 && column > 12;
        let tile = if is_low_ceiling { Tile::Solid } else { tile };
        (is_border || is_low_ceiling || row > 2 && dice.0.chance(tenths, 10))
            .then_some((column, row, tile))
    };
    def.tiles = cells.filter_map(tile).collect();
    def.player.size = dice.pick(&[Vec2::int(16, 16), Vec2::int(10, 16), Vec2::int(30, 32)]);
    def.spawns = [80, 240].map(|x| SpawnDef::new(Vec2::int(x, 16))).into();
    def.platforms.drain(..def.platforms.len() - 1);
    def.zones.iter_mut().for_each(|zone| zone.at.x += Fx::int(999));
    def
}

/// The same level, in which every move takes the full routine. A vast zone rules out rooms, sleep,
/// gliding and shortlists, and a surface rules out the short turns.
fn without_shortcuts(mut def: LevelDef) -> LevelDef {
    let (at, size) = if def.wrap.columns.is_some() { (0, 320) } else { (-9000, 18_000) };
    def.zones.push(ZoneDef::new(
        "all",
        ZoneKind::Trigger,
        Vec2::int(at, at),
        Vec2::int(size, size),
    ));
    def.own_tiles.push(TileDef::new('i', Tile::Solid));
    def.own_tiles[0].surface.friction = Fx::ZERO;
    def
}

/// Mostly running and jumping.
fn inputs(seed: u64) -> Vec<[Option<Input>; 2]> {
    let calm = |input: Input| {
        let buttons = [Input::LEFT, Input::RIGHT, Input::JUMP].into_iter();
        buttons.filter(|&it| input.holds(it)).fold(Input::NONE, |all, it| all | it)
    };
    let rows = generate::inputs(seed, TICKS).into_iter().enumerate();
    rows.map(|(tick, row)| row.map(|it| if tick % 100 < 85 { it.map(calm) } else { it })).collect()
}

/// One call that could wake a body, or put one where a room does not hold.
fn disturb(world: &mut World<'_>, dice: &mut Dice, solid: bool) {
    let bodies: Vec<_> = world.state().bodies().map(|(id, body)| (id, body.rect())).collect();
    let (id, at) = if bodies.is_empty() { return } else { dice.pick(&bodies) };
    let mut options =
        dice.pick(&[world.view().falling(), world.view().falling(), BodyOptions::WEIGHTLESS]);
    (options.friction, options.solid) = (dice.pick(&[Fx::ZERO, Fx::ONE]), solid);
    let place = Vec2::new(dice.px(0, 310), dice.px(16, 200));
    let near = world.view().level().cell_at(at.feet() + dice.point(-16, 16));
    let (column, row) = near.map_or((1, 1), |(column, row)| (column, row.clamp(1, ROWS - 2)));
    let shelf = world.view().platform_named("shelf").unwrap();
    match dice.0.below(12) {
        0..4 => _ = world.spawn_body(Rect::new(place, dice.point(1, 14)), options),
        4 => _ = world.teleport(id, place),
        5 | 6 => _ = world.push(id, dice.point(-30, 30)),
        7 => world.adjust_velocity(id, dice.point(-5, 5)),
        8 => _ = world.set_options(id, options),
        9 => _ = world.switch_platform(shelf, dice.0.chance(2, 3)),
        10 if world.state().tick() > 200 || solid => {
            _ = world.set_tile(column, row, dice.pick(&[None, Some(Tile::Solid.into())]));
        }
        11 if id.slot().is_none() => world.kill(id),
        _ => {}
    }
}

/// The events without the added zone's, and the work.
fn step(
    game: &Platformer,
    state: &mut State,
    inputs: &[Option<Input>],
    seed: u64,
) -> (Vec<Event>, u64) {
    let (mut events, mut dice) =
        (Vec::new(), Dice(Random::new(seed << 20 | u64::from(state.tick()))));
    let ((), work) = work::metered(u64::MAX, || {
        let mut world = game.world(state, &mut events);
        world.step(inputs);
        // Now and then all is left in peace, so that rooms last and bodies fall asleep.
        if dice.0.chance(1, 4) && world.state().tick() % 200 < 140 {
            disturb(&mut world, &mut dice, false);
        }
        // A jump that is pressed in a driven tick waits, and can then be made in coyote time.
        if dice.0.chance(1, 3) && world.state().tick() % 200 < 40 {
            world.drive(1, Vec2::int(0, -1));
        }
    })
    .unwrap();
    events.retain(|event| event.zone.is_none_or(|zone| zone.index() < 2));
    (events, work)
}

#[test]
fn warm_caches_give_the_result_of_the_full_routine_and_the_work_of_cold_ones() {
    let ticks_without_a_search = assert_caches_change_nothing(airy_level);
    assert!(ticks_without_a_search > 10 * level_count(), "{ticks_without_a_search}");
}

#[test]
fn caches_change_nothing_in_tight_places() {
    let ticks_without_a_search = assert_caches_change_nothing(tight_level);
    assert!(ticks_without_a_search > 10 * level_count(), "{ticks_without_a_search}");
}

/// Returns how many ticks with several bodies the caches answered by themselves.
fn assert_caches_change_nothing(level: fn(u64) -> LevelDef) -> u64 {
    let (mut ticks_without_a_search, mut checksummer) = (0, Checksummer::new());
    // Its caches come from a wrong guess, and at first from another level.
    let mut warm = game(airy_level(0)).start();
    for seed in (0..level_count()).filter(|&seed| Level::new(level(seed)).is_ok()) {
        let (game, slow_game) = (game(level(seed)), game(without_shortcuts(level(seed))));
        let (mut slow, mut saved, inputs) = (slow_game.start(), game.start(), inputs(seed));
        for (inputs, wrong_guess) in inputs.iter().zip(inputs.iter().rev()) {
            warm.clone_from(&saved);
            if saved.tick() % 16 == 15 {
                (0..5).for_each(|_| _ = step(&game, &mut warm, wrong_guess, !seed));
                warm.clone_from(&saved);
            }
            checksummer.checksum(&game, &saved);
            let mut cold = game.decode_state(&mut Decoder::new(checksummer.encoded())).unwrap();
            let (events, work) = step(&game, &mut warm, inputs, seed);
            let place = (seed, saved.tick());
            assert_eq!(
                (&events, &warm),
                (&step(&slow_game, &mut slow, inputs, seed).0, &slow),
                "{place:?}"
            );
            assert_eq!(
                ((events, work), &warm),
                (step(&game, &mut cold, inputs, seed), &cold),
                "{place:?}"
            );
            ticks_without_a_search +=
                u64::from(warm.collision_tests() == 0 && warm.bodies().count() > 4);
            saved.clone_from(&warm);
        }
    }
    ticks_without_a_search
}

/// The sweep charges for a ceiling among so many solids, so a room must not answer in its place.
#[test]
fn head_that_meets_a_ceiling_among_many_solids_is_never_free() {
    let tile = |column: u32, row: u32| match (column % 3, row % 3) {
        (0, 0) => Some((column, row, Tile::OneWay)),
        (0, _) | (_, 0) => Some((column, row, Tile::Solid)),
        _ => None,
    };
    let mut def = LevelDef::default();
    def.tiles = (0..16).filter_map(|at| tile(at % 4, at / 4)).collect();
    def.tile_size = 8;
    (def.player.size, def.spawns) = (Vec2::int(14, 13), vec![SpawnDef::new(Vec2::int(9, 11))]);
    let (game, mut events) = (game(def), Vec::<Event>::new());
    let (mut state, mut bumps, mut most_otherwise) = (game.start(), Vec::new(), 0);
    for tick in 0..60 {
        let inputs = [Some(if tick % 20 < 10 { Input::NONE } else { Input::JUMP }), None];
        let ((), work) =
            work::metered(u64::MAX, || game.step(&mut state, &inputs, &mut events)).unwrap();
        if state.body(BodyId::Player(0)).unwrap().rect().min.y == Fx::int(8) {
            bumps.push(work);
        } else {
            most_otherwise = most_otherwise.max(work);
        }
    }
    assert_eq!(bumps.len(), 3);
    assert!(bumps.iter().all(|&work| work > most_otherwise), "{bumps:?}, {most_otherwise}");
}

#[test]
fn body_that_slept_in_one_level_falls_in_another() {
    let mut def = LevelDef::default();
    def.spawns.push(SpawnDef::new(Vec2::int(0, -99)));
    let floorless = game(def.clone());
    def.tiles = [(9, 1, Tile::Solid)].into_iter().collect();
    let (floored, mut events) = (game(def), Vec::<Event>::new());
    let mut state = floored.start();
    let mut world = floored.world(&mut state, &mut events);
    let id = world
        .spawn_body(Rect::new(Vec2::int(148, 8), Vec2::int(8, 8)), world.view().falling())
        .unwrap();
    (0..9).for_each(|_| world.step([None; 2]));
    assert!(state.body(id).unwrap().is_grounded() && state.collision_tests() == 0);
    floorless.step(&mut state, &[None; 2], &mut events);
    assert!(!state.body(id).unwrap().is_grounded());
}

/// Only a `World` that has made several searches takes a census of the bodies.
#[test]
fn many_calls_on_one_world_give_the_result_of_a_world_for_each() {
    let mut most_bodies = 0;
    for seed in (0..level_count() / 4).filter(|&seed| Level::new(airy_level(seed)).is_ok()) {
        let game = game(airy_level(seed));
        let [mut one, mut each] =
            [(); 2].map(|()| (game.start(), Vec::new(), Dice(Random::new(seed))));
        let mut world = game.world(&mut one.0, &mut one.1);
        for call in 1..600 {
            let mut fresh = game.world(&mut each.0, &mut each.1);
            disturb(&mut world, &mut one.2, true);
            disturb(&mut fresh, &mut each.2, true);
            if call % 200 == 0 {
                world.step([Some(Input::RIGHT); 2]);
                fresh.step([Some(Input::RIGHT); 2]);
            }
        }
        most_bodies = most_bodies.max(one.0.bodies().count());
        assert_eq!((one.0, one.1), (each.0, each.1), "seed {seed}");
    }
    assert!(most_bodies > 60, "{most_bodies}");
}
