//! How a guest gets into a round.

use std::time::Duration;

use super::Guest;
use crate::game::Game;
use crate::net::session::local::Local;
use crate::net::session::status::{End, Refusal};
use crate::net::stream::history::History;
use crate::net::wire::message::{Roster, Wish};
use crate::net::wire::set::Set;

/// A member that has answered within this is within reach.
pub(crate) const REACH: Duration = Duration::from_millis(750);
/// A slot of a crashed peer falls free within a silence timeout and this.
const EVICTION_TIME: Duration = Duration::from_secs(2);

impl<G: Game> Guest<G> {
    pub(crate) fn wish(&self, claim: Set, local: &Local<G>) -> Wish {
        Wish {
            choices: local.options.choices.clone(),
            first_slot: local.options.first_slot.map(|slot| slot as u8),
            has_game: self.feed.tick().is_some(),
            claim,
        }
    }

    /// The round to play in, once it has a seat for us and we have reached its start.
    pub(crate) fn seat(
        &mut self,
        local: &Local<G>,
        history: &History<G>,
    ) -> Result<Option<Roster>, End> {
        let Some(roster) = self.roster.as_ref().filter(|_| self.wants_to_play) else {
            return Ok(None);
        };
        let (now, options) = (local.now(), &local.options);
        if roster.place_of(local.endpoint.id).is_some() {
            let is_there = self.feed.tick() == Some(roster.start)
                && history.committed() == roster.start
                && roster.is_valid(history.game().players(), history.simulation.max_lead());
            if is_there {
                return Ok(Some(roster.clone()));
            }
        } else {
            let is_full = self.free_slots(roster, local, history).is_none();
            self.full_since = is_full.then(|| self.full_since.unwrap_or(now));
        }
        if self.is_caught_up(history) {
            self.ready_since.get_or_insert(now);
        }
        if self.full_since.is_some_and(|at| now > at + options.silence_timeout + EVICTION_TIME) {
            Err(End::Refused(Refusal::Full))
        } else if self.ready_since.is_some_and(|at| now > at + options.patience) {
            Err(self
                .unreached(roster, local)
                .map_or(End::Stalled, |slot| End::Unreachable { slot }))
        } else {
            Ok(None)
        }
    }

    /// The slots to ask for now.
    pub(crate) fn claim(&self, local: &Local<G>, history: &History<G>) -> Option<Set> {
        let roster = self.roster.as_ref().filter(|_| self.is_caught_up(history))?;
        self.free_slots(roster, local, history).filter(|_| self.unreached(roster, local).is_none())
    }

    fn is_caught_up(&self, history: &History<G>) -> bool {
        let margin = history.game().tick_rate().div_ceil(2);
        !self.feed.download.is_behind()
            && self.feed.tick().is_some_and(|at| at + margin >= self.live)
    }

    /// Our old slots if we had some, or else the ones that the options ask for.
    fn free_slots(&self, roster: &Roster, local: &Local<G>, history: &History<G>) -> Option<Set> {
        let free = Set::below(history.game().players()) - roster.slots();
        let old: Set = local.slots.iter().copied().collect();
        if old.is_empty() {
            let first_slot = local.options.first_slot.map(|slot| slot as u8);
            free.pick(local.options.choices.len(), first_slot)
        } else {
            free.covers(old).then_some(old)
        }
    }

    /// A slot whose member does not answer us.
    fn unreached(&self, roster: &Roster, local: &Local<G>) -> Option<usize> {
        let answers =
            |id| self.welcomes.iter().any(|&(from, at)| from == id && local.now() < at + REACH);
        let mut others = roster.members.iter().filter(|member| member.id != local.endpoint.id);
        others.find(|member| !answers(member.id))?.slots.iter().next()
    }
}
