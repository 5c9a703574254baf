use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Duration;

use foothold::net::{End, Incident, Match, MatchOptions, NetSim, Status};
use foothold::replay::{Ending, RecordOptions};
use foothold::rollback::EventStatus::{Announced, Cancelled, Confirmed};

use crate::common::Tally;
use crate::support::*;

#[test]
fn replays_recorded_under_loss_are_gapless_and_agree_despite_constant_misprediction() {
    let rough = link(100, 20).with_duplication_percent(10.0).with_reordering_percent(10.0);
    let report = run(simulation(2, 600).with_conditions(rough));
    assert_agreement::<Tally>(&report);
    assert_eq!(report.peers[0].replay, report.peers[1].replay);
    assert!(report.peers.iter().all(|peer| peer.ticks == 600 && peer.stats.rollbacks > 200));
}

#[test]
fn the_same_seed_gives_the_same_report_and_another_seed_another() {
    let play = |seed| {
        run(simulation(3, 300)
            .with_seed(seed)
            .at(60, Incident::Leave(0))
            .at(120, Incident::Rejoin(0)))
    };
    assert_eq!(play(1), play(1));
    assert_ne!(play(1).peers[1].replay, play(2).peers[1].replay);
}

#[test]
fn every_delay_and_window_plays_to_the_end_and_lockstep_never_rolls_back() {
    for (delay, window) in [(0, 0), (6, 0), (0, 1), (0, 60), (60, 0), (60, 60)] {
        let options =
            MatchOptions::default().with_input_delay(delay).with_prediction_window(window);
        let report = run(simulation(3, 150).with_options(options).at(70, Incident::Leave(2)));
        assert_agreement::<Tally>(&report);
        assert_eq!(report.ticks, 150, "delay {delay}, window {window}");
        assert!(window > 0 || report.peers.iter().all(|peer| peer.stats.rollbacks == 0));
    }
}

#[test]
fn a_peer_predicts_exactly_its_window_and_then_stalls() {
    for window in [0, 1, 5] {
        let options = MatchOptions::default().with_input_delay(0).with_prediction_window(window);
        let mut table = Table::playing(Tally::endless(2), link(0, 0), &options);
        table.run_for(SECOND);
        table.network.cut(&table.address(1), &table.address(0), FOR_EVER);
        table.run_for(SECOND / 2);
        let peer = &table.peers[0];
        assert_eq!((peer.status(), peer.blend()), (Status::Stalled, 1.0));
        assert!((window..=window + 1).contains(&(peer.tick() - peer.committed_tick())));
    }
}

#[test]
fn all_peers_stop_on_the_tick_that_ends_the_game() {
    let game = Tally { target: 20_000, ..Tally::endless(4) };
    let report = run(NetSim::new(game, 1000).with_conditions(link(200, 20)).at(9, Incident::Watch));
    assert_eq!(assert_agreement::<Tally>(&report).verdict().ending, Some(Ending::MatchOver));
    assert!(report.peers.iter().all(|peer| peer.replay == report.peers[0].replay));
}

#[test]
fn players_who_share_a_peer_keep_their_own_inputs() {
    let shared = simulation(5, 100).with_peers([2, 3]).run(|_, _, slot| slot as u8 + 1).unwrap();
    let replay = assert_agreement::<Tally>(&shared);
    assert_eq!(replay.inputs(100), [1, 2, 3, 4, 5].map(Some));
}

#[test]
fn each_event_is_announced_once_and_then_confirmed_or_cancelled_through_a_drop_and_rejoin() {
    let mut table = Table::new(link(150, 10));
    table.host(Tally::endless(3), &MatchOptions::default().with_last_tick(600));
    (1..3).for_each(|slot| table.join(&MatchOptions::default().with_slot(slot)));
    let mut news = vec![BTreeMap::<_, Vec<_>>::new(); 3];
    while !table.has_ended() {
        table.frame();
        if table.peers[0].tick() == 100 {
            table.network.isolate(&table.address(2), 3 * SECOND);
        }
        for (peer, news) in table.peers.iter().zip(&mut news) {
            for notice in peer.events() {
                news.entry((notice.tick, notice.event.player)).or_default().push(notice.status);
            }
        }
    }
    table.assert_all_finish_alike();
    assert_eq!(table.peers[0].stats().pauses.len(), 2);
    let with = |peer: usize, fate| -> Vec<_> {
        news[peer]
            .iter()
            .filter(|(_, seen)| **seen == [Announced, fate])
            .map(|(id, _)| id)
            .collect()
    };
    for (peer, all) in news.iter().enumerate() {
        assert_eq!(with(peer, Confirmed).len() + with(peer, Cancelled).len(), all.len());
        assert_eq!(with(peer, Confirmed), with(0, Confirmed));
    }
    assert!(with(0, Confirmed).len() > 300 && !with(2, Cancelled).is_empty());
}

#[test]
fn a_tap_during_a_stall_is_not_lost() {
    let mut table = Table::playing(Tally::endless(2), link(50, 0), &MatchOptions::default());
    (0..60).for_each(|_| table.frame_with(|_| 0));
    let before = table.peers[1].committed_state().unwrap().scores[0];
    table.network.isolate(&table.address(1), SECOND);
    for frame in 0..120 {
        assert!(frame != 40 || table.peers[0].status() == Status::Stalled);
        table.frame_with(|peer| u8::from(peer == 0 && frame == 40));
    }
    assert_eq!(table.peers[1].committed_state().unwrap().scores[0], before + 1);
}

fn alone() -> Match<Tally> {
    let tap = Table::<Tally>::new(link(0, 0)).tap();
    Match::host(Tally::endless(1), tap, &MatchOptions::default()).unwrap()
}

#[test]
fn the_pace_is_the_tick_rate_at_any_frame_rate_and_the_blend_moves_smoothly() {
    for frame_rate in [20, 60, 144, 1000] {
        let mut peer = alone();
        for frame in 0..=2 * frame_rate {
            let now = SECOND * frame / frame_rate;
            peer.update(now, &[u8::from(frame == 7)]);
            let shown = peer.tick() as f32 + peer.blend();
            assert!(frame == 0 || (shown - 0.5 - now.as_secs_f32() * 60.0).abs() < 0.01);
            assert_eq!(peer.previous_state().unwrap().tick, peer.tick().saturating_sub(1));
        }
        assert!(peer.state().unwrap().scores[0] > 0, "a tap was lost at {frame_rate} Hz");
    }
}

#[test]
fn a_clock_that_jumps_either_way_does_no_harm() {
    let mut peer = alone();
    for now in [SECOND, Duration::MAX, Duration::ZERO, SECOND / 10] {
        peer.update(now, &[]);
    }
    assert_eq!((peer.status(), peer.tick()), (Status::Playing, 21));
}

#[test]
fn peers_whose_clocks_drift_apart_stay_level_without_stalling() {
    let mut table = Table::playing(Tally::endless(2), link(100, 0), &MatchOptions::default());
    table.run_for(SECOND);
    let (start, stalled) = (table.now, table.peers[0].stats().stalled_ticks);
    for frame in 0..1800 {
        let passed = SECOND * frame / 60;
        table.network.set_time(start + passed);
        table.peers[0].update(start + passed * 102 / 100, &[]);
        table.peers[1].update(start + passed, &[]);
    }
    assert!(table.peers[0].tick().abs_diff(table.peers[1].tick()) <= 3, "{:?}", table.peers);
    assert_eq!(table.peers[0].stats().stalled_ticks, stalled);
    assert!((100..140).contains(&table.peers[1].stats().ping().as_millis()));
}

#[test]
fn a_full_disk_is_reported_at_the_end_and_does_not_stop_the_match() {
    struct Full;
    impl Write for Full {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            Err(io::ErrorKind::StorageFull.into())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut table =
        Table::playing(Tally::endless(2), link(0, 0), &MatchOptions::default().with_last_tick(90));
    table.peers[1].record_to(Full, &RecordOptions::default());
    assert_eq!(table.end_of(1), End::Finished);
    assert!(table.peers.remove(1).finish().is_err());
}

#[cfg(feature = "sync-send")]
#[test]
fn a_match_can_move_to_another_thread() {
    fn shared<T: Send + Sync>(value: T) -> T {
        value
    }
    let peer = shared(alone());
    let tap = Table::<Tally>::new(link(0, 0)).tap();
    shared(
        foothold::net::Room::host(
            Tally::endless(1),
            tap,
            &MatchOptions::default(),
            Default::default(),
        )
        .unwrap(),
    );
    assert_eq!(std::thread::spawn(move || peer.tick()).join().unwrap(), 0);
}
