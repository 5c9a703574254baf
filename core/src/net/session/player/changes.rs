//! When a player wants a new round, and how it enters one.

use std::time::Duration;

use super::closing::{Closing, Exit};
use super::meter::Meter;
use super::{Phase, Player};
use crate::game::{Game, Tick};
use crate::net::membership::election::View;
use crate::net::membership::roster::is_majority;
use crate::net::play::link::Accord;
use crate::net::play::round::accord::Ruling;
use crate::net::play::round::{Round, announce};
use crate::net::session::end::End;
use crate::net::session::local::{Local, Next};
use crate::net::stream::history::History;
use crate::net::wire::message::{Roster, Standing};
use crate::net::wire::set::Set;

/// A joiner learns of its seat, fetches the last ticks and answers in about this many round trips.
const JOINING_ROUND_TRIPS: u32 = 3;
const JOINING_MARGIN: Duration = Duration::from_millis(50);

impl<G: Game> Player<G> {
    pub(super) fn silent(&self, local: &Local) -> Set {
        self.round.those(|link| local.now() > link.heard_at + local.options.silence_timeout)
    }

    fn barred(&self) -> Set {
        self.round.others() & self.round.roster.those(|member| self.barred.contains(&member.id))
    }

    /// The members that we cannot play with: the silent, the outvoted, the barred, and those that
    /// have long held the match up without being any of these.
    pub(super) fn unheard(&self, local: &Local, history: &History<G>) -> Set {
        let outvoted = self.round.those(|link| link.accord == Accord::Outvoted);
        let unheard = self.silent(local) | outvoted | self.barred();
        let is_stuck =
            self.is_playing() && self.liveness.is_stuck(local.options.silence_timeout, local.now());
        if is_stuck { unheard | self.round.laggards(history.committed()) } else { unheard }
    }

    pub(super) fn view(&self, local: &Local, history: &History<G>) -> View {
        let (round, now) = (&self.round, local.now());
        let (unheard, silent) = (self.unheard(local, history), self.silent(local));
        let voters = round.roster.everyone() - round.those(|link| link.has_left);
        let reachable = voters - unheard - round.those(|link| link.unheard.has(round.me));
        let applicants = self.applicants.eligible(round.roster.slots_of(voters - silent), now);
        let claimed = applicants.iter().fold(Set::EMPTY, |slots, it| slots | it.slots);
        let inherited = silent & round.roster.those(|member| !(member.slots & claimed).is_empty());
        let is_cut_off = self.liveness.is_cut_off();
        let pings = applicants.iter().map(|it| local.endpoint.likely_ping(it.id));
        let joining_time =
            pings.fold(local.stats.ping(), Duration::max) * JOINING_ROUND_TRIPS + JOINING_MARGIN;
        let failing = self.liveness.failing(now);
        let is_senior = |&place: &usize| {
            (round.links[place].bad_links.into(), place) < (failing.len(), round.me)
        };
        View {
            now,
            me: round.me,
            committed: history.committed(),
            standing: Standing {
                complete: round.complete(),
                tick: round.tick(),
                unheard,
                failing,
                would_carry_on: local.options.carry_on,
            },
            voters,
            reachable,
            seniors: round.others().iter().filter(is_senior).collect(),
            barred: self.barred(),
            applicants,
            inherited: if is_cut_off { inherited } else { Set::EMPTY },
            may_fork: is_cut_off && local.options.carry_on,
            fresh_branch: if is_cut_off {
                local.endpoint.fresh_number()
            } else {
                round.roster.id.branch
            },
            silence_timeout: local.options.silence_timeout,
            idle_ticks: (joining_time * history.game().tick_rate()).as_secs() as Tick + 1,
            max_idle_ticks: history.simulation.max_lead(),
        }
    }

    /// Works towards a new round while one is wanted, and gives up if the match stands still.
    pub(super) fn regroup(&mut self, local: &mut Local, history: &mut History<G>) -> Option<Next> {
        if !self.may_vote() {
            return None;
        }
        let view = self.view(local, history);
        let has_majority = is_majority(view.reachable, view.voters);
        self.note_trouble(&view, has_majority, local, history);
        let may_stand = self.liveness.has_recovered(view.now)
            || view.may_fork
            || (!view.inherited.is_empty()
                && is_majority(view.reachable | view.inherited, view.voters));
        // A goodbye must not decide a dispute by taking one side out of the count.
        let awaits_ruling = self.ruling == Ruling::Open && self.silent(local).is_empty();
        if let Some(since) = self.liveness.troubled_since().filter(|_| may_stand && !awaits_ruling)
        {
            self.election.stand(since, &view);
        }
        if let Some(roster) = self.election.decide(&view, &self.round.roster) {
            return self.announce_and_enter(roster, local, history);
        }
        let is_lost = self.is_playing() && self.liveness.is_lost(local.options.patience, view.now);
        is_lost.then_some(Next::End(if has_majority { End::Stalled } else { End::NoMajority }))
    }

    fn note_trouble(
        &mut self,
        view: &View,
        has_majority: bool,
        local: &mut Local,
        history: &History<G>,
    ) {
        let (round, endpoint) = (&self.round, &local.endpoint);
        let is_troubled = view.reachable != round.roster.everyone()
            || !round.those(|link| !link.unheard.is_empty()).is_empty()
            || !view.applicants.is_empty()
            || self.election.frozen.is_some();
        let is_failing = |id| endpoint.contact(id).is_some_and(|it| it.is_failing(&endpoint.clock));
        self.liveness.note_links(round.roster.those(|it| is_failing(it.id)), view.now);
        self.liveness.note_round(has_majority, is_troubled, view.now);
        if !self.silent(local).is_empty() {
            self.liveness.excuse(view.now);
        }
        self.meter.update(is_troubled, &round.roster, history.committed(), &mut local.stats);
    }

    /// We may not be in the round that we have decided, so we tell everyone before we go.
    fn announce_and_enter(
        &mut self,
        roster: Roster,
        local: &mut Local,
        history: &mut History<G>,
    ) -> Option<Next> {
        if self.round.check_successor(&roster, &history.simulation).is_err() {
            return Some(Next::End(End::Stalled));
        }
        for id in self.round.roster.ids(self.round.others()) {
            announce(&mut local.endpoint, id, &roster);
        }
        self.successor = Some(roster);
        self.follow_successor(local, history)
    }

    /// Moves to a later round that has passed the guard.
    pub(super) fn follow_successor(
        &mut self,
        local: &mut Local,
        history: &mut History<G>,
    ) -> Option<Next> {
        let place = self.successor.as_ref()?.place_of(local.endpoint.id);
        if place.is_none() && self.ruling == Ruling::Open {
            self.phase = Phase::Desynced;
        }
        match (&mut self.phase, place) {
            (Phase::Desynced, _) => {}
            (Phase::Closing(Closing { exit: Exit::End(_), is_released, .. }), None) => {
                *is_released = true;
            }
            (Phase::Closing(_), None) => return self.successor.take().map(Next::Follow),
            (Phase::Playing, None) => {
                self.note_dropout(self.cause_of_silence(local), local, history);
                return self.successor.take().map(Next::Follow);
            }
            (_, Some(me)) => {
                let roster = self.successor.take()?;
                self.enter((roster, me), local, history);
            }
        }
        None
    }

    fn enter(
        &mut self,
        (roster, me): (Roster, usize),
        local: &mut Local,
        history: &mut History<G>,
    ) {
        let (reached, now) = (self.round.tick(), local.now());
        history.begin_round(&roster);
        let window = local.options.prediction_window;
        self.round =
            Round::new((roster, me), Some(&self.round), (window, now), &history.simulation);
        // The inputs of those who stay are still good, so the picture need not jump back.
        while self.round.tick() < reached && self.advance(local, history) {}

        (self.election, self.applicants, self.beat_at) = Default::default();
        self.liveness = self.liveness.carried_over(now);
        self.meter.note_change(&local.stats);
        Meter::list_links(&self.round, local);
    }
}
