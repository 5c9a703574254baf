//! How a round's members agree on the next round: one instance of Paxos.
//!
//! A candidate gathers promises from a majority, proposes a roster, and announces it once a
//! majority has accepted. A promise carries any roster that its sender accepted before, and the
//! candidate must propose the latest of those, so rival candidates cannot decide differently.
//!
//! A member's first vote freezes the tick that it reports as complete. Committing a tick takes
//! every member's report, so no committed tick lies beyond any frozen one, and the lowest of them
//! is a start that replaces nothing committed and that every voter has simulated.

mod campaign;
#[cfg(test)]
mod tests;
mod view;

use std::cmp::Reverse;
use std::time::Duration;

use crate::game::{MAX_PLAYERS, Tick};
use crate::net::wire::message::{Ballot, Roster, Standing, Vote};
use crate::net::wire::set::Set;
use campaign::Campaign;
pub(crate) use view::View;

/// How long a member leaves to each of its seniors to start or finish a campaign.
const TURN: Duration = Duration::from_millis(300);
/// What a campaign may take, besides its wait for stragglers.
const CAMPAIGN_TIME: Duration = Duration::from_millis(2500);

#[derive(Default)]
pub(crate) struct Election {
    /// What we report as complete, from our first vote on.
    pub(crate) frozen: Option<Tick>,
    promised: Option<Ballot>,
    accepted: Option<(Ballot, Roster)>,
    campaign: Option<Campaign>,
    /// When a rival was last seen at work, or our own campaign last failed.
    busy_at: Option<Duration>,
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
        let seniors = (view.reachable & view.seniors).len() as u32;
        let turn = since + TURN * seniors;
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
            is_fork: false,
        });
    }

    /// Moves our campaign on, and returns the next round once it is decided.
    pub(crate) fn decide(&mut self, view: &View, current: &Roster) -> Option<Roster> {
        let campaign = self.campaign.as_mut()?;
        if view.now > campaign.started_at + view.silence_timeout + CAMPAIGN_TIME {
            (self.campaign, self.busy_at) = (None, Some(view.now));
            return None;
        }
        if campaign.proposal.is_none() {
            campaign.propose(view, current);
            self.accepted = Some((campaign.ballot, campaign.proposal.clone()?));
        }
        campaign.proposal.clone().filter(|_| campaign.is_won(view, current))
    }

    /// What our campaign asks of the others.
    pub(crate) fn request(&self) -> Option<Vote> {
        let Campaign { ballot, proposal, .. } = self.campaign.as_ref()?;
        Some(proposal.clone().map_or(Vote::Prepare(*ballot), |next| Vote::Accept(*ballot, next)))
    }

    fn promise(&mut self, ballot: Ballot, view: &View) -> Standing {
        (self.promised, self.busy_at, self.campaign) = (Some(ballot), Some(view.now), None);
        Standing { complete: *self.frozen.get_or_insert(view.standing.complete), ..view.standing }
    }

    fn campaign_of(&mut self, ballot: Ballot) -> Option<&mut Campaign> {
        self.campaign.as_mut().filter(|campaign| campaign.ballot == ballot)
    }
}
