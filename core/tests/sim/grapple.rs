//! The hook and the rope.

use foothold::Game;
use foothold::level::{Level, PlatformState};
use foothold::math::{Angle, Fx};
use foothold::sim::{EventKind, Input, Platformer, Setup};

use crate::support::*;

pub(crate) const HOOK: Input = Input::GRAPPLE;

pub(crate) fn aim(degrees: i32) -> Input {
    Input::grapple(Angle::from_degrees(Fx::int(degrees)))
}

/// A hookable beam whose underside is at y = -112, 100 px above the middle of `spawn(_, 0)`.
pub(crate) fn beam(rest: &str) -> String {
    platform("beam", [-300.0, -120.0, 600.0, 8.0], &format!("grapple_sides = ['bottom']\n{rest}"))
}

fn reach(run: &Run) -> Fx {
    (run.rect().centre() - run.view().anchor(run.player()).unwrap()).length()
}

pub(crate) fn hooked(run: &Run) -> bool {
    run.player().rope().is_some()
}

/// For a unit mass, in pixels and ticks.
fn energy(run: &Run) -> f64 {
    let [vx, vy, y] = [run.velocity().x, run.velocity().y, run.feet()].map(Fx::to_f64);
    (vx * vx + vy * vy) / 2.0 - run.view().falling().gravity.to_f64() * y
}

#[test]
fn hook_catches_only_on_a_listed_side() {
    let shots = [
        (8, [60.0, -22.0], 0),
        (2, [-68.0, -22.0], 180),
        (1, [-4.0, -90.0], 90),
        (4, [-4.0, 50.0], 270),
    ];
    for mask in 0..16 {
        for (side, [x, y], degrees) in shots {
            let target = platform("target", [x, y, 20.0, 20.0], &format!("grapple_sides = {mask}"));
            let mut run = Run::new(&[&target, &spawn(0.0, 0.0)]);
            run.step(aim(degrees));
            assert_eq!(hooked(&run), mask & side != 0, "mask {mask}, side {side}");
        }
    }
}

#[test]
fn hook_stops_at_the_first_solid_and_at_its_range() {
    let shield = |rest| platform("shield", [-20.0, -60.0, 60.0, 1.0], rest);
    let cases = [
        (100, String::new(), true),
        (99, String::new(), false),
        (0, String::new(), false),
        (160, shield(""), false),
        (160, shield("one_way = true"), true),
    ];
    for (range, between, catches) in cases {
        let tuning = format!("[player]\ngrapple_range = {range}");
        let mut run = Run::new(&[&tuning, &floor(), &beam(""), &between, &spawn(0.0, 0.0)]);
        run.hold(HOOK, 3);
        assert_eq!(run.view().anchor(run.player()), catches.then(|| at(6.0, -112.0)));
        assert_eq!(run.rect().min, at(0.0, -24.0));
    }
}

#[test]
fn tiles_take_a_hook_only_if_the_level_says_so_and_even_at_a_seam() {
    for allowed in [true, false] {
        let tiles = format!("grapple_tiles = {allowed}\ntiles = '''\n#\\\n'''");
        let mut run = Run::new(&[&tiles, &spawn(10.0, 100.0)]);
        run.step(HOOK);
        assert_eq!(run.view().anchor(run.player()), allowed.then(|| at(16.0, 16.0)));
    }
}

#[test]
fn swing_left_alone_never_gains_energy_or_stretches_the_rope() {
    let obstacles = [
        String::new(),
        platform("wall", [90.0, -70.0, 16.0, 300.0], ""),
        platform("ground", [-300.0, 12.0, 600.0, 8.0], ""),
        platform("post", [50.0, 0.0, 5.0, 60.0], ""),
        "tiles = '''\n........./\n......../#\n......./##\n'''".to_owned(),
    ];
    for obstacle in &obstacles {
        for degrees in [42, 45, 60, 80, 90, 135] {
            let mut run = Run::new(&[obstacle, &beam(""), &spawn(0.0, 0.0)]);
            run.step(aim(degrees));
            let length = run.player().rope().unwrap().length();
            for tick in 0..900 {
                let before = energy(&run);
                run.step(aim(degrees));
                assert!(energy(&run) <= before + 1e-4, "tick {tick} at {degrees}° by {obstacle}");
                assert!(reach(&run) <= length, "tick {tick} at {degrees}° by {obstacle}");
            }
        }
    }
}

#[test]
fn swing_carries_to_the_far_side_and_pumping_builds_it() {
    let mut run = Run::new(&[&beam(""), &spawn(0.0, 0.0)]);
    let furthest = (0..90).map(|_| (run.step(aim(45)), run.rect().centre().x).1).max().unwrap();
    assert!(furthest > px(106.0 + 80.0), "{furthest}");

    let mut run = Run::new(&[&beam(""), &spawn(0.0, 0.0)]);
    let mut highest = Fx::ZERO;
    for _ in 0..400 {
        run.step(HOOK | if run.velocity().x < Fx::ZERO { LEFT } else { RIGHT });
        highest = highest.min(run.feet());
    }
    assert!(highest < px(-50.0), "{highest}");
}

#[test]
fn rope_reels_between_its_limits() {
    let mut run = Run::new(&[&beam(""), &spawn(0.0, 0.0)]);
    run.step(HOOK);
    run.hold(HOOK | UP, 10);
    assert_eq!(reach(&run), px(80.0));
    run.hold(HOOK | UP, 90);
    assert_eq!(reach(&run), px(24.0));
    run.hold(HOOK | DOWN, 120);
    assert_eq!(reach(&run), px(160.0));
}

#[test]
fn swing_left_alone_among_random_tiles_never_gains_energy() {
    let mut swings = 0;
    for seed in 0..crate::generate::level_count() {
        let mut def = crate::generate::level(seed);
        (def.platforms, def.zones, def.grapple_tiles) = (Vec::new(), Vec::new(), true);
        let game = Platformer::new(Level::new(def).unwrap(), Setup::new(1)).unwrap();
        for degrees in (5..180).step_by(17) {
            let mut run = Run::of(game.clone());
            run.step(aim(degrees));
            swings += u32::from(hooked(&run));
            while hooked(&run) && run.state.tick() < 120 {
                let before = energy(&run);
                run.game.step(&mut run.state, &[Some(aim(degrees))], &mut Vec::new());
                let tick = run.state.tick();
                assert!(
                    energy(&run) <= before + 1e-3,
                    "seed {seed}, {degrees}°, tick {tick}: +{}",
                    energy(&run) - before
                );
            }
        }
    }
    assert!(swings > 100);
}

#[test]
fn slack_rope_does_not_push() {
    let mut run = Run::new(&[&floor(), &beam(""), &spawn(0.0, 0.0)]);
    run.step(HOOK);
    run.hold(HOOK | JUMP, 15);
    assert!(hooked(&run) && reach(&run) < px(50.0));
    assert_eq!(run.player().rope().unwrap().length(), px(100.0));
}

#[test]
fn release_keeps_the_momentum() {
    let mut run = Run::new(&[&beam(""), &spawn(0.0, 0.0)]);
    run.until(aim(42), |run| run.velocity().y < Fx::ZERO);
    let before = run.velocity();
    assert!(before.x > px(5.0));
    run.hold(NONE, 10);
    assert_eq!(run.velocity().x, before.x);
    assert_eq!(run.velocity().y, before.y + run.view().falling().gravity * 10);
}

#[test]
fn letting_go_of_jump_does_not_cut_a_swing() {
    let ledge = platform("ledge", [-8.0, 0.0, 24.0, 8.0], "");
    let [held, let_go] = [JUMP, NONE].map(|on_the_rope| {
        let mut run = Run::new(&[&ledge, &beam(""), &spawn(0.0, 0.0)]);
        run.hold(RIGHT | JUMP, 22);
        run.until(aim(25) | JUMP, |run| run.velocity().y < px(-1.0));
        run.step(aim(25) | on_the_rope);
        assert!(hooked(&run) && run.count(EventKind::Landed) == 0);
        run.velocity()
    });
    assert_eq!(held, let_go);
}

#[test]
fn anchor_follows_a_moving_platform() {
    let mut run = Run::new(&[&beam(&line([1.5, -0.5], 100)), &spawn(0.0, 0.0)]);
    for _ in 0..300 {
        run.step(HOOK);
        let anchor = run.view().anchor(run.player()).unwrap();
        assert_eq!(anchor - run.platform("beam").rect.min, at(306.0, 8.0));
        assert!(reach(&run) <= px(100.0));
    }
}

#[test]
fn rope_lets_go_rather_than_pull_through_a_solid() {
    let mut run = Run::new(&[
        &beam(&line([3.0, 0.0], 200)),
        &platform("wall", [40.0, -105.0, 16.0, 105.0], ""),
        &platform("roof", [10.0, -40.0, 30.0, 8.0], ""),
        &floor(),
        &spawn(0.0, 0.0),
    ]);
    run.until(HOOK, |run| run.count(EventKind::Unhooked) == 1);
    assert!(run.x() < px(40.0) && run.player().is_alive());
}

#[test]
fn removed_platform_drops_the_hook_and_takes_one_again_when_restored() {
    let crumble = "crumble = { trigger = 'touch', time_before_crumble = 0.1, crumble_time = 0.1, respawn_time = 0.5 }";
    let mut run = Run::new(&[&floor(), &beam(crumble), &spawn(0.0, 0.0)]);
    for _ in 0..50 {
        run.step(HOOK);
        let away = !run.platform("beam").state.is_solid();
        assert_eq!(run.view().cast_ray(at(6.0, -12.0), at(6.0, -200.0)).is_none(), away);
        assert!(!(away && hooked(&run)));
    }
    assert_eq!(run.ticks_of(EventKind::Unhooked), run.ticks_of(EventKind::PlatformRemoved));
    assert_eq!(
        (run.ticks_of(EventKind::Hooked), run.platform("beam").state),
        (vec![1, 45], PlatformState::Stable)
    );
}

#[test]
fn death_drops_the_hook() {
    let hazard = "[[zone]]\nkind = 'hazard'\nat = [-50, 20]\nsize = [100, 1]";
    let mut run = Run::new(&[&beam(""), hazard, &spawn(0.0, 0.0)]);
    run.until(HOOK | DOWN, |run| !run.player().is_alive());
    assert!(!hooked(&run));
    assert_eq!(run.ticks_of(EventKind::Unhooked), run.ticks_of(EventKind::Died));
}
