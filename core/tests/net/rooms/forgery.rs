//! A room's messages with a valid MAC that no honest member sends.

use foothold::math::Random;
use foothold::net::RoomSettings;

use super::evening::{Evening, named};
use crate::soak::in_parallel;
use crate::support::*;

const ROOM_MESSAGE: u8 = 16;

/// Changes one byte, or widens it to an extreme number.
fn damage(message: &mut Vec<u8>, random: &mut Random) {
    if message[0] != ROOM_MESSAGE || message.len() > 1100 || random.chance(3, 4) {
        return;
    }
    let at = 1 + random.below(message.len() as u32 - 1) as usize;
    match random.below(4) {
        0 => message[at] = random.below(256) as u8,
        1 => message[at] ^= 1 << random.below(8),
        2 => message[at] = random.below(10) as u8,
        _ => drop(message.splice(at..=at, [252, 254 + random.below(2) as u8, 255, 255, 255])),
    }
}

/// Returns how many messages were refused as impossible.
fn evening_with_a_forger(seed: u64) -> u64 {
    let options = named("0").with_last_tick(40);
    let mut evening = Evening::seeded(link(30, 0), RoomSettings::default(), seed, &options);
    (1..3).for_each(|index| _ = evening.join(0, &named(&index.to_string())));
    let mut random = Random::new(seed);
    evening.members[seed as usize % 2].tap.rewrite(move |datagram| {
        reseal(datagram, |message| damage(message, &mut random));
    });
    let mut refused = 0;
    for moment in 0..20 {
        // Whoever hosts next goes on from a forged sheet.
        evening.members[0].has_crashed |= moment == 10;
        for person in &mut evening.members {
            person.room.set_ready(true);
            let _ = person.room.send_to_all("hello");
            let _ = (person.room.seats(), person.room.missing_players(), person.room.phase());
            refused = refused.max(person.room.current().stats().rejected.malformed);
        }
        evening.run_for(SECOND / 4);
    }
    refused
}

fn forge(evenings: u64) {
    assert!(in_parallel(evenings, evening_with_a_forger).iter().sum::<u64>() > evenings);
}

#[test]
fn forged_messages_never_make_a_room_panic() {
    forge(30);
}

#[test]
#[ignore = "takes a minute, optimised"]
fn forged_messages_never_make_a_room_panic_in_five_thousand_evenings() {
    forge(5000);
}
