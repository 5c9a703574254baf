//! Random matches on bad networks, and the targets for pauses and bandwidth.

use std::collections::BTreeMap;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use foothold::math::Random;
use foothold::net::ClockFault::{Drift, Freeze, Sleep, Throttle};
use foothold::net::Incident::{
    Clock, Crash, Cut, InputDelay, Leave, Link, Move, Outage, Rejoin, Watch,
};
use foothold::net::{Conditions, End, MatchOptions, NetSim};
use foothold::replay::Status;

use crate::common::Tally;
use crate::support::*;

const TICKS: u32 = 600;

/// Runs `case` for each seed below `count`, or only for `FOOTHOLD_SEED`.
pub(crate) fn in_parallel<T: Send>(count: u64, case: impl Fn(u64) -> T + Sync) -> Vec<T> {
    let checked = |seed| panic::catch_unwind(AssertUnwindSafe(|| case(seed))).map_err(|_| seed);
    let checked = |seed| checked(seed).inspect_err(|seed| eprintln!("seed {seed} failed"));
    if let Ok(seed) = std::env::var("FOOTHOLD_SEED") {
        return vec![case(seed.parse().unwrap())];
    }
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let share = |first| (first as u64..count).step_by(threads).map(checked).collect::<Vec<_>>();
    let results: Vec<_> = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|first| scope.spawn(move || share(first))).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    });
    let failed: Vec<_> = results.iter().filter_map(|result| result.as_ref().err()).collect();
    assert!(failed.is_empty(), "to repeat one, set FOOTHOLD_SEED to one of {failed:?}");
    results.into_iter().flatten().collect()
}

struct Plan {
    simulation: NetSim<Tally>,
    /// The slots that must play the match through, and never be dropped.
    safe: Vec<usize>,
    /// Two of them that cannot reach each other.
    apart: Vec<usize>,
    corrupted: Option<usize>,
}

fn random_link(random: &mut Random) -> Conditions {
    let burst =
        Duration::from_millis(if random.chance(1, 3) { random.below(200).into() } else { 0 });
    link(random.below(251).into(), random.below(21))
        .with_duplication_percent(random.below(5).into())
        .with_reordering_percent(random.below(5).into())
        .with_loss_bursts(burst, 2 * SECOND)
}

fn pick(random: &mut Random, from: &[usize]) -> usize {
    from[random.below(from.len() as u32) as usize]
}

fn random_match(seed: u64) -> Plan {
    let mut random = Random::new(seed);
    let players = 2 + random.below(7) as usize;
    let mut peers = vec![1; players];
    if players > 2 && random.chance(1, 3) {
        peers.pop();
        peers[random.below(players as u32 - 1) as usize] = 2;
    }
    let slots: Vec<usize> = (0..peers.len()).map(|peer| peers[..peer].iter().sum()).collect();
    let window = [0, 4, 8, 12, 12, 20][random.below(6) as usize];
    let options =
        MatchOptions::default().with_prediction_window(window).with_carry_on(random.chance(1, 5));
    let options = match random.below(6) {
        5 => options.with_auto_input_delay(),
        delay => options.with_input_delay(if window == 0 { 8 } else { delay }),
    };
    // In a long match, those who come late start from a snapshot.
    let calm_ticks = if players <= 4 && random.chance(1, 5) { 1500 } else { 0 };
    let simulation = NetSim::new(Tally::endless(players), calm_ticks + TICKS)
        .with_peers(peers)
        .with_conditions(random_link(&mut random))
        .with_options(options)
        .with_seed(seed);

    // Half the matches harm only a minority, so the rest must finish. In the others, anything goes.
    let (mut safe, mut victims) = (slots.clone(), Vec::new());
    let count = if seed.is_multiple_of(2) { (safe.len() - 1) / 2 } else { safe.len() };
    for _ in 0..count {
        victims.push(safe.remove(random.below(safe.len() as u32) as usize));
    }
    let ticks = calm_ticks + 1..calm_ticks + TICKS;
    let mut simulation = harm(
        annoy(simulation, &slots, &ticks, &mut random),
        (&victims, &slots),
        &ticks,
        &mut random,
    );
    let mut apart = Vec::new();
    if safe.len() >= 3 && random.chance(1, 4) {
        simulation = severed(simulation, ticks.start + random.below(TICKS), [safe[0], safe[1]]);
        apart = safe[..2].to_vec();
    }
    let may_desync =
        !victims.is_empty() && (calm_ticks == 0 || !safe.is_empty()) && random.chance(1, 6);
    let corrupted = may_desync.then(|| pick(&mut random, &victims));
    if let Some(player) = corrupted {
        simulation = simulation
            .corrupt(player, ticks.start + random.below(TICKS), |_, state| state.history ^= 1);
    }
    Plan { simulation, safe, apart, corrupted }
}

/// Plans what must cost nobody a seat: at most one thing for each player.
fn annoy(
    mut plan: NetSim<Tally>,
    slots: &[usize],
    ticks: &Range<u32>,
    random: &mut Random,
) -> NetSim<Tally> {
    let mut has_moved = false;
    for &player in slots {
        let incident = match random.below(10) {
            // Two who move at the same moment, and have no third, cannot find each other.
            0 | 1 if !std::mem::replace(&mut has_moved, true) => Move(player),
            2 => Clock(player, Freeze(Duration::from_millis(random.below(500).into()))),
            3 => Clock(player, Drift(random.below(41) as i16 - 20)),
            4 => InputDelay(player, random.below(12)),
            5 => Link(player, pick(random, slots), random_link(random)),
            6 => Watch,
            _ => continue,
        };
        plan = plan.at(ticks.start + random.below(TICKS), incident);
    }
    plan
}

fn harm(
    mut plan: NetSim<Tally>,
    (victims, slots): (&[usize], &[usize]),
    ticks: &Range<u32>,
    random: &mut Random,
) -> NetSim<Tally> {
    let (mut tick, mut gone) = (ticks.start, Vec::new());
    for _ in 0..if victims.is_empty() { 0 } else { 1 + random.below(8) } {
        // Incidents in quick succession meet elections that are under way.
        let longest_gap = [10, 30, 200][random.below(3) as usize];
        tick = ticks.end.min(tick + 1 + random.below(longest_gap));
        let (victim, other) = (pick(random, victims), pick(random, slots));
        let duration = Duration::from_millis(random.below(6000).into());
        plan = match random.below(13) {
            _ if gone.contains(&victim) => {
                gone.retain(|&slot| slot != victim);
                plan.at(tick, Rejoin(victim))
            }
            kind @ 0..=3 => {
                gone.push(victim);
                plan.at(tick, if kind < 2 { Crash(victim) } else { Leave(victim) })
            }
            4 | 5 => plan.at(tick, Outage(victim, duration)),
            6 => plan.at(tick, Cut(victim, other, duration)),
            7 | 8 => severed(plan, tick, [victim, other]),
            9 => plan.at(tick, Clock(victim, [Freeze, Sleep][random.below(2) as usize](duration))),
            10 => plan.at(tick, Clock(victim, Throttle(1 + random.below(50) as u8, 2 * duration))),
            11 => plan.at(tick, Move(victim)),
            _ => plan.at(tick, Watch),
        };
    }
    plan
}

/// Returns how often the players changed, and how each peer ended.
fn check(seed: u64) -> (usize, Vec<Option<End>>) {
    let Plan { simulation, safe, apart, corrupted } = random_match(seed);
    let described = format!("{simulation:?}");
    let report = run(simulation);
    if std::env::var("FOOTHOLD_SEED").is_ok() {
        println!("{described}, safe: {safe:?}, corrupted: {corrupted:?}");
        for it in &report.peers {
            println!(
                "{:?} at {}: {:?} {:?} {:?}",
                it.slots,
                it.ticks,
                it.end.as_ref().map(End::to_string),
                it.stats.dropouts,
                it.stats.pauses
            );
        }
    }
    assert!(report.in_sync || corrupted.is_some());
    let sound =
        report.peers.iter().filter(|peer| corrupted.is_none_or(|slot| !peer.slots.contains(&slot)));
    // A latecomer's past is lost if all who had it go.
    let statuses = &[Status::Ok, Status::Partial][..1 + usize::from(safe.is_empty())];
    let sound: Vec<_> = sound.collect();
    if sound.iter().any(|peer| !peer.replay.is_empty()) {
        assert_agreement_of::<Tally>(&sound, statuses);
    }
    assert!(report.duration < SECOND * (80 + report.ticks / 15), "{:?}", report.duration);
    for peer in report.peers.iter().filter(|peer| peer.slots.iter().any(|s| safe.contains(s))) {
        // With a second dead link, it may be no better connected than the one who must go.
        let slot = peer.slots[0];
        let is_cut_off_a_victim = |&(_, incident): &(_, _)| matches!(incident, Cut(from, to, FOR_EVER) if to == slot && !safe.contains(&from));
        if apart.contains(&slot) && report.incidents.iter().any(is_cut_off_a_victim) {
            continue;
        }
        let outcome = (&peer.end, &peer.stats.dropouts[..], peer.no_majority_from);
        assert_eq!(outcome, (&FINISHED, &[][..], None), "{:?}", peer.slots);
    }
    let changes = report.peers.iter().map(|peer| peer.stats.pauses.len()).max().unwrap();
    (changes, ends(&report))
}

fn matches_or(usual: u64) -> u64 {
    std::env::var("FOOTHOLD_MATCHES").map_or(usual, |count| count.parse().unwrap())
}

fn soak(matches: u64) {
    let results = in_parallel(matches, check);
    let mut counts = BTreeMap::<String, u32>::new();
    for end in results.iter().flat_map(|(_, ends)| ends) {
        let name = end.as_ref().map_or("Crashed".to_owned(), |end| format!("{end:?}"));
        *counts.entry(name.split([' ', '(']).next().unwrap().to_owned()).or_default() += 1;
    }
    let changes: usize = results.iter().map(|(changes, _)| changes).sum();
    println!("{matches} matches, {changes} changes of players; peers ended: {counts:?}");
    assert!(changes > 0);
}

#[test]
fn random_matches_never_panic_desync_fork_hang_or_drop_a_healthy_player() {
    soak(matches_or(12));
}

#[test]
fn matches_that_once_went_wrong_do_not() {
    // A fork by heirs, and one before its mark; a sleeper that outlasted the host; a past that was
    // never fetched; joiners who had no address of each other.
    [181, 877, 354, 602, 1228].into_iter().for_each(|seed| _ = check(seed));
}

#[test]
#[ignore = "takes minutes, optimised; FOOTHOLD_MATCHES sets the number"]
fn ten_thousand_random_matches_never_panic_desync_fork_hang_or_drop_a_healthy_player() {
    soak(matches_or(10_000));
}

/// These are counts on a simulated clock, so they do not depend on the machine.
fn meet_targets(matches: u64) {
    let samples = in_parallel(matches, |seed| {
        let plan = simulation(4, 600).with_seed(seed).at(60, Leave(3)).at(120, Rejoin(3));
        let report = run(plan.at(330, Crash(seed as usize % 2 * 2)));
        let witness = &report.peers[1];
        let [leave, rejoin, crash] = witness.stats.pauses[..] else {
            panic!("{:?}", witness.stats)
        };
        let rate = witness.stats.bytes_per_second();
        [leave.stalled_ticks, crash.stalled_ticks, rejoin.stalled_ticks, rate]
    });
    let targets = [("leave", 30), ("crash", 30), ("rejoin", 60), ("bytes a second", 8000)];
    for (index, (what, target)) in targets.into_iter().enumerate() {
        let mut values: Vec<_> = samples.iter().map(|sample| sample[index]).collect();
        values.sort_unstable();
        let (median, worst) = (values[values.len() / 2], values[values.len() - 1]);
        println!("{what}: median {median}, worst {worst}");
        assert!(median <= target, "{what}: {median}");
    }
}

#[test]
fn pauses_and_bandwidth_meet_their_targets() {
    meet_targets(5);
}

#[test]
#[ignore = "a larger sample"]
fn pauses_and_bandwidth_meet_their_targets_over_200_matches() {
    meet_targets(200);
}
