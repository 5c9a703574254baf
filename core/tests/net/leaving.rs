use foothold::net::Incident::{Crash, Leave, Outage, Rejoin, Watch};
use foothold::net::{End, MatchOptions, NetSim, Status};
use foothold::replay::Ending;

use crate::common::Tally;
use crate::support::*;
use crate::variant::{BULKY, Variant};

#[test]
fn survivors_spectators_and_replays_agree_when_a_player_leaves_at_any_tick() {
    for tick in 1..=60 {
        let leaver = tick as usize % 3;
        let incident = if tick % 2 == 0 { Leave(leaver) } else { Crash(leaver) };
        let plan = simulation(3, 100).with_seed(tick.into()).at(1, Watch).at(tick + 30, incident);
        let report = run(plan);
        assert_agreement::<Tally>(&report);
        for (index, peer) in report.peers.iter().enumerate().filter(|&(index, _)| index != leaver) {
            assert_eq!((&peer.end, peer.ticks), (&FINISHED, 100), "peer {index}, tick {tick}");
        }
    }
}

#[test]
fn a_spectator_sees_the_end_though_its_server_goes_just_before_it() {
    for tick in 85..100 {
        for incident in [Leave(0), Crash(0)] {
            let report = run(simulation(3, 100).at(1, Watch).at(tick, incident));
            let spectator = &report.peers[3];
            assert_eq!(
                (&spectator.end, spectator.ticks),
                (&FINISHED, 100),
                "{incident:?} at {tick}"
            );
        }
    }
}

#[test]
fn a_leave_in_the_first_or_last_ticks_is_survived() {
    for (tick, leaver) in
        [1, 2, 5, 10, 55, 58, 59, 60].into_iter().zip([0, 1, 2].into_iter().cycle())
    {
        let report = run(simulation(3, 60).at(tick, Leave(leaver)));
        assert_agreement::<Tally>(&report);
        assert_eq!(report.ticks, 60, "tick {tick}: {:?}", ends(&report));
    }
}

#[test]
fn the_last_player_plays_on_when_all_others_say_goodbye_together_or_in_turn() {
    for gap in [0, 1, 4, 9, 15, 30] {
        let leaves = (0..3).map(|player| (50 + gap * player as u32, Leave(player)));
        let report = run(leaves.fold(simulation(4, 200), |plan, (at, leave)| plan.at(at, leave)));
        assert_eq!(report.peers[3].end, FINISHED, "gap {gap}");
        assert_eq!(assert_agreement::<Tally>(&report).inputs(200)[..3], [None; 3]);
    }
}

#[test]
fn a_player_who_left_or_crashed_rejoins_their_slot_and_records_the_whole_match() {
    for (player, going) in [(0, Leave(0)), (0, Crash(0)), (2, Leave(2)), (2, Crash(2))] {
        let report = run(simulation(3, 400).at(60, going).at(61, Rejoin(player)));
        let replay = assert_agreement::<Tally>(&report);
        assert_eq!(changes_of_presence(&replay, player).len(), 2, "{going:?}");
        assert_eq!(report.peers[3].replay, report.peers[1].replay);
    }
}

#[test]
fn two_players_of_one_peer_rejoin_a_match_whose_states_fill_many_datagrams() {
    let plan = NetSim::new(Variant::<BULKY>(Tally::endless(4)), 300).with_peers([1, 2, 1]);
    let report = run(plan.with_conditions(link(100, 10)).at(30, Leave(1)).at(60, Rejoin(2)));
    let replay = assert_agreement::<Variant<BULKY>>(&report);
    assert_eq!([1, 2].map(|slot| changes_of_presence(&replay, slot).len()), [2, 2]);
}

#[test]
fn a_short_outage_drops_nobody_and_after_a_long_one_the_player_comes_back_unasked() {
    for player in 0..3 {
        for (seconds, changes) in [(1, 0), (4, 2)] {
            let report = run(simulation(3, 500).at(60, Outage(player, seconds * SECOND)));
            let replay = assert_agreement::<Tally>(&report);
            assert_eq!(ends(&report), [FINISHED; 3]);
            assert_eq!(changes_of_presence(&replay, player).len(), changes);
        }
    }
}

#[test]
fn a_split_lets_only_one_side_go_on_and_the_other_ends_with_a_reason_and_a_valid_replay() {
    // The second split is a tie, which the side of the longest-standing peer wins.
    for (players, losers) in [(5, [0, 1]), (4, [1, 3])] {
        let mut plan = simulation(players, 200);
        for loser in losers {
            for winner in (0..players).filter(|player| !losers.contains(player)) {
                plan = severed(plan, 60, [loser, winner]);
            }
        }
        let report = run(plan);
        assert_agreement::<Tally>(&report);
        for (player, end) in ends(&report).into_iter().enumerate() {
            assert_eq!(
                end,
                if losers.contains(&player) { Some(End::NoMajority) } else { FINISHED }
            );
        }
    }
}

#[test]
fn a_minority_that_is_left_by_a_crash_ends_with_a_reason() {
    let report = run(simulation(2, 200).at(60, Crash(0)));
    assert_eq!(assert_agreement::<Tally>(&report).verdict().ending, Some(Ending::ConnectionLost));
    assert_eq!(ends(&report), [None, Some(End::NoMajority)]);
}

#[test]
fn a_joiners_own_last_tick_does_not_end_the_match() {
    let mut table = Table::new(link(100, 10));
    table.host(Tally::endless(2), &MatchOptions::default());
    table.join(&MatchOptions::default().with_last_tick(50));
    assert_eq!((table.end_of(1), table.peers[1].tick()), (End::Left, 50));
    assert_eq!(table.peers[1].ending(), Some(Ending::Left));
    table.run_for(SECOND);
    assert_eq!(table.peers[0].status(), Status::Playing);
}

#[test]
fn the_picture_never_jumps_back_when_players_change() {
    let mut table = Table::playing(Tally::endless(3), link(150, 10), &MatchOptions::default());
    for frame in 0..400 {
        match frame {
            50 => table.peers[2].leave(),
            150 => table.join(&MatchOptions::default()),
            _ => {}
        }
        let before = table.peers[1].tick();
        table.frame();
        assert!(table.peers[1].tick() >= before, "frame {frame}");
    }
    assert_eq!(table.peers[3].status(), Status::Playing);
}
