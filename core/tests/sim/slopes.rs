//! 45° floors.

use foothold::level::Side;
use foothold::math::Fx;
use foothold::sim::EventKind;

use crate::support::*;

const HILLS: &str = r"tiles = '''
..............................
.........../##\...............
........../####\../\..........
........./######\/##\../#\....
##############################
'''";

#[test]
fn runner_stays_grounded_over_hills() {
    for speed in [20, 180, 500, 1500] {
        for offset in OFFSETS {
            for (input, start) in [(RIGHT, 8.0), (LEFT, 455.0)] {
                let tuning = format!("[player]\nrun_speed = {speed}\nacceleration = 0");
                let mut run = Run::new(&[HILLS, &tuning, &spawn(start + offset, 64.0)]);
                let mut highest = run.feet();
                for _ in 0..420 * 60 / speed {
                    let before = run.x();
                    run.step(input);
                    assert!(run.grounded(), "at {speed}: {:?}", run.player());
                    assert_eq!(
                        (run.x() - before).abs(),
                        run.view().level().per_tick(Fx::int(speed))
                    );
                    highest = highest.min(run.feet());
                }
                assert_eq!((highest, run.events.len()), (px(16.0), 0));
            }
        }
    }
}

#[test]
fn without_slope_snap_a_runner_bounds_downhill() {
    let mut run = Run::new(&[HILLS, "[player]\nslope_snap = false", &spawn(200.0, 16.0)]);
    run.hold(RIGHT, 40);
    assert!(run.count(EventKind::Landed) > 0);
}

#[test]
fn idle_body_does_not_slide_down() {
    let mut run = Run::new(&[HILLS, &spawn(150.3, 0.0)]);
    run.until(NONE, Run::grounded);
    let rest = run.rect();
    run.hold(NONE, 100);
    assert_eq!((run.rect(), rest.max.x + rest.max.y), (rest, px(144.0 + 64.0)));
}

#[test]
fn climbing_into_a_ceiling_stops() {
    for speed in [60, 180, 3000] {
        for offset in OFFSETS {
            let tuning = format!("[player]\nrun_speed = {speed}");
            let ceiling = platform("ceiling", [0.0, 0.0, 480.0, 10.0 + offset], "");
            let mut run = Run::new(&[HILLS, &tuning, &ceiling, &spawn(100.0, 64.0)]);
            run.hold(RIGHT, 120);
            let stopped = run.rect();
            run.hold(RIGHT, 10);
            assert_eq!((run.rect(), stopped.min.y), (stopped, px(10.0 + offset)));
            assert!(run.grounded() && run.player().body().touches(Side::Top));
            assert_eq!(run.velocity().x, Fx::ZERO);
        }
    }
}

#[test]
fn body_that_is_wedged_at_the_foot_of_a_slope_stops() {
    let tunnel = "tiles = '''\n######\n......\n.../##\n######\n'''\n[player]\nsize = [16, 32]";
    let mut run = Run::new(&[tunnel, "[[spawn]]\nat = [0, 16]"]);
    run.hold(RIGHT, 40);
    assert_eq!((run.x(), run.velocity().x), (px(32.0), Fx::ZERO));
}

#[test]
fn nothing_behind_a_slope_is_a_wall_to_jump_from() {
    for hill in [".../\n../#\n./##\n/###", ".../\n../.\n./..\n/..."] {
        let hill = format!("tiles = '''\n{hill}\n'''\n[player]\nwall_jump_reach = 8");
        for (x, steering) in (8..40).flat_map(|x| [LEFT, NONE, RIGHT].map(|it| (f64::from(x), it)))
        {
            let mut run = Run::new(&[&hill, &spawn(x, 51.5 - x)]);
            run.hold(steering | JUMP, 2);
            assert_eq!(run.count(EventKind::WallJumped), 0, "{x}, {steering:?}");
        }
    }
}

#[test]
fn block_pushes_a_body_up_a_slope() {
    let block = platform("block", [90.0, -20.0, 16.0, 80.0], &line([2.0, 0.0], 40));
    let mut run = Run::new(&[HILLS, &block, &spawn(120.0, 64.0)]);
    run.hold(NONE, 40);
    assert_eq!((run.x(), run.feet(), run.events.len()), (px(186.0), px(16.0), 0));
}

#[test]
fn slope_has_a_solid_back_and_underside() {
    let tiles = "tiles = '''\n../\n\n\n../\n#######\n'''";
    let mut run = Run::new(&[tiles, &spawn(80.0, 64.0)]);
    run.hold(LEFT, 40);
    assert_eq!((run.x(), run.feet()), (px(48.0), px(64.0)));

    let mut run = Run::new(&[tiles, &spawn(34.0, 44.0)]);
    run.edit(|world| world.drive(0, at(0.0, -30.0)));
    run.step(NONE);
    assert_eq!(run.rect().min.y, px(16.0));
}
