//! The guard: every number that a member sends is held against what we know, before anything acts
//! on it. What passes cannot make us panic, allocate without bound or undo a committed tick.

use super::Round;
use crate::game::{Game, Tick};
use crate::net::MAX_INPUT_DELAY;
use crate::net::election::Vote;
use crate::net::history::History;
use crate::net::message::{Report, Verdict, require};
use crate::net::roster::{Member, Roster};

impl<G: Game> Round<G> {
    /// No honest member is past this: it stays near its committed tick, which we have simulated.
    fn horizon(&self) -> Tick {
        self.tick() + 2 * self.max_lead + MAX_INPUT_DELAY
    }

    /// Nobody can have confirmed a tick for which we have not sent our input.
    fn could_be_confirmed(&self, tick: Tick) -> bool {
        (self.roster.start..=self.lanes[self.me].last()).contains(&tick)
    }

    pub(super) fn check_report(&self, from: usize, report: &Report) -> Verdict {
        let reach = self.lanes[from].reach(report.inputs_after, &report.inputs);
        require(
            reach.is_some_and(|last| last <= self.horizon())
                && (report.confirmed..=self.horizon()).contains(&report.tick)
                && self.could_be_confirmed(report.confirmed)
                && report.received <= self.lanes[self.me].last()
                && report.committed <= report.confirmed.min(self.confirmed())
                && self.roster.everyone().covers(report.unheard),
        )
    }

    pub(in crate::net) fn check_vote(
        &self,
        from: usize,
        vote: &Vote,
        history: &History<G>,
    ) -> Verdict {
        match vote {
            Vote::Prepare(ballot) => require(ballot.candidate() == from),
            Vote::Accept(ballot, next) => {
                require(ballot.candidate() == from)?;
                self.check_successor(next, history)
            }
            Vote::Promise(_, standing, accepted) => {
                require(
                    self.could_be_confirmed(standing.confirmed)
                        && standing.confirmed >= history.committed()
                        && standing.tick <= self.horizon()
                        && self.roster.everyone().covers(standing.unheard),
                )?;
                accepted.as_ref().map_or(Ok(()), |(_, next)| self.check_successor(next, history))
            }
            Vote::Accepted(ballot) | Vote::Outbid(ballot) => {
                require(ballot.candidate() < self.roster.members.len())
            }
        }
    }

    /// Checks that `next` could be the round after this one.
    pub(in crate::net) fn check_successor(&self, next: &Roster, history: &History<G>) -> Verdict {
        let is_accounted_for = |member: &Member| match self.roster.place_of(member.id) {
            Some(place) => *member == self.roster.members[place],
            None => member.since == next.number,
        };
        let includes_us = next.members.contains(&self.roster.members[self.me]);
        require(
            next.is_valid(history.game().players(), self.max_lead)
                && next.number == self.roster.number + 1
                && next.last_tick == self.roster.last_tick
                && next.start >= history.committed().max(self.roster.start)
                && (!includes_us || next.start <= self.confirmed())
                && next.members.iter().all(is_accounted_for),
        )
    }
}
