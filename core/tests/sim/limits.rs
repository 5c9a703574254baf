//! Levels at and past the limits.

use foothold::Game;
use foothold::codec::{Decoder, Encoder};
use foothold::level::limits::*;
use foothold::level::*;
use foothold::math::{Fx, Vec2};
use foothold::sim::{Platformer, Setup};

use crate::support::*;

#[test]
fn level_past_a_limit_is_refused_with_the_limit_named() {
    let cases = [
        (platform("p", [2_000_001.0, 0.0, 8.0, 8.0], ""), "±2000000 px"),
        (platform("p", [0.0, 90.0, 3e6, 8.0], ""), "limit of 2000000"),
        (
            platform("p", [0.0, 90.0, 8.0, 8.0], "move = { offset = [9, 0], speed = 1e6 }"),
            "limit of 61440",
        ),
        (
            platform("p", [0.0, 90.0, 8.0, 8.0], "move = { offset = [1e6, 0], speed = 0.01 }"),
            "16000000 ticks",
        ),
        (platform("p", [0.0, 90.0, 8.0, 8.0], "crumble.respawn_time = 1e6"), "limit of 86400s"),
        ("tick_rate = 1".to_owned(), "1200 is past the limit of 1024 for a tick_rate of 1"),
        ("tick_rate = 1001".to_owned(), "limit of 1000"),
        ("[player]\nsize = [5000, 1]".to_owned(), "limit of 4096"),
        ("rules = 3".to_owned(), "rules 1 to 2, not rules 3"),
        (platform("p", [0.0, -10.0, 8.0, 8.0], ""), "inside a solid"),
    ];
    for (text, limit) in cases {
        let error = Level::from_toml(&format!("{text}\n{}", spawn(0.0, 0.0))).unwrap_err();
        assert!(error.to_string().contains(limit), "{error}");
    }

    let mut def = LevelDef::default();
    def.platforms = vec![PlatformDef::new("", Vec2::ZERO, Vec2::int(1, 1)); MAX_PLATFORMS + 1];
    let error = Level::new(def).unwrap_err();
    assert!(error.is_over_limit() && error.to_string().contains("limit of 250000"), "{error}");
}

#[test]
fn hundred_thousand_platforms_across_the_world_carry_their_riders() {
    let mut def = LevelDef::default();
    for index in 0..100_000 {
        let at =
            Vec2::int(index % 317 * 12_600, index / 317 * 12_600) - Vec2::int(1_999_000, 1_999_000);
        let mut platform = PlatformDef::new(index.to_string(), at, Vec2::int(48, 8));
        platform.motion =
            Some(MotionDef::new(PathDef::Line { offset: Vec2::int(60, -80) }, Fx::int(60)));
        def.platforms.push(platform);
    }
    let corners = [0, 316, 99_855, 99_999];
    def.spawns =
        corners.map(|index| SpawnDef::new(def.platforms[index].at - Vec2::int(0, 24))).into();
    let game = Platformer::new(Level::new(def).unwrap(), Setup::new(4)).unwrap();
    let mut state = game.start();
    for tick in 1..=300 {
        game.step(&mut state, &[Some(NONE); 4], &mut Vec::new());
        for (player, index) in state.players().iter().zip(corners) {
            let seat = game.stages()[0].platform_rect(index, tick).min - Vec2::int(0, 24);
            assert_eq!(player.body().rect().min, seat);
        }
        assert!(state.collision_tests() < 40);
    }
}

#[test]
fn longest_and_fastest_paths_meet_their_ends_exactly() {
    let far = "offset = [2000000, -2000000], easing = true";
    for (speed, ticks) in [(10.625, 15_972_294), (61_440.0, 2762)] {
        let lift = platform(
            "lift",
            [-2e6, 2e6, 64.0, 8.0],
            &format!("move = {{ {far}, speed = {speed} }}"),
        );
        let mut run = Run::new(&[&lift, &spawn(-2e6, 2e6)]);
        let level = run.game.stages()[0].clone();
        assert_eq!(
            [ticks, ticks / 2].map(|tick| level.platform_rect(0, tick).min),
            [Vec2::ZERO, at(-1e6, 1e6)]
        );
        run.hold(NONE, 3000);
        assert_eq!(
            (run.rect().min.x, run.feet()),
            (run.platform("lift").rect.min.x, run.platform("lift").rect.min.y)
        );
    }
}

#[test]
fn play_after_a_day_of_ticks_is_like_play_at_the_start() {
    let rest = line([1.0, -1.0], 100)
        + "crumble = { trigger = 'timer', time_before_crumble = 2, crumble_time = 1, respawn_time = 1 }";
    let lift = platform("lift", [30.0, -20.0, 64.0, 8.0], &rest);
    let fragile = platform("fragile", [-20.0, -5.0, 40.0, 4.0], "crumble.respawn_time = 1");
    let mut fresh = Run::new(&[&floor(), &lift, &fragile, &spawn(0.0, -5.0)]);

    // A day at the highest tick rate, and a whole number of both periods.
    let day = 86_400_000_u32;
    let mut out = Encoder::new();
    fresh.game.encode_state(&fresh.state, &mut out);
    let mut bytes = out.into_bytes();
    bytes[5..13].copy_from_slice(&[day.to_le_bytes(), day.to_le_bytes()].concat());
    let mut old =
        Run { state: fresh.game.decode_state(&mut Decoder::new(&bytes)).unwrap(), ..fresh.clone() };
    for tick in 0..900 {
        let input = [RIGHT | JUMP, NONE, NONE, LEFT][tick / 25 % 4];
        fresh.step(input);
        old.step(input);
        assert_eq!(old.state.players(), fresh.state.players());
        assert!(old.view().platforms().eq(fresh.view().platforms()));
    }
}

#[test]
fn body_that_flies_off_for_ever_dies_at_the_edge_of_the_world() {
    let mut run = Run::new(&["[player]\ngravity = 0\nair_control = 0", &spawn(0.0, 0.0)]);
    run.edit(|world| world.set_velocity(FIRST, at(-1e9, -1e9)));
    assert_eq!(run.velocity(), Vec2::int(-MAX_SPEED_PX_PER_TICK, -MAX_SPEED_PX_PER_TICK));
    run.hold(NONE, 16_000);
    assert_eq!(run.count(foothold::sim::EventKind::Died), 1);
}
