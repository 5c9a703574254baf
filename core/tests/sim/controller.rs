//! Running, jumping and each assist, on and off.

use foothold::level::Facing;
use foothold::math::{Fx, Vec2};
use foothold::sim::{EventKind, Input, Setup};

use crate::support::*;

fn on_floor(tuning: &str, more: &str) -> Run {
    Run::new(&[&format!("[player]\n{tuning}"), &floor(), more, &spawn(0.0, 0.0)])
}

/// The height and the ticks in the air of a jump that is held for `held` ticks.
fn jump(tuning: &str, held: u32) -> (Fx, u32) {
    let (mut run, mut height) = (on_floor(tuning, ""), Fx::ZERO);
    while run.count(EventKind::Landed) == 0 {
        run.step(if run.state.tick() < held { JUMP } else { NONE });
        height = height.max(-run.feet());
    }
    (height, run.state.tick())
}

#[test]
fn runner_speeds_up_and_comes_to_a_dead_stop_both_ways() {
    for (input, sign, facing) in [(RIGHT, 1.0, Facing::Right), (LEFT, -1.0, Facing::Left)] {
        let mut run = on_floor("", "");
        let mut speeds = |input, ticks| -> Vec<f64> {
            (0..ticks).map(|_| (run.step(input), run.velocity().x.to_f64() * sign).1).collect()
        };
        assert_eq!(speeds(input, 7), [0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 3.0]);
        assert_eq!(speeds(NONE, 5), [2.25, 1.5, 0.75, 0.0, 0.0]);
        assert_eq!(run.player().facing(), facing);
    }
}

#[test]
fn air_control_is_a_share_of_the_grip_on_the_ground() {
    for (share, gain) in [(0.5, 0.25), (1.0, 0.5), (0.0, 0.0)] {
        let mut run = on_floor(&format!("air_control = {share}"), "");
        run.step(JUMP);
        run.step(JUMP | RIGHT);
        assert_eq!(run.velocity().x, px(gain));
    }
}

#[test]
fn holding_jump_longer_goes_higher_unless_the_cut_is_off() {
    let heights = [1, 5, 10, 40].map(|held| jump("", held).0);
    assert!(heights.is_sorted_by(|a, b| a < b) && heights[0] < px(20.0) && heights[3] > px(56.0));
    let plain = "jump_cut = 1\napex_gravity = 1";
    assert_eq!(jump(plain, 1), jump(plain, 40));
}

#[test]
fn held_jump_lingers_at_its_apex() {
    assert!(jump("", 60).1 >= jump("apex_gravity = 1", 60).1 + 3);
}

#[test]
fn holding_jump_does_not_jump_again() {
    let mut run = on_floor("", "");
    run.hold(JUMP, 200);
    assert_eq!(run.ticks_of(EventKind::Jumped), [1]);
}

#[test]
fn coyote_time_lasts_to_the_tick() {
    for (time, late, works) in [(0.1, 1, true), (0.1, 6, true), (0.1, 7, false), (0.0, 1, false)] {
        let ledge = platform("ledge", [0.0, 0.0, 32.0, 8.0], "");
        let mut run =
            Run::new(&[&format!("[player]\ncoyote_time = {time}"), &ledge, &spawn(0.0, 0.0)]);
        run.until(RIGHT, |run| !run.grounded());
        run.hold(RIGHT, late - 1);
        run.step(RIGHT | JUMP);
        assert_eq!(run.count(EventKind::Jumped), usize::from(works), "{late} ticks late");
    }
}

#[test]
fn coyote_time_is_no_double_jump() {
    let mut run = on_floor("jump_buffer = 0", "");
    [JUMP, NONE, JUMP, NONE, JUMP].into_iter().for_each(|input| run.step(input));
    assert_eq!(run.count(EventKind::Jumped), 1);
}

#[test]
fn early_press_is_buffered_to_the_tick() {
    for (time, early, works) in [(0.1, 1, true), (0.1, 6, true), (0.1, 7, false), (0.0, 1, false)] {
        let mut run =
            Run::new(&[&format!("[player]\njump_buffer = {time}"), &floor(), &spawn(0.0, -50.0)]);
        let mut fall = run.clone();
        fall.until(NONE, Run::grounded);
        let first_chance = fall.state.tick() + 1;
        run.hold(NONE, first_chance - early - 1);
        run.hold(JUMP, 20);
        assert_eq!(run.ticks_of(EventKind::Jumped), Vec::from_iter(works.then_some(first_chance)));
    }
}

#[test]
fn head_slips_round_a_corner_by_up_to_the_correction() {
    for (correction, overlap, slips) in
        [(4, 0.5, true), (4, 4.0, true), (4, 4.01, false), (0, 0.5, false)]
    {
        for (left, nudge) in [(12.0 - overlap, -overlap), (overlap - 32.0, overlap)] {
            let ceiling = platform("ceiling", [left, -60.0, 32.0, 16.0], "");
            let mut run = on_floor(&format!("corner_correction = {correction}"), &ceiling);
            run.hold(JUMP, 12);
            assert_eq!(
                (run.x(), run.feet() < px(-40.0)),
                (if slips { px(nudge) } else { Fx::ZERO }, slips)
            );
        }
    }
}

#[test]
fn corner_correction_does_not_push_into_a_wall() {
    let ceiling = platform("ceiling", [9.0, -60.0, 32.0, 16.0], "");
    let mut run = on_floor("", &(ceiling + &platform("wall", [-18.0, -90.0, 16.0, 90.0], "")));
    run.hold(JUMP, 40);
    assert_eq!((run.x(), run.grounded()), (Fx::ZERO, true));
}

fn by_a_wall(tuning: &str) -> Run {
    let wall = platform("wall", [12.0, -900.0, 16.0, 2000.0], "");
    Run::new(&[&format!("[player]\n{tuning}"), &wall, &spawn(0.0, 0.0)])
}

#[test]
fn pressing_on_a_wall_slows_a_fall() {
    for (tuning, input, speed) in
        [("", RIGHT, 2), ("", NONE, 8), ("wall_slide_speed = 0", RIGHT, 8)]
    {
        let mut run = by_a_wall(tuning);
        run.hold(input, 40);
        assert_eq!(run.velocity().y, Fx::int(speed));
    }
}

#[test]
fn wall_jump_kicks_away_and_ignores_steering_for_a_moment() {
    let mut run = by_a_wall("");
    run.hold(RIGHT, 10);
    run.step(RIGHT | JUMP);
    assert_eq!((run.velocity(), run.player().facing()), (at(-3.0, -5.5), Facing::Left));
    run.hold(RIGHT | JUMP, 9);
    assert_eq!(run.velocity().x, px(-3.0));
    run.step(RIGHT | JUMP);
    assert!(run.velocity().x > px(-3.0));
    assert_eq!(run.ticks_of(EventKind::WallJumped), [11]);

    let mut run = by_a_wall("wall_jump_speed = [0, 0]");
    run.hold(RIGHT, 10);
    run.step(RIGHT | JUMP);
    assert_eq!(run.events, []);
}

#[test]
fn press_just_after_steering_away_from_a_wall_is_a_wall_jump() {
    let cases = [
        ("", 3.0, LEFT, 1),
        ("", 3.01, LEFT, 0),
        ("", 1.0, NONE, 0),
        ("wall_jump_reach = 0", 0.01, LEFT, 0),
    ];
    for (tuning, gap, steering, jumps) in cases {
        let mut run = by_a_wall(tuning);
        run.edit(|world| world.teleport(FIRST, at(-gap, 0.0))).unwrap();
        run.hold(steering | JUMP, 3);
        assert_eq!(run.count(EventKind::WallJumped), jumps, "{gap}");
    }
}

#[test]
fn wall_jump_adds_the_speed_of_a_wall_that_advances() {
    for (step, speed) in [(-4.0, -7.0), (-20.0, -11.0), (0.25, -3.0)] {
        let wall = platform("wall", [12.0, -900.0, 16.0, 2000.0], &line([step, 0.0], 100));
        let mut run = Run::new(&[&wall, &spawn(0.0, 0.0)]);
        run.hold(RIGHT, 10);
        run.step(JUMP);
        assert_eq!(run.velocity().x, px(speed));
    }
}

#[test]
fn drop_goes_through_one_ledge_and_never_through_a_solid() {
    let ledges = "tiles = '''\n--\n--\n-#\n'''";
    let mut run = Run::new(&[ledges, &spawn(10.0, 0.0)]);
    for feet in [16, 32] {
        run.hold(DOWN | JUMP, 30);
        run.step(NONE);
        assert_eq!(run.feet(), Fx::int(feet));
    }
    run.step(DOWN | JUMP);
    assert_eq!((run.count(EventKind::Dropped), run.count(EventKind::Jumped)), (2, 1));

    let mut run = Run::new(&[ledges, "[player]\ndrop_through = false", &spawn(10.0, 0.0)]);
    run.hold(DOWN | JUMP, 90);
    assert_eq!(run.feet(), Fx::ZERO);
}

const LADDER: &str = "tiles = '''\n#H#\n.H.\n-H-\n.H.\n.H.\n.H.\n---\n'''";

#[test]
fn ladder_is_climbed_stood_on_and_descended() {
    let mut run = Run::new(&[LADDER, &spawn(18.0, 96.0)]);
    run.hold(UP, 20);
    run.hold(NONE, 20);
    assert_eq!((run.feet(), run.player().is_climbing()), (px(96.0 - 35.0), true));
    for _ in 0..60 {
        run.step(UP);
        assert!(run.feet() >= Fx::ZERO);
    }
    assert_eq!((run.feet(), run.grounded(), run.player().is_climbing()), (Fx::ZERO, true, false));
    run.hold(DOWN, 90);
    assert_eq!((run.feet(), run.grounded(), run.player().is_climbing()), (px(96.0), true, false));
}

#[test]
fn climber_who_is_off_centre_is_not_caught_by_the_rim_of_a_shaft() {
    for x in [10.0, 12.5, 23.0, 26.0] {
        let mut run = Run::new(&[LADDER, &spawn(x, 96.0)]);
        run.hold(UP, 90);
        assert_eq!(run.feet(), Fx::ZERO);

        let mut run = Run::new(&[LADDER, &spawn(x, 0.0)]);
        run.hold(DOWN, 90);
        assert_eq!(run.feet(), px(96.0));
    }
}

#[test]
fn jump_leaves_a_ladder_and_climbing_can_be_off() {
    let mut run = Run::new(&[LADDER, &spawn(18.0, 96.0)]);
    run.hold(UP, 5);
    run.hold(UP | JUMP, 3);
    assert!(!run.player().is_climbing() && run.velocity().y < px(-5.0));

    let mut run = Run::new(&[LADDER, "[player]\nclimb_speed = 0", &spawn(18.0, 96.0)]);
    run.hold(UP, 20);
    assert_eq!(run.feet(), px(96.0));
}

#[test]
fn ladder_has_coyote_time_too() {
    let ladder = "[[zone]]\nkind = 'ladder'\nat = [0, -200]\nsize = [12, 200]";
    for (wait, jumps) in [(4, 1), (7, 0)] {
        let mut run = on_floor("", ladder);
        run.hold(UP, 60);
        run.until(RIGHT, |run| !run.player().is_climbing());
        run.hold(RIGHT, wait);
        run.step(RIGHT | JUMP);
        assert_eq!(run.count(EventKind::Jumped), jumps, "{wait}");
    }
}

fn jump_off(step: [f64; 2], tuning: &str) -> Run {
    let lift = platform("lift", [0.0, 0.0, 32.0, 8.0], &line(step, 200));
    let mut run = Run::new(&[&format!("[player]\n{tuning}"), &lift, &spawn(10.0, 0.0)]);
    run.hold(NONE, 3);
    run.step(JUMP);
    run
}

#[test]
fn platform_momentum_is_inherited_capped_and_never_downward() {
    assert_eq!(jump_off([3.0, -4.0], "").velocity(), Vec2::int(3, -10));
    assert_eq!(jump_off([-3.0, 4.0], "").velocity(), Vec2::int(-3, -6));
    assert_eq!(jump_off([-3.0, -4.0], "max_platform_momentum = 60").velocity(), Vec2::int(-1, -7));
    assert_eq!(jump_off([3.0, -4.0], "max_platform_momentum = 0").velocity(), Vec2::int(0, -6));
}

#[test]
fn lifts_momentum_outlasts_the_jump_cut() {
    let mut run = jump_off([0.0, -8.0], "");
    run.step(NONE);
    assert_eq!(run.velocity().y, px(-8.0 - 3.0) + run.view().falling().gravity);
}

#[test]
fn stepping_off_a_rising_lift_goes_on_up_and_a_coyote_jump_adds_to_that() {
    let lift = platform("lift", [0.0, 0.0, 32.0, 8.0], &line([0.0, -8.0], 200));
    let mut run = Run::new(&[&lift, &spawn(10.0, 0.0)]);
    while run.grounded() {
        let before = run.feet();
        run.step(RIGHT);
        assert!(run.feet() < before - px(7.5));
    }
    run.step(RIGHT | JUMP);
    assert!(run.velocity().y < px(-13.0), "{:?}", run.velocity());
}

#[test]
fn mover_that_vanishes_underfoot_leaves_its_momentum() {
    let rest = line([4.0, 0.0], 200) + "crumble = { time_before_crumble = 0.1, crumble_time = 0 }";
    let mut run = Run::new(&[&platform("lift", [0.0, 0.0, 32.0, 8.0], &rest), &spawn(10.0, 0.0)]);
    run.hold(NONE, 20);
    assert_eq!((run.x(), run.grounded()), (px(90.0), false));
}

#[test]
fn jump_neither_cuts_nor_adds_to_a_springs_launch() {
    let height = |input| {
        let mut run = on_floor("", "");
        run.edit(|world| world.set_velocity(FIRST, at(0.0, -10.0)));
        run.step(NONE);
        run.hold(input, 20);
        run.feet()
    };
    assert_eq!(height(JUMP), height(NONE));
}

#[test]
fn straight_jump_on_a_shuttle_lands_on_the_same_spot() {
    let mut run = jump_off([2.0, 0.0], "");
    run.hold(JUMP, 80);
    assert_eq!((run.x() - run.platform("lift").rect.min.x, run.grounded()), (px(10.0), true));
}

#[test]
fn each_player_moves_by_their_own_profile() {
    let profiles = "[profiles.quick]\nrun_speed = 360\nsize = [8, 8]";
    let setup = Setup::new(2).with_profile(1, "quick");
    let mut run = Run::with(&[profiles, &floor(), &spawn(0.0, 0.0)], setup);
    (0..30).for_each(|_| run.step_all(&[Some(Input::RIGHT); 2]));
    let [slow, quick] = [0, 1].map(|slot| *run.state.players()[slot].body());
    assert_eq!([slow.velocity().x, quick.velocity().x], [px(3.0), px(6.0)]);
    assert_eq!((quick.rect().size(), quick.is_grounded()), (Vec2::int(8, 8), true));
}

#[test]
fn other_tick_rates_cover_the_same_ground() {
    for rate in [30, 120, 1000] {
        let mut run = Run::new(&[&format!("tick_rate = {rate}"), &floor(), &spawn(0.0, 0.0)]);
        run.hold(RIGHT, rate);
        assert!((run.x() - px(171.0)).abs() < px(3.5), "{} at {rate}", run.x());
    }
}
