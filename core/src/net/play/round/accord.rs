//! Compares the members' fingerprints, and rules on who plays on when they differ.

use super::Round;
use crate::game::{Game, Tick};
use crate::net::play::link::{Accord, Link};
use crate::net::play::simulation::Simulation;
use crate::net::wire::message::{Member, Report};
use crate::net::wire::set::Set;

/// Where we stand among members whose states differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ruling {
    /// Nobody differs, or those who do are outvoted.
    Sound,
    /// Too few have been heard to say.
    Open,
    /// Half of the members differ from us, or more.
    Lost,
}

impl<G: Game> Round<G> {
    /// Notes the fingerprint in a report, which may be of another round: a peer that has found a
    /// desync stays in its own, and we must learn of it all the same.
    pub(crate) fn take_claim(&mut self, from: usize, report: &Report) {
        if report.round.branch == self.roster.id.branch && report.committed <= self.complete() {
            let claim = &mut self.links[from].claim;
            *claim = (*claim).max(Some((report.committed, report.fingerprint)));
        }
    }

    /// Compares the others' fingerprints with ours, and returns a member that newly differs, and
    /// where.
    pub(crate) fn find_desync(&mut self, simulation: &Simulation<G>) -> Option<(Member, Tick)> {
        for (link, &member) in self.links.iter_mut().zip(&self.roster.members) {
            let due = link.claim.take_if(|(tick, _)| *tick <= simulation.committed());
            let Some((tick, theirs)) = due.filter(|_| link.accord == Accord::Agrees) else {
                continue;
            };
            match simulation.evidence_at(tick) {
                Some(ours) if ours.fingerprint != theirs => {
                    link.accord = Accord::Differs(tick);
                    return Some((member, tick));
                }
                Some(_) => link.agreed = link.agreed.max(tick),
                None => {}
            }
        }
        None
    }

    /// Only more than half will do: a tie says nothing about who is right.
    pub(crate) fn rule(&mut self) -> Ruling {
        let differs_at =
            |link: &Link| if let Accord::Differs(tick) = link.accord { Some(tick) } else { None };
        let Some(tick) = self.other_links().filter_map(differs_at).min() else {
            return Ruling::Sound;
        };
        let against = self.those(|link| link.accord != Accord::Agrees);
        let with_us = self.those(|link| link.agreed >= tick) - against;
        let undecided = self.those(|link| !link.has_left) - against - with_us;
        if with_us.len() + 1 > against.len() + undecided.len() {
            against.iter().for_each(|place| self.links[place].accord = Accord::Outvoted);
            Ruling::Sound
        } else if against.len() > with_us.len() + undecided.len() {
            Ruling::Lost
        } else {
            Ruling::Open
        }
    }

    /// The last tick that none of the members at these `places` can still dispute.
    pub(crate) fn agreed_by(&self, places: Set) -> Tick {
        let links = (places & self.those(|link| link.accord == Accord::Agrees)).iter();
        links
            .map(|place| self.links[place].agreed.max(self.links[place].met_at))
            .min()
            .unwrap_or(Tick::MAX)
    }
}
