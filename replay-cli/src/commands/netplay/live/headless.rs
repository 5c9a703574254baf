//! Drives a match without a window: bots play, and changes are told on standard error.

use std::thread;
use std::time::{Duration, Instant};

use foothold::Game;
use foothold::net::{Match, Status};

use super::Interrupt;
use crate::game::{Tools, bots};
use crate::output::note;

const FRAME: Duration = Duration::from_millis(4);

pub(super) fn drive<T: Tools>(peer: &mut Match<T::Game>, interrupt: &Interrupt) {
    let (clock, mut bot, mut told) = (Instant::now(), bots::<T>(0), String::new());
    let (mut inputs, mut chosen_at) = (Vec::new(), None);
    while peer.end().is_none() {
        if interrupt.is_raised() {
            peer.leave();
        }
        // A bot counts ticks by the inputs that it is asked for.
        if let (Some(game), Some(state)) = (peer.game(), peer.state())
            && chosen_at.replace(peer.tick()) != Some(peer.tick())
        {
            inputs = peer.local_slots().iter().map(|&slot| bot(game, state, slot)).collect();
        }
        peer.update(clock.elapsed(), &inputs);
        if let Some(news) = news(peer).filter(|news| *news != told) {
            note(&news);
            told = news;
        }
        thread::sleep(FRAME);
    }
}

/// It leaves out what passes too quickly to be worth a line.
fn news<G: Game>(peer: &Match<G>) -> Option<String> {
    match peer.status() {
        Status::Playing => {
            let others = peer.stats().links.iter().flat_map(|link| &link.slots);
            Some(format!("playing as {}, with {}", players(peer.local_slots()), players(others)))
        }
        Status::Loading { .. } => Some("loading".to_owned()),
        Status::Stalled | Status::Closing | Status::Ended => None,
        status => Some(status.to_string()),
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
