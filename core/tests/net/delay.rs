//! Changing the input delay, by hand and by the ping.

use foothold::net::Incident::Network;
use foothold::net::{MatchOptions, Status};
use foothold::rollback::EventStatus;

use crate::common::Tally;
use crate::support::*;

fn automatic() -> MatchOptions {
    MatchOptions::default().with_auto_input_delay()
}

#[test]
fn no_press_is_lost_or_doubled_however_often_and_far_the_delay_changes() {
    for (period, held) in [(3, 1), (5, 3), (9, 1)] {
        let steady = link(40, 0).with_jitter(Default::default());
        let mut table = Table::playing(Tally::endless(2), steady, &MatchOptions::default());
        (0..120).for_each(|_| table.frame_with(|_| 0));
        let (mut pressed, mut seen, mut delays) = (0, 0, Vec::new());
        for frame in 0..1500 {
            let wanted =
                [60, 0, 7, 8, 1, 30, 2][if frame < 300 { frame % 7 } else { frame / 200 % 7 }];
            table.peers[0].set_input_delay(wanted).unwrap();
            let is_down = frame < 1400 && frame % period < held;
            pressed += u32::from(is_down && frame % period == 0);
            table.frame_with(|peer| u8::from(peer == 0 && is_down));
            let events = table.peers[1].events().iter();
            seen += events.filter(|notice| notice.status == EventStatus::Confirmed).count() as u32;
            delays.extend(
                (frame % 200 == 199 && frame > 400)
                    .then(|| table.peers[0].stats().input_delay == wanted),
            );
        }
        assert_eq!(seen, pressed, "a press of {held} in every {period}");
        assert!(delays.iter().all(|&is_reached| is_reached), "{delays:?}");
    }
}

#[test]
fn a_delay_out_of_range_is_refused_and_changes_nothing() {
    let mut table = Table::playing(Tally::endless(2), link(0, 0), &MatchOptions::default());
    assert!(table.peers[0].set_input_delay(61).unwrap_err().to_string().contains("from 0 to 60"));
    table.run_for(SECOND);
    assert_eq!((table.peers[0].status(), table.peers[0].stats().input_delay), (Status::Playing, 2));
}

#[test]
fn auto_gives_at_most_a_tick_at_20_ms_and_few_stalls_at_360() {
    for (players, loss_percent) in [(2, 0), (2, 10), (4, 5)] {
        let play = |ms| {
            run(simulation(players, 1200)
                .with_options(automatic())
                .with_conditions(link(ms, loss_percent)))
        };
        assert!(play(20).peers.iter().all(|peer| peer.stats.input_delay <= 1));
        for peer in play(360).peers {
            assert!(peer.stats.stalled_ticks <= 24, "{players}, {loss_percent}: {:?}", peer.stats);
        }
    }
}

#[test]
fn auto_follows_a_link_that_changes() {
    let plan = || simulation(2, 1200).with_options(automatic());
    let worse = run(plan().with_conditions(link(20, 5)).at(300, Network(link(360, 5))));
    assert!(
        worse.peers.iter().all(|peer| peer.stats.input_delay >= 5 && peer.stats.stalled_ticks < 40)
    );
    let better = run(plan().with_conditions(link(360, 5)).at(300, Network(link(20, 5))));
    assert!(better.peers.iter().all(|peer| peer.stats.input_delay <= 1));
}

#[test]
fn auto_does_not_hunt_at_any_ping() {
    for ms in (20..=400).step_by(38) {
        let mut table = Table::playing(Tally::endless(2), link(ms, 10), &automatic());
        table.run_for(SECOND);
        let mut delays = Vec::new();
        for _ in 0..1500 {
            table.frame_with(|_| 0);
            delays.push(table.peers[0].stats().input_delay);
        }
        delays.dedup();
        assert!(
            delays.len() <= 3 && (delays.is_sorted() || delays.iter().rev().is_sorted()),
            "{ms}: {delays:?}"
        );
    }
}
