use foothold::Game;
use foothold::net::{Address, End, Match, MatchOptions, Refusal, Status};

use crate::common::Tally;
use crate::support::*;
use crate::variant::{NEWER, OTHER_GAME, Variant};

fn short() -> MatchOptions {
    MatchOptions::default().with_last_tick(30)
}

/// How a joiner of game `G` ends, at a host that has the key `secret`.
fn refusal<G: Game>(key: &str, protocol: Option<u8>) -> String {
    let mut table = Table::new(link(100, 10));
    table.host(Tally::endless(2), &MatchOptions::default().with_key("secret"));
    let tap = table.tap();
    if let Some(protocol) = protocol {
        table.taps.iter().for_each(|tap| tap.rewrite(move |datagram| datagram[2] = protocol));
    }
    let mut joiner =
        Match::<G>::join(table.address(0), tap, &MatchOptions::default().with_key(key)).unwrap();
    while joiner.end().is_none() {
        table.frame();
        joiner.update(table.now, &[]);
    }
    assert_eq!(table.peers[0].status().to_string(), "waiting for 1 more player");
    assert!(joiner.game().is_none() && table.now < 2 * SECOND);
    joiner.end().unwrap().to_string()
}

#[test]
fn another_key_game_version_or_protocol_is_refused_with_the_reason_before_tick_0() {
    assert_eq!(refusal::<Tally>("guess", None), "refused: the match has a different key");
    assert_eq!(refusal::<Tally>("", None), "refused: the match has a different key");
    assert!(
        refusal::<Variant<OTHER_GAME>>("secret", None)
            .contains(r#""tally"; this build runs "other""#)
    );
    assert!(refusal::<Variant<NEWER>>("secret", None).contains("this build runs tally 2"));
    assert!(refusal::<Tally>("secret", Some(9)).contains("network protocol 9"));
}

#[test]
fn a_wrong_address_times_out_and_is_named() {
    let mut table = Table::<Tally>::new(link(0, 0));
    let tap = table.tap();
    table.peers.push(Match::join(Address::from(0xabc), tap, &MatchOptions::default()).unwrap());
    assert_eq!(table.end_of(0).to_string(), "no answer from 0000000000000abc");
    assert_eq!(table.now.as_secs(), 10);
}

#[test]
fn a_level_of_several_megabytes_reaches_the_joiner_over_a_lossy_link() {
    let ballast: Vec<u8> = (0..3_000_000_u32).map(|n| (n % 251) as u8).collect();
    let game = Tally { ballast, seed: 99, ..Tally::endless(2) };
    let mut table = Table::playing(game.clone(), link(100, 10), &short());
    assert!(table.peers[1].game() == Some(&game));
    assert!(table.now < 10 * SECOND, "{:?}", table.now);
    table.assert_all_finish_alike();
}

#[test]
fn the_host_builds_the_game_from_every_players_choice() {
    let mut table = Table::new(link(100, 10));
    let build = |choices: &[Vec<u8>]| {
        Ok::<_, String>(Tally { ballast: choices.join(&b'+'), ..Tally::endless(4) })
    };
    let tap = table.tap();
    table.peers.push(Match::host_with(4, build, tap, &short().with_choices(["knight"])).unwrap());
    table.join(&short().with_choices(["elf", "dwarf"]).with_slot(2));
    table.run_for(SECOND);
    assert!(table.peers.iter().all(|peer| peer.game().is_none()));
    table.join(&short().with_choices(["witch"]));
    table.assert_all_finish_alike();
    assert_eq!(table.peers[1].local_slots(), [2, 3]);
    assert_eq!(table.peers[2].game().unwrap().ballast, b"knight+witch+elf+dwarf");
}

#[test]
fn a_game_that_cannot_be_built_ends_the_lobby_with_the_reason() {
    let cases = [(Err("no such elf"), "no such elf"), (Ok(Tally::endless(3)), "3 players, not 2")];
    for (built, reason) in cases {
        let mut table = Table::new(link(50, 0));
        let tap = table.tap();
        table.peers.push(Match::host_with(2, |_: &[Vec<u8>]| built, tap, &short()).unwrap());
        table.join(&short());
        table.run_for(30 * SECOND);
        assert!(table.peers[0].end().unwrap().to_string().ends_with(reason));
        assert!(table.peers[1].end().is_some());
    }
}

#[test]
fn a_slot_that_is_given_up_in_the_lobby_goes_to_the_next_comer() {
    let mut table = Table::new(link(50, 0));
    table.host(Tally::endless(4), &short());
    (0..2).for_each(|_| table.join(&short()));
    table.run_for(SECOND);
    assert!(matches!(table.peers[2].status(), Status::Waiting { missing: 1, .. }));
    table.peers[1].leave();
    table.peers.pop();
    table.run_for(2 * SECOND);
    assert!(matches!(table.peers[0].status(), Status::Waiting { missing: 3, .. }));
    assert_eq!(table.peers.pop().unwrap().end(), Some(&End::Left));
    (0..3).for_each(|_| table.join(&short()));
    table.assert_all_finish_alike();
}

#[test]
fn one_player_too_many_is_refused_in_the_lobby_and_during_play() {
    let mut table = Table::new(link(50, 0));
    table.host(Tally::endless(2), &MatchOptions::default());
    table.join(&MatchOptions::default().with_local_players(2));
    table.join(&MatchOptions::default().with_slot(0));
    assert_eq!([1, 2].map(|peer| table.end_of(peer)), [const { End::Refused(Refusal::Full) }; 2]);
    table.join(&MatchOptions::default());
    table.run_for(SECOND);
    table.join(&MatchOptions::default());
    assert_eq!(table.end_of(4), End::Refused(Refusal::Full));
    assert!(table.peers[0].stats().pauses.is_empty());
}

#[test]
fn a_host_that_gives_up_tells_those_who_wait() {
    let mut table = Table::new(link(50, 0));
    table.host(Tally::endless(3), &MatchOptions::default().with_lobby_timeout(2 * SECOND));
    table.join(&MatchOptions::default());
    assert!(matches!(table.end_of(0), End::LobbyTimedOut { missing: 1, .. }));
    assert_eq!(table.end_of(1), End::Abandoned);
    assert!(table.now < 3 * SECOND);
}

#[test]
fn an_option_out_of_range_is_named() {
    let error = |options: MatchOptions| {
        let tap = Table::<Tally>::new(link(0, 0)).tap();
        Match::host(Tally::endless(2), tap, &options).unwrap_err().to_string()
    };
    assert_eq!(
        error(short().with_input_delay(129)),
        "the input delay is 129; it must be from 0 to 60"
    );
    assert!(error(short().with_prediction_window(61)).contains("prediction window"));
    assert!(error(short().with_local_players(3)).contains("local players is 3"));
    assert!(error(short().with_local_players(0)).contains("local players is 0"));
    assert!(error(short().with_names(["é".repeat(17)])).contains("size of a name is 34"));
    assert!(error(short().with_names(["a", "b"])).contains("number of names is 2"));
    assert!(error(short().with_slot(2)).contains("slot is 2"));
    assert!(error(short().with_choices([[0; 65]])).contains("choice is 65"));
}
