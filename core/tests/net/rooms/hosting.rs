use foothold::net::{End, Refusal, RoomError, RoomPhase, RoomSettings};

use super::evening::*;
use crate::support::*;

#[test]
fn when_the_host_leaves_or_dies_in_the_lobby_or_in_play_the_next_member_hosts_the_rematch() {
    for (has_crashed, is_in_play) in [(false, false), (true, false), (false, true), (true, true)] {
        let mut evening = Evening::of(3, link(100, 10), RoomSettings::default());
        if is_in_play {
            evening.start();
        }
        evening[0].leave();
        evening.members[0].has_crashed = has_crashed;
        let took = evening.run_until(|it| it[1].is_host() && it.agrees());
        assert!(took < 3 * SECOND, "{took:?}");
        if is_in_play {
            evening.finish();
        }
        evening.join(2, &named("new"));
        evening.run_until(Evening::agrees);
        evening.start();
        evening.finish();
        assert_eq!(evening.members[3].matches[0].committed_tick(), MATCH_TICKS);
    }
}

#[test]
fn a_room_that_was_split_grows_together_under_the_side_that_kept_members() {
    for (cut_off, host) in [(0, 1), (2, 0)] {
        let mut evening = Evening::of(3, link(100, 10), RoomSettings::default());
        evening.network.isolate(&evening.members[cut_off].address, 40 * SECOND);
        evening.run_for(39 * SECOND);
        assert!(evening[cut_off].is_host() && evening[cut_off].members().len() == 1);
        assert!(evening.run_until(Evening::agrees) < 4 * SECOND);
        assert!(evening[host].is_host());
        assert_eq!(evening.names(0)[..3], ["0", "1", "2"].map(|it| Some(it.to_owned())));
        evening.start();
        evening.finish();
    }
}

#[test]
fn one_who_is_kicked_in_play_is_told_stays_out_and_stalls_the_others_no_more_than_a_goodbye() {
    let stalls = [false, true].map(|is_kicked| {
        let mut evening = Evening::of(3, link(100, 0), RoomSettings::default());
        evening.start();
        evening.run_for(SECOND);
        let (member, host) = (evening[2].me(), evening[0].me());
        assert_eq!(
            (evening[1].kick(member), evening[0].kick(host)),
            (Err(RoomError::NotHost), Err(RoomError::NoSuchMember))
        );
        if is_kicked {
            evening[0].kick(member).unwrap();
        } else {
            evening[2].leave();
        }
        assert_eq!(
            evening.end_of(2),
            if is_kicked { End::Refused(Refusal::Kicked) } else { End::Left }
        );
        evening.finish();
        assert!(evening.agrees() && verdict_of(&evening.members[2].file(0)).is_ok());
        evening.members[1].matches[0].stats().stalled_ticks
    });
    assert!(stalls[1] <= stalls[0] + 2, "{stalls:?}");
}

#[test]
fn one_who_is_kicked_while_cut_off_does_not_come_back_under_a_new_host() {
    let mut evening = Evening::of(4, link(100, 10), RoomSettings::default());
    evening.start();
    evening.network.isolate(&evening.members[3].address, 3 * SECOND);
    let member = evening[3].me();
    evening[0].kick(member).unwrap();
    evening.run_for(SECOND);
    evening[0].leave();
    assert_eq!(evening.end_of(3), End::Refused(Refusal::Kicked));
    evening.finish();
    assert!(evening.run_until(Evening::agrees) < SECOND);
}

#[test]
fn a_locked_room_refuses_newcomers_and_not_a_member_who_lost_contact() {
    let mut evening = Evening::of(3, link(100, 10), RoomSettings::default());
    evening[0].set_locked(true).unwrap();
    evening.network.isolate(&evening.members[2].address, 3 * SECOND);
    evening.join(1, &named("player"));
    evening.watch(0, &named("spectator"));
    assert_eq!([3, 4].map(|it| evening.end_of(it)), [const { End::Refused(Refusal::Locked) }; 2]);
    evening.run_for(5 * SECOND);
    assert!(evening.agrees() && evening[2].is_locked());
    evening[0].set_locked(false).unwrap();
    evening.join(1, &named("player"));
    evening.run_until(Evening::agrees);
    assert_eq!(evening[5].phase(), RoomPhase::Lobby);
}
