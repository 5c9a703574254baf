//! Slopes of 1 in 2, and one-way slopes.

use foothold::math::{Angle, Fx};
use foothold::sim::{EventKind, Input};

use crate::support::*;

/// Hills of each kind on a floor at y = 48, whose tops are at y = 16.
const HILLS: [&str; 6] = [
    "................ .....12##34..... ...12######34... ################",
    "................ .....56--78..... ...56......78... ################",
    "................ ......{--}...... .....{....}..... ################",
    "................ ...../##34...... ...12#####}..... ################",
    "................ ....56}......... ...{...78....... ################",
    "................ ....12-78....... .../#....\\...... ################",
];

#[test]
fn runner_crosses_each_hill_at_full_speed_without_leaving_it() {
    for (map, offset) in HILLS.iter().flat_map(|map| OFFSETS.map(|offset| (map, offset))) {
        for speed in [180.0, 77.7, 900.0] {
            let tuning = format!("player = {{ run_speed = {speed}, acceleration = 0 }}");
            for (input, x) in [(RIGHT, 2.0), (LEFT, 240.0)] {
                let mut run = Run::new(&[&tiles(map), &tuning, &spawn(x + offset, 48.0)]);
                let mut highest = run.feet();
                while (run.x() - px(x)).abs() < px(215.0) {
                    let from = run.x();
                    run.step(input);
                    highest = highest.min(run.feet());
                    assert!(run.grounded(), "{map} {speed} {input} at {:?}", run.rect());
                    assert_eq!(
                        (run.x() - from).abs(),
                        run.view().level().per_tick(px(speed)),
                        "{map} {speed} {from}"
                    );
                }
                assert!(highest < px(18.0) && run.feet() == px(48.0), "{map} {speed}: {highest}");
            }
        }
    }
}

#[test]
fn gentle_slope_rises_half_as_far_as_it_runs() {
    let mut run = Run::new(&[&tiles(HILLS[0]), &spawn(2.0, 48.0)]);
    run.until(RIGHT, |run| run.x() > px(70.0));
    run.hold(NONE, 30);
    assert_eq!(px(48.0) - run.feet(), (run.rect().max.x - px(48.0)) / 2);
    let hit = run.view().cast_ray(at(60.0, 0.0), at(60.0, 90.0)).unwrap();
    assert_eq!(hit.point, at(60.0, 42.0));
}

#[test]
fn ramp_is_passed_from_beneath_and_dropped_through_but_holds_a_fall() {
    let ramps = [
        "........ ....{... ...{.... ..{..... .{...... ########",
        "........ ......56 ....56.. ..56.... 56...... ########",
    ];
    for (map, held) in ramps.iter().flat_map(|map| [NONE, LEFT, RIGHT].map(|held| (map, held))) {
        let mut run = Run::new(&[&tiles(map), "player.jump_speed = 420", &spawn(46.0, 80.0)]);
        run.hold(JUMP, 70);
        assert!(run.grounded() && run.feet() < px(60.0), "{map}: {:?}", run.rect());
        run.step(NONE);
        run.step(DOWN | JUMP | held);
        run.until(held, Run::grounded);
        assert_eq!((run.feet(), run.count(EventKind::Dropped)), (px(80.0), 1), "{map} {held}");
    }
    let mut run = Run::new(&[&tiles(ramps[0]), &spawn(90.0, 80.0)]);
    run.until(LEFT, |run| run.x() < Fx::ZERO);
    assert_eq!((run.feet(), run.count(EventKind::Landed)), (px(80.0), 0));
}

#[test]
fn ramp_gives_way_rather_than_crush() {
    let map = tiles("........ ###..... ..#..... ....{... ...{.... ########");
    let lid = platform("lid", [30.0, 40.0, 90.0, 10.0], "");
    let ram = platform("ram", [-10.0, 60.0, 16.0, 16.0], &line([1.0, 0.0], 90));
    let mut run = Run::new(&[&map, &lid, &ram, &spawn(10.0, 80.0)]);
    run.hold(NONE, 90);
    assert_eq!((run.x(), run.count(EventKind::Died)), (px(96.0), 0));
}

#[test]
fn rope_hauls_a_player_up_a_gentle_slope_smoothly() {
    let post = platform("post", [130.0, -10.0, 8.0, 26.0], "grapple_sides = 15");
    let mut run = Run::new(&["rules = 2", &tiles(HILLS[0]), &post, &spawn(20.0, 48.0)]);
    let input = UP | Input::grapple(Angle::from_degrees(px(17.0)));
    run.step(input);
    while run.x() < px(90.0) {
        let from = run.x();
        run.step(input);
        assert!(
            run.grounded() && (px(1.5)..px(2.5)).contains(&(run.x() - from)),
            "{from} {:?}",
            run.rect()
        );
    }
}
