//! How a guest asks for a seat.

use std::time::Duration;

use crate::game::Game;
use crate::net::membership::liveness::{NOTICEABLE_LAG, is_too_slow};
use crate::net::session::end::End;
use crate::net::session::local::{Local, Seating};
use crate::net::session::refusal::Refusal;
use crate::net::session::stats::{DropCause, Dropout};
use crate::net::stream::history::History;
use crate::net::wire::contact::QUIET;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::Roster;
use crate::net::wire::set::Set;

/// A member that has answered within this is within reach.
const REACH: Duration = Duration::from_millis(750);
/// A slot of a crashed peer falls free within a silence timeout and this.
const EVICTION_TIME: Duration = Duration::from_secs(2);
/// A machine that was too slow must run steadily for this long, and twice as long for each time
/// before that it was dropped, up to a limit. That comes on top of the span by which lag is judged.
const FIRST_REST: Duration = Duration::from_millis(500);
const MAX_REST_DOUBLINGS: usize = 6;
/// A drop that is this many seconds of play ago is forgiven.
const FORGIVEN_SECONDS: u32 = 300;

#[derive(Default)]
pub(crate) struct Bid {
    /// The slots that we are ready to take now.
    pub(crate) claim: Set,
    /// The last round that we were in.
    left_round: Option<u32>,
    /// When each member last answered a hello.
    welcomes: Vec<(PeerId, Duration)>,
    /// The members that our server has lost, and those of their slots that we may inherit.
    missing: Set,
    vacant: Set,
    /// Since when there has been no free slot, and since when we have been ready for one.
    full_since: Option<Duration>,
    ready_since: Option<Duration>,
    /// If we were dropped: how long we must run steadily after losing time.
    rest: Option<Duration>,
    rested_at: Duration,
}

impl Bid {
    /// For a player that is out of `roster`.
    pub(crate) fn after<G: Game>(roster: &Roster, local: &Local, history: &History<G>) -> Self {
        let (tick, dropouts) = (history.committed(), &local.stats.dropouts);
        let is_slow = |dropout: &&Dropout| dropout.cause == DropCause::TooSlow;
        let is_recent = |dropout: &&Dropout| {
            tick - dropout.tick < FORGIVEN_SECONDS * history.game().tick_rate()
        };
        let times = dropouts.iter().filter(is_slow).filter(is_recent).count();
        let rest = FIRST_REST * (1 << times.saturating_sub(1).min(MAX_REST_DOUBLINGS));
        let was_slow = dropouts.last().filter(is_slow).is_some_and(|last| last.tick == tick);
        let rested_at = if was_slow { local.now() + rest } else { Duration::ZERO };
        Self { left_round: Some(roster.id.number), rest: Some(rest), rested_at, ..Self::default() }
    }

    pub(crate) fn is_seated(&self, roster: &Roster, local: &Local) -> bool {
        let since = roster.place_of(local.endpoint.id).map(|place| roster.members[place].since);
        since > self.left_round
    }

    pub(crate) fn is_resting(&self, now: Duration) -> bool {
        now < self.rested_at
    }

    pub(crate) fn take_welcome(&mut self, from: PeerId, now: Duration) {
        self.welcomes.retain(|&(id, at)| id != from && now < at + REACH);
        self.welcomes.push((from, now));
    }

    pub(crate) fn take_vacancies(&mut self, missing: Set, vacant: Set) {
        (self.missing, self.vacant) = (missing, vacant);
    }

    /// Works out the claim, and returns whether it has changed.
    pub(crate) fn update<G: Game>(
        &mut self,
        roster: &Roster,
        is_caught_up: bool,
        local: &Local,
        history: &History<G>,
    ) -> Result<bool, End> {
        let (now, options) = (local.now(), &local.options);
        if self.has_lost_time(roster, local) {
            self.rested_at = now + self.rest.unwrap_or(FIRST_REST);
        }
        let is_bidding = local.seating != Seating::Watch && !self.is_resting(now);
        let (slots, unreached) =
            (self.wanted(roster, local, history), self.unreached(roster, local));
        let is_full = is_bidding && slots.is_none() && roster.place_of(local.endpoint.id).is_none();
        self.full_since = is_full.then(|| self.full_since.unwrap_or(now));
        self.ready_since = self.ready_since.or(is_caught_up.then_some(now)).filter(|_| is_bidding);
        if self.full_since.is_some_and(|at| now > at + options.silence_timeout + EVICTION_TIME) {
            return Err(End::Refused(Refusal::Full));
        } else if self.ready_since.is_some_and(|at| now > at + options.patience) {
            return Err(unreached.map_or(End::Stalled, |slot| End::Unreachable { slot }));
        }
        // Those that our server has lost may be playing on, and must have had time to say so.
        let has_listened =
            self.missing.is_empty() || self.ready_since.is_some_and(|at| now > at + REACH);
        let is_ready = is_bidding && is_caught_up && has_listened && unreached.is_none();
        let claim = slots.filter(|_| is_ready).unwrap_or_default();
        Ok(std::mem::replace(&mut self.claim, claim) != claim)
    }

    /// One that was dropped is held to more than a newcomer, whose window may just have opened.
    fn has_lost_time(&self, roster: &Roster, local: &Local) -> bool {
        let heard =
            roster.ids(roster.everyone()).filter(|&id| local.endpoint.heard_within(id, QUIET));
        let lags = heard.map(|id| local.lag_behind(id));
        lags.min_by_key(|lag| lag.total).is_some_and(|lag| match self.rest {
            Some(_) => lag.total > NOTICEABLE_LAG,
            None => is_too_slow(lag, local.options.silence_timeout),
        })
    }

    /// Our old slots if we had some, or else the ones that the options ask for. Without a slot there,
    /// one that has our name comes first, and then one that the match cannot go on without.
    fn wanted<G: Game>(&self, roster: &Roster, local: &Local, history: &History<G>) -> Option<Set> {
        let (all, options) = (Set::below(history.game().players()), &local.options);
        let free = (all - roster.slots()) | (all & self.vacant);
        if let Seating::Exactly(slots) = local.seating {
            return free.covers(slots).then_some(slots);
        }
        let is_ours = |&slot: &usize| {
            !history.facts.names[slot].is_empty()
                && options.names.contains(&history.facts.names[slot])
        };
        let candidates = [free.iter().filter(is_ours).collect(), free & self.vacant, free];
        candidates
            .into_iter()
            .find_map(|slots: Set| slots.pick(options.choices.len(), options.first_slot()))
    }

    /// A slot whose member does not answer us, or answers us and not our server.
    fn unreached(&self, roster: &Roster, local: &Local) -> Option<usize> {
        let answers =
            |id| self.welcomes.iter().any(|&(from, at)| from == id && local.now() < at + REACH);
        let others = roster.everyone() - roster.those(|member| member.id == local.endpoint.id);
        let mut places = others.iter();
        let odd =
            places.find(|&place| answers(roster.members[place].id) == self.missing.has(place))?;
        roster.members[odd].slots.iter().next()
    }
}
