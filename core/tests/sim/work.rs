//! Levels and states that are small, and made to cost much.

use foothold::Game;
use foothold::game::work::{self, metered};
use foothold::level::*;
use foothold::math::{Fx, Rect, Vec2};
use foothold::sim::*;

use crate::support::*;

fn work_of<T>(task: impl FnOnce() -> T) -> u64 {
    metered(u64::MAX, task).unwrap().1
}

fn work_of_a_tick(run: &mut Run, input: Input) -> u64 {
    let inputs = vec![Some(input); run.game.players()];
    work_of(|| run.game.step(&mut run.state, &inputs, &mut Vec::new()))
}

#[test]
fn inner_task_is_held_to_the_outer_allowance_and_charged_to_it() {
    assert_eq!(metered(10, || metered(7, || work::spend(6))), Ok((Ok((true, 6)), 6)));
    assert_eq!(metered(10, || metered(5, || work::spend(600)).is_err()), Ok((true, 6)));
    assert!(metered(10, || assert!(metered(99, || work::spend(11)).is_err())).is_err());
    assert!(std::panic::catch_unwind(|| metered(0, || assert!(work::spend(1)))).is_err());
    assert!(work::spend(1000));
}

/// A player of 1 px makes the cells of the index small.
fn tiny_players() -> LevelDef {
    let mut def = LevelDef::default();
    (def.player.size, def.spawns) = (Vec2::int(1, 1), vec![SpawnDef::new(Vec2::int(900, 900))]);
    def
}

fn add_large_zones(def: &mut LevelDef, count: u32) {
    let zone = |id: u32| {
        ZoneDef::new(id.to_string(), ZoneKind::Trigger, Vec2::ZERO, Vec2::int(1900, 1900))
    };
    def.zones.extend((0..count).map(zone));
}

#[test]
fn many_spawns_and_giant_profiles_add_little_to_loading() {
    let mut def = tiny_players();
    add_large_zones(&mut def, 10);
    let plain = work_of(|| Level::new(def.clone()).unwrap());
    let mut giant = def.player.clone();
    giant.size = Vec2::int(4096, 4096);
    def.profiles = (0..64).map(|id: u32| Profile::new(id.to_string(), giant.clone())).collect();
    def.spawns = vec![def.spawns[0]; 1024];
    assert!(work_of(|| Level::new(def).unwrap()) < 2 * plain);
}

#[test]
fn level_that_needs_more_work_than_is_allowed_is_not_built() {
    let mut def = tiny_players();
    add_large_zones(&mut def, 500);
    assert!(metered(100_000, || assert!(Level::new(def).unwrap_err().is_over_limit())).is_err());
}

#[test]
fn wide_fast_platform_is_swept_once_and_not_once_for_each_cell() {
    let mut def = tiny_players();
    for id in 0..10 {
        let mut platform =
            PlatformDef::new(id.to_string(), Vec2::int(0, id), Vec2::int(1500, 1500));
        let path = PathDef::Line { offset: Vec2::int(700, 700) };
        (platform.one_way, platform.motion) = (true, Some(MotionDef::new(path, Fx::int(60_000))));
        def.platforms.push(platform);
    }
    let mut run = Run::of(Platformer::new(Level::new(def).unwrap(), Setup::new(1)).unwrap());
    let work = work_of_a_tick(&mut run, NONE);
    assert!((10_000..50_000).contains(&work), "{work}");
}

#[test]
fn tick_gives_up_soon_after_its_allowance_is_spent() {
    let mut def = tiny_players();
    add_large_zones(&mut def, 100);
    let mut run = Run::of(Platformer::new(Level::new(def).unwrap(), Setup::new(1)).unwrap());
    let mut solid = BodyOptions::WEIGHTLESS;
    solid.solid = true;
    for _ in 0..1000 {
        let id = run.add([50.0, 50.0, 8.0, 8.0], BodyOptions::WEIGHTLESS);
        run.edit(|world| world.set_options(id, solid)).unwrap();
    }
    // In full it has 100,000 events, and links a million pairs of bodies.
    let mut events = Vec::new();
    assert!(metered(50_000, || run.game.step(&mut run.state, &[Some(NONE)], &mut events)).is_err());
    assert!(events.len() < 2000 && run.state.collision_tests() < 50_000);
}

#[test]
fn call_for_each_of_ten_times_the_solid_bodies_is_about_ten_times_the_work() {
    let [few, many] = [200, 2000].map(|count| {
        let mut run = Run::new(&[&floor(), &spawn(0.0, 0.0)]);
        work_of(|| {
            run.edit(|world| {
                for column in 0..count {
                    let rect = Rect::new(Vec2::int(16 * column as i32, 64), Vec2::int(8, 8));
                    let id = world.spawn_body(rect, BodyOptions::WEIGHTLESS.pushable()).unwrap();
                    world.push(id, Vec2::int(1, 0)).unwrap();
                }
                (0..count).for_each(|column| {
                    assert!(world.set_tile(column, 4, Some(Tile::Solid.into())).is_err());
                });
            });
        })
    });
    assert!(many < 12 * few, "{few} and {many}");
}
