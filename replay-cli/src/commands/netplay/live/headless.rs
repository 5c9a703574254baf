//! Drives a room without a window: bots play, and changes are told on standard error.

use std::thread;
use std::time::{Duration, Instant};

use foothold::Game;
use foothold::net::{Room, RoomEvent, RoomPhase, Status};

use crate::game::{Tools, bots};
use crate::interrupt::Interrupt;
use crate::output::{counted, note, plain};
use crate::room::Steward;

const FRAME: Duration = Duration::from_millis(4);

pub(super) fn drive<T: Tools>(
    room: &mut Room<T::Game>,
    steward: &mut impl Steward<T>,
    interrupt: &Interrupt,
) {
    let (clock, mut bot, mut told) = (Instant::now(), bots::<T>(0), String::new());
    let (mut inputs, mut chosen_at, mut dropouts) = (Vec::new(), None, 0);
    while room.end().is_none() {
        if interrupt.is_raised() {
            room.leave();
        }
        room.set_ready(true);
        // A bot counts ticks by the inputs that it is asked for.
        let peer = room.current();
        if let (Some(game), Some(state)) = (peer.game(), peer.state())
            && chosen_at.replace((room.match_count(), peer.tick()))
                != Some((room.match_count(), peer.tick()))
        {
            inputs = peer.local_slots().iter().map(|&slot| bot(game, state, slot)).collect();
        }
        room.update(clock.elapsed(), &inputs);
        room.events().iter().filter_map(remark).for_each(note);
        let all = &room.current().stats().dropouts;
        all.iter()
            .skip(std::mem::replace(&mut dropouts, all.len()))
            .for_each(|it| note(format_args!("dropped: {}", it.cause)));
        if let Some(news) = news(room).filter(|news| *news != told) {
            note(&news);
            told = news;
        }
        steward.attend(room);
        room.take_previous().into_iter().for_each(|played| steward.take(played));
        thread::sleep(FRAME);
    }
}

/// Each starts with our own words, so that a name cannot pass for another remark.
fn remark(event: &RoomEvent) -> Option<String> {
    let who = |name: &str| if name.is_empty() { "someone".to_owned() } else { format!("{name:?}") };
    match event {
        RoomEvent::Joined { name, .. } => Some(format!("{} is here", who(name))),
        RoomEvent::Left { name, .. } => Some(format!("{} has gone", who(name))),
        RoomEvent::Message { name, bytes, .. } => {
            Some(format!("{} says: {}", who(name), plain(String::from_utf8_lossy(bytes))))
        }
        RoomEvent::ChoiceRefused { reason, .. } => Some(format!("warning: {}", plain(reason))),
        _ => None,
    }
}

/// It leaves out what passes too quickly to be worth a line.
fn news<G: Game>(room: &Room<G>) -> Option<String> {
    let peer = room.current();
    match (room.phase(), room.settings(), peer.status()) {
        (RoomPhase::Starting { left, .. }, ..) => {
            (!left.is_zero()).then(|| "starting soon".to_owned())
        }
        (RoomPhase::Lobby, Some(_), _) => Some(match room.missing_players() {
            0 => "waiting in the lobby".to_owned(),
            missing => format!("waiting for {}", counted(missing, "more player")),
        }),
        (.., status @ (Status::Playing | Status::CarryingOn)) => {
            let others = peer.stats().links.iter().flat_map(|link| &link.slots);
            let how = if status == Status::CarryingOn { ", without a majority" } else { "" };
            Some(format!(
                "playing as {}, with {}{how}",
                players(peer.local_slots()),
                players(others)
            ))
        }
        (.., Status::Loading { .. }) => Some("loading".to_owned()),
        (.., Status::Stalled | Status::Closing | Status::Ended) => None,
        (.., status) => Some(status.to_string()),
    }
}

fn players<'a>(slots: impl IntoIterator<Item = &'a usize>) -> String {
    let mut slots: Vec<_> = slots.into_iter().map(usize::to_string).collect();
    slots.sort();
    match &slots[..] {
        [] => "nobody else".to_owned(),
        [slot] => format!("player {slot}"),
        _ => format!("players {}", slots.join(", ")),
    }
}
