//! Carry, push and crush: faults that users have reported against other engines.

use foothold::level::{PlatformState, Side};
use foothold::math::{Fx, Vec2};
use foothold::sim::{EventKind, Setup};

use crate::support::*;

const SIDES: [f64; 2] = [1.0, -1.0];
const KINDS: [&str; 2] = ["one_way = false\n", "one_way = true\n"];

/// The player stands on `lift` for `ticks`, and never shifts on it.
fn assert_glued(motion: &str, offset: f64, ticks: u32) {
    let lift = platform("lift", [0.0, offset, 64.0, 8.0], motion);
    let mut run = Run::new(&["kill_y = 1000000", &lift, &spawn(20.0 + offset, offset)]);
    let seat = run.rect().min - run.platform("lift").rect.min;
    for tick in 1..=ticks {
        run.step(NONE);
        assert!(run.grounded(), "tick {tick} of {motion}");
        assert_eq!(run.rect().min - run.platform("lift").rect.min, seat, "tick {tick} of {motion}");
    }
    assert_eq!(run.events, []);
}

#[test]
fn rider_stays_on_a_rising_one_way_platform() {
    for speed in [0.1, 1.0, 4.0, 12.0, 100.0] {
        for offset in OFFSETS {
            assert_glued(&(line([0.0, -speed], 40) + KINDS[1]), offset, 200);
        }
    }
}

#[test]
fn rider_stays_on_a_lift_that_sinks_faster_than_falling() {
    for kind in KINDS {
        for speed in [8.5, 20.0, 300.0] {
            assert_glued(&(line([0.0, speed], 30) + kind), 0.3333, 150);
        }
    }
}

#[test]
fn rider_keeps_offset_through_turns() {
    for offset in OFFSETS {
        assert_glued("move = { offset = [64, 0], speed = 90 }", offset, 43 * 100);
    }
}

#[test]
fn rider_keeps_offset_on_every_path_at_any_speed() {
    let paths = [
        "offset = [-100, 70], easing = true, wait = 0.1",
        "offset = [900, -700]",
        "offset = [-2000, 0], wait = 0.1",
        "path = 'sine', offset = [300, 40], amplitude = 30, waves = 2",
        "path = 'circle', offset = [80, -30]",
        "path = 'waypoints', points = [[90, 0], [90, -90], [-200, 200]], loop = true",
    ];
    for path in paths {
        for kind in KINDS {
            for speed in [77, 600, 4000] {
                assert_glued(&format!("{kind}move = {{ {path}, speed = {speed} }}"), 0.25, 500);
            }
        }
    }
}

#[test]
fn straddling_two_movers_does_not_double_the_carry() {
    for (left, right, carried) in
        [(2.0, 2.0, 2.0), (-2.0, -2.0, -2.0), (1.0, 0.5, 0.5), (0.5, -0.5, 0.0)]
    {
        let a = platform("a", [-32.0, 0.0, 32.0, 8.0], &line([left, 0.0], 50));
        let b = platform("b", [0.0, 0.0, 32.0, 8.0], &line([right, 0.0], 50));
        let mut run = Run::new(&[&a, &b, &spawn(-6.0, 0.0)]);
        run.hold(NONE, 5);
        assert_eq!(run.x(), px(-6.0 + 5.0 * carried));
    }
}

#[test]
fn running_on_a_lift_covers_the_same_ground() {
    let distance = |motion: &str, input| {
        let lift = platform("lift", [-200.0, 0.0, 400.0, 8.0], motion);
        let mut run = Run::new(&[&lift, &spawn(0.0, 0.0)]);
        run.hold(input, 20);
        run.x() - run.platform("lift").rect.min.x
    };
    for input in [LEFT, RIGHT] {
        for step in [[0.0, -1.0], [0.0, -12.0], [0.0, 10.0], [2.0, -3.0]] {
            assert_eq!(distance(&line(step, 60), input), distance("", input));
        }
    }
}

#[test]
fn seams_in_a_floor_do_not_slow_a_runner() {
    let tiles = format!("tiles = '''\n{}\n'''", "#-..".repeat(50));
    let fill = (0..100).map(|i| {
        let x = f64::from(i / 2 * 64 + 32 + i % 2 * 16);
        platform(
            &format!("p{i}"),
            [x, 0.0, 16.0, 1.0 + f64::from(i % 7)],
            KINDS[i as usize % 3 / 2],
        )
    });
    let fill: String = fill.collect();
    for offset in OFFSETS {
        for (input, start, speed) in [(RIGHT, 0.0, 3.0), (LEFT, 3180.0, -3.0)] {
            let mut run = Run::new(&[&tiles, &fill, &spawn(start + offset, 0.0)]);
            run.hold(input, 10);
            for _ in 0..1000 {
                let before = run.x();
                run.step(input);
                assert_eq!((run.x() - before, run.grounded()), (px(speed), true));
            }
        }
    }
}

#[test]
fn seams_in_a_wall_do_not_catch_a_slider() {
    let tiles = format!("tiles = '''\n{}'''", "#\n##\n.\n".repeat(20));
    let fill =
        (0..20).map(|i| platform(&format!("p{i}"), [0.0, f64::from(i * 48 + 32), 9.0, 16.0], ""));
    let mut run = Run::new(&[&tiles, &fill.collect::<String>(), &spawn(-12.0, 20.25)]);
    run.hold(RIGHT, 10);
    for _ in 0..400 {
        let before = run.feet();
        run.step(RIGHT);
        assert_eq!((run.feet() - before, run.grounded(), run.x()), (px(2.0), false, px(-12.0)));
    }
}

#[test]
fn fast_fall_lands_on_a_thin_floor() {
    for kind in KINDS {
        for speed in [64.0, 1000.0] {
            for start in 0..256 {
                let tuning = format!("[player]\nmax_fall_speed = {}", speed * 60.0);
                let thin = platform("thin", [0.0, 0.0, 32.0, 1.0], kind);
                let feet = -200.0 - f64::from(start) * speed / 256.0;
                let mut run = Run::new(&[&tuning, &thin, &spawn(10.0, feet)]);
                run.edit(|world| world.set_velocity(FIRST, at(0.0, speed)));
                run.hold(NONE, 6);
                assert_eq!((run.feet(), run.grounded()), (Fx::ZERO, true));
            }
        }
    }
}

#[test]
fn fast_slanted_move_cannot_step_round_a_small_block() {
    for (dx, dy) in [(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-0.5, -1.0)] {
        let block = platform("block", [5.0 + 100.0 * dx, -13.0 + 100.0 * dy, 2.0, 2.0], "");
        let mut run = Run::new(&["kill_y = 9000", &block, &spawn(0.0, 0.0)]);
        let free = run.rect().min + at(200.0 * dx, 200.0 * dy);
        run.edit(|world| world.drive(0, at(200.0 * dx, 200.0 * dy)));
        run.step(NONE);
        assert_ne!(run.rect().min, free);
    }
}

#[test]
fn fast_thin_block_cannot_pass_through_a_body() {
    for step in
        [[200.0, 0.0], [-200.0, 0.0], [0.0, 200.0], [0.0, -200.0], [150.0, 150.0], [-150.0, 90.0]]
    {
        let block = [5.0 - step[0] / 2.0, -13.0 - step[1] / 2.0, 2.0, 2.0];
        let block = platform("block", block, &line(step, 5));
        let mut run = Run::new(&["[player]\ngravity = 0", &block, &spawn(0.0, 0.0)]);
        let before = run.rect();
        run.step(NONE);
        assert_ne!(run.rect(), before, "{step:?}");
    }
}

#[test]
fn pushed_body_lives_in_a_gap_of_its_size_and_is_crushed_once_below_it() {
    for side in SIDES {
        for (gap, crushed) in [(9.0, 0), (8.0, 0), (7.999, 1), (4.0, 1), (-20.0, 1)] {
            for speed in [30, 120, 1800] {
                let x = |left: f64, width: f64| if side > 0.0 { left } else { -left - width };
                let travel = (60.0 - gap) * side;
                let motion =
                    format!("move = {{ offset = [{travel}, 0], speed = {speed}, wait = 9 }}");
                let mut run = Run::new(&[
                    "[player]\nsize = [8, 8]\nrespawn_delay = 30",
                    &floor(),
                    &platform("wall", [x(60.0, 16.0), -32.0, 16.0, 32.0], ""),
                    &platform("block", [x(-32.0, 32.0), -32.0, 32.0, 32.0], &motion),
                    &format!("[[spawn]]\nat = [{}, -8]", x(20.25, 8.0)),
                ]);
                run.hold(NONE, 200);
                assert_eq!(run.count(EventKind::Crushed), crushed, "gap {gap} at {speed}");
                assert_eq!(run.count(EventKind::Died), crushed);
                assert_eq!(run.player().is_alive(), crushed == 0);
            }
        }
    }
}

#[test]
fn lift_crushes_under_a_ceiling_unless_it_is_one_way() {
    for (kind, crushed) in [(KINDS[0], 1), (KINDS[1], 0)] {
        let lift = platform("lift", [0.0, 0.0, 64.0, 8.0], &(line([0.0, -2.0], 60) + kind));
        let ceiling = platform("ceiling", [0.0, -80.0, 64.0, 16.0], "");
        let mut run = Run::new(&[&lift, &ceiling, &spawn(20.0, 0.0)]);
        run.hold(NONE, 20);
        assert!(run.player().body().touches(Side::Top));
        run.hold(NONE, 10);
        assert_eq!(run.count(EventKind::Crushed), crushed);
    }
}

#[test]
fn running_at_a_closing_door_is_no_crush() {
    let door = platform("door", [13.0, -64.0, 16.0, 39.0], &line([0.0, 5.0], 5));
    let mut run = Run::new(&["[player]\nacceleration = 0", &floor(), &door, &spawn(0.0, 0.0)]);
    run.hold(RIGHT, 4);
    assert_eq!((run.player().is_alive(), run.x()), (true, px(1.0)));
}

#[test]
fn falling_onto_a_rising_piston_lands_alive() {
    for kind in KINDS {
        for start in 0..64 {
            let piston =
                platform("piston", [0.0, 0.0, 32.0, 200.0], &(line([0.0, -10.0], 40) + kind));
            let feet = -50.0 - f64::from(start) / 4.0;
            let mut run =
                Run::new(&["[player]\nmax_fall_speed = 360", &piston, &spawn(10.0, feet)]);
            run.edit(|world| world.set_velocity(FIRST, at(0.0, 6.0)));
            run.hold(NONE, 10);
            assert_eq!(run.feet(), run.platform("piston").rect.min.y);
            assert_eq!((run.count(EventKind::Landed), run.events.len()), (1, 1));
        }
    }
}

#[test]
fn crumbled_platform_waits_for_its_space() {
    for kind in KINDS {
        let crumble =
            "crumble = { time_before_crumble = 0.1, crumble_time = 0.1, respawn_time = 0.5 }";
        let step = platform("step", [0.0, -10.0, 32.0, 8.0], &format!("{kind}{crumble}"));
        let mut run = Run::new(&[&floor(), &step, &spawn(10.0, -10.0)]);
        run.hold(NONE, 100);
        while run.rect().overlaps(run.platform("step").rect) {
            assert_eq!(run.platform("step").state, PlatformState::Respawning);
            run.step(RIGHT);
        }
        assert_eq!(run.platform("step").state, PlatformState::Stable);
        assert_eq!(run.ticks_of(EventKind::PlatformRestored), [run.state.tick()]);
    }
}

#[test]
fn standing_just_above_a_crumbling_platform_leaves_it_stable() {
    for trigger in ["stand", "touch"] {
        for drop in [1.0, 0.0001] {
            let ground = platform("ground", [-32.0, 0.0, 32.0, 8.0], "");
            let fragile = platform(
                "fragile",
                [0.0, drop, 32.0, 8.0],
                &format!("crumble.trigger = '{trigger}'"),
            );
            let mut run = Run::new(&[&ground, &fragile, &spawn(-2.0, 0.0)]);
            run.hold(NONE, 120);
            assert_eq!(run.events, []);
        }
    }
}

#[test]
fn advancing_block_pushes_an_idle_body() {
    for side in SIDES {
        for offset in OFFSETS {
            let block = platform(
                "block",
                [-10.0 - 40.0 * side, -20.0, 32.0, 10.0],
                &line([2.0 * side, 0.0], 60),
            );
            let mut run = Run::new(&[&floor(), &block, &spawn(offset, 0.0)]);
            run.hold(NONE, 60);
            let (body, block) = (run.rect(), run.platform("block").rect);
            assert!(if side > 0.0 { body.min.x == block.max.x } else { body.max.x == block.min.x });
        }
    }
}

#[test]
fn jump_that_peaks_just_under_a_one_way_top_falls_back() {
    let mut open = Run::new(&[&floor(), &spawn(0.0, 0.0)]);
    let peak = (0..60).map(|_| (open.step(JUMP), open.feet()).1).min().unwrap().to_f64();
    for (top, lands) in
        [(peak - 1.0, false), (peak - 0.0001, false), (peak, true), (peak + 1.0, true)]
    {
        let ledge = platform("ledge", [-20.0, top, 64.0, 8.0], KINDS[1]);
        let mut run = Run::new(&[&floor(), &ledge, &spawn(0.0, 0.0)]);
        run.hold(JUMP, 90);
        assert_eq!(run.feet(), if lands { px(top) } else { Fx::ZERO });
    }
}

#[test]
fn dropping_through_a_ledge_leaves_the_other_player_on_it() {
    for motion in [String::new(), line([0.0, 3.0], 60), line([1.0, -3.0], 60)] {
        let ledge = platform("ledge", [0.0, 0.0, 64.0, 8.0], &(motion + KINDS[1]));
        let mut run = Run::with(&[&ledge, &spawn(20.0, 0.0)], Setup::new(2));
        run.hold(DOWN | JUMP, 20);
        let top = run.platform("ledge").rect.min.y;
        assert!(run.feet() > top + px(10.0));
        assert_eq!(run.state.players()[1].body().rect().max.y, top);
        assert_eq!((run.count(EventKind::Dropped), run.events.len()), (1, 1));
    }
}

#[test]
fn pressing_on_a_wall_that_draws_away_keeps_the_contact() {
    let wall = platform("wall", [12.0, -40.0, 16.0, 40.0], &line([1.0, 0.0], 100));
    let mut run = Run::new(&[&floor(), &wall, &spawn(0.0, 0.0)]);
    run.hold(RIGHT, 10);
    for _ in 0..50 {
        run.step(RIGHT);
        assert!(run.player().body().touches(Side::Right));
        assert_eq!(run.velocity(), Vec2::int(1, 0));
    }
}
