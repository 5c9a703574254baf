//! A host cannot make a joiner do more work than the joiner's limits allow.

use foothold::net::{End, MatchOptions};
use foothold::replay::{Limits, Status};

use crate::common::Tally;
use crate::support::*;

fn within(max_tick_work: u64) -> MatchOptions {
    let mut limits = Limits::default();
    limits.max_tick_work = max_tick_work;
    MatchOptions::default().with_limits(limits)
}

fn hosting(toll: usize, players: usize) -> Table {
    let mut table = Table::new(link(100, 0));
    table.host(Tally { toll, ..Tally::endless(players) }, &within(u64::MAX));
    table
}

#[test]
fn a_game_that_is_too_costly_to_load_is_refused() {
    let mut table = hosting(1_000_000, 2);
    table.join(&MatchOptions::default());
    let reason = table.end_of(1).to_string();
    assert!(reason.contains("loading the game goes past the limit"), "{reason}");
}

#[test]
fn a_costly_tick_ends_the_match_for_a_player_and_a_spectator_and_spoils_nothing() {
    let (mut table, file) = (hosting(100, 3), Tape::default());
    table.join(&within(u64::MAX));
    table.join(&within(10_000));
    table.watch(&within(10_000));
    table.peers[2].record_to(file.clone(), &Default::default());
    while table.peers[0].committed_tick() < 300 {
        let input = if table.peers[0].tick() < 100 { 1 } else { 200 };
        table.frame_with(|peer| if peer == 0 { input } else { 1 });
    }
    for peer in [2, 3] {
        let End::OverLimit { tick, .. } = table.end_of(peer) else { panic!("peer {peer}") };
        assert!((101..110).contains(&tick) && table.peers[peer].committed_tick() < tick, "{tick}");
    }
    assert_eq!(verdict_of(&file).status, Status::Ok);
    assert!(table.peers[0].desyncs().is_empty() && table.peers[0].status().is_playing());
}

#[test]
fn a_latecomer_catches_up_on_costly_ticks_a_few_at_a_time() {
    let mut table = hosting(1, 1);
    (0..1000).for_each(|_| table.frame_with(|_| 100));
    table.watch(&within(5000));
    while table.peers[1].committed_tick() < 900 {
        let before = table.peers[1].committed_tick();
        table.frame_with(|_| 100);
        assert!(table.peers[1].committed_tick() - before <= 55);
    }
}
