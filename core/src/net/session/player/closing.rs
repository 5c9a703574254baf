//! How a player leaves: it stays until the others, and its guests, have what they need from it.

use std::time::Duration;

use super::Player;
use crate::game::Game;
use crate::net::session::local::{Local, Next};
use crate::net::session::status::End;
use crate::net::stream::history::History;

/// Long enough for one of our last reports to get through a bad link.
const SHORTEST_GOODBYE: Duration = Duration::from_millis(250);
const LONGEST_GOODBYE: Duration = Duration::from_secs(3);

pub(crate) struct Closing {
    end: End,
    since: Duration,
    /// The others have gone on without us.
    pub(crate) is_released: bool,
}

impl<G: Game> Player<G> {
    pub(crate) fn leave(&mut self, end: End, now: Duration, history: &mut History<G>) {
        if self.closing.is_some() {
            return;
        }
        // Where the match goes on, a chunk that ends early would set our stream apart.
        let is_last_tick =
            history.committed() == self.round.roster.last_tick || history.simulation.is_over();
        if is_last_tick || self.round.those(|link| !link.has_left).is_empty() {
            history.end_chunk();
        }
        self.closing = Some(Closing { end, since: now, is_released: false });
    }

    /// Whether we say goodbye. A majority may have counted on our vote, so after casting one we
    /// see that election through, and say goodbye in the next round.
    pub(crate) fn has_left(&self) -> bool {
        let has_voted = self.election.frozen.is_some();
        self.closing.is_some() && !has_voted
    }

    pub(crate) fn close(&self, local: &Local<G>, history: &mut History<G>) -> Option<Next> {
        let (closing, now) = (self.closing.as_ref()?, local.now());
        let staying = self.round.those(|link| !link.has_left) - self.unheard(local, history);
        let is_alone = self.round.others().is_empty() && local.audience.ids().next().is_none();
        let is_done = (closing.is_released || staying.is_empty())
            && local.audience.has_received(history.stream().len() as u32)
            && now > closing.since + SHORTEST_GOODBYE;
        let may_go = is_alone || is_done || now > closing.since + LONGEST_GOODBYE;
        may_go.then(|| Next::End(closing.end.clone()))
    }

    /// The end, if we stop this instant.
    pub(crate) fn abandon(&mut self, local: &mut Local<G>, history: &mut History<G>) -> End {
        self.leave(End::Left, local.now(), history);
        self.beat(local, history);
        match (&self.inquest, &self.closing) {
            (Some(inquest), _) => {
                End::Desynced(inquest.report(&local.slots, &history.simulation).into())
            }
            (None, closing) => closing.as_ref().map_or(End::Left, |closing| closing.end.clone()),
        }
    }
}
