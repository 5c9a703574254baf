//! The guard: every number that a member sends is held against what we know, before anything acts
//! on it. What passes cannot make us panic, allocate without bound or undo a committed tick.

use super::Round;
use crate::game::{Game, MAX_PLAYERS, Tick};
use crate::net::play::simulation::{MAX_INPUT_DELAY, MAX_PREDICTION_WINDOW, Simulation};
use crate::net::wire::message::{Holds, Member, Report, Roster, Verdict, Vote, require};

impl<G: Game> Round<G> {
    /// No honest member is past this: it stays near its committed tick, which we have simulated.
    fn horizon(&self) -> Tick {
        self.tick() + 2 * self.max_lead + MAX_INPUT_DELAY
    }

    /// No tick can be complete for anyone before we have sent our input for it.
    fn could_be_complete(&self, tick: Tick) -> bool {
        (self.roster.start..=self.lanes[self.me].last()).contains(&tick)
    }

    fn could_be_held(&self, holds: Holds) -> bool {
        let last = holds.next.map_or(holds.lifted, |hold| hold.tick.max(holds.lifted));
        let is_allowed = self.roster.terms.longest_pause_ms > 0 || holds == Holds::default();
        is_allowed
            && last <= self.horizon() + self.max_lead
            && holds.next.is_none_or(|hold| usize::from(hold.slot) < MAX_PLAYERS)
    }

    pub(crate) fn check_report(&self, from: usize, report: &Report) -> Verdict {
        let reach = self.lanes[from].reach(report.inputs_after, &report.inputs);
        require(
            reach.is_some_and(|last| last <= self.horizon())
                && (report.complete..=self.horizon()).contains(&report.tick)
                && self.could_be_complete(report.complete)
                && report.received <= self.lanes[self.me].last()
                && report.committed <= report.complete.min(self.complete())
                && self.roster.everyone().covers(report.unheard)
                && Tick::from(report.window) <= MAX_PREDICTION_WINDOW
                && self.could_be_held(report.holds),
        )
    }

    pub(crate) fn check_vote(
        &self,
        from: usize,
        vote: &Vote,
        simulation: &Simulation<G>,
    ) -> Verdict {
        match vote {
            Vote::Prepare(ballot) => require(ballot.candidate() == from),
            Vote::Accept(ballot, next) => {
                require(ballot.candidate() == from)?;
                self.check_successor(next, simulation)
            }
            Vote::Promise(_, standing, accepted) => {
                require(
                    self.could_be_complete(standing.complete)
                        && standing.complete >= simulation.committed()
                        && standing.tick <= self.horizon()
                        && self.roster.everyone().covers(standing.unheard),
                )?;
                accepted.as_ref().map_or(Ok(()), |(_, next)| self.check_successor(next, simulation))
            }
            Vote::Accepted(ballot) | Vote::Outbid(ballot) => {
                require(ballot.candidate() < self.roster.members.len())
            }
        }
    }

    /// Checks that `next` could be the round after this one.
    pub(crate) fn check_successor(&self, next: &Roster, simulation: &Simulation<G>) -> Verdict {
        let is_accounted_for = |member: &Member| match self.roster.place_of(member.id) {
            Some(place) => *member == self.roster.members[place],
            None => member.since == next.id.number,
        };
        let includes_us = next.members.contains(&self.roster.members[self.me]);
        require(
            next.is_valid(simulation.game().players(), self.max_lead)
                && next.id.number == self.roster.id.number + 1
                && next.terms == self.roster.terms
                && self
                    .roster
                    .no_majority_from
                    .is_none_or(|tick| next.no_majority_from == Some(tick))
                && next.start >= simulation.committed().max(self.roster.start)
                && (!includes_us || next.start <= self.complete())
                && next.members.iter().all(is_accounted_for),
        )
    }
}
