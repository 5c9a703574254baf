//! Machines that freeze, sleep or crawl.

use std::time::Duration;

use foothold::net::ClockFault::{Drift, Freeze, Sleep, Throttle};
use foothold::net::Incident::Clock;
use foothold::net::{DropCause, MatchOptions, Status};

use crate::common::Tally;
use crate::support::*;

#[test]
fn a_machine_that_runs_a_twentieth_of_the_time_is_dropped_once_and_comes_back_when_it_can() {
    for (players, slow) in [(2, 0), (2, 1), (3, 0), (4, 2)] {
        let report = run(simulation(players, 1500).at(60, Clock(slow, Throttle(5, 15 * SECOND))));
        let replay = assert_agreement::<Tally>(&report);
        assert!(report.peers.iter().all(|peer| peer.end == FINISHED));
        assert_eq!(changes_of_presence(&replay, slow).len(), 2);
        for (player, peer) in report.peers.iter().enumerate() {
            let causes: Vec<_> = peer.stats.dropouts.iter().map(|it| it.cause).collect();
            assert_eq!(causes, [DropCause::TooSlow][..usize::from(player == slow)]);
            assert!(
                player == slow || peer.stats.stalled_ticks < 200,
                "{}",
                peer.stats.stalled_ticks
            );
        }
    }
}

#[test]
fn it_is_told_why_within_three_seconds_however_its_time_is_cut_up_and_whether_or_not_its_clock_runs()
 {
    for (period_ms, fault) in
        [(400, Freeze as fn(_) -> _), (1000, Freeze), (1000, Sleep), (2500, Freeze), (6000, Sleep)]
    {
        let mut table = Table::playing(Tally::endless(3), link(60, 5), &MatchOptions::default());
        table.run_for(SECOND);
        let (began, period) = (table.now, Duration::from_millis(period_ms));
        let mut freed_at = None;
        while table.now < began + 20 * SECOND {
            table.network.add_clock_fault(&table.address(1), fault(period * 95 / 100));
            let end = table.now + period;
            table.run_until(|table| {
                table.now >= end || (freed_at.is_none() && table.peers[0].stats().links.len() == 1)
            });
            freed_at = freed_at.or((table.now < end).then_some(table.now));
            table.run_until(|table| table.now >= end);
        }
        assert!(
            freed_at.unwrap() < began + SECOND * 33 / 10,
            "{period_ms}: {:?}",
            freed_at.unwrap() - began
        );
        assert_eq!(
            (table.peers[1].status(), table.peers[0].stats().pauses.len()),
            (Status::TooSlow, 1),
            "{period_ms}"
        );
        table.run_for(6 * SECOND);
        assert!(table.peers[1].status().is_playing(), "{period_ms}: {:?}", table.peers);
    }
}

#[test]
fn a_machine_that_keeps_up_only_in_between_stays_out_for_longer_each_time() {
    let mut table = Table::playing(Tally::endless(2), link(60, 0), &MatchOptions::default());
    for _ in 0..10 {
        table.network.add_clock_fault(&table.address(1), Throttle(5, 4 * SECOND));
        table.run_for(11 * SECOND);
    }
    assert!(
        (2..=5).contains(&table.peers[1].stats().dropouts.len()),
        "{:?}",
        table.peers[1].stats().dropouts
    );
}

#[test]
fn a_short_hitch_a_hitch_of_all_or_a_drifting_clock_drops_nobody() {
    let hitch = SECOND * 12 / 10;
    for player in 0..3 {
        let plan = simulation(3, 600)
            .at(60, Clock(player, Freeze(hitch)))
            .at(400, Clock(player, Sleep(hitch)));
        assert_undisturbed(&run(plan));
        assert_undisturbed(&run(
            simulation(3, 600).at(1, Clock(player, Drift([50, -50, 20][player])))
        ));
    }
    let all = (0..3).fold(simulation(3, 300), |plan, player| {
        plan.at(60, Clock(player, Throttle(5, 8 * SECOND)))
    });
    assert_undisturbed(&run(all));
}

#[test]
fn a_laptop_that_sleeps_until_it_is_forgotten_comes_back() {
    for fault in [Sleep(40 * SECOND), Freeze(40 * SECOND)] {
        let report = run(simulation(2, 3000).at(60, Clock(1, fault)));
        assert_eq!(changes_of_presence(&assert_agreement::<Tally>(&report), 1).len(), 2);
        assert_eq!(report.peers[1].replay, report.peers[0].replay);
    }
}
