//! Peers that change their address, and datagrams that only seem to say so.

use foothold::net::Incident::{Move, Watch};
use foothold::net::{Address, MatchOptions, Route};

use crate::common::Tally;
use crate::support::*;

const CHALLENGE_BYTES: usize = 53;

#[test]
fn play_goes_on_when_a_player_gets_a_new_address_the_host_of_a_spectator_too() {
    for (players, mover) in [(2, 0), (2, 1), (4, 0), (4, 3)] {
        let plan = simulation(players, 400).at(1, Watch).at(100, Move(mover)).at(250, Move(mover));
        let report = run(plan);
        assert_undisturbed(&report);
        for peer in &report.peers {
            assert!(peer.stats.stalled_ticks < 40, "{}", peer.stats.stalled_ticks);
            assert!(peer.stats.links.iter().all(|link| link.route == Route::Direct));
        }
    }
}

#[test]
fn two_who_move_at_once_find_each_other_through_a_third() {
    let report = run(simulation(3, 400).at(100, Move(1)).at(100, Move(2)));
    assert_undisturbed(&report);
    assert!(report.peers[1].stats.links.iter().all(|link| link.route == Route::Direct));
}

/// A match of two, its host's address, and that of someone who overhears them.
fn overheard() -> (Table, Address, Address) {
    let options = MatchOptions::default().with_key("secret").with_last_tick(400);
    let mut table = Table::playing(Tally::endless(2), link(60, 0), &options);
    table.run_for(SECOND);
    let host = table.address(0);
    (table, host, Address::from(999))
}

#[test]
fn replayed_datagrams_do_not_move_a_peer_even_while_it_is_silent() {
    let (mut table, host, elsewhere) = overheard();
    table.network.isolate(&table.address(1), SECOND);
    table.run_for(SECOND / 2);
    // The last of these never arrived, so they are fresh to the host.
    let copies = table.taps[1].sent_to(&host);
    copies.iter().for_each(|copy| table.taps[0].inject(&elsewhere, copy.clone()));
    table.assert_all_finish_alike();
    let answers = table.taps[0].sent_to(&elsewhere);
    assert!(
        answers.len() <= 2 && answers.iter().all(|answer| answer.len() == CHALLENGE_BYTES),
        "{answers:?}"
    );
}

#[test]
fn someone_who_races_copies_to_the_host_and_relays_its_challenges_does_not_move_a_peer() {
    let (mut table, host, elsewhere) = overheard();
    let mut relayed = 0;
    for frame in 0..120 {
        table.frame();
        if let Some(copy) = table.taps[1].sent_to(&host).pop().filter(|_| frame % 2 == 0) {
            table.taps[0].inject(&elsewhere, copy);
        }
        for challenge in table.taps[0].sent_to(&elsewhere).into_iter().skip(relayed) {
            table.taps[1].inject(&elsewhere, challenge);
        }
        relayed = table.taps[0].sent_to(&elsewhere).len();
    }
    assert!(
        relayed > 10
            && table.taps[0].sent_to(&elsewhere).iter().all(|sent| sent.len() == CHALLENGE_BYTES)
    );
    table.assert_all_finish_alike();
}
