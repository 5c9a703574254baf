//! Bodies that block, carry and push each other.

use foothold::level::Side;
use foothold::math::Fx;
use foothold::sim::*;

use crate::support::*;

const SECOND: BodyId = BodyId::Player(1);

/// Solid players with their left edge and feet at these places.
fn solid(parts: &[&str], places: &[[f64; 2]]) -> Run {
    let spawns: String = places.iter().map(|&[x, feet]| spawn(x, feet)).collect();
    Run::with(
        &["rules = 2\nplayer.solid = true", &parts.concat(), &spawns],
        Setup::new(places.len()),
    )
}

fn hold(run: &mut Run, inputs: &[Input], ticks: u32) {
    let inputs: Vec<_> = inputs.iter().copied().map(Some).collect();
    (0..ticks).for_each(|_| run.step_all(&inputs));
}

fn add_crate(run: &mut Run, x: f64, feet: f64) -> BodyId {
    run.add([x, feet - 16.0, 16.0, 16.0], run.view().falling().pushable())
}

#[test]
fn two_who_run_at_each_other_meet_halfway_and_bump_once() {
    for gap in [50.0, 50.25, 50.0 + 1.0 / 65536.0] {
        let mut run = solid(&[&floor()], &[[-12.0, 0.0], [gap, 0.0]]);
        hold(&mut run, &[RIGHT, LEFT], 40);
        assert_eq!(run.rect().max.x, px(gap) / 2);
        assert!(run.body(SECOND).min.x - run.rect().max.x <= Fx::EPSILON);
        assert!(run.player().body().touches(Side::Right) && run.velocity().x == Fx::ZERO);
        let bumps = run.events.iter().filter(|(_, it)| it.kind == EventKind::Bumped);
        let bumps: Vec<_> = bumps.map(|(_, it)| (it.body, it.other, it.side)).collect();
        assert_eq!(
            bumps,
            [
                (Some(FIRST), Some(SECOND), Some(Side::Left)),
                (Some(SECOND), Some(FIRST), Some(Side::Right))
            ]
        );
    }
}

#[test]
fn player_who_stands_is_not_pushed_at_any_speed_even_on_a_mover() {
    for keys in [
        String::new(),
        line([2.0, -1.0], 900),
        line([-5.0, 0.0], 900),
        "surface.belt = 99".to_owned(),
    ] {
        let deck = platform("p", [-900.0, 0.0, 1800.0, 16.0], &keys);
        let [mut run, mut alone] = [0.0, -800.0].map(|x| solid(&[&deck], &[[x, 0.0], [60.0, 0.0]]));
        for run in [&mut run, &mut alone] {
            hold(run, &[RIGHT, NONE], 40);
            run.edit(|world| world.drive(0, at(300.0, 0.0)));
            run.step(NONE);
        }
        assert_eq!(run.body(SECOND), alone.body(SECOND), "{keys}");
        assert_eq!(run.rect().max.x, run.body(SECOND).min.x, "{keys}");
    }
}

#[test]
fn landing_on_a_head_is_one_stomp_and_a_floor_to_jump_from() {
    let mut run = solid(&[&floor()], &[[5.0, -200.0], [0.0, 0.0]]);
    run.hold(NONE, 60);
    assert_eq!((run.feet(), run.grounded(), run.count(EventKind::Stomped)), (px(-24.0), true, 1));
    let stomp = run.last(EventKind::Stomped);
    assert_eq!((stomp.body, stomp.other), (Some(FIRST), Some(SECOND)));
    run.hold(DOWN | JUMP, 5);
    assert_eq!([EventKind::Jumped, EventKind::Dropped].map(|it| run.count(it)), [1, 0]);
}

#[test]
fn stack_stays_exact_while_its_base_runs_jumps_and_rides_a_lift() {
    let path = "move = { path = 'circle', offset = [30, -20], speed = 130, easing = true }";
    let deck = platform("p", [-900.0, 0.0, 1800.0, 16.0], path);
    let wall = platform("wall", [200.0, -20.0, 16.0, 10.0], "");
    let mut run = solid(&[&deck, &wall], &[[3.0, -48.0], [0.0, 0.0], [-4.5, -24.0]]);
    let hat = add_crate(&mut run, 0.25, -72.0);
    for tick in 0..400 {
        let input = [RIGHT, RIGHT | JUMP, RIGHT, LEFT | JUMP, NONE][tick / 35 % 5];
        hold(&mut run, &[NONE, input, NONE], 1);
        let offsets =
            [BodyId::Player(2), FIRST, hat].map(|id| run.body(id).min - run.body(SECOND).min);
        assert_eq!(offsets, [at(-4.5, -24.0), at(3.0, -48.0), at(0.25, -64.0)], "tick {tick}");
    }
    assert!(run.count(EventKind::Jumped) >= 4 && run.count(EventKind::Stomped) == 0);
}

#[test]
fn ceiling_stops_a_jump_under_a_load_but_a_lift_crushes_the_top_of_a_stack() {
    let ceiling = platform("ceiling", [-50.0, -70.0, 100.0, 10.0], "");
    let mut run = solid(&[&floor(), &ceiling], &[[0.0, 0.0], [0.0, -24.0]]);
    run.until(JUMP, |run| run.player().body().touches(Side::Top));
    assert_eq!((run.feet(), run.velocity().y), (px(-12.0), Fx::ZERO));
    run.hold(NONE, 30);
    assert_eq!((run.body(SECOND).max.y, run.count(EventKind::Died)), (px(-24.0), 0));

    let lift = platform("lift", [-50.0, 0.0, 100.0, 8.0], &line([0.0, -1.0], 30));
    let mut run = solid(&[&lift, &ceiling], &[[0.0, 0.0], [0.0, -24.0]]);
    run.hold(NONE, 30);
    assert_eq!(
        (run.ticks_of(EventKind::Crushed), run.last(EventKind::Crushed).body),
        (vec![13], Some(SECOND))
    );
}

#[test]
fn row_of_crates_is_pushed_with_its_rider_until_it_meets_a_wall() {
    let wall = platform("wall", [200.0, -20.0, 16.0, 20.0], "");
    let mut run = solid(&[&floor(), &wall], &[[0.0, 0.0], [62.0, -16.0]]);
    let crates = [20.0, 40.0, 60.0].map(|x| add_crate(&mut run, x, 0.0));
    run.hold(RIGHT, 120);
    assert_eq!(crates.map(|id| run.body(id).min.x), [152.0, 168.0, 184.0].map(px));
    assert_eq!((run.x(), run.body(SECOND).min.x), (px(140.0), px(186.0)));
    assert_eq!([EventKind::Bumped, EventKind::Died].map(|it| run.count(it)), [6, 0]);
}

#[test]
fn crate_between_equals_stays_put() {
    let mut run = solid(&[&floor()], &[[-40.0, 0.0], [44.0, 0.0]]);
    let between = add_crate(&mut run, 0.0, 0.0);
    hold(&mut run, &[RIGHT, LEFT], 60);
    assert_eq!([FIRST, between, SECOND].map(|id| run.body(id).min.x), [-12.0, 0.0, 16.0].map(px));
}

#[test]
fn mover_pushes_a_row_of_players_and_crushes_the_one_at_the_wall() {
    let wall = platform("wall", [80.0, -40.0, 16.0, 40.0], "");
    let ram = platform("ram", [-20.0, -30.0, 16.0, 28.0], &line([2.0, 0.0], 33));
    let mut run = solid(&[&floor(), &wall, &ram], &[[0.0, 0.0], [20.0, 0.0]]);
    run.hold(NONE, 30);
    assert_eq!([FIRST, SECOND].map(|id| run.body(id).min.x), [56.0, 68.0].map(px));
    run.hold(NONE, 3);
    assert_eq!(
        (run.ticks_of(EventKind::Crushed), run.last(EventKind::Crushed).body),
        (vec![31], Some(SECOND))
    );
}

#[test]
fn crate_in_spikes_is_a_safe_place_to_land() {
    let spikes = "[[zone]]\nkind = 'hazard'\nat = [-50, -16]\nsize = [100, 16]\n";
    let mut run = solid(&[&floor(), spikes], &[[0.0, -300.0]]);
    let mut options = run.view().falling().pushable();
    options.harmed_by_hazards = false;
    run.add([0.0, -16.0, 16.0, 16.0], options);
    run.hold(NONE, 90);
    assert_eq!((run.feet(), run.count(EventKind::Died)), (px(-16.0), 0));
}

#[test]
fn those_who_share_a_spawn_block_each_other_once_they_part() {
    let mut run = solid(&[&floor()], &[[0.0, 0.0], [0.0, 0.0]]);
    run.hold(RIGHT, 20);
    run.hold(LEFT, 60);
    assert_eq!((run.x(), run.body(SECOND).min.x), (px(12.0), Fx::ZERO));
    assert_eq!(run.edit(|world| world.teleport(FIRST, at(5.0, -24.0))), Err(Refused::Blocked));
    assert_eq!(run.edit(|world| world.push(FIRST, at(-90.0, 0.0))), Ok(at(0.0, 0.0)));
}

#[test]
fn ten_times_the_solid_bodies_are_ten_times_the_work() {
    let work = [60, 600].map(|count| {
        let mut run = solid(&[&floor()], &[[-100.0, 0.0]]);
        for at in 0..count {
            add_crate(&mut run, f64::from(at / 4) * 16.0, f64::from(at % 4) * -16.0);
        }
        run.hold(RIGHT, 40);
        run.state.collision_tests()
    });
    assert!(work[1] <= 12 * work[0], "{work:?}");
}
