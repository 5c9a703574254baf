//! Projectiles, box casts, and the options of bodies.

use foothold::level::Side;
use foothold::math::{Fx, Rect, Vec2};
use foothold::sim::*;

use crate::support::*;

const ARROW: Class = Class::new("arrow");

fn shoot(run: &mut Run, [x, y]: [f64; 2], velocity: [f64; 2], impact: Impact) -> BodyId {
    let id = run
        .add([x, y, 4.0, 2.0], BodyOptions::WEIGHTLESS.shot(impact, Some(FIRST)).of_class(ARROW));
    run.edit(|world| world.set_velocity(id, at(velocity[0], velocity[1])));
    id
}

#[test]
fn no_arrow_passes_a_thin_moving_wall_and_each_rides_it() {
    for (step, speed) in [[-9.0, 0.5], [-0.7, -1.0], [3.0, 0.0]]
        .into_iter()
        .flat_map(|it| [7.3, 31.0, 900.0].map(|speed| (it, speed)))
    {
        let wall = platform("wall", [200.0, -900.0, 1.0, 800.0], &line(step, 70));
        let mut run = Run::new(&[&floor(), &wall, &spawn(-900.0, 0.0)]);
        let arrows: Vec<_> = (0..10)
            .map(|at| shoot(&mut run, [f64::from(at) * 1.7, -500.0], [speed, 0.3], Impact::Stick))
            .collect();
        run.hold(NONE, 60);
        let offsets = |run: &Run| {
            arrows
                .iter()
                .map(|&id| run.body(id).max - run.platform("wall").rect.min)
                .collect::<Vec<_>>()
        };
        let (before, id) = (offsets(&run), run.platform("wall").id);
        run.hold(NONE, 60);
        assert!(before.iter().all(|offset| offset.x == Fx::ZERO) && offsets(&run) == before);
        let hit = run.last(EventKind::Hit);
        assert_eq!(
            (run.count(EventKind::Hit), hit.platform, hit.side),
            (10, Some(id), Some(Side::Left))
        );
        assert_eq!(run.state.stuck_in(arrows[0]), Some(Obstacle::Platform(id)));
        assert_eq!(run.state.body(arrows[0]).unwrap().velocity(), at(speed, 0.3));
    }
}

#[test]
fn hit_names_the_tile_and_the_arrow_falls_when_that_breaks() {
    let mut run = Run::new(&[&tiles("......## ......## ......## ########"), &spawn(0.0, 48.0)]);
    let arrow = shoot(&mut run, [4.0, 30.0], [20.0, -2.0], Impact::Stick);
    run.hold(NONE, 9);
    let hit = run.last(EventKind::Hit);
    assert_eq!((hit.body, hit.tile, hit.side), (Some(arrow), Some((6, 1)), Some(Side::Left)));
    assert_eq!((run.body(arrow).max.x, run.state.bodies_of(ARROW).count()), (px(96.0), 1));

    let falling = run.view().falling().shot(Impact::Stick, None);
    run.edit(|world| world.set_options(arrow, falling).and(world.set_tile(6, 1, None))).unwrap();
    run.hold(NONE, 30);
    assert_eq!(run.count(EventKind::Loosened), 1);
    assert_eq!(run.state.stuck_in(arrow), Some(Obstacle::Tile { column: 5, row: 3 }));
}

#[test]
fn arrow_passes_its_owner_sticks_in_a_runner_and_falls_when_they_die() {
    let mut run = Run::with(&[&floor(), &spawn(0.0, 0.0), &spawn(200.0, 0.0)], Setup::new(2));
    let (arrow, target) =
        (shoot(&mut run, [-50.0, -12.0], [90.0, 0.0], Impact::Stick), BodyId::Player(1));
    for tick in 0..30 {
        run.step_all(&[Some(NONE), Some(if tick < 5 { LEFT } else { LEFT | JUMP })]);
        assert!(run.count(EventKind::Hit) == 0 || run.body(arrow).max.x == run.body(target).min.x);
    }
    assert_eq!((run.count(EventKind::Hit), run.last(EventKind::Hit).other), (1, Some(target)));
    run.edit(|world| world.kill(target));
    run.step(NONE);
    assert_eq!(
        (run.state.stuck_in(arrow), run.last(EventKind::Loosened).other),
        (None, Some(target))
    );
}

#[test]
fn two_who_are_hit_at_once_are_both_hit() {
    let mut run = Run::with(
        &[&floor(), &spawn(-90.0, 0.0), &spawn(50.0, 0.0), &spawn(50.0, 0.0)],
        Setup::new(3),
    );
    shoot(&mut run, [0.0, -12.0], [9.0, 0.0], Impact::Vanish);
    run.hold(NONE, 9);
    let told: Vec<_> =
        run.events.iter().map(|(_, it)| (it.kind, it.other.and_then(BodyId::slot))).collect();
    assert_eq!(
        told,
        [(EventKind::Hit, Some(1)), (EventKind::Hit, Some(2)), (EventKind::Died, None)]
    );
}

#[test]
fn dropped_projectile_is_an_ordinary_body_and_a_wall_knocks_a_stuck_one_off() {
    let cart = platform("cart", [0.0, -60.0, 40.0, 8.0], &line([1.0, 0.0], 200));
    let brush = platform("brush", [100.0, -90.0, 8.0, 30.0], "");
    let mut run = Run::new(&[&floor(), &cart, &brush, &spawn(-90.0, 0.0)]);
    let stone = shoot(&mut run, [-50.0, -30.0], [1.0, 5.0], Impact::Drop);
    let arrow = shoot(&mut run, [20.0, -70.0], [0.0, 5.0], Impact::Stick);
    run.hold(NONE, 60);
    assert_eq!(
        (run.state.options(stone).unwrap().projectile, run.body(stone).max.y),
        (None, Fx::ZERO)
    );
    run.hold(NONE, 60);
    assert_eq!((run.body(arrow).max.x, run.state.stuck_in(arrow)), (px(100.0), None));
}

#[test]
fn box_cast_finds_the_first_face_in_its_way() {
    let map = tiles("........ ..--.... .......# .....12# ########");
    let run = Run::new(&[&map, &spawn(0.0, 64.0)]);
    let cast = |[x, y]: [f64; 2], by: Vec2| {
        let hit = run.view().cast_box(Rect::new(at(x, y), at(8.0, 8.0)), by)?;
        Some((hit.rect.min, hit.side, hit.obstacle))
    };
    let tile = |column, row| Obstacle::Tile { column, row };
    assert_eq!(cast([0.0, 34.0], at(9000.0, 0.0)), Some((at(104.0, 34.0), Side::Left, tile(7, 2))));
    assert_eq!(cast([0.0, 56.0], at(900.0, 0.0)), Some((at(72.0, 56.0), Side::Top, tile(5, 3))));
    assert_eq!(cast([96.0, 0.0], at(0.0, 900.0)), Some((at(96.0, 44.0), Side::Top, tile(6, 3))));
    assert_eq!(cast([50.0, -50.0], at(0.0, 900.0)), Some((at(50.0, 8.0), Side::Top, tile(3, 1))));
    assert_eq!(cast([50.0, 40.0], at(0.0, -900.0)), None);
    assert_eq!(cast([0.0, 34.0], at(103.0, 0.0)), None);
}

#[test]
fn ten_times_the_projectiles_and_targets_are_ten_times_the_work() {
    let work = [50, 500].map(|count| {
        let mut run = Run::new(&[&floor(), &spawn(-900.0, 0.0)]);
        for at in (0..count).map(|at| f64::from(at) * 9.0) {
            run.add([at, -50.0, 4.0, 4.0], BodyOptions::WEIGHTLESS);
            shoot(&mut run, [at, -60.0], [3.0, 0.0], Impact::Stick);
        }
        run.step(NONE);
        run.state.collision_tests()
    });
    assert!(work[1] <= 12 * work[0], "{work:?}");
}
