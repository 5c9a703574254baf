//! What a game's own rules can read and change.

use foothold::Game;
use foothold::level::{PlatformState, Side, ZoneKind};
use foothold::math::{Fx, Rect, Vec2};
use foothold::sim::*;

use crate::support::*;

fn crate_at(run: &mut Run, x: f64, y: f64) -> Result<BodyId, Refused> {
    run.edit(|world| world.spawn_body(Rect::new(at(x, y), Vec2::int(8, 8)), world.view().falling()))
}

#[test]
fn ray_reports_the_first_solid_its_side_and_its_point() {
    let tiles = "tiles = '''\n..../#\n'''";
    let run = Run::new(&[
        tiles,
        &floor(),
        &platform("far", [9000.0, -40.0, 1.0, 20.0], ""),
        &spawn(-50.0, 0.0),
    ]);
    let view = run.view();
    let cast = |from, to| view.cast_ray(from, to).map(|hit| (hit.point, hit.side, hit.platform));
    let [floor, far] = ["floor", "far"].map(|name| view.platform_named(name));
    assert_eq!(cast(at(-90.0, -30.0), at(-30.0, 30.0)), Some((at(-60.0, 0.0), Side::Top, floor)));
    assert_eq!(cast(at(0.0, -30.0), at(1e6, -30.0)), Some((at(9000.0, -30.0), Side::Left, far)));
    assert_eq!(cast(at(0.0, 4.0), at(200.0, 4.0)), Some((at(76.0, 4.0), Side::Top, None)));
    assert_eq!(cast(at(0.0, -30.0), at(8999.0, -30.0)), None);
    assert_eq!(cast(at(0.0, -30.0), at(0.0, -30.0)), None);
    assert_eq!(cast(at(0.0, -30.0), Vec2::new(Fx::from_bits(i64::MAX), Fx::ZERO)), None);
}

#[test]
fn overlap_queries_find_platforms_zones_and_bodies() {
    let zone = "[[zone]]\nid = 'door'\nkind = 'trigger'\nat = [0, -30]\nsize = [900, 30]";
    let run = Run::new(&[&floor(), zone, &spawn(0.0, 0.0)]);
    let (view, mut platforms, mut zones) = (run.view(), Vec::new(), Vec::new());
    let everywhere = Rect::new(at(-1e9, -1e9), at(2e9, 2e9));
    for (rect, found) in [(everywhere, 1), (Rect::new(at(-20.0, -20.0), at(20.0, 20.0)), 0)] {
        view.platforms_in(rect, &mut platforms);
        view.zones_in(rect, &mut zones);
        assert_eq!([platforms.len(), zones.len(), view.bodies_in(rect).count()], [found; 3]);
        assert_eq!(
            [view.is_blocked(rect), view.is_in_zone(rect, ZoneKind::Trigger)],
            [found == 1; 2]
        );
        assert!(zones.iter().all(|&id| view.zone(id).unwrap().id == "door"));
    }
}

#[test]
fn extra_body_rides_triggers_and_is_crushed_like_a_player() {
    let lift = platform(
        "lift",
        [100.0, -10.0, 64.0, 8.0],
        &(line([1.0, -1.0], 200) + "crumble.time_before_crumble = 9"),
    );
    let ceiling = platform("ceiling", [100.0, -120.0, 300.0, 8.0], "");
    let mut run = Run::new(&[&floor(), &lift, &ceiling, &spawn(0.0, 0.0)]);
    let id = crate_at(&mut run, 110.0, -18.0).unwrap();
    run.hold(NONE, 50);
    assert_eq!(run.state.body(id).unwrap().rect().min, at(160.0, -68.0));
    assert_eq!(run.ticks_of(EventKind::CrumbleTriggered), [1]);
    run.hold(NONE, 50);
    assert_eq!((run.state.body(id), run.ticks_of(EventKind::Crushed)), (None, vec![95]));
    assert_ne!(crate_at(&mut run, 0.0, -8.0).unwrap(), id);
}

#[test]
fn extra_body_walks_until_a_wall_and_may_ignore_hazards() {
    for (harmed, survivors) in [(true, 1), (false, 2)] {
        let mut run = Run::new(&["tiles = '''\nP...^..#\n########\n'''"]);
        let mut options = run.view().falling();
        options.harmed_by_hazards = harmed;
        let id = run
            .edit(|world| world.spawn_body(Rect::new(at(20.0, 0.0), at(8.0, 8.0)), options))
            .unwrap();
        run.edit(|world| world.set_velocity(id, at(2.0, 0.0)));
        run.hold(NONE, 60);
        assert_eq!(run.state.bodies().count(), survivors);
        assert!(
            run.state
                .body(id)
                .is_none_or(|body| body.touches(Side::Right) && body.velocity() == Vec2::ZERO)
        );
    }
}

#[test]
fn impossible_changes_are_refused_and_change_nothing() {
    let mut run = Run::new(&[
        "[profiles.giant]\nsize = [12, 60]",
        &floor(),
        &platform("roof", [50.0, -40.0, 64.0, 8.0], ""),
        &spawn(0.0, 0.0),
    ]);
    run.hold(RIGHT, 25);
    let before = run.state.clone();
    assert_eq!(run.edit(|world| world.teleport(FIRST, at(0.0, -23.9))), Err(Refused::Blocked));
    assert_eq!(run.edit(|world| world.teleport(FIRST, at(1e12, 0.0))), Err(Refused::OverLimit));
    assert_eq!(
        run.edit(|world| world.teleport(BodyId::Player(5), Vec2::ZERO)),
        Err(Refused::Unknown)
    );
    assert_eq!(run.edit(|world| world.set_profile(0, Some("giant"))), Err(Refused::Blocked));
    assert_eq!(run.edit(|world| world.set_profile(0, Some("dwarf"))), Err(Refused::Unknown));
    assert_eq!(run.edit(|world| world.enter_stage(1)), Err(Refused::Unknown));
    assert_eq!(crate_at(&mut run, 0.0, 0.0), Err(Refused::Blocked));
    assert_eq!(
        run.edit(|world| world.spawn_body(Rect::default(), BodyOptions::WEIGHTLESS)),
        Err(Refused::OverLimit)
    );
    assert_eq!(run.state, before);

    run.hold(RIGHT, 30);
    let feet = run.rect().feet();
    run.edit(|world| world.set_profile(0, Some("giant"))).unwrap();
    assert_eq!((run.rect().feet(), run.rect().size().y, run.grounded()), (feet, px(60.0), true));
}

#[test]
fn switched_off_platform_stays_away_and_returns_only_into_clear_space() {
    let mut run =
        Run::new(&[&floor(), &platform("gate", [20.0, -40.0, 16.0, 40.0], ""), &spawn(0.0, 0.0)]);
    let gate = run.view().platform_named("gate").unwrap();
    run.edit(|world| world.switch_platform(gate, false)).unwrap();
    run.hold(RIGHT, 8);
    run.hold(NONE, 600);
    assert_eq!(run.platform("gate").state, PlatformState::Removed);
    run.edit(|world| world.switch_platform(gate, true)).unwrap();
    run.hold(NONE, 5);
    assert_eq!(run.platform("gate").state, PlatformState::Respawning);
    run.hold(RIGHT, 20);
    assert_eq!(run.platform("gate").state, PlatformState::Stable);
    assert_eq!(
        (run.count(EventKind::PlatformRemoved), run.count(EventKind::PlatformRestored)),
        (1, 1)
    );
}

#[test]
fn dash_replaces_the_controller_for_one_tick_and_is_still_carried_and_stopped() {
    let lift = platform("lift", [-50.0, 0.0, 200.0, 8.0], &line([1.0, 1.0], 100));
    let mut run =
        Run::new(&[&lift, &platform("wall", [40.0, -90.0, 1.0, 200.0], ""), &spawn(0.0, 0.0)]);
    for x in [11.0, 22.0, 28.0] {
        run.edit(|world| world.drive(0, at(10.0, 0.0)));
        run.step(LEFT);
        assert_eq!((run.x(), run.grounded()), (px(x), true));
    }
    run.hold(LEFT, 10);
    assert_eq!(run.velocity().x, px(-3.0));
}

#[test]
fn random_numbers_follow_the_seed_and_roll_back() {
    let draws = |run: &mut Run| run.edit(|world| [(); 8].map(|()| world.random(1000)));
    let seeded = |seed| Run::with(&[&spawn(0.0, 0.0)], Setup::new(1).with_seed(seed));
    let mut run = seeded(1);
    let (saved, first) = (run.state.clone(), draws(&mut run));
    assert_ne!(draws(&mut run), first);
    assert_ne!(draws(&mut seeded(2)), first);
    run.state.clone_from(&saved);
    assert_eq!(draws(&mut run), first);
}

#[test]
fn next_stage_restarts_the_level_clock_but_not_the_match() {
    let first = level("tiles = '''\n.P..G#\n######\n'''\n[profiles.b]\ngravity = 900");
    let lift = platform("lift", [0.0, 100.0, 64.0, 8.0], &line([1.0, 0.0], 100));
    let goal = "[[zone]]\nkind = 'goal'\nat = [40, 0]\nsize = [8, 100]";
    let second = level(&format!(
        "[profiles.a]\n[profiles.b]\ngravity = 800\n{lift}{goal}\n{}",
        spawn(0.0, 100.0)
    ));
    let mut run = Run::of(Platformer::with_stages(vec![first, second], Setup::new(1)).unwrap());
    run.edit(|world| world.set_profile(0, Some("b"))).unwrap();
    crate_at(&mut run, 0.0, 0.0).unwrap();
    run.until(RIGHT, |run| run.state.stage() == 1);
    assert_eq!((run.state.tick(), run.state.level_tick(), run.state.bodies().count()), (14, 0, 1));
    assert_eq!((run.rect().min, run.view().profile(run.player())), (at(0.0, 76.0), Some("b")));
    run.until(NONE, |run| run.game.is_over(&run.state));
    let outcome = run.game.outcome(&run.state);
    assert_eq!((outcome.stage, outcome.finished), (1, vec![Some(14 + 29)]));
}

#[test]
fn game_mixes_its_own_events_with_ours_and_reads_entities() {
    #[derive(Debug, PartialEq)]
    enum Mine {
        World(EventKind),
        Coin(Option<i32>),
    }
    impl From<Event> for Mine {
        fn from(event: Event) -> Self {
            Self::World(event.kind)
        }
    }
    let coins = "[[entity]]\nproperties.value = 5\n[[entity]]\nproperties.value = 5.5";
    let Run { game, mut state, .. } = Run::new(&[&floor(), coins, &spawn(0.0, 0.0)]);
    let mut events = Vec::new();
    let mut world = game.world(&mut state, &mut events);
    world.step([Some(JUMP)]);
    for coin in game.stages()[0].entities() {
        world.emit(Mine::Coin(coin.integer("value")));
    }
    assert!(!world.advance_stage() && world.view().players()[0].is_jump_held());
    assert_eq!(
        world.events(),
        [Mine::World(EventKind::Jumped), Mine::Coin(Some(5)), Mine::Coin(None)]
    );
}

#[test]
fn bad_setups_are_named() {
    let one = || level(&spawn(0.0, 0.0));
    let slow = level(&format!("tick_rate = 30\n{}", spawn(0.0, 0.0)));
    let message = |stages, setup| Platformer::with_stages(stages, setup).unwrap_err().to_string();
    assert_eq!(message(vec![one()], Setup::new(9)), "a match has 1 to 8 players, not 9");
    assert_eq!(message(vec![], Setup::new(1)), "a match has 1 to 256 stages, not 0");
    assert_eq!(
        message(vec![one(), slow], Setup::new(1)),
        "stage 1 has another tick rate than stage 0"
    );
    assert!(message(vec![one()], Setup::new(1).with_profile(0, "x")).contains("no profile \"x\""));
    assert!(message(vec![one()], Setup::new(1).with_profile(1, "x")).contains("player 1"));
}
