//! Joining and watching a match that is long under way.

use foothold::net::Incident::{Crash, Leave, Rejoin, Watch};
use foothold::net::{End, MatchOptions, NetSim, Status};
use foothold::replay::{self, RecordOptions};

use crate::common::Tally;
use crate::support::*;
use crate::variant::{BULKY, UNDECLARED_PATCH, Variant};

/// A host that has played alone for this many `minutes`, and whose other slot is free.
fn long_match(minutes: u32, seed: u64) -> Table {
    let mut table = Table::seeded(link(100, 0), seed);
    table.host(Tally::endless(2), &MatchOptions::default());
    table.join(&MatchOptions::default());
    table.run_for(SECOND);
    table.peers[1].leave();
    table.run_for(SECOND);
    while table.peers[0].tick() < minutes * 3600 {
        table.now += SECOND / 4;
        let input = table.peers[0].tick() as u8;
        table.peers[0].update(table.now, &[input]);
    }
    table.network.set_time(table.now);
    table.deadline += table.now;
    table
}

/// The ticks from the start of a joiner until its first input counts, and of a spectator until it
/// watches. Both replays turn out whole.
fn ticks_to_get_in(minutes: u32, loss_percent: u32, seed: u64) -> [u32; 2] {
    let mut table = long_match(minutes, seed);
    table.network.set_conditions(link(100, loss_percent));
    let (began, files) = (table.peers[0].tick(), [Tape::default(), Tape::default()]);
    table.join(&MatchOptions::default().with_last_tick(began + 200));
    table.watch(&MatchOptions::default().with_last_tick(began + 200));
    for (peer, file) in table.peers[2..].iter_mut().zip(&files) {
        peer.record_to(file.clone(), &RecordOptions::default());
    }
    let (mut ticks, mut frames) = ([None; 2], 0);
    while table.peers[2..].iter().any(|peer| peer.end().is_none()) {
        table.frame_with(|_| 7);
        frames += 1;
        let state = table.peers[0].committed_state().unwrap();
        ticks[0] = ticks[0].or((state.held[1] == Some(7)).then_some(state.tick - began));
        ticks[1] = ticks[1].or((table.peers[3].status() == Status::Watching).then_some(frames));
    }
    for (peer, file) in table.peers[2..].iter().zip(files) {
        let verdict = verdict_of(&file);
        assert_eq!((verdict.status, verdict.checksum), (replay::Status::Ok, peer.checksum()));
    }
    ticks.map(Option::unwrap)
}

#[test]
fn a_latecomer_is_in_within_90_ticks_and_its_replay_is_whole() {
    for (minutes, loss_percent) in [(0, 0), (1, 5), (10, 0)] {
        let ticks = ticks_to_get_in(minutes, loss_percent, 1);
        assert!(ticks.iter().all(|&ticks| ticks <= 90), "{minutes}: {ticks:?}");
    }
}

#[test]
#[ignore = "takes a minute, optimised"]
fn a_latecomer_is_in_within_90_ticks_after_an_hour_and_after_ten() {
    for minutes in [60, 600] {
        let ticks = ticks_to_get_in(minutes, 0, 1);
        println!("after {minutes} minutes: playing and watching after {ticks:?} ticks");
        assert!(ticks.iter().all(|&ticks| ticks <= 90));
    }
    for loss_percent in [5, 10] {
        let mut ticks: Vec<_> =
            (0..100).map(|seed| ticks_to_get_in(1, loss_percent, seed)[0]).collect();
        ticks.sort_unstable();
        println!("at {loss_percent}% loss: median {}, worst {}", ticks[50], ticks[99]);
        assert!(ticks[50] <= 90);
    }
}

#[test]
fn those_who_start_from_a_bulky_snapshot_record_the_same_bytes_and_can_feed_others() {
    let plan =
        NetSim::new(Variant::<BULKY>(Tally::endless(3)), 2000).with_conditions(link(100, 10));
    let plan = plan
        .at(30, Crash(2))
        .at(1520, Rejoin(2))
        .at(1700, Leave(0))
        .at(1750, Leave(1))
        .at(1850, Watch);
    let report = run(plan);
    assert_agreement::<Variant<BULKY>>(&report);
    assert_eq!((report.peers[3].ticks, &report.peers[3].replay), (2000, &report.peers[4].replay));
}

#[test]
fn a_latecomer_whose_only_source_dies_before_the_past_has_come_keeps_a_partial_replay() {
    let (mut table, file) = (long_match(10, 1), Tape::default());
    table.watch(&MatchOptions::default());
    table.peers[2].record_to(file.clone(), &RecordOptions::default());
    table.run_until(|table| table.peers[2].status() == Status::Watching);
    table.network.isolate(&table.address(0), FOR_EVER);
    assert!(matches!(table.end_of(2), End::NoAnswer { .. }));
    let verdict = verdict_of(&file);
    assert_eq!(
        (verdict.status, verdict.checksum),
        (replay::Status::Partial, table.peers[2].checksum())
    );
}

#[test]
fn a_snapshot_is_checked_against_the_past_that_led_to_it() {
    let mut table = long_match(1, 1);
    let (host, tap) = (table.address(0), table.tap());
    let mut patched = foothold::net::Match::<Variant<UNDECLARED_PATCH>>::watch(
        host,
        tap,
        &MatchOptions::default(),
    )
    .unwrap();
    while patched.end().is_none() {
        table.frame();
        patched.update(table.now, &[]);
    }
    assert!(
        patched.tick() >= 3300 && matches!(patched.end(), Some(End::Diverged { tick: 50, .. }))
    );
}
