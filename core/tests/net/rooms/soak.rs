//! Random evenings on bad networks.

use std::time::Duration;

use foothold::math::Random;
use foothold::net::{End, MemberId, RoomPhase, RoomSettings};
use foothold::replay::Status;

use super::evening::*;
use super::messages::heard;
use crate::common::Tally;
use crate::soak::in_parallel;
use crate::support::*;

/// A message, and the members that its sender saw in the room.
struct Said {
    sender: usize,
    bytes: Vec<u8>,
    to: Vec<MemberId>,
}

fn act(evening: &mut Evening, random: &mut Random, said: &mut Vec<Said>) {
    let present: Vec<_> =
        (0..evening.members.len()).filter(|&it| evening.members[it].is_present()).collect();
    let Some(&who) = present.get(random.below(present.len().max(1) as u32) as usize) else {
        return;
    };
    let (options, members) = (named(&evening.members.len().to_string()), evening[who].members());
    let settled =
        present.iter().filter(|&&it| evening[it].phase() != RoomPhase::Connecting).count();
    let (address, room) = (evening.members[who].address.clone(), &mut evening.members[who].room);
    match random.below(40) {
        0..=4 if present.len() < 7 => {
            _ = evening.join(who, &options.with_choices([[random.below(3) as u8]]));
        }
        5 if present.len() < 7 => _ = evening.watch(who, &options),
        6 if settled > 2 => room.leave(),
        7 if settled > 2 => evening.members[who].has_crashed = true,
        8 => evening.network.isolate(&address, Duration::from_millis(random.below(3000).into())),
        9 => room.step_down(),
        10 | 11 => room.take_seat(),
        12 => _ = room.pause(),
        13 | 14 => room.resume(),
        15 => room.set_ready(false),
        16 => drop(room.set_choice(0, [random.below(3) as u8])),
        17 => drop(room.set_game(Tally {
            seed: random.next_u64(),
            ..Tally::endless(3 + random.below(3) as usize)
        })),
        18 => drop(room.start()),
        19 if members.len() > 2 => {
            drop(room.kick(members[random.below(members.len() as u32) as usize].id));
        }
        20 if random.chance(1, 3) => room.leave_match(),
        21..=27 => {
            let bytes = (said.len() as u32).to_be_bytes().to_vec();
            let to = members.iter().map(|member| member.id).collect();
            said.extend(room.send_to_all(&bytes[..]).is_ok().then_some(Said {
                sender: who,
                bytes,
                to,
            }));
        }
        28..=32 => evening.members.iter_mut().for_each(|it| it.room.set_ready(true)),
        _ => room.set_ready(true),
    }
}

/// Returns how many replays it checked.
fn random_evening(seed: u64) -> usize {
    let mut random = Random::new(seed);
    let conditions = link(random.below(201).into(), random.below(21))
        .with_reordering_percent(3.0)
        .with_duplication_percent(3.0);
    let settings = RoomSettings::default()
        .with_countdown(SECOND * random.below(2))
        .with_longest_pause(3 * SECOND);
    let options = named("0").with_last_tick(60 + random.below(240));
    let (mut evening, mut said) =
        (Evening::seeded(conditions, settings, seed, &options), Vec::new());
    evening.deadline = 90 * SECOND;
    while evening.now < 20 * SECOND {
        act(&mut evening, &mut random, &mut said);
        let longest_gap = [3, 10, 40][random.below(3) as usize];
        (0..random.below(longest_gap)).for_each(|_| evening.frame());
    }

    // Left alone, the room settles, and can play again.
    evening.members.iter_mut().for_each(|it| it.room.take_seat());
    evening.members.iter_mut().for_each(|it| it.room.set_ready(false));
    evening.run_for(5 * SECOND);
    evening.run_until(|it| {
        it.agrees() && it.present().all(|one| one.room.phase() == RoomPhase::Lobby)
    });
    evening.run_for(SECOND);
    if evening.present().count() >= 2 {
        let before: Vec<_> = evening.members.iter().map(|it| it.matches.len()).collect();
        evening.members.iter_mut().for_each(|it| it.room.set_ready(true));
        evening.run_until(|it| {
            it.members.iter().zip(&before).all(|(one, &had)| {
                !one.is_present()
                    || one.matches.len() > had
                    || one.room.current().local_slots().is_empty()
            })
        });
        evening.run_until(|it| it.present().all(|one| one.room.phase() == RoomPhase::Lobby));
        let played =
            evening.members.iter().zip(&before).filter_map(|(it, &had)| it.matches.get(had));
        let ends: Vec<_> = played.map(|it| (it.end(), it.checksum())).collect();
        assert!(
            ends.len() >= 2 && ends.iter().all(|it| *it == (Some(&End::Finished), ends[0].1)),
            "{ends:?}"
        );
    }
    assert_messages_agree(&evening, &said);
    evening.members.iter().map(checked_replays).sum()
}

fn assert_messages_agree(evening: &Evening, said: &[Said]) {
    for (sender, from) in evening.members.iter().enumerate() {
        for person in &evening.members {
            let heard = heard(person, from.room.me());
            assert!(heard.is_sorted_by(|earlier, later| earlier < later));
            let mut owed =
                said.iter().filter(|it| it.sender == sender && it.to.contains(&person.room.me()));
            assert!(
                !from.is_present()
                    || !person.is_present()
                    || owed.all(|it| heard.contains(&it.bytes))
            );
        }
    }
}

fn checked_replays(person: &Person) -> usize {
    for (index, played) in person.matches.iter().enumerate() {
        assert_eq!((played.desyncs(), played.stats().rejected.malformed), (&[][..], 0));
        assert!(!matches!(played.end(), Some(End::Diverged { .. } | End::Unreadable { .. })));
        if played.game().is_some() {
            let verdict = verdict_of(&person.file(index));
            assert_eq!((verdict.status, verdict.checksum), (Status::Ok, played.checksum()));
        }
    }
    person.matches.len()
}

fn soak(evenings: u64) {
    let counts = in_parallel(evenings, random_evening);
    let replays: usize = counts.iter().sum();
    println!("{} evenings, {replays} replays", counts.len());
    assert!(replays > counts.len());
}

#[test]
fn evenings_that_once_went_wrong_do_not() {
    // Nobody had the game; half a room forgot the other; a new host's game had fewer seats; a
    // message came twice.
    [101, 166, 368, 400].into_iter().for_each(|seed| _ = random_evening(seed));
}

#[test]
fn in_random_evenings_all_agree_on_seats_and_messages_nothing_hangs_and_every_replay_verifies() {
    soak(12);
}

#[test]
#[ignore = "takes minutes, optimised; FOOTHOLD_EVENINGS sets the number"]
fn in_a_thousand_random_evenings_all_agree_nothing_hangs_and_every_replay_verifies() {
    soak(std::env::var("FOOTHOLD_EVENINGS").map_or(1000, |count| count.parse().unwrap()));
}
