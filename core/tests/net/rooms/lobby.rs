use foothold::net::{
    End, Match, MatchOptions, Refusal, Room, RoomError, RoomEvent, RoomPhase, RoomSettings, Start,
};

use super::evening::*;
use crate::common::{HEAD_START, Tally};
use crate::support::*;

#[test]
fn all_see_the_same_seats_whomever_they_joined_through_and_whatever_changes() {
    let mut evening = Evening::of(2, link(100, 10), RoomSettings::default());
    evening.join(1, &MatchOptions::default().with_choices([[1], [2]]).with_names(["a", "b"]));
    evening.watch(1, &named("onlooker"));
    evening.run_for(2 * SECOND);
    evening[2].set_choice(1, [9]).unwrap();
    evening[2].set_name(0, "c").unwrap();
    evening[1].set_ready(true);
    evening.run_for(SECOND);
    evening.run_until(Evening::agrees);

    let seats: Vec<_> = evening[3].seats().into_iter().flatten().collect();
    let seen: Vec<_> =
        seats.iter().map(|it| (&*it.name, &*it.choice, it.is_ready, it.is_host)).collect();
    assert_eq!(
        seen,
        [
            ("0", &[][..], false, true),
            ("1", &[], true, false),
            ("c", &[1], false, false),
            ("b", &[9], false, false)
        ]
    );
    assert!(seats[0].ping.is_zero() && (90..150).contains(&seats[1].ping.as_millis()));
    assert_eq!(
        evening[0].members()[3].name.len() + evening[0].members()[2].name.len(),
        "onlookerc".len()
    );
}

#[test]
fn a_new_game_reaches_all_clears_readiness_and_takes_away_what_it_does_not_allow() {
    let mut evening = Evening::of(3, link(100, 10), RoomSettings::default());
    evening[1].set_choice(0, [5]).unwrap();
    (1..3).for_each(|member| evening[member].set_ready(true));
    evening.run_for(SECOND);
    let game = Tally { target: 2 * HEAD_START, ballast: vec![7; 20_000], ..Tally::endless(2) };
    assert_eq!(evening[1].set_game(game.clone()), Err(RoomError::NotHost));
    evening[0].set_game(game.clone()).unwrap();
    evening[0].set_ready(true);
    evening.run_for(3 * SECOND);

    assert!((0..3).all(
        |it| evening[it].current().game() == Some(&game) && evening[it].is_ready() == (it == 0)
    ));
    assert_eq!(evening.names(2), [Some("0".to_owned()), Some("1".to_owned())]);
    assert!(
        evening.members[1]
            .events
            .iter()
            .any(|it| matches!(it, RoomEvent::ChoiceRefused { player: 0, .. }))
    );
    assert_eq!(
        evening[1].set_choice(0, [5]).unwrap_err().to_string(),
        "that head start is too large"
    );
}

#[test]
fn a_match_starts_once_enough_are_ready_and_nothing_has_changed_for_the_countdown() {
    let settings = RoomSettings::default().with_min_players(3).with_countdown(3 * SECOND);
    let mut evening = Evening::of(2, link(50, 0), settings);
    (0..2).for_each(|member| evening[member].set_ready(true));
    evening.run_for(5 * SECOND);
    assert_eq!(evening[1].phase(), RoomPhase::Lobby);
    assert!(matches!(
        evening[0].start(),
        Err(RoomError::TooFewPlayers { seated: 2, needs: 3, .. })
    ));

    evening.join(0, &named("2"));
    evening[2].set_ready(true);
    evening.run_for(2 * SECOND);
    assert!(
        matches!(evening[1].phase(), RoomPhase::Starting { left, .. } if left > SECOND && left < 2 * SECOND)
    );
    evening[1].set_choice(0, [1]).unwrap();
    let took = evening.start();
    assert!(took > 3 * SECOND && took < SECOND * 7 / 2, "{took:?}");
    evening.finish();
    assert_eq!(
        verdict_of(&evening.members[0].file(0))
            .outcome
            .unwrap()
            .iter()
            .map(|score| score / HEAD_START)
            .collect::<Vec<_>>(),
        [0, 1, 0, 0]
    );
}

#[test]
fn a_full_room_or_the_hosts_word_starts_a_match_whoever_is_ready() {
    let is_playing =
        |evening: &Evening| evening.present().all(|it| it.room.phase() == RoomPhase::Playing);
    let mut full = Evening::of(4, link(50, 0), RoomSettings::default().with_start(Start::WhenFull));
    assert!(full.run_until(is_playing) < SECOND);

    let mut told = Evening::of(2, link(50, 0), RoomSettings::default().with_start(Start::ByHost));
    (0..2).for_each(|member| told[member].set_ready(true));
    told.run_for(2 * SECOND);
    told[1].set_ready(false);
    assert_eq!(
        (told[1].start(), told[1].phase(), told[0].start()),
        (Err(RoomError::NotHost), RoomPhase::Lobby, Ok(()))
    );
    assert!(told.run_until(is_playing) < SECOND);
}

#[test]
fn a_joiner_who_is_refused_is_told_why_and_the_room_goes_on() {
    let mut evening = Evening::of(3, link(100, 10), RoomSettings::default());
    evening.join(1, &MatchOptions::default().with_choices([[1, 2]]));
    evening.join(0, &MatchOptions::default().with_local_players(2));
    evening.join(0, &MatchOptions::default().with_key("another"));
    assert_eq!(evening.end_of(3).to_string(), "refused: that head start is too large");
    assert_eq!(
        [4, 5].map(|it| evening.end_of(it)),
        [Refusal::Full, Refusal::Key].map(End::Refused)
    );
    evening.start();
    evening.finish();
    assert_eq!(
        evening.members[1]
            .events
            .iter()
            .filter(|it| matches!(it, RoomEvent::Joined { .. }))
            .count(),
        2
    );
}

#[test]
fn a_match_never_starts_with_one_who_died_in_the_lobby_however_ready() {
    for frames in [0, 3, 20] {
        let mut evening = Evening::of(3, link(100, 0), RoomSettings::default());
        (1..3).for_each(|member| evening[member].set_ready(true));
        evening.run_for(SECOND);
        evening.members[2].has_crashed = true;
        (0..frames).for_each(|_| evening.frame());
        evening.start();
        assert_eq!(evening.names(1), [Some("0".to_owned()), Some("1".to_owned()), None, None]);
        evening.finish();
        assert!(evening.members[0].matches[0].stats().pauses.is_empty());
    }
}

#[test]
fn a_plain_match_can_join_a_room_and_a_room_a_plain_match() {
    let mut evening = Evening::new(link(100, 10), RoomSettings::default());
    let host = evening.members[0].address.clone();
    let mut player =
        Match::<Tally>::join(host.clone(), evening.network.transport(), &named("plain")).unwrap();
    let mut spectator =
        Match::<Tally>::watch(host, evening.network.transport(), &named("plain")).unwrap();
    evening[0].set_ready(true);
    while evening.members[0].matches.is_empty() || player.end().and(spectator.end()).is_none() {
        evening.frame();
        [&mut player, &mut spectator].into_iter().for_each(|peer| peer.update(evening.now, &[1]));
    }
    assert_eq!(
        [player.checksum(), spectator.checksum()],
        [evening.members[0].matches[0].checksum(); 2]
    );
    assert_eq!(player.names(), ["0", "plain", "", ""]);

    let mut table = Table::new(link(100, 10));
    table.host(Tally::endless(2), &MatchOptions::default().with_last_tick(100));
    let mut room =
        Room::<Tally>::join(table.address(0), table.network.transport(), &named("x")).unwrap();
    while room.end().is_none() {
        table.frame();
        room.update(table.now, &[1]);
    }
    assert_eq!(
        (room.end(), room.previous().unwrap().checksum()),
        (Some(&End::Finished), table.peers[0].checksum())
    );
}
