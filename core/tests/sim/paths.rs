//! Where moving platforms are.

use foothold::level::Level;
use foothold::math::{Fx, Rect, Vec2};

use crate::support::*;

fn mover(motion: &str) -> Level {
    level(
        &(platform("p", [0.0, 0.0, 8.0, 8.0], &format!("move = {{ {motion} }}"))
            + &spawn(0.0, -900.0)),
    )
}

fn places(level: &Level, ticks: std::ops::RangeInclusive<u32>) -> Vec<Vec2> {
    ticks.map(|tick| level.platform_rect(0, tick).min).collect()
}

fn steps(places: &[Vec2]) -> Vec<f64> {
    places.windows(2).map(|pair| (pair[1] - pair[0]).length().to_f64()).collect()
}

#[test]
fn line_runs_at_its_speed_in_any_direction_and_turns_without_jitter() {
    for (x, y) in [(100.0, 0.0), (0.0, -100.0), (60.0, 80.0), (-80.0, 60.0), (-28.0, -96.0)] {
        let level = mover(&format!("offset = [{x}, {y}], speed = 90"));
        let places = places(&level, 0..=4 * 67);
        assert_eq!([places[0], places[67], places[134]], [Vec2::ZERO, at(x, y), Vec2::ZERO]);
        assert!(steps(&places).iter().all(|step| (step - 100.0 / 67.0).abs() < 1e-4));
        assert!((1..=67).all(|k| places[67 - k] == places[67 + k]));
    }
}

#[test]
fn no_path_drifts_in_a_million_ticks() {
    let periods = [
        ("offset = [100.1, -33.3], speed = 63.3, wait = 0.25, easing = true, progress = 0.3", 230),
        ("path = 'sine', offset = [100, 0], speed = 60, amplitude = 20, waves = 1.5", 200),
        ("path = 'circle', offset = [0, 50], speed = 60", 314),
        ("path = 'waypoints', points = [[30, 0], [30, 40]], speed = 60, loop = true", 120),
    ];
    for (motion, period) in periods {
        let (level, later) = (mover(motion), 1_000_000_u32.next_multiple_of(period));
        assert_eq!(places(&level, 0..=period), places(&level, later..=later + period), "{motion}");
    }
}

#[test]
fn progress_starts_part_of_the_way_heading_for_b() {
    let level = mover("offset = [256, 0], speed = 120, progress = 0.25");
    assert_eq!(places(&level, 0..=1), [at(64.0, 0.0), at(66.0, 0.0)]);
    let level = mover("offset = [256, 0], speed = 120, progress = 1");
    assert_eq!(places(&level, 0..=1), [at(256.0, 0.0), at(254.0, 0.0)]);
}

#[test]
fn wait_pauses_at_both_ends() {
    let level = mover("offset = [2, 0], speed = 60, wait = 0.05");
    let xs: Vec<i64> = places(&level, 0..=12).iter().map(|place| place.x.floor()).collect();
    assert_eq!(xs, [0, 1, 2, 2, 2, 2, 1, 0, 0, 0, 0, 1, 2]);
}

#[test]
fn easing_is_smoothstep_and_takes_no_longer() {
    let places = places(&mover("offset = [0, 128], speed = 60, easing = true"), 0..=256);
    assert_eq!([32, 64, 96, 128, 256].map(|tick| places[tick].y.floor()), [20, 64, 108, 128, 0]);
    let steps = steps(&places);
    assert!(steps[..64].is_sorted() && steps[0] < 0.03 && steps[127] == steps[128]);
}

#[test]
fn leg_lasts_at_least_a_tick() {
    let level = mover("offset = [1, 0], speed = 6000");
    assert_eq!(places(&level, 0..=2), [Vec2::ZERO, at(1.0, 0.0), Vec2::ZERO]);
}

#[test]
fn sine_weaves_across_the_line_and_meets_both_ends() {
    let level = mover("path = 'sine', offset = [-160, 0], speed = 60, amplitude = 24, waves = 2");
    let places = places(&level, 0..=320);
    let expected =
        [at(-20.0, -24.0), at(-60.0, 24.0), at(-160.0, 0.0), at(-140.0, 24.0), Vec2::ZERO];
    assert_eq!([20, 60, 160, 180, 320].map(|tick| places[tick]), expected);
}

#[test]
fn circle_keeps_its_radius_and_speed_either_way_round() {
    for (clockwise, first_x) in [(true, 1), (false, -1)] {
        let level = mover(&format!(
            "path = 'circle', offset = [0, 50], speed = 60, clockwise = {clockwise}"
        ));
        let places = places(&level, 0..=400);
        assert_eq!(
            (places[1].x.signum(), places[157], places[314]),
            (first_x, at(0.0, 100.0), Vec2::ZERO)
        );
        assert!(
            places
                .iter()
                .all(|&place| ((place - at(0.0, 50.0)).length() - px(50.0)).abs() < px(1e-4))
        );
        assert!(steps(&places).iter().all(|step| (step - 1.0005).abs() < 1e-4));
    }
}

#[test]
fn waypoints_are_met_exactly_there_and_back_or_in_a_loop() {
    let points = "path = 'waypoints', points = [[30, 0], [30, 40]], speed = 60";
    let (corner, end) = (at(30.0, 0.0), at(30.0, 40.0));
    let back = places(&mover(points), 0..=140);
    assert_eq!([30, 70, 110, 140].map(|tick| back[tick]), [corner, end, corner, Vec2::ZERO]);
    let round = places(&mover(&format!("{points}, loop = true")), 0..=150);
    assert_eq!(
        [70, 95, 120, 150].map(|tick| round[tick]),
        [end, at(15.0, 20.0), Vec2::ZERO, corner]
    );
    assert!(steps(&round).iter().chain(&steps(&back)).all(|step| (step - 1.0).abs() < 1e-4));
}

#[test]
fn index_finds_a_platform_all_along_its_path() {
    let paths = [
        "offset = [9000, -7000], speed = 700, easing = true",
        "path = 'sine', offset = [-3000, 2000], amplitude = 300, waves = 3, speed = 300",
        "path = 'circle', offset = [1500, 900], speed = 900, easing = true",
        "offset = [-4000, 0], speed = 700, wait = 0.5",
        "path = 'circle', offset = [300, 0], speed = 20000",
        "path = 'waypoints', points = [[900, 900], [-4000, 100]], speed = 1000, loop = true",
    ];
    for path in paths {
        let game = foothold::sim::Platformer::new(mover(path), foothold::sim::Setup::new(1));
        let mut run = Run::of(game.unwrap());
        for _ in 0..1500 {
            run.step(NONE);
            let Rect { min, max } = run.platform("p").rect;
            for corner in [min, max] {
                assert!(
                    run.view().is_blocked(Rect::new(corner, Vec2::ZERO).grown(Fx::EPSILON)),
                    "{path}"
                );
            }
        }
    }
}
