//! Platforms that wait for a body, a switch or the game, doors, and crumbling for good.

use foothold::level::PlatformState;
use foothold::math::{Fx, Vec2};
use foothold::sim::{BodyOptions, EventKind, PlatformOrder, Refused};

use crate::support::*;

const PATHS: [&str; 5] = [
    "offset = [90, -60]",
    "path = 'sine', offset = [120, 0], easing = true, wait = 0.2",
    "path = 'circle', offset = [0, -40], wait = 0.1",
    "path = 'waypoints', points = [[60, 0], [60, -70]], wait = 0.25",
    "path = 'waypoints', points = [[60, 0], [60, -70]], loop = true, easing = true, wait = 0.1",
];
/// Where each of those turns for home.
const FAR_POINTS: [[i32; 2]; 5] = [[90, -60], [120, 0], [0, -80], [60, -70], [60, -70]];

/// A player on a lift at the origin, and a switch far from it.
fn lift(path: &str, trigger: &str) -> Run {
    let keys = format!("move = {{ {path}, speed = 77, {trigger} }}");
    let button = zone("button", [900.0, 0.0, 16.0, 16.0]);
    Run::new(&[&platform("lift", [0.0, 0.0, 48.0, 8.0], &keys), &button, &spawn(10.3, 0.0)])
}

fn order(run: &mut Run, order: PlatformOrder) -> Result<(), Refused> {
    let id = run.platform("lift").id;
    run.edit(|world| world.drive_platform(id, order))
}

fn place(run: &Run) -> Vec2 {
    run.platform("lift").rect.min
}

/// Steps, and checks that the rider keeps their place on the lift, which never leaps.
fn ride(run: &mut Run, ticks: u32) {
    for _ in 0..ticks {
        let from = place(run);
        run.step(NONE);
        assert_eq!(run.rect().feet() - place(run), at(16.3, 0.0));
        assert!(run.grounded() && (place(run) - from).length() < px(3.0), "{from:?}");
    }
}

#[test]
fn running_platform_follows_the_timetable_of_an_undriven_one() {
    for path in PATHS {
        let (mut driven, mut free) =
            (lift(path, "trigger = 'manual'"), lift(path, "trigger = 'always'"));
        ride(&mut driven, 17);
        assert_eq!(place(&driven), Vec2::ZERO);
        order(&mut driven, PlatformOrder::Run).unwrap();
        for _ in 0..500 {
            ride(&mut driven, 1);
            free.step(NONE);
            assert_eq!(place(&driven), place(&free));
        }
        assert_eq!(order(&mut free, PlatformOrder::Stop), Err(Refused::NotDriven));
    }
}

#[test]
fn stop_holds_the_place_and_reverse_retraces_the_way() {
    for path in PATHS {
        let mut run = lift(path, "trigger = 'manual'");
        order(&mut run, PlatformOrder::Run).unwrap();
        let way: Vec<_> = (0..110).map(|_| (place(&run), ride(&mut run, 1)).0).collect();
        let stopped = place(&run);
        order(&mut run, PlatformOrder::Stop).unwrap();
        order(&mut run, PlatformOrder::Reverse).unwrap();
        ride(&mut run, 9);
        assert_eq!((place(&run), run.platform("lift").running), (stopped, false));
        order(&mut run, PlatformOrder::Run).unwrap();
        for expected in way.into_iter().rev() {
            ride(&mut run, 1);
            assert_eq!(place(&run), expected, "{path}");
        }
    }
}

#[test]
fn go_to_arrives_exactly_however_often_it_is_ordered() {
    for (path, arrivals) in [(PATHS[3], [0, 47, 164, 281]), (PATHS[4], [0, 47, 119, 191])] {
        let mut run = lift(path, "trigger = 'manual'");
        for (point, expected) in [(1, [60, 0]), (2, [60, -70]), (0, [0, 0]), (2, [60, -70])] {
            order(&mut run, PlatformOrder::GoTo(point)).unwrap();
            while run.platform("lift").running {
                order(&mut run, PlatformOrder::GoTo(point)).unwrap();
                ride(&mut run, 1);
            }
            assert_eq!(place(&run), Vec2::int(expected[0], expected[1]));
        }
        // Legs take 47, 55 and 72 ticks. It waits only at a point that it passes.
        let stops = run.ticks_of(EventKind::PlatformStopped);
        assert_eq!(
            [stops[0], stops[1] - 55, stops[2] - 55, stops[3] - 55],
            [47, arrivals[1], arrivals[2], arrivals[3]]
        );
        assert_eq!(order(&mut run, PlatformOrder::GoTo(9)), Err(Refused::Unknown));
        assert_eq!(order(&mut run, PlatformOrder::GoToProgress(px(1.1))), Err(Refused::Unknown));
    }
    let mut run = lift("offset = [154, 0]", "trigger = 'manual'");
    order(&mut run, PlatformOrder::GoToProgress(px(0.5))).unwrap();
    ride(&mut run, 99);
    assert_eq!(place(&run), Vec2::int(77, 0));
}

#[test]
fn switch_sends_a_lift_to_its_far_point_and_back_and_leaves_no_state() {
    for (path, [x, y]) in PATHS.into_iter().zip(FAR_POINTS) {
        let mut run = lift(path, "trigger = 'switch', switch = 'button'");
        for ticks in [30, 200] {
            let weight = run.add([900.0, 0.0, 4.0, 4.0], BodyOptions::WEIGHTLESS);
            ride(&mut run, ticks);
            assert!(run.view().is_pressed(run.view().zone_named("button").unwrap()));
            assert_eq!(place(&run) == Vec2::int(x, y), ticks == 200, "{path}: {:?}", place(&run));
            run.edit(|world| world.kill(weight));
            ride(&mut run, ticks + 3);
            assert_eq!(place(&run), Vec2::ZERO, "{path}");
            assert!(!run.sections().iter().any(|tag| [10, 11].contains(tag)), "{path}");
        }
        assert_eq!(
            [EventKind::SwitchPressed, EventKind::SwitchReleased].map(|it| run.count(it)),
            [2, 2]
        );
    }
}

#[test]
fn platform_waits_until_stood_on_and_makes_one_round_trip() {
    let keys = "move = { offset = [0, -60], wait = 0.5, trigger = 'stand' }";
    let mut run =
        Run::new(&[&floor(), &platform("lift", [0.0, 0.0, 48.0, 8.0], keys), &spawn(-30.0, 0.0)]);
    run.hold(NONE, 30);
    run.until(RIGHT, |run| run.platform("lift").running);
    let started = run.state.tick();
    run.hold(NONE, 60);
    assert_eq!((place(&run), run.feet()), (Vec2::int(0, -60), px(-60.0)));
    run.hold(LEFT, 300);
    assert_eq!((place(&run), run.count(EventKind::PlatformStarted)), (Vec2::ZERO, 1));
    assert_eq!(run.ticks_of(EventKind::PlatformStopped), [started + 180]);
}

#[test]
fn door_and_bridge_follow_a_switch_and_never_close_on_a_body() {
    let door = platform("door", [40.0, -40.0, 8.0, 40.0], "switch = 'button'");
    let bridge =
        platform("bridge", [0.0, -90.0, 48.0, 8.0], "switch = 'button'\nstarts_off = true");
    let button = zone("button", [10.0, -8.0, 25.0, 8.0]);
    let mut run = Run::new(&[&floor(), &door, &bridge, &button, &spawn(-30.0, 0.0)]);
    let states = |run: &Run| ["door", "bridge"].map(|name| run.platform(name).state);
    assert_eq!(states(&run), [PlatformState::Stable, PlatformState::Removed]);
    run.until(RIGHT, |run| run.x() > px(10.0));
    assert_eq!(states(&run), [PlatformState::Removed, PlatformState::Stable]);
    run.until(RIGHT, |run| run.x() > px(35.0));
    run.hold(NONE, 30);
    assert_eq!(states(&run), [PlatformState::Respawning, PlatformState::Removed]);
    run.hold(RIGHT, 20);
    assert_eq!(states(&run)[0], PlatformState::Stable);

    let bridge = run.platform("bridge").id;
    run.edit(|world| world.switch_platform(bridge, true)).unwrap();
    run.step(NONE);
    assert_eq!(states(&run)[1], PlatformState::Stable);
    run.edit(|world| world.enter_stage(0)).unwrap();
    assert_eq!(states(&run)[1], PlatformState::Removed);
}

#[test]
fn platform_that_crumbles_once_never_returns() {
    for trigger in ["stand", "timer"] {
        let keys =
            format!("crumble = {{ trigger = '{trigger}', respawn_time = 0.1, once = true }}");
        let plank = platform("plank", [0.0, -50.0, 48.0, 8.0], &keys);
        let mut run = Run::new(&[&floor(), &plank, &spawn(0.0, -50.0)]);
        run.hold(NONE, 74);
        assert_eq!(run.feet(), px(-50.0));
        run.hold(NONE, 2);
        for _ in 0..400 {
            run.step(NONE);
            let plank = run.platform("plank");
            assert_eq!((plank.state, plank.ticks_left), (PlatformState::Removed, None));
        }
        assert_eq!(run.feet(), Fx::ZERO);
    }
}
