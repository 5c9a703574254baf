use foothold::net::{End, RoomPhase, RoomSettings, Status};
use foothold::replay::{Limits, Replay};

use super::evening::*;
use crate::common::{HEAD_START, Tally};
use crate::support::*;

fn long(count: usize) -> Evening {
    let mut evening =
        Evening::seeded(link(100, 10), RoomSettings::default(), 1, &named("0").with_last_tick(900));
    for index in 1..count {
        evening.join(0, &named(&index.to_string()).with_slot(index));
    }
    evening.run_until(Evening::agrees);
    evening.start();
    evening
}

fn replay(evening: &Evening, member: usize) -> Replay<Tally> {
    Replay::open(&evening.members[member].file(0).bytes()[..], Limits::default()).unwrap()
}

#[test]
fn a_rematch_starts_within_a_second_of_the_last_ready_however_long_the_results_were_shown() {
    let mut evening = Evening::of(3, link(100, 5), RoomSettings::default().with_matches(4));
    evening.watch(0, &named("onlooker"));
    evening.run_for(SECOND);
    for (index, seconds) in [0, 60, 1].into_iter().enumerate() {
        evening.run_for(seconds * SECOND);
        let took = evening.start();
        assert!(took < SECOND, "{took:?}");
        evening.finish();
        let files: Vec<_> = evening.members.iter().map(|it| it.file(index)).collect();
        assert!(
            verdict_of(&files[0]).is_ok() && files.iter().all(|it| it.bytes() == files[0].bytes())
        );
        assert!(evening.present().all(|it| !it.room.is_ready()));
    }
    evening.start();
    assert_eq!([0, 1, 2, 3].map(|member| evening.end_of(member)), [const { End::Finished }; 4]);
}

#[test]
fn datagrams_that_come_a_whole_match_late_change_nothing() {
    let mut evening = Evening::of(2, link(40, 0), RoomSettings::default());
    let [a, b] = [0, 1].map(|member| evening.members[member].address.clone());
    evening.start();
    // Some of this second's reports arrive in the next match, which has the same ticks and rounds.
    for frame in 0..60 {
        evening.network.set_link(&a, &b, link(if frame % 2 == 0 { 10_000 } else { 40 }, 0));
        evening.frame();
    }
    evening.finish();
    evening.start();
    evening.finish();
    assert!(evening.members[1].matches.iter().all(|it| it.stats().rejected.malformed == 0));
}

#[test]
fn a_latecomer_takes_an_empty_seat_and_their_choice_and_name_are_in_every_replay() {
    let mut evening = long(2);
    evening.run_for(2 * SECOND);
    evening.join(1, &named("late").with_choices([[3]]));
    evening.run_until(|it| it[2].current().status().is_playing());
    evening.finish();
    let replay = replay(&evening, 2);
    let [came] = changes_of_presence(&replay, 2)[..] else { panic!() };
    assert_eq!(
        (replay.choices(came)[0].bytes(), replay.info().names.join(",")),
        (&[3][..], "0,1,late,".to_owned())
    );
    assert_eq!(replay.verdict().outcome.as_ref().unwrap()[2] / HEAD_START, 3);
    assert_eq!(evening.members[0].file(0).bytes(), evening.members[2].file(0).bytes());
}

#[test]
fn a_player_steps_down_to_watch_and_a_spectator_takes_the_seat_even_the_hosts() {
    let mut evening = long(4);
    evening.watch(2, &named("next"));
    evening[4].take_seat();
    evening[4].step_down();
    evening.run_until(|it| it[4].current().status() == Status::Watching);
    evening[4].take_seat();
    evening[0].step_down();
    evening.run_until(|it| {
        it[4].current().status().is_playing() && it[0].current().status() == Status::Watching
    });
    assert_eq!(
        (evening[4].current().local_slots(), evening[0].current().local_slots()),
        (&[0][..], &[][..])
    );
    evening.finish();
    assert_eq!(replay(&evening, 0).info().names, ["next", "1", "2", "3"]);
    assert!(evening[0].is_host() && evening.members[1].matches[0].stats().dropouts.is_empty());
    evening.start();
    evening.finish();
}

#[test]
fn players_who_crash_and_start_afresh_get_their_seats_back_even_a_majority_with_the_host() {
    for crashed in [&[1][..], &[1, 2], &[0, 1]] {
        let mut evening = long(3);
        evening.run_for(SECOND);
        crashed.iter().for_each(|&member| evening.members[member].has_crashed = true);
        let survivor = (0..3).find(|member| !crashed.contains(member)).unwrap();
        crashed
            .iter()
            .rev()
            .for_each(|member| _ = evening.join(survivor, &named(&member.to_string())));
        evening.run_until(|it| it.present().all(|one| one.room.current().status().is_playing()));
        evening.finish();
        assert_eq!(replay(&evening, survivor).inputs(900).iter().flatten().count(), 3);
        assert_eq!(evening.names(survivor)[..3], ["0", "1", "2"].map(|it| Some(it.to_owned())));
    }
}

#[test]
fn a_pause_needs_the_rooms_leave_and_outlasts_every_timeout() {
    let mut evening = long(2);
    assert!(evening[1].pause());
    evening.run_for(40 * SECOND);
    assert!(
        matches!(evening[0].current().status(), Status::Paused { by: 1, .. }) && evening.agrees()
    );
    evening[0].resume();
    evening.finish();
    evening.run_for(SECOND);
    evening[0]
        .set_settings(RoomSettings::default().with_longest_pause(Default::default()))
        .unwrap();
    evening.run_for(SECOND);
    evening.start();
    assert!(!evening[1].pause());
}

#[test]
fn when_all_leave_an_endless_match_they_are_back_in_the_lobby() {
    let mut evening = long(3);
    (0..3).for_each(|member| evening[member].leave_match());
    assert!(
        evening.run_until(|it| it.present().all(|one| one.room.phase() == RoomPhase::Lobby))
            < 2 * SECOND
    );
    evening.start();
    evening.finish();
}
