//! The cycle of a crumbling platform.

use foothold::level::PlatformState::{self, *};
use foothold::sim::{EventKind, Input, Setup};

use crate::support::*;

/// Times in ticks.
fn crumble([before, crumbling, away]: [u32; 3], rest: &str) -> String {
    let [before, crumbling, away] = [before, crumbling, away].map(|ticks| f64::from(ticks) / 60.0);
    format!(
        "crumble = {{ time_before_crumble = {before}, crumble_time = {crumbling}, respawn_time = {away}, {rest} }}\n"
    )
}

fn fragile(times: [u32; 3], rest: &str) -> String {
    platform("fragile", [0.0, 0.0, 32.0, 8.0], &crumble(times, rest))
}

fn states(run: &mut Run, input: Input, ticks: u32) -> Vec<PlatformState> {
    (0..ticks).map(|_| (run.step(input), run.platform("fragile").state).1).collect()
}

fn repeat(parts: &[(PlatformState, u32)]) -> Vec<PlatformState> {
    parts.iter().flat_map(|&(state, ticks)| vec![state; ticks as usize]).collect()
}

#[test]
fn each_duration_is_exact_to_the_tick() {
    for times @ [before, crumbling, away] in
        [[45, 30, 180], [1, 1, 20], [0, 7, 20], [7, 0, 20], [0, 0, 20]]
    {
        let mut run = Run::new(&[&fragile(times, ""), &spawn(10.0, 0.0)]);
        let expected = [
            (Stable, before),
            (Crumbling, crumbling),
            (Removed, away),
            (Respawning, 1),
            (Stable, 1),
        ];
        let expected = repeat(&expected);
        run.step(NONE);
        let mut seen = vec![run.platform("fragile").state];
        // Once the player has fallen out of the way, nobody triggers it again.
        while seen.len() < expected.len() {
            let present = run.feet() < px(40.0) && run.player().is_present();
            run.step_all(&[present.then_some(NONE)]);
            seen.push(run.platform("fragile").state);
            assert_eq!(run.grounded(), seen.len() <= (before + crumbling) as usize);
        }
        assert_eq!(seen, expected);
        let removed = 1 + before + crumbling;
        let kinds = [
            EventKind::CrumbleTriggered,
            EventKind::CrumbleStarted,
            EventKind::PlatformRemoved,
            EventKind::PlatformRestored,
        ];
        assert_eq!(
            kinds.map(|kind| run.ticks_of(kind)),
            [[1], [1 + before], [removed], [removed + away + 1]]
        );
    }
}

#[test]
fn leaving_does_not_cancel_a_cycle_and_landing_again_does_not_restart_it() {
    let mut run = Run::new(&[&fragile([50, 30, 60], ""), &spawn(10.0, 0.0)]);
    run.step(NONE);
    run.hold(JUMP, 90);
    assert_eq!(run.count(EventKind::Landed), 1);
    assert_eq!(run.ticks_of(EventKind::CrumbleTriggered), [1]);
    assert_eq!(run.ticks_of(EventKind::PlatformRemoved), [81]);
}

#[test]
fn only_touch_is_triggered_from_the_side_from_below_or_by_a_hook() {
    let approaches = [
        ([20.0, -30.0], RIGHT),
        ([-30.0, -30.0], LEFT),
        ([-4.0, -60.0], JUMP),
        ([-4.0, -120.0], Input::GRAPPLE),
    ];
    for (trigger, count) in [("touch", 1), ("stand", 0)] {
        for ([x, y], input) in approaches {
            let rest =
                crumble([90, 30, 60], &format!("trigger = '{trigger}'")) + "grapple_sides = 15";
            let mut run =
                Run::new(&[&floor(), &platform("p", [x, y, 20.0, 20.0], &rest), &spawn(0.0, 0.0)]);
            run.hold(input, 30);
            assert_eq!(run.count(EventKind::CrumbleTriggered), count, "{trigger} by {input}");
        }
    }
}

#[test]
fn two_players_trigger_once() {
    let mut run = Run::with(&[&fragile([5, 5, 60], ""), &spawn(10.0, 0.0)], Setup::new(2));
    run.hold(NONE, 20);
    assert_eq!(run.count(EventKind::CrumbleTriggered), 1);
}

#[test]
fn timer_cycles_from_its_phase_in_silence() {
    let timer = fragile([4, 3, 5], "trigger = 'timer', phase = 0.05");
    let mut run = Run::new(&[&floor(), &timer, &spawn(100.0, 0.0)]);
    let cycle = [(Crumbling, 3), (Removed, 5), (Respawning, 1), (Stable, 3)];
    assert_eq!(states(&mut run, NONE, 1200), repeat(&cycle).repeat(100));
    assert_eq!(run.events, []);
}

#[test]
fn blocked_timer_waits_and_keeps_its_schedule() {
    let timer =
        platform("fragile", [0.0, -10.0, 32.0, 8.0], &crumble([40, 10, 20], "trigger = 'timer'"));
    let mut run = Run::new(&[&floor(), &timer, &spawn(24.0, -10.0)]);
    run.hold(NONE, 69);
    assert_eq!(states(&mut run, NONE, 70), repeat(&[(Respawning, 50), (Removed, 20)]));
    let expected = [(Respawning, 5), (Stable, 35), (Crumbling, 10), (Removed, 20)];
    assert_eq!(states(&mut run, RIGHT, 70), repeat(&expected));
}

#[test]
fn platform_moves_and_crumbles_at_once() {
    let both = platform(
        "fragile",
        [0.0, 0.0, 32.0, 8.0],
        &(line([1.0, 0.0], 200) + &crumble([10, 10, 30], "")),
    );
    let mut run = Run::new(&[&both, &spawn(10.0, 0.0)]);
    run.hold(NONE, 20);
    assert_eq!((run.x(), run.grounded()), (px(30.0), true));
    run.hold(NONE, 32);
    let platform = run.platform("fragile");
    assert_eq!((platform.state, platform.rect.min.x, run.grounded()), (Stable, px(52.0), false));
}

#[test]
fn runner_crosses_a_chain_that_falls_behind() {
    let chain = (0..30).map(|i| {
        platform(&format!("p{i}"), [f64::from(i * 24), 0.0, 24.0, 8.0], &crumble([8, 8, 600], ""))
    });
    let end = platform("end", [720.0, 0.0, 900.0, 8.0], "");
    let mut run = Run::new(&[&chain.collect::<String>(), &end, &spawn(4.0, 0.0)]);
    for _ in 0..280 {
        run.step(RIGHT);
        assert!(run.grounded());
    }
    let later: Vec<_> =
        run.ticks_of(EventKind::CrumbleTriggered).iter().map(|tick| tick + 16).collect();
    assert_eq!((later.len(), run.ticks_of(EventKind::PlatformRemoved)), (30, later));
}

#[test]
fn thousandth_cycle_is_like_the_first() {
    let fragile = fragile([2, 3, 4], "");
    let mut run = Run::new(&["[player]\ngravity = 0", &fragile, &spawn(10.0, 0.0)]);
    run.hold(NONE, 11 * 1000);
    let triggers: Vec<u32> = (0..1000).map(|cycle| 1 + 11 * cycle).collect();
    let after = |ticks| triggers.iter().map(|tick| tick + ticks).collect::<Vec<_>>();
    assert_eq!(run.ticks_of(EventKind::CrumbleTriggered), triggers);
    assert_eq!(run.ticks_of(EventKind::PlatformRemoved), after(5));
    assert_eq!(run.ticks_of(EventKind::PlatformRestored), after(10));
}
