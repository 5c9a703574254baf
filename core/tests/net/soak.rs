//! Random matches on bad networks, and the targets for pauses and bandwidth.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use foothold::math::Random;
use foothold::net::Incident::{Crash, Cut, Leave, Outage, Rejoin, Watch};
use foothold::net::{End, MatchOptions, NetSim};

use crate::common::Tally;
use crate::support::*;

const TICKS: u32 = 600;

/// Runs `case` for each seed below `count`, or only for `FOOTHOLD_SEED`.
pub(crate) fn in_parallel<T: Send>(count: u64, case: impl Fn(u64) -> T + Sync) -> Vec<T> {
    let checked = |seed| {
        let result = panic::catch_unwind(AssertUnwindSafe(|| case(seed)));
        result.unwrap_or_else(|_| panic!("to repeat this, set FOOTHOLD_SEED={seed}"))
    };
    if let Ok(seed) = std::env::var("FOOTHOLD_SEED") {
        return vec![checked(seed.parse().unwrap())];
    }
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let share = |first| (first as u64..count).step_by(threads).map(checked).collect::<Vec<_>>();
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|first| scope.spawn(move || share(first))).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    })
}

/// A random match, and the slots that must play it to its end.
fn random_match(seed: u64) -> (NetSim<Tally>, Vec<usize>) {
    let mut random = Random::new(seed);
    let players = 2 + random.below(7) as usize;
    let mut peers = vec![1; players];
    if players > 2 && random.chance(1, 3) {
        peers.pop();
        peers[random.below(players as u32 - 1) as usize] = 2;
    }
    let slots: Vec<usize> = (0..peers.len()).map(|peer| peers[..peer].iter().sum()).collect();
    let conditions = link(random.below(251).into(), random.below(21))
        .with_duplication_percent(random.below(5).into())
        .with_reordering_percent(random.below(5).into());
    let window = [0, 4, 8, 12, 12, 20][random.below(6) as usize];
    let delay = if window == 0 { 8 } else { random.below(5) };
    let mut plan = NetSim::new(Tally::endless(players), TICKS)
        .with_peers(peers)
        .with_conditions(conditions)
        .with_options(
            MatchOptions::default().with_input_delay(delay).with_prediction_window(window),
        )
        .with_seed(seed);

    // Half the matches harm only a minority, so the rest must finish. In the others, anything goes.
    let (mut safe, mut victims) = (slots, Vec::new());
    let count = if seed.is_multiple_of(2) { (safe.len() - 1) / 2 } else { safe.len() };
    for _ in 0..count {
        victims.push(safe.remove(random.below(safe.len() as u32) as usize));
    }
    let mut tick = 0;
    let mut gone = Vec::new();
    for _ in 0..if victims.is_empty() { 0 } else { 1 + random.below(8) } {
        // Incidents in quick succession meet elections that are under way.
        let longest_gap = [10, 30, 200][random.below(3) as usize];
        tick = TICKS.min(tick + 1 + random.below(longest_gap));
        let [victim, other] =
            [(); 2].map(|()| victims[random.below(victims.len() as u32) as usize]);
        let duration = Duration::from_millis(random.below(6000).into());
        plan = match random.below(8) {
            _ if gone.contains(&victim) => {
                gone.retain(|&slot| slot != victim);
                plan.at(tick, Rejoin(victim))
            }
            kind @ 0..=2 => {
                gone.push(victim);
                plan.at(tick, if kind == 0 { Crash(victim) } else { Leave(victim) })
            }
            3 | 4 => plan.at(tick, Outage(victim, duration)),
            5 => plan.at(tick, Cut(victim, other, duration)),
            6 => plan.at(tick, Cut(victim, other, FOR_EVER)).at(tick, Cut(other, victim, FOR_EVER)),
            _ => plan.at(tick, Watch),
        };
    }
    (plan, safe)
}

fn soak(matches: u64) {
    let results = in_parallel(matches, |seed| {
        let (plan, safe) = random_match(seed);
        let described = format!("{plan:?}");
        let report = run(plan);
        assert_agreement::<Tally>(&report);
        assert!(report.duration < 90 * SECOND, "{described}");
        for peer in report.peers.iter().filter(|peer| peer.slots.iter().any(|s| safe.contains(s))) {
            assert_eq!(peer.end, Some(End::Finished), "{described}");
        }
        let changes = report.peers.iter().map(|peer| peer.stats.pauses.len()).max().unwrap();
        (changes, ends(&report))
    });
    let mut counts = BTreeMap::<String, u32>::new();
    for end in results.iter().flat_map(|(_, ends)| ends) {
        let name = end.as_ref().map_or("Crashed".to_owned(), |end| format!("{end:?}"));
        *counts.entry(name.split(' ').next().unwrap().to_owned()).or_default() += 1;
    }
    let changes: usize = results.iter().map(|(changes, _)| changes).sum();
    println!("{matches} matches, {changes} changes of players; peers ended: {counts:?}");
    assert!(changes > 0);
}

#[test]
fn random_matches_never_panic_desync_fork_or_hang() {
    soak(12);
}

#[test]
#[ignore = "takes minutes, optimised; FOOTHOLD_MATCHES sets the number"]
fn a_thousand_random_matches_never_panic_desync_fork_or_hang() {
    soak(std::env::var("FOOTHOLD_MATCHES").map_or(1000, |count| count.parse().unwrap()));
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
        let sent = witness.stats.links.iter().map(|link| link.bytes_sent).max().unwrap();
        let rate = sent * 1000 / witness.played.as_millis() as u64;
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
