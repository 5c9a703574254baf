use foothold::net::Incident::{Crash, Leave, Watch};
use foothold::net::{End, Match, MatchOptions, Refusal, Status};

use crate::common::Tally;
use crate::support::*;
use crate::variant::{UNDECLARED_PATCH, Variant};

#[test]
fn spectators_who_come_late_stall_or_leave_change_nothing_for_the_players() {
    let play = |is_watched: bool| {
        let steady = link(100, 0).with_jitter(Default::default());
        let mut table =
            Table::playing(Tally::endless(2), steady, &MatchOptions::default().with_last_tick(900));
        for frame in 0..800 {
            match frame {
                0 | 1 | 2 | 700 if is_watched => table.watch(&MatchOptions::default()),
                200 if is_watched => {
                    table.peers[2].leave();
                    table.network.isolate(&table.address(3), 4 * SECOND);
                    table.network.isolate(&table.address(4), FOR_EVER);
                }
                _ => {}
            }
            table.frame();
        }
        table.run_until(Table::has_ended);
        table
    };
    let (watched, unwatched) = (play(true), play(false));
    for player in 0..2 {
        let [a, b] = [&watched, &unwatched].map(|table| &table.peers[player]);
        assert_eq!(a.checksum(), b.checksum());
        assert_eq!(a.stats().stalled_ticks, b.stats().stalled_ticks);
        assert_eq!(a.stats().rollback_depths, b.stats().rollback_depths);
    }
    assert_eq!([3, 5].map(|peer| watched.peers[peer].checksum()), [watched.peers[0].checksum(); 2]);
    assert!(matches!(watched.peers[4].end(), Some(End::NoAnswer { .. })));
}

#[test]
fn a_spectator_stays_close_behind_and_seldom_stutters() {
    let mut table = Table::playing(Tally::endless(2), link(100, 10), &MatchOptions::default());
    table.run_for(5 * SECOND);
    table.watch(&MatchOptions::default());
    table.run_for(5 * SECOND);
    let mut stutters = 0;
    for _ in 0..600 {
        let before = table.peers[2].tick();
        table.frame();
        stutters += u32::from(table.peers[2].tick() != before + 1);
        assert_eq!(table.peers[2].status(), Status::Watching);
        assert!(table.peers[0].tick() - table.peers[2].tick() < 60);
    }
    assert!(stutters < 30, "{stutters}");
}

#[test]
fn a_spectator_turns_to_another_player_when_its_own_goes() {
    for going in [Leave(0), Crash(0)] {
        let report = run(simulation(3, 400).at(1, Watch).at(100, going));
        assert_agreement::<Tally>(&report);
        assert_eq!(report.peers[3].replay, report.peers[1].replay);
    }
}

#[test]
fn a_spectator_ends_soon_after_the_last_player_leaves() {
    for second_leave in [100, 150] {
        let report =
            run(simulation(2, 999).at(1, Watch).at(100, Leave(0)).at(second_leave, Leave(1)));
        assert_agreement::<Tally>(&report);
        assert_eq!(report.peers[2].end, Some(End::Abandoned));
        assert!(report.peers[2].ticks + 12 > report.ticks && report.duration < 7 * SECOND);
    }
}

#[test]
fn a_spectator_with_other_rules_names_the_tick_and_the_players_go_on() {
    let mut table = Table::playing(
        Tally::endless(2),
        link(50, 0),
        &MatchOptions::default().with_last_tick(300),
    );
    let (host, tap) = (table.address(0), table.tap());
    let mut spectator =
        Match::<Variant<UNDECLARED_PATCH>>::watch(host, tap, &MatchOptions::default()).unwrap();
    while spectator.end().is_none() {
        table.frame();
        spectator.update(table.now, &[]);
    }
    assert!(matches!(spectator.end(), Some(End::Diverged { tick: 50, .. })));
    table.assert_all_finish_alike();
}

#[test]
fn a_spectator_too_many_is_refused() {
    let mut table = Table::playing(
        Tally::endless(1),
        link(50, 0),
        &MatchOptions::default().with_max_spectators(1),
    );
    (0..2).for_each(|_| {
        table.watch(&MatchOptions::default());
        table.run_for(SECOND);
    });
    assert_eq!(
        (table.peers[1].status(), table.end_of(2)),
        (Status::Watching, End::Refused(Refusal::Full))
    );
}
