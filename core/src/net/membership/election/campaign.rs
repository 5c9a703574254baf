//! One candidate's attempt: when it has promises enough, what it proposes, and when it has won.

use std::cmp::Reverse;
use std::time::Duration;

use super::view::View;
use crate::game::{MAX_PLAYERS, Tick};
use crate::net::membership::roster::is_majority;
use crate::net::wire::message::{Ballot, Roster, RoundId, Standing};
use crate::net::wire::set::Set;

pub(crate) struct Campaign {
    pub(crate) ballot: Ballot,
    pub(crate) started_at: Duration,
    pub(crate) standings: [Option<Standing>; MAX_PLAYERS],
    pub(crate) latest_accepted: Option<(Ballot, Roster)>,
    pub(crate) proposal: Option<Roster>,
    pub(crate) accepted_by: Set,
    /// The proposal is a minority's, and needs only its own members.
    pub(crate) is_fork: bool,
}

impl Campaign {
    /// Makes the proposal, if the promises suffice.
    pub(crate) fn propose(&mut self, view: &View, current: &Roster) {
        let promisers = self.those(|_| true);
        // One that we hear and that does not answer gets as long as a silent one.
        let has_waited = view.now > self.started_at + view.silence_timeout;
        if !has_waited && !promisers.covers(view.reachable) {
            return;
        }
        let id = RoundId { number: current.id.number + 1, ..current.id };
        if is_majority(promisers, view.voters) {
            let earlier = self.latest_accepted.take().map(|(_, roster)| roster);
            self.proposal =
                earlier.or_else(|| Some(self.fresh_roster(id, promisers, view, current)));
            return;
        }
        let has_heirs = is_majority(promisers | view.inherited, view.voters);
        if !has_heirs && !view.may_fork {
            return;
        }
        // Never an earlier proposal: a minority must not lend one a higher ballot.
        let side = self.those(|standing| has_heirs || standing.would_carry_on);
        let mut roster =
            self.fresh_roster(RoundId { branch: view.fresh_branch, ..id }, side, view, current);
        // The others may have gone on from any tick that is not committed, even if they died later.
        roster.no_majority_from.get_or_insert(view.committed.min(roster.start) + 1);
        roster.has_carried_on |= !has_heirs;
        (self.proposal, self.is_fork) = (Some(roster), true);
    }

    pub(crate) fn is_won(&self, view: &View, current: &Roster) -> bool {
        match &self.proposal {
            Some(next) if self.is_fork => {
                self.accepted_by.covers(current.those(|member| next.members.contains(member)))
            }
            _ => is_majority(self.accepted_by, view.voters),
        }
    }

    fn those(&self, holds: impl Fn(&Standing) -> bool) -> Set {
        (0..MAX_PLAYERS)
            .filter(|&place| self.standings[place].as_ref().is_some_and(&holds))
            .collect()
    }

    /// The largest group of `candidates` that all hear each other, and of those the best connected,
    /// with the applicants.
    fn fresh_roster(&self, id: RoundId, candidates: Set, view: &View, current: &Roster) -> Roster {
        let standings = |group: Set| group.iter().filter_map(|place| self.standings[place]);
        let is_connected = |&group: &Set| {
            !group.is_empty() && standings(group).all(|it| (it.unheard & group).is_empty())
        };
        // One that has slept blames nobody, so a link counts if either end does.
        let bad_links_of = |place: usize| {
            let own = self.standings[place].map_or(Set::EMPTY, |it| it.failing);
            (own | self.those(|other| other.failing.has(place))).len()
        };
        let bad_links = |group: Set| group.iter().map(bad_links_of).sum::<usize>();
        let groups = (candidates - view.barred).subsets().filter(is_connected);
        let group = groups.min_by_key(|&group| (Reverse(group.len()), bad_links(group)));
        let group = group.unwrap_or(Set::of(view.me));

        let start = standings(group).map(|it| it.complete).min().unwrap_or(current.start);
        let newest = standings(group).map(|it| it.tick).fold(start, Tick::max);
        // An arrival takes effect with its round's first tick, which may never have been played.
        let slots = current.slots_of(group);
        let is_pending = |&&(slot, _): &&(u8, _)| start == current.start && slots.has(slot.into());
        let mut roster = Roster {
            id,
            start,
            idle_until: newest.saturating_add(view.idle_ticks).min(start + view.max_idle_ticks),
            members: group.iter().map(|place| current.members[place]).collect(),
            arrivals: current.arrivals.iter().filter(is_pending).cloned().collect(),
            ..*current
        };
        let newcomers = view.applicants.iter().filter(|it| current.place_of(it.id).is_none());
        newcomers.for_each(|applicant| roster.admit(applicant));
        roster
    }
}
