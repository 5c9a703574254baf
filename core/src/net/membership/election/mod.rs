//! How a round's members agree on the next round: one instance of Paxos.
//!
//! A candidate gathers promises from a majority, proposes a roster, and announces it once a
//! majority has accepted. A promise carries any roster that its sender accepted before, and the
//! candidate must propose the latest of those, so rival candidates cannot decide differently.
//!
//! A member's first vote freezes the tick that it reports as confirmed. Committing a tick takes
//! every member's report, so no committed tick lies beyond any frozen one, and the lowest of them
//! is a start that replaces nothing committed and that every voter has simulated.

#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::time::Duration;

use super::roster::is_majority;
use crate::game::{MAX_PLAYERS, Tick};
use crate::net::wire::message::{Ballot, Member, Roster, Standing, Vote};
use crate::net::wire::set::Set;

/// How long a member leaves to each one before it in the roster to start or finish a campaign.
const TURN: Duration = Duration::from_millis(300);
/// How long a candidate with a majority waits for a member that it hears, but that does not answer.
const STRAGGLER_WAIT: Duration = Duration::from_secs(1);
const CAMPAIGN_TIMEOUT: Duration = Duration::from_secs(4);

/// What one member knows of its round.
pub(crate) struct View {
    pub(crate) now: Duration,
    pub(crate) me: usize,
    pub(crate) standing: Standing,
    /// All who have not said goodbye.
    pub(crate) voters: Set,
    /// The voters that we hear and that hear us.
    pub(crate) reachable: Set,
    pub(crate) applicant: Option<Member>,
    pub(crate) idle_ticks: Tick,
    pub(crate) max_idle_ticks: Tick,
}

#[derive(Default)]
pub(crate) struct Election {
    /// What we report as confirmed, from our first vote on.
    pub(crate) frozen: Option<Tick>,
    promised: Option<Ballot>,
    accepted: Option<(Ballot, Roster)>,
    campaign: Option<Campaign>,
    /// When a rival was last seen at work, or our own campaign last failed.
    busy_at: Option<Duration>,
}

struct Campaign {
    ballot: Ballot,
    started_at: Duration,
    standings: [Option<Standing>; MAX_PLAYERS],
    latest_accepted: Option<(Ballot, Roster)>,
    proposal: Option<Roster>,
    accepted_by: Set,
}

impl Election {
    /// Takes a vote that has passed the guard, and returns the answer to it.
    pub(crate) fn receive(&mut self, from: usize, vote: Vote, view: &View) -> Option<Vote> {
        match vote {
            Vote::Prepare(ballot) | Vote::Accept(ballot, _) if Some(ballot) < self.promised => {
                return self.promised.map(Vote::Outbid);
            }
            Vote::Prepare(ballot) => {
                let standing = self.promise(ballot, view);
                return Some(Vote::Promise(ballot, standing, self.accepted.clone()));
            }
            Vote::Accept(ballot, roster) => {
                self.promise(ballot, view);
                self.accepted = Some((ballot, roster));
                return Some(Vote::Accepted(ballot));
            }
            Vote::Outbid(ballot) if Some(ballot) > self.promised => {
                self.promise(ballot, view);
            }
            Vote::Outbid(_) => {}
            Vote::Promise(ballot, standing, accepted) => {
                let campaign = self.campaign_of(ballot)?;
                campaign.standings[from] = Some(standing);
                if accepted.as_ref().map(|a| a.0) > campaign.latest_accepted.as_ref().map(|a| a.0) {
                    campaign.latest_accepted = accepted;
                }
            }
            Vote::Accepted(ballot) => {
                let campaign = self.campaign_of(ballot).filter(|ours| ours.proposal.is_some())?;
                campaign.accepted_by = campaign.accepted_by | Set::of(from);
            }
        }
        None
    }

    /// Stands as a candidate if it is our turn, given that a new round is wanted `since` then.
    pub(crate) fn stand(&mut self, since: Duration, view: &View) {
        let seniors = (view.reachable & Set::below(view.me)).len() as u32;
        // Only the member that an applicant asked knows of it.
        let turn = if view.applicant.is_some() { since } else { since + TURN * seniors };
        let is_quiet = self.busy_at.is_none_or(|at| view.now >= at + TURN * (seniors + 1));
        if self.campaign.is_some() || view.now < turn || !is_quiet {
            return;
        }
        let Some(attempt) = self.promised.map_or(Some(0), |last| last.attempt.checked_add(1))
        else {
            return;
        };
        let ballot = Ballot { attempt, candidate: Reverse(view.me as u8) };
        let mut standings = [None; MAX_PLAYERS];
        standings[view.me] = Some(self.promise(ballot, view));
        self.campaign = Some(Campaign {
            ballot,
            started_at: view.now,
            standings,
            latest_accepted: self.accepted.clone(),
            proposal: None,
            accepted_by: Set::of(view.me),
        });
    }

    /// Moves our campaign on, and returns the next round once it is decided.
    pub(crate) fn decide(&mut self, view: &View, current: &Roster) -> Option<Roster> {
        let campaign = self.campaign.as_mut()?;
        if view.now > campaign.started_at + CAMPAIGN_TIMEOUT {
            (self.campaign, self.busy_at) = (None, Some(view.now));
            return None;
        }
        if campaign.proposal.is_none() && campaign.has_enough_promises(view) {
            let earlier = campaign.latest_accepted.take().map(|(_, roster)| roster);
            let proposal = earlier.unwrap_or_else(|| campaign.fresh_roster(view, current));
            self.accepted = Some((campaign.ballot, proposal.clone()));
            campaign.proposal = Some(proposal);
        }
        campaign.proposal.clone().filter(|_| is_majority(campaign.accepted_by, view.voters))
    }

    /// What our campaign asks of the others.
    pub(crate) fn request(&self) -> Option<Vote> {
        let Campaign { ballot, proposal, .. } = self.campaign.as_ref()?;
        Some(proposal.clone().map_or(Vote::Prepare(*ballot), |next| Vote::Accept(*ballot, next)))
    }

    fn promise(&mut self, ballot: Ballot, view: &View) -> Standing {
        (self.promised, self.busy_at, self.campaign) = (Some(ballot), Some(view.now), None);
        Standing { confirmed: *self.frozen.get_or_insert(view.standing.confirmed), ..view.standing }
    }

    fn campaign_of(&mut self, ballot: Ballot) -> Option<&mut Campaign> {
        self.campaign.as_mut().filter(|campaign| campaign.ballot == ballot)
    }
}

impl Campaign {
    fn promisers(&self) -> Set {
        (0..MAX_PLAYERS).filter(|&place| self.standings[place].is_some()).collect()
    }

    fn has_enough_promises(&self, view: &View) -> bool {
        let has_waited = view.now > self.started_at + STRAGGLER_WAIT;
        is_majority(self.promisers(), view.voters)
            && (has_waited || self.promisers().covers(view.reachable))
    }

    /// The largest group that all hear each other, and the applicant.
    fn fresh_roster(&self, view: &View, current: &Roster) -> Roster {
        let standings = |group: Set| group.iter().filter_map(|place| self.standings[place]);
        let is_connected = |&group: &Set| standings(group).all(|s| (s.unheard & group).is_empty());
        let groups = self.promisers().subsets().filter(is_connected);
        let group = groups.min_by_key(|group| Reverse(group.len())).unwrap_or(Set::of(view.me));

        let start = standings(group).map(|s| s.confirmed).min().unwrap_or(current.start);
        let newest = standings(group).map(|s| s.tick).fold(start, Tick::max);
        let mut members: Vec<_> = group.iter().map(|place| current.members[place]).collect();
        members.extend(view.applicant);
        Roster {
            number: current.number + 1,
            start,
            idle_until: newest.saturating_add(view.idle_ticks).min(start + view.max_idle_ticks),
            last_tick: current.last_tick,
            members,
        }
    }
}
