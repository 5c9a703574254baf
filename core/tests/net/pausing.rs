//! Pausing for all.

use foothold::net::{End, MatchOptions, Status};
use foothold::replay::RecordOptions;

use crate::common::Tally;
use crate::support::*;

fn pausable() -> MatchOptions {
    MatchOptions::default().with_longest_pause(30 * SECOND).with_last_tick(400)
}

fn is_paused(table: &Table, peer: usize) -> bool {
    matches!(table.peers[peer].status(), Status::Paused { .. })
}

#[test]
fn all_stop_on_one_tick_with_one_state_and_nobody_times_out_or_records_anything_else() {
    for (ms, loss_percent, askers) in [(100, 10, &[1][..]), (300, 20, &[2, 0]), (0, 0, &[0])] {
        let (mut table, file) = (Table::new(link(ms, loss_percent)), Tape::default());
        table.host(Tally::endless(3), &pausable());
        table.peers[0].record_to(file.clone(), &RecordOptions::default());
        for (slot, window) in [(1, 4), (2, 30)] {
            table.join(&MatchOptions::default().with_slot(slot).with_prediction_window(window));
        }
        table.watch(&MatchOptions::default());
        table.run_until(|table| table.peers[0].tick() > 100);
        assert!(!table.peers[3].pause() && askers.iter().all(|&peer| table.peers[peer].pause()));
        table.run_for(20 * SECOND);
        let stop = |peer: usize| {
            (is_paused(&table, peer), table.peers[peer].tick(), table.peers[peer].state())
        };
        assert!(
            (1..4).all(|peer| stop(peer) == stop(0)) && is_paused(&table, 0),
            "{:?}",
            table.peers
        );
        assert!(table.peers[0].tick() < 160);

        table.peers[2].resume();
        table.assert_all_finish_alike();
        assert!(verdict_of(&file).is_ok() && table.peers[0].stats().pauses.is_empty());
    }
}

#[test]
fn a_pause_ends_at_the_hosts_limit_and_without_one_is_refused() {
    let mut table =
        Table::playing(Tally::endless(2), link(50, 5), &pausable().with_longest_pause(2 * SECOND));
    table.peers[1].pause();
    table.run_for(SECOND * 3 / 2);
    let Status::Paused { by: 1, left: Some(left), .. } = table.peers[0].status() else { panic!() };
    assert!(left < SECOND);
    table.run_for(SECOND);
    assert!(table.peers.iter().all(|peer| peer.status().is_playing()));

    let mut table = Table::new(link(50, 0));
    table.host(Tally::endless(2), &MatchOptions::default());
    table.join(&pausable());
    table.run_for(SECOND);
    assert!(!table.peers[1].pause());
}

#[test]
fn players_leave_and_join_during_a_pause_and_it_holds() {
    let mut table = Table::playing(Tally::endless(3), link(100, 10), &pausable());
    table.peers[2].pause();
    table.run_for(SECOND);
    table.peers[2].leave();
    assert_eq!(table.end_of(2), End::Left);
    table.join(&MatchOptions::default());
    table.run_for(5 * SECOND);
    assert!(
        [0, 1, 3]
            .iter()
            .all(|&peer| is_paused(&table, peer)
                && table.peers[peer].tick() == table.peers[0].tick())
    );
    table.peers[3].resume();
    assert_eq!([0, 1, 3].map(|peer| table.end_of(peer)), [const { End::Finished }; 3]);
}
