//! A rope, when a floor or a slope has a say too.

use foothold::math::Fx;
use foothold::sim::{EventKind, Input};

use crate::grapple::{HOOK, aim, beam, hooked};
use crate::support::*;

/// A hookable roof, over a hill whose top is at y = 96 and whose right side starts at x = 32.
const HILL: &str = r"
grapple_tiles = true
tiles = '''
################
................
................
................
................
................
##\
###\
####\
#####\
######\
#######\
################
'''";

fn length(run: &Run) -> Fx {
    run.player().rope().unwrap().length()
}

/// Hops of less than this many ticks read as a flicker.
#[track_caller]
fn assert_no_flicker(run: &Run, case: &str) {
    let landings = run.ticks_of(EventKind::Landed);
    assert!(landings.windows(2).all(|pair| pair[1] - pair[0] >= 12), "{case}: {landings:?}");
}

/// A hookable wall 140 px to the right, and a shot at it that rises by `degrees`.
fn reeling_to_a_wall(degrees: i32, more: &str) -> (Run, Input) {
    let wall = platform("wall", [146.0, -900.0, 16.0, 900.0], "grapple_sides = 15");
    let tuning = "[player]\ngrapple_range = 900";
    (Run::new(&[tuning, &floor(), &wall, more, &spawn(0.0, 0.0)]), aim(degrees) | UP)
}

#[test]
fn taut_rope_drags_a_standing_player_without_bouncing() {
    for degrees in (0..80).step_by(3) {
        let (mut run, input) = reeling_to_a_wall(degrees, "");
        run.hold(input, 40);
        assert!(hooked(&run) && run.x() > px(40.0), "{degrees}°");
        assert!(run.count(EventKind::Landed) <= 1, "{degrees}°: {:?}", run.events);
    }
}

#[test]
fn reeling_against_a_kerb_is_no_catapult() {
    for degrees in (0..80).step_by(3) {
        let (mut run, input) =
            reeling_to_a_wall(degrees, &platform("kerb", [12.0, -8.0, 8.0, 8.0], ""));
        for _ in 0..20 {
            run.step(input);
            assert!(run.velocity().y >= px(-3.0), "{degrees}°: {:?}", run.velocity());
        }
    }
}

#[test]
fn towed_player_does_not_flicker_on_the_floor() {
    for speed in [0.25, 0.5, 1.0, 2.0] {
        for slack_ticks in [1, 3, 6, 12] {
            let (tug, belt) = (line([speed, 0.0], 2000), line([-speed, 0.0], 2000));
            for (of_beam, of_floor) in [(&*tug, ""), ("", &*belt)] {
                let mut run = Run::new(&[&floor(), of_floor, &beam(of_beam), &spawn(0.0, 0.0)]);
                run.step(HOOK);
                run.hold(HOOK | DOWN, slack_ticks);
                run.hold(HOOK, 500);
                assert!(hooked(&run));
                assert_no_flicker(&run, &format!("{speed}, {slack_ticks}, {of_beam}"));
            }
        }
    }
}

#[test]
fn player_who_is_towed_downhill_stays_on_the_slope() {
    let tug = platform("tug", [150.0, 60.0, 8.0, 40.0], "grapple_sides = 15");
    let mut run = Run::new(&[HILL, &tug, &line([0.5, 0.0], 400), &spawn(18.0, 96.0)]);
    let before = (run.step(aim(0)), length(&run)).1;
    run.hold(aim(0), 100);
    assert!(run.feet() > px(130.0), "{}", run.feet());
    assert_eq!((length(&run), run.count(EventKind::Landed)), (before, 0));
}

#[test]
fn player_who_is_towed_uphill_stays_on_the_slope() {
    for speed in [0.25, 0.5, 1.5] {
        let moves = format!("grapple_sides = 15\n{}", line([-speed, 0.0], 900));
        let tug = platform("tug", [100.0, 20.0, 40.0, 8.0], &moves);
        let mut run = Run::new(&[HILL, &tug, &spawn(112.0, 176.0)]);
        run.until(HOOK, |run| run.feet() < px(150.0));
        assert!(hooked(&run) && run.grounded(), "{speed}");
        assert_eq!(run.count(EventKind::Landed), 0, "{speed}");
    }
}

#[test]
fn runner_swings_on_a_steep_rope_and_is_held_by_a_shallow_one() {
    for (degrees, swings) in [(90, true), (120, true), (150, false)] {
        let tuning = "[player]\ngrapple_range = 900";
        let mut run = Run::new(&[tuning, &floor(), &beam(""), &spawn(0.0, 0.0)]);
        run.hold(RIGHT, 10);
        run.hold(aim(degrees) | RIGHT, 5);
        assert_eq!((run.grounded(), run.velocity().x > Fx::ONE), (!swings, swings), "{degrees}°");
    }
}

#[test]
fn runner_who_reels_out_stays_on_the_floor() {
    let tuning = "[player]\ngravity = 300\ngrapple_range = 900";
    let mut run = Run::new(&[tuning, &floor(), &beam(""), &spawn(0.0, 0.0)]);
    run.step(HOOK);
    for _ in 0..200 {
        run.step(HOOK | DOWN | RIGHT);
        assert!(run.grounded());
    }
    assert!(run.velocity().x < px(2.5), "the rope was never taut");
}

#[test]
fn slope_does_not_stretch_the_rope() {
    for degrees in (45..120).step_by(5) {
        let mut run = Run::new(&[HILL, &spawn(18.0, 96.0)]);
        run.hold(RIGHT, 12);
        let before = (run.step(aim(degrees) | RIGHT), length(&run)).1;
        run.hold(aim(degrees) | RIGHT, 200);
        assert_eq!((length(&run), run.count(EventKind::Unhooked)), (before, 0), "{degrees}°");
        assert_no_flicker(&run, &format!("{degrees}°"));
    }
}

#[test]
fn swing_into_a_slope_stores_no_speed() {
    for (steering, degrees) in [NONE, LEFT].into_iter().flat_map(|it| [(it, 135), (it, 145)]) {
        let mut run = Run::new(&[HILL, &spawn(150.0, 120.0)]);
        let mut stuck_ticks = 0;
        for _ in 0..300 {
            let before = run.x();
            run.step(aim(degrees) | steering);
            let stuck = run.velocity().x.abs() > (run.x() - before).abs() + px(0.1);
            stuck_ticks += u32::from(stuck);
        }
        assert!(hooked(&run) && run.count(EventKind::Landed) > 0, "{degrees}°");
        assert_eq!(stuck_ticks, 0, "{degrees}°, {steering:?}");
    }
}
