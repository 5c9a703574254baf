//! Zones, death, respawn and presence.

use foothold::Game;
use foothold::math::Fx;
use foothold::sim::{EventKind, Setup};

use crate::support::*;

fn zone(kind: &str, [x, y, width, height]: [f64; 4]) -> String {
    format!("[[zone]]\nkind = '{kind}'\nat = [{x}, {y}]\nsize = [{width}, {height}]\n")
}

fn kinds(run: &Run) -> Vec<EventKind> {
    run.events.iter().map(|(_, event)| event.kind).collect()
}

#[test]
fn fast_body_cannot_skip_a_thin_zone() {
    use EventKind::*;
    let expected = [
        ("hazard", vec![Died]),
        ("goal", vec![Finished]),
        ("checkpoint", vec![CheckpointReached]),
        ("trigger", vec![ZoneEntered, ZoneLeft]),
    ];
    for (kind, events) in expected {
        for (dx, dy) in [(500.0, 0.0), (-500.0, 0.0), (0.0, 500.0), (0.0, -500.0), (400.0, -300.0)]
        {
            for share in [0.13, 0.5, 0.77] {
                let speck = zone(kind, [6.0 + dx * share, -12.0 + dy * share, 0.01, 0.01]);
                let mut run = Run::new(&["kill_y = 9000", &speck, &spawn(0.0, 0.0)]);
                run.edit(|world| world.drive(0, at(dx, dy)));
                run.step(NONE);
                assert_eq!(kinds(&run), events, "{kind} at {share} of ({dx}, {dy})");
            }
        }
    }
}

#[test]
fn goal_behind_a_hazard_does_not_count_and_one_before_it_does() {
    for (goal_x, finished) in [(50.0, Some(1)), (150.0, None)] {
        let zones =
            zone("hazard", [100.0, -50.0, 1.0, 50.0]) + &zone("goal", [goal_x, -50.0, 1.0, 50.0]);
        let mut run = Run::new(&[&floor(), &zones, &spawn(0.0, 0.0)]);
        run.edit(|world| world.drive(0, at(200.0, 0.0)));
        run.step(NONE);
        assert_eq!((run.player().finished(), run.player().is_alive()), (finished, false));
    }
}

#[test]
fn hazard_behind_a_wall_is_out_of_reach() {
    let wall = platform("wall", [50.0, -50.0, 1.0, 50.0], "");
    let mut run =
        Run::new(&[&floor(), &wall, &zone("hazard", [50.0, -50.0, 9.0, 50.0]), &spawn(0.0, 0.0)]);
    run.edit(|world| world.drive(0, at(200.0, 0.0)));
    run.hold(RIGHT, 5);
    assert_eq!(run.events, []);
}

#[test]
fn dead_player_respawns_at_the_last_checkpoint_after_the_delay() {
    let mut run = Run::new(&["tiles = '''\n.P..C..C..^\n###########\n'''"]);
    run.until(RIGHT, |run| !run.player().is_alive());
    let died = run.state.tick();
    run.hold(NONE, 60);
    assert_eq!(run.ticks_of(EventKind::Respawned), [died + 30]);
    assert_eq!((run.rect().feet(), run.count(EventKind::CheckpointReached)), (at(120.0, 16.0), 2));
}

#[test]
fn player_with_no_respawn_delay_is_back_in_the_tick_of_their_death() {
    let mut run = Run::new(&["tiles = '''\n.P..^\n#####\n'''", "[player]\nrespawn_delay = 0"]);
    run.until(RIGHT, |run| run.count(EventKind::Died) > 0);
    assert_eq!(run.ticks_of(EventKind::Respawned), [run.state.tick()]);
}

#[test]
fn checkpoint_with_no_room_sends_the_player_to_the_spawn() {
    let sunken = zone("checkpoint", [50.0, -20.0, 16.0, 30.0]);
    let mut run = Run::new(&[&floor(), &sunken, &spawn(0.0, 0.0)]);
    run.hold(RIGHT, 30);
    run.edit(|world| world.kill(FIRST));
    run.hold(NONE, 30);
    assert_eq!((run.player().is_alive(), run.x()), (true, Fx::ZERO));
}

#[test]
fn falling_past_kill_y_kills() {
    for (setting, limit) in [("kill_y = 100", 100.0), ("", 16.0 + 512.0)] {
        let mut run = Run::new(&[setting, &floor(), &spawn(6000.0, 0.0)]);
        run.until(NONE, |run| !run.player().is_alive());
        assert!((limit..limit + 8.0).contains(&run.rect().min.y.to_f64()));
    }
}

#[test]
fn spawn_waits_until_a_mover_has_passed() {
    let block = platform("block", [0.0, -30.0, 32.0, 30.0], &line([1.0, 0.0], 100));
    let mut run = Run::new(&[&floor(), &block, &spawn(0.0, 0.0)]);
    assert!(!run.player().is_alive());
    run.hold(NONE, 20);
    assert_eq!(run.ticks_of(EventKind::Respawned), [12]);
}

#[test]
fn every_entry_into_a_trigger_is_matched_by_one_exit() {
    use EventKind::*;
    let mut run =
        Run::new(&[&floor(), &zone("trigger", [-20.0, -30.0, 60.0, 30.0]), &spawn(0.0, 0.0)]);
    run.hold(RIGHT, 30);
    run.edit(|world| world.teleport(FIRST, at(0.0, -24.0))).unwrap();
    run.edit(|world| world.teleport(FIRST, at(1.0, -24.0))).unwrap();
    run.edit(|world| world.kill(FIRST));
    run.hold(NONE, 40);
    run.step_all(&[None]);
    let crossings: Vec<_> =
        kinds(&run).into_iter().filter(|kind| [ZoneEntered, ZoneLeft].contains(kind)).collect();
    assert_eq!(crossings, [ZoneEntered, ZoneLeft].repeat(3));
}

#[test]
fn match_is_over_when_all_who_are_present_have_finished() {
    let mut run = Run::with(&["tiles = '''\n.P..G#\n######\n'''"], Setup::new(3));
    run.hold(RIGHT, 30);
    (0..30).for_each(|_| run.step_all(&[Some(NONE), Some(RIGHT), Some(NONE)]));
    assert!(!run.game.is_over(&run.state));
    run.step_all(&[Some(NONE), Some(NONE), None]);
    assert!(run.game.is_over(&run.state));
    assert_eq!(run.game.outcome(&run.state).finished, [Some(14), Some(44), None]);
}

#[test]
fn absent_player_is_out_of_play_and_rejoins_at_the_spawn() {
    let mut run = Run::new(&[&floor(), &spawn(0.0, 0.0)]);
    run.hold(RIGHT, 30);
    (0..5).for_each(|_| run.step_all(&[None]));
    assert!(
        !run.player().is_present()
            && run.state.bodies().count() == 0
            && !run.game.is_over(&run.state)
    );
    run.step(NONE);
    assert_eq!(kinds(&run), [EventKind::PlayerLeft, EventKind::PlayerJoined, EventKind::Respawned]);
    assert_eq!(run.x(), Fx::ZERO);
}
