//! Air jumps, and a game's calls on the controller.

use foothold::level::Facing;
use foothold::math::Fx;
use foothold::sim::*;

use crate::support::*;

fn on_floor(keys: &str) -> Run {
    Run::new(&[keys, &floor(), &spawn(0.0, 0.0)])
}

/// Holds jump for so many ticks, and returns how far the player rises.
fn rise(run: &mut Run, held: u32) -> Fx {
    let from = run.feet();
    run.hold(JUMP, held);
    run.until(NONE, |run| run.velocity().y >= Fx::ZERO);
    from - run.feet()
}

#[test]
fn air_jumps_are_like_the_first_and_come_back_on_landing() {
    for (rules, held) in BOTH_RULES.into_iter().zip([3, 15]) {
        let mut run = on_floor(&format!("{rules}\nplayer.air_jumps = 2"));
        for round in 1..=2 {
            let rises = [(); 3].map(|()| rise(&mut run, held));
            assert_eq!((rises, run.player().air_jumps_used()), ([rises[0]; 3], 2));
            run.until(JUMP, Run::grounded);
            assert_eq!(run.count(EventKind::Jumped), 3 * round);
            run.step(NONE);
        }
        assert_eq!(run.sections(), [1, 2]);
    }
}

#[test]
fn asked_jump_is_the_controllers_own() {
    for held in [2, 9, 30] {
        let lift = platform("p", [-50.0, 0.0, 100.0, 8.0], &line([1.0, -2.0], 900));
        let mut pressed = Run::new(&["rules = 2", &lift, &spawn(0.0, 0.0)]);
        let mut asked = pressed.clone();
        asked.edit(|world| world.jump(0));
        assert_eq!(rise(&mut asked, held), rise(&mut pressed, held));
        assert_eq!((&asked.state, &asked.events), (&pressed.state, &pressed.events));
    }
    let mut run = Run::new(&[&floor(), &spawn(0.0, -300.0)]);
    run.hold(JUMP, 20);
    run.edit(|world| world.jump_at(0, px(4.0)));
    run.step(JUMP);
    assert_eq!((run.velocity().y, run.count(EventKind::Jumped)), (px(-4.0), 1));
}

#[test]
fn consumed_press_does_not_jump_on_landing() {
    for consumes in [false, true] {
        let mut run = Run::new(&[&floor(), &spawn(0.0, -2.0)]);
        assert!(!run.edit(|world| world.consume_jump(0)));
        run.step(JUMP);
        assert!(!consumes || run.edit(|world| world.consume_jump(0)));
        run.hold(JUMP, 9);
        assert_eq!(run.count(EventKind::Jumped), usize::from(!consumes));
    }
}

#[test]
fn run_scale_lasts_one_step_and_facing_until_steering() {
    let mut run = on_floor("");
    for _ in 0..20 {
        run.edit(|world| world.scale_run_speed(0, px(0.25)));
        run.step(RIGHT);
    }
    assert_eq!(run.velocity().x, px(0.75));
    run.hold(RIGHT, 20);
    assert_eq!(run.velocity().x, px(3.0));
    run.edit(|world| world.set_facing(0, Facing::Left));
    run.hold(NONE, 3);
    assert_eq!(run.player().facing(), Facing::Left);
}

#[test]
fn adjusting_to_the_same_velocity_changes_nothing_but_setting_it_does() {
    let ladder = "[[zone]]\nkind = 'ladder'\nat = [0, -900]\nsize = [16, 900]";
    for input in [UP, JUMP] {
        let mut run = Run::new(&[&floor(), ladder, &spawn(2.0, 0.0)]);
        run.hold(input, 4);
        let (before, velocity) = (run.state.clone(), run.velocity());
        run.edit(|world| world.adjust_velocity(FIRST, velocity));
        assert_eq!(run.state, before);
        run.edit(|world| world.set_velocity(FIRST, velocity));
        assert_ne!(run.state, before);
    }
}

#[test]
fn push_is_stopped_by_solids_and_meets_zones() {
    let wall = platform("wall", [100.0, -50.0, 1.0, 50.0], "");
    let spikes = "[[zone]]\nkind = 'hazard'\nat = [-200, -9]\nsize = [1, 9]";
    let mut run =
        Run::new(&[&floor(), &wall, spikes, &zone("z", [50.0, -9.0, 1.0, 9.0]), &spawn(0.0, 0.0)]);
    run.step(RIGHT);
    assert_eq!(run.edit(|world| world.push(FIRST, at(900.0, 0.0))), Ok(at(87.5, 0.0)));
    assert_eq!(
        (run.velocity().x, run.grounded(), run.count(EventKind::ZoneLeft)),
        (px(0.5), true, 1)
    );
    run.edit(|world| world.push(FIRST, at(-900.0, 0.0))).unwrap();
    assert_eq!(run.count(EventKind::Died), 1);
    assert_eq!(run.edit(|world| world.push(FIRST, at(1.0, 0.0))), Err(Refused::Unknown));
}

#[test]
fn player_who_stays_dead_waits_for_the_game() {
    let mut run = on_floor("player.stays_dead = true");
    assert_eq!(run.edit(|world| world.respawn(0)), Err(Refused::Unknown));
    run.edit(|world| world.kill(FIRST));
    run.hold(NONE, 200);
    run.step_all(&[None]);
    run.hold(NONE, 2);
    assert_eq!(run.edit(|world| world.respawn_at(0, at(50.0, 5.0))), Err(Refused::Blocked));
    assert!(!run.player().is_alive());

    let placements = run.player().body().placements();
    run.edit(|world| world.respawn_at(0, at(50.0, 0.0))).unwrap();
    assert_eq!((run.x(), run.grounded()), (px(44.0), true));
    assert_ne!(run.player().body().placements(), placements);
    run.edit(|world| world.kill(FIRST));
    run.edit(|world| world.respawn(0)).unwrap();
    assert_eq!((run.x(), run.count(EventKind::Respawned)), (Fx::ZERO, 2));
}
