//! The guard: every number that a member sends is held against what we know, before anything acts
//! on it. What passes cannot make us panic, allocate without bound or undo a committed tick.

use super::Round;
use crate::game::{Game, Tick};
use crate::net::play::simulation::{MAX_INPUT_DELAY, Simulation};
use crate::net::wire::message::{Member, Report, Roster, Verdict, Vote, require};

impl<G: Game> Round<G> {
    /// No honest member is past this: it stays near its committed tick, which we have simulated.
    fn horizon(&self) -> Tick {
        self.tick() + 2 * self.max_lead + MAX_INPUT_DELAY
    }

    /// Nobody can have confirmed a tick for which we have not sent our input.
    fn could_be_confirmed(&self, tick: Tick) -> bool {
        (self.roster.start..=self.lanes[self.me].last()).contains(&tick)
    }

    pub(crate) fn check_report(&self, from: usize, report: &Report) -> Verdict {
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
                    self.could_be_confirmed(standing.confirmed)
                        && standing.confirmed >= simulation.committed()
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
            None => member.since == next.number,
        };
        let includes_us = next.members.contains(&self.roster.members[self.me]);
        require(
            next.is_valid(simulation.game().players(), self.max_lead)
                && next.number == self.roster.number + 1
                && next.last_tick == self.roster.last_tick
                && next.start >= simulation.committed().max(self.roster.start)
                && (!includes_us || next.start <= self.confirmed())
                && next.members.iter().all(is_accounted_for),
        )
    }
}
