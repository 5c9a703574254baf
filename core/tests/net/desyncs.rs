use foothold::net::{DropCause, End, Incident, MatchOptions, NetSim, NetSimReport};
use foothold::replay::{DesyncReport, Status};

use crate::common::Tally;
use crate::support::*;
use crate::variant::{BULKY, Variant};

#[track_caller]
fn reports(report: &NetSimReport) -> Vec<&DesyncReport> {
    assert!(!report.in_sync);
    let players = report.peers.iter().filter(|peer| !peer.slots.is_empty());
    players
        .map(|peer| match &peer.end {
            Some(End::Desynced(desync)) => &**desync,
            other => panic!("{:?} ended with {other:?}", peer.slots),
        })
        .collect()
}

#[test]
fn every_peer_names_the_first_tick_and_both_values_within_a_second_in_lockstep_too() {
    for (window, tick) in [(12, 100), (0, 100), (12, 1), (0, 37), (12, 300)] {
        let plan =
            simulation(2, 300).with_options(MatchOptions::default().with_prediction_window(window));
        let report = run(plan.corrupt(1, tick, |_, state| state.scores[0] += 1_000_000));
        for desync in reports(&report) {
            let [field] = desync.fields() else { panic!("{desync}") };
            assert_eq!((desync.tick(), field.path()), (tick, "scores[0]"));
            let [ours, theirs] = [field.a(), field.b()].map(|n| n.unwrap().parse::<i64>().unwrap());
            assert_eq!(ours - theirs, if desync.slots() == [1] { 1_000_000 } else { -1_000_000 });
        }
        assert!(report.ticks < tick + 60);
    }
}

#[test]
fn a_desync_that_is_noticed_a_second_late_still_names_its_first_tick_and_field() {
    let plan = simulation(2, 900).with_conditions(link(2000, 10));
    let plan = plan.with_options(
        MatchOptions::default()
            .with_prediction_window(60)
            .with_input_delay(20)
            .with_silence_timeout(4 * SECOND),
    );
    let report = run(plan.corrupt(0, 700, |_, state| state.history ^= 1));
    assert!(report.ticks >= 750, "{}", report.ticks);
    for desync in reports(&report) {
        assert_eq!((desync.tick(), desync.fields()[0].path()), (700, "history"));
    }
}

#[test]
fn a_desync_that_heals_on_the_next_tick_is_found() {
    let plan = simulation(2, 200).with_conditions(link(100, 50));
    let report = plan.corrupt(1, 100, |_, state| state.held[0] = Some(2)).run(|_, _, _| 0).unwrap();
    assert!(reports(&report).iter().all(|desync| desync.tick() == 100));
}

#[test]
fn states_that_fill_many_datagrams_are_exchanged() {
    let plan = NetSim::new(Variant::<BULKY>(Tally::endless(2)), 100).with_conditions(link(100, 20));
    let report = run(plan.corrupt(1, 20, |_, state| state.history ^= 1));
    assert!(reports(&report).iter().all(|desync| desync.fields().len() == 1));
}

#[test]
fn a_desync_around_a_change_of_players_is_found() {
    for tick in (50..90).step_by(3) {
        let plan = simulation(3, 300).with_seed(tick.into()).at(60, Incident::Leave(0));
        let report = run(plan.corrupt(2, tick, |_, state| state.history ^= 1));
        assert!(matches!(report.peers[2].end, Some(End::Desynced(_))), "{tick}");
        for peer in &report.peers[1..] {
            let [desync] = &peer.desyncs[..] else { panic!("{tick}: {:?}", ends(&report)) };
            assert_eq!((desync.tick(), desync.fields().len()), (tick, 1));
        }
    }
}

#[test]
fn the_majority_and_its_spectators_play_on_and_the_odd_one_out_is_told_even_the_host() {
    for (players, odd, window, tick) in
        [(4, 0, 12, 100), (4, 2, 12, 1), (3, 1, 0, 37), (3, 0, 12, 300)]
    {
        let options = MatchOptions::default().with_prediction_window(window);
        let plan = simulation(players, 300).with_options(options).at(1, Incident::Watch);
        let report = run(plan.corrupt(odd, tick, |_, state| state.history ^= 1));
        let (out, sound): (Vec<_>, Vec<_>) =
            report.peers.iter().partition(|peer| peer.slots == [odd]);
        assert!(!report.in_sync && matches!(out[0].end, Some(End::Desynced(_))));
        assert!(sound.iter().all(|peer| peer.end == FINISHED), "{:?}", ends(&report));
        let replay = assert_agreement_of::<Tally>(&sound, &[Status::Ok]);
        for peer in &report.peers[..players] {
            let [desync] = &peer.desyncs[..] else { panic!("{:?}", peer.desyncs) };
            assert_eq!((desync.tick(), desync.fields()[0].path()), (tick, "history"));
        }
        if tick < 300 {
            assert!(changes_of_presence(&replay, odd)[0] < tick + 60);
            assert_eq!(out[0].stats.dropouts[0].cause, DropCause::Outvoted);
        }
    }
}

#[test]
fn without_a_majority_for_one_state_the_match_ends_for_all() {
    for (players, changes) in
        [(4, &[(0, 1), (1, 1)][..]), (4, &[(2, 1), (3, 2)]), (3, &[(1, 1), (2, 2)])]
    {
        let corrupt = |plan: NetSim<Tally>, &(player, bits): &(usize, u64)| {
            plan.corrupt(player, 100, move |_, state| state.history ^= bits)
        };
        let report = run(changes.iter().fold(simulation(players, 300), corrupt));
        assert!(reports(&report).iter().all(|desync| desync.tick() == 100));
        assert!(
            report.ticks < 160 && report.peers.iter().all(|peer| peer.stats.dropouts.is_empty())
        );
    }
}
