//! A room, before and between its matches.

use bevy::prelude::*;
use foothold::net::RoomPhase;
use versus::Character;

use super::play::result;
use crate::art::team;
use crate::brawl::Brawl;
use crate::controls::Controls;
use crate::launch::{Code, Launcher};
use crate::page::Page;

pub(super) fn connecting(controls: Controls, mut launcher: Launcher, mut page: ResMut<Page>) {
    (page.title, page.body) = ("VERSUS".into(), "Joining...".into());
    if controls.backs_out() {
        launcher.leave();
    }
}

pub(super) fn show(
    (mut brawl, code): (ResMut<Brawl>, Res<Code>),
    controls: Controls,
    mut launcher: Launcher,
    mut page: ResMut<Page>,
) {
    let Some(room) = brawl.room_mut() else { return };
    if controls.backs_out() {
        launcher.leave();
    } else if controls.confirms() {
        room.set_ready(!room.is_ready());
    } else if !room.is_ready() && launcher.party.pick_characters(&controls) {
        for (player, member) in launcher.party.iter().enumerate() {
            if let Err(error) = room.set_choice(player, member.character.name()) {
                warn!("{error}");
            }
        }
    }

    page.title = format!("ROOM {}", code.0);
    let seats = room.seats();
    for (card, seat) in page.cards.iter_mut().zip(&seats) {
        *card = seat.as_ref().map(|seat| {
            // It is anyone's text, and a card is narrow.
            let name: String = seat.name.chars().filter(|it| !it.is_control()).take(18).collect();
            let name = if name.is_empty() { team(seat.slot).0 } else { &name };
            let place = match (seat.is_me, seat.is_host) {
                (true, _) => "you".into(),
                (_, true) => "host".into(),
                _ => format!("{} ms", seat.ping.as_millis()),
            };
            let mark = if seat.is_ready { "READY" } else { "..." };
            (Character::chosen(&seat.choice), format!("{name}\n{place}\n{mark}"))
        });
    }
    let last = room.previous().and_then(|last| last.committed_state());
    let prompt = match room.phase() {
        RoomPhase::Starting { left, .. } => format!("Starting in {}", left.as_secs() + 1),
        _ if seats.iter().flatten().count() < 2 => "Tell your friends the code".into(),
        _ if room.is_ready() => "Waiting for the others".into(),
        _ if last.is_some() => "Press Enter for a rematch".into(),
        _ => "Press Enter when you are ready".into(),
    };
    page.body = format!("{}\n\n{prompt}", last.map(result).unwrap_or_default());
    page.hint = "Left and right pick a character, Esc leaves".into();
}
