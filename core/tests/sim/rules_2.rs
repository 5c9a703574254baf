//! What rules 2 mends. Each test also shows the fault under rules 1, which keeps it.

use foothold::Game;
use foothold::level::{Level, Side};
use foothold::math::{Angle, Fx};
use foothold::sim::{EventKind, Input, Platformer, Rope, Setup, State};

use crate::generate;
use crate::support::*;

fn under_both<T>(play: impl Fn(&str) -> T) -> [T; 2] {
    BOTH_RULES.map(play)
}

fn long_ladder(rules: &str, tuning: &str) -> Run {
    let ladder = "[[zone]]\nkind = 'ladder'\nat = [32, -9000]\nsize = [16, 9000]";
    Run::new(&[rules, tuning, &floor(), &spawn(34.0, 0.0), ladder])
}

#[test]
fn drop_at_a_ladders_foot_is_not_caught_by_the_ladder() {
    for held in [2, 3, 10] {
        let feet = under_both(|rules| {
            let map = tiles("...... ..H... ..H... ..H... ------ ...... ...... ...... ######");
            let mut run = Run::new(&[rules, &map, &spawn(34.0, 64.0)]);
            run.hold(NONE, 5);
            run.hold(DOWN | JUMP, held);
            run.hold(NONE, 90);
            run.feet()
        });
        assert!(feet[0] < px(90.0) && feet[1] == px(128.0), "{held}: {feet:?}");
    }
}

#[test]
fn down_and_jump_lets_go_of_a_ladder_until_down_is_released() {
    let rises = under_both(|rules| {
        let mut run = long_ladder(rules, "");
        run.hold(UP, 200);
        let from = run.feet();
        run.hold(DOWN | JUMP, 20);
        (from - run.feet(), run)
    });
    let [(jumped, _), (fell, mut run)] = rises;
    assert!(jumped > px(50.0) && fell < px(-80.0), "{jumped} {fell}");
    assert_eq!((run.count(EventKind::Dropped), run.player().is_climbing()), (1, false));
    run.step(UP);
    assert!(run.player().is_climbing());
}

#[test]
fn no_rhythm_of_jumps_outruns_a_climber() {
    let mut fastest = [Fx::ZERO; 2];
    for tuning in ["", "player = { climb_speed = 40, jump_speed = 500 }", "player.air_jumps = 2"] {
        for (held, rest, between) in
            [(4, 2, UP), (1, 1, UP), (12, 1, UP), (20, 2, UP), (9, 3, NONE)]
        {
            let heights = under_both(|rules| {
                let [mut run, mut climber] = [(); 2].map(|()| long_ladder(rules, tuning));
                while run.state.tick() < 600 {
                    run.step(UP);
                    run.hold(between, rest - 1);
                    run.hold(UP | JUMP, held);
                }
                climber.hold(UP, run.state.tick());
                run.feet() / climber.feet()
            });
            fastest = [0, 1].map(|rules| fastest[rules].max(heights[rules]));
        }
    }
    assert!(fastest[0] > px(2.4) && fastest[1] <= px(1.5), "{fastest:?}");
}

#[test]
fn head_leaves_a_sinking_ceiling_at_its_speed() {
    for speed in [1.0, 2.0, 5.0] {
        let ticks = under_both(|rules| {
            let ceiling = platform(
                "c",
                [-50.0, -200.0 - 40.0 - speed * 4.0, 200.0, 8.0],
                &line([0.0, speed], 30),
            );
            let ledge = platform("l", [0.0, -200.0, 12.0, 8.0], "one_way = true");
            let mut run = Run::new(&[rules, &floor(), &ledge, &ceiling, &spawn(11.0, -200.0)]);
            let touches = |run: &Run| run.player().body().touches(Side::Top);
            run.until(JUMP | RIGHT, touches);
            let (first, leaves_at) = (run.state.tick(), run.velocity().y);
            run.until(JUMP | RIGHT, |run| !touches(run));
            (run.state.tick() - first, leaves_at)
        });
        assert!(ticks[0].0 > 2 && ticks[1] == (1, px(speed)), "{speed}: {ticks:?}");
    }
}

#[test]
fn hops_on_a_mover_or_a_belt_never_pass_run_speed_plus_the_floors() {
    for (speed, heading, back) in [(2.0, RIGHT, LEFT), (-5.0, LEFT, RIGHT)] {
        let belt = format!("surface = {{ belt = {}, friction = 0.2 }}", speed * 60.0);
        for keys in [line([speed, 0.0], 5000), belt] {
            let fastest = under_both(|rules| {
                let deck = platform("p", [-20_000.0, 0.0, 40_000.0, 16.0], &keys);
                let (mut run, mut fastest) =
                    (Run::new(&[rules, &deck, &spawn(0.0, 0.0)]), Fx::ZERO);
                run.hold(heading, 40);
                for tick in 0..400 {
                    let from = run.x();
                    let is_landing =
                        run.velocity().y > Fx::ZERO && run.feet() + run.velocity().y * 2 > Fx::ZERO;
                    run.step(match run.grounded() {
                        true if tick % 2 == 0 => heading | JUMP,
                        false if is_landing => back,
                        _ => heading,
                    });
                    fastest = fastest.max((run.x() - from).abs());
                }
                fastest - px(speed).abs()
            });
            assert!(fastest[0] > px(4.0) && fastest[1] <= px(3.0), "{keys}: {fastest:?}");
        }
    }
}

#[test]
fn jump_cut_spares_a_lifts_share() {
    for (lift, held) in [(1.0, 6), (4.0, 6), (4.0, 12), (7.0, 17)] {
        let extra = under_both(|rules| {
            let [moving, still] = [line([0.0, -lift], 5000), String::new()].map(|keys| {
                let deck = platform("p", [-50.0, 0.0, 100.0, 16.0], &keys);
                let mut run =
                    Run::new(&[rules, "player.apex_gravity = 1", &deck, &spawn(0.0, 0.0)]);
                run.hold(JUMP, held);
                run.step(NONE);
                run.velocity().y
            });
            still - moving
        });
        assert!(extra[0] < px(lift * 0.9) && extra[1] == px(lift), "{lift}: {extra:?}");
    }
}

#[test]
fn corner_that_barely_catches_a_player_nudges_them_clear() {
    for overlap in [0.01, 1.5, 4.0, 4.01] {
        let lift =
            |keys: &str| platform("a", [-50.0, 0.0, 100.0, 8.0], &(line([0.0, -2.0], 80) + keys));
        let [left, right] =
            [overlap - 64.0, 12.0 - overlap].map(|x| platform("b", [x, -80.0, 64.0, 16.0], ""));
        let press = platform("b", [overlap - 64.0, -60.0, 64.0, 16.0], &line([0.0, 1.0], 44));
        let pusher = platform("a", [-30.0, -24.0, 16.0, 10.0], &line([1.0, 0.0], 80));
        let step = platform("b", [30.0, -overlap, 200.0, 16.0], "");
        for (name, parts) in [
            ("left", [lift(""), left.clone(), String::new()]),
            ("right", [lift(""), right, String::new()]),
            ("one-way", [lift("one_way = true"), left, String::new()]),
            ("press", [floor(), press, String::new()]),
            ("step", [floor(), pusher, step]),
        ] {
            let got_by = under_both(|rules| {
                let mut run = Run::new(&[rules, &parts.concat(), &spawn(0.0, 0.0)]);
                run.hold(NONE, 60);
                run.count(EventKind::Died) == 0 && run.grounded()
            });
            assert_eq!(got_by, [false, overlap <= 4.0], "{name}, {overlap}");
        }
    }
}

#[test]
fn hooking_the_floor_again_and_again_is_no_faster_than_running_and_reeling() {
    let mut fastest = [Fx::ZERO; 2];
    for degrees in [300, 325, 340, 350] {
        for (held, rest, jump) in [(2, 1, JUMP), (1, 1, JUMP), (5, 1, JUMP), (3, 2, NONE)] {
            let hook = Input::grapple(Angle::from_degrees(Fx::int(degrees)));
            let speeds = under_both(|rules| {
                let ground = platform("p", [-50.0, 0.0, 90_000.0, 16.0], "grapple_sides = 4");
                let (mut run, mut fastest) =
                    (Run::new(&[rules, &ground, &spawn(0.0, 0.0)]), Fx::ZERO);
                for tick in 0..180 {
                    let from = run.x();
                    run.step(if tick % (held + rest) < held {
                        RIGHT | UP | jump | hook
                    } else {
                        RIGHT
                    });
                    fastest = fastest.max(run.velocity().x).max(run.x() - from);
                }
                fastest
            });
            fastest = [0, 1].map(|rules| fastest[rules].max(speeds[rules]));
        }
    }
    assert!(fastest[0] > px(12.0) && fastest[1] <= px(5.0), "{fastest:?}");
}

/// Hooks one moving platform at each aim, holds each direction, and calls `watch` with every two
/// states in a row in which the rope holds.
fn on_a_hooked_mover(rules: &str, mut watch: impl FnMut(&str, &Run, &Run)) {
    for step in
        [[0.0, 0.0], [0.7, 0.0], [-1.3, 0.0], [0.0, 0.9], [0.0, -0.6], [1.1, -0.4], [-0.8, 0.5]]
    {
        for (x, y) in [(16.0, -150.0), (-90.0, -30.0), (0.0, -160.0), (-200.0, 4.0)] {
            let keys = format!(
                "grapple_sides = 15\n{}",
                if step == [0.0; 2] { String::new() } else { line(step, 400) }
            );
            let block = platform(
                "block",
                [
                    x,
                    y - 1000.0,
                    if y > 0.0 { 400.0 } else { 80.0 },
                    if y < -155.0 { 90.0 } else { 400.0 },
                ],
                &keys,
            );
            let block = if y == -30.0 {
                platform("block", [x, -1050.0, 200.0, 20.0], &keys)
            } else {
                block
            };
            for degrees in (0..360).step_by(35) {
                for held in [NONE, LEFT, RIGHT, RIGHT | JUMP] {
                    let mut run = Run::new(&[
                        rules,
                        "kill_y = 9000",
                        &block,
                        &spawn(if x == 0.0 { -14.0 } else { 0.0 }, -1000.0),
                    ]);
                    let input = held | Input::grapple(Angle::from_degrees(Fx::int(degrees)));
                    let name = format!("{step:?} at {x}, {y}: {input}");
                    run.step(input);
                    while run.player().rope().is_some() && run.state.tick() < 150 {
                        let before = run.clone();
                        run.step(input);
                        if run.player().rope().is_some() {
                            watch(&name, &before, &run);
                        }
                    }
                }
            }
        }
    }
}

#[test]
fn rope_keeps_its_length_against_its_own_platform() {
    let stretches = under_both(|rules| {
        let mut worst = (Fx::ZERO, String::new());
        on_a_hooked_mover(rules, |name, before, after| {
            let [from, to] = [before, after].map(|run| run.player().rope().unwrap().length());
            if to - from > worst.0 {
                worst = (to - from, format!("{name}, tick {}", after.state.tick()));
            }
        });
        worst
    });
    assert!(stretches[0].0 > px(0.1) && stretches[1].0 == Fx::ZERO, "{stretches:?}");
}

#[test]
fn wall_contact_does_not_flicker_on_a_hooked_mover() {
    let flickers = under_both(|rules| {
        let mut changes = std::collections::BTreeMap::<String, u32>::new();
        on_a_hooked_mover(rules, |name, before, after| {
            let touches =
                |run: &Run| [Side::Left, Side::Right].map(|side| run.player().body().touches(side));
            *changes.entry(name.to_owned()).or_default() +=
                u32::from(touches(before) != touches(after));
        });
        changes.into_iter().max_by_key(|it| it.1).unwrap()
    });
    assert!(flickers[0].1 > 20 && flickers[1].1 <= 4, "{flickers:?}");
}

#[test]
fn among_still_solids_a_rope_gets_longer_only_when_it_is_reeled_out() {
    for seed in 0..generate::level_count() {
        let mut def = generate::level(seed);
        def.platforms.retain(|platform| platform.motion.is_none());
        (def.rules, def.grapple_tiles) = (2, true);
        let game = Platformer::new(Level::new(def).unwrap(), Setup::new(2)).unwrap();
        let mut state = game.start();
        for inputs in generate::inputs(seed, 300) {
            let length = |state: &State| state.players()[0].rope().map(Rope::length);
            let before = length(&state).filter(|_| inputs[0].is_some_and(|it| it.vertical() <= 0));
            game.step(&mut state, &inputs, &mut Vec::new());
            let has_grown = before.zip(length(&state)).is_some_and(|(from, to)| to > from);
            assert!(!has_grown, "seed {seed}, tick {}", state.tick());
        }
    }
}
