//! Sides that have lost the majority.

use foothold::net::Incident::{Crash, Leave, Outage, Rejoin, Watch};
use foothold::net::{End, MatchOptions, Refusal, Status};
use foothold::replay::{Info, Limits};

use crate::common::Tally;
use crate::support::*;

fn willing() -> MatchOptions {
    MatchOptions::default().with_carry_on(true)
}

#[test]
fn with_carry_on_the_rest_play_on_within_three_seconds_and_their_replays_say_so() {
    let cases = [
        (2, vec![Crash(0)]),
        (3, vec![Crash(0), Leave(1)]),
        (5, vec![Crash(0), Crash(1), Crash(2)]),
    ];
    for (players, incidents) in cases {
        let plan = simulation(players, 300).with_options(willing()).at(1, Watch);
        let report = run(incidents.iter().fold(plan, |plan, &incident| plan.at(100, incident)));
        assert_agreement::<Tally>(&report);
        for peer in &report.peers[incidents.len()..] {
            assert!(
                peer.end == FINISHED && peer.stats.stalled_ticks < 180,
                "{incidents:?}: {:?}",
                peer.end
            );
            let marked = Info::read(&peer.replay[..], Limits::default()).unwrap().no_majority_from;
            assert!(marked == peer.no_majority_from && (80..120).contains(&marked.unwrap()));
        }
    }
}

#[test]
fn only_the_willing_carry_on_and_their_status_says_so() {
    let mut table = Table::new(link(50, 0));
    table.host(Tally::endless(5), &MatchOptions::default());
    (1..5).for_each(|slot| table.join(&willing().with_carry_on(slot == 4).with_slot(slot)));
    table.run_for(2 * SECOND);
    (0..3).for_each(|peer| table.network.isolate(&table.address(peer), FOR_EVER));
    assert_eq!(table.end_of(3), End::NoMajority);
    assert_eq!(table.peers[4].status(), Status::CarryingOn);
}

#[test]
fn a_minority_that_carries_on_does_not_disturb_the_majority_or_mark_its_replay() {
    let report = run(simulation(3, 500).with_options(willing()).at(60, Outage(2, 3 * SECOND)));
    assert_agreement::<Tally>(&report);
    assert_eq!(ends(&report), [FINISHED; 3]);
    let marks: Vec<_> = report.peers.iter().map(|peer| peer.no_majority_from.is_some()).collect();
    assert_eq!(marks, [false, false, true]);
}

#[test]
fn a_majority_that_crashes_and_comes_straight_back_takes_its_seats_again() {
    for (players, crashed) in [(3, &[1, 2][..]), (3, &[0, 1]), (2, &[0]), (5, &[0, 1, 2, 4])] {
        for gap in [1, 100, 400] {
            let crash = |plan: foothold::net::NetSim<Tally>, &player: &usize| {
                plan.at(60, Crash(player)).at(60 + gap + 7 * player as u32, Rejoin(player))
            };
            let report = run(crashed.iter().fold(simulation(players, 700), crash));
            let replay = assert_agreement::<Tally>(&report);
            assert_eq!(
                replay.inputs(700).iter().flatten().count(),
                players,
                "{crashed:?}, {gap}: {:?}",
                ends(&report)
            );
        }
    }
}

#[test]
fn heirs_of_a_majority_that_had_played_on_before_it_crashed_do_not_pass_for_it() {
    let plan = severed(simulation(2, 400), 20, [0, 1]).at(150, Crash(0)).at(151, Rejoin(0));
    let report = run(plan);
    assert_agreement::<Tally>(&report);
    assert_eq!(ends(&report), [None, FINISHED, FINISHED]);
    assert!(report.peers[0].ticks > 140 && report.peers[0].no_majority_from.is_none());
    assert!(
        report.peers[1..].iter().all(|peer| peer.no_majority_from.is_some_and(|from| from <= 21))
    );
}

#[test]
fn a_stranger_does_not_stand_in_for_players_who_are_only_cut_off_but_one_with_the_name_does() {
    for (name, is_seated) in [("stranger", false), ("one", true)] {
        let mut table = Table::new(link(50, 0));
        table.host(Tally::endless(3), &MatchOptions::default());
        ["two", "one"]
            .iter()
            .for_each(|&name| table.join(&MatchOptions::default().with_names([name])));
        table.run_for(SECOND);
        let slots = table.peers[2].local_slots().to_vec();
        (1..3).for_each(|peer| table.network.isolate(&table.address(peer), FOR_EVER));
        table.join(&MatchOptions::default().with_names([name]));
        table.run_for(6 * SECOND);
        if is_seated {
            assert_eq!(
                (table.peers[3].status(), table.peers[3].local_slots()),
                (Status::Playing, &slots[..])
            );
        } else {
            assert_eq!(table.peers[3].end(), Some(&End::Refused(Refusal::Full)));
        }
    }
}
