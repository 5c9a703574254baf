//! Players who cannot reach each other.

use foothold::net::Incident::{Crash, Cut, Leave};
use foothold::net::{End, MatchOptions, Route};

use crate::common::Tally;
use crate::support::*;

#[test]
fn a_host_that_cannot_reach_two_of_three_others_plays_through_the_third() {
    for seed in 0..4 {
        let plan = severed(severed(simulation(4, 500).with_seed(seed), 100, [0, 2]), 100, [0, 3]);
        let report = run(plan);
        assert_undisturbed(&report);
        let routes: Vec<_> = report.peers[0].stats.links.iter().map(|link| link.route).collect();
        assert_eq!(routes, [Route::Direct, Route::Forwarded, Route::Forwarded]);
        assert!(report.peers[1].stats.bytes_forwarded > 50_000);
    }
}

#[test]
fn a_link_that_is_cut_in_one_direction_costs_no_seat_and_is_used_again_when_it_works() {
    for (from, to) in [(0, 1), (1, 0), (2, 3), (3, 2)] {
        for (length, route) in [(FOR_EVER, Route::Forwarded), (3 * SECOND, Route::Direct)] {
            let report = run(simulation(4, 400).at(60, Cut(from, to, length)));
            assert_undisturbed(&report);
            let links = &report.peers[from].stats.links;
            assert_eq!(links.iter().find(|link| link.slots == [to]).unwrap().route, route);
        }
    }
}

#[test]
fn joiners_who_never_reach_each_other_play_through_the_host_and_one_can_rejoin_so() {
    let mut table = Table::new(link(50, 5));
    table.host(Tally::endless(3), &MatchOptions::default().with_last_tick(600));
    let join = |table: &mut Table| {
        table.join(&MatchOptions::default().with_slot(2));
        let (other, new) = (table.address(1), table.address(table.peers.len() - 1));
        table.network.cut(&other, &new, FOR_EVER);
        table.network.cut(&new, &other, FOR_EVER);
    };
    table.join(&MatchOptions::default().with_slot(1));
    join(&mut table);
    table.run_until(|table| table.peers[2].committed_tick() > 100);
    table.peers[2].leave();
    assert_eq!(table.end_of(2), End::Left);
    join(&mut table);
    table.run_until(|table| table.peers[3].status().is_playing());
    assert_eq!([0, 1, 3].map(|peer| table.end_of(peer)), [const { End::Finished }; 3]);
    assert!(table.peers.iter().all(|peer| peer.stats().dropouts.is_empty()));
}

#[test]
fn another_player_takes_over_when_the_forwarder_goes() {
    for going in [Leave(0), Crash(0), Leave(1), Crash(1)] {
        let report = run(severed(simulation(4, 500), 60, [2, 3]).at(200, going));
        let replay = assert_agreement::<Tally>(&report);
        assert_eq!(replay.inputs(500).iter().flatten().count(), 3, "{going:?}");
        assert!(report.peers.iter().all(|peer| peer.stats.dropouts.is_empty()), "{going:?}");
    }
}

#[test]
fn where_someone_must_go_it_is_the_worst_connected_even_the_host() {
    // 0 reaches only 1, and nobody reaches both 0 and 4.
    let dead = [[0, 2], [0, 3], [0, 4], [1, 4]];
    for seed in 0..4 {
        let plan = dead
            .into_iter()
            .fold(simulation(5, 500).with_seed(seed), |plan, link| severed(plan, 60, link));
        let report = run(plan);
        let replay = assert_agreement::<Tally>(&report);
        let changes = [0, 1, 2, 3, 4].map(|slot| changes_of_presence(&replay, slot).len());
        assert_eq!(changes, [1, 0, 0, 0, 0], "{seed}: {:?}", report.peers[2].stats.pauses);
    }
}

#[test]
fn nothing_is_forwarded_among_healthy_links() {
    let mut table = Table::playing(Tally::endless(4), link(100, 10), &MatchOptions::default());
    table.run_for(10 * SECOND);
    assert!(table.peers.iter().all(|peer| peer.stats().bytes_forwarded == 0));
}
