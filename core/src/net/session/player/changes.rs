//! When a player wants a new round, and how it enters one.

use std::time::Duration;

use super::Player;
use crate::game::Game;
use crate::net::membership::election::{Election, View};
use crate::net::membership::roster::is_majority;
use crate::net::play::round::Round;
use crate::net::session::local::{Local, Next};
use crate::net::session::stats::Pause;
use crate::net::session::status::End;
use crate::net::stream::history::History;
use crate::net::wire::message::{Message, Roster, Standing};
use crate::net::wire::set::Set;

/// After an outage, links come back one by one; evicting at once would pick on the last.
const RECOVERY: Duration = Duration::from_millis(400);
/// An application lapses unless it is repeated within this.
const APPLICATION_LIFE: Duration = Duration::from_millis(500);

impl<G: Game> Player<G> {
    fn silent(&self, local: &Local<G>) -> Set {
        self.round.those(|link| local.now() > link.heard_at + local.options.silence_timeout)
    }

    /// The members that are silent, or that have long held the match up without being so.
    pub(crate) fn unheard(&self, local: &Local<G>, history: &History<G>) -> Set {
        let (silent, timeout) = (self.silent(local), local.options.silence_timeout);
        let is_stuck = local.now() > self.committed_at.max(self.excused_at) + 2 * timeout;
        if is_stuck { silent | self.round.laggards(history.committed()) } else { silent }
    }

    pub(crate) fn view(&self, local: &Local<G>, history: &History<G>) -> View {
        let (round, now) = (&self.round, local.now());
        let unheard = self.unheard(local, history);
        let voters = round.roster.everyone() - round.those(|link| link.has_left);
        let applicant = self.applicant.filter(|&(_, at)| now < at + APPLICATION_LIFE);
        View {
            now,
            me: round.me,
            standing: Standing { confirmed: round.confirmed(), tick: round.tick(), unheard },
            voters,
            reachable: voters - unheard - round.those(|link| link.unheard.has(round.me)),
            applicant: applicant.map(|(member, _)| member),
            idle_ticks: history.game().tick_rate() * 3 / 4,
            max_idle_ticks: history.simulation.max_lead(),
        }
    }

    /// Works towards a new round while one is wanted, and gives up if the match stands still.
    pub(crate) fn regroup(
        &mut self,
        local: &mut Local<G>,
        history: &mut History<G>,
    ) -> Option<Next> {
        if self.has_left() {
            return None;
        }
        let view = self.view(local, history);
        let has_majority = is_majority(view.reachable, view.voters);
        if !has_majority {
            self.outnumbered_at = Some(view.now);
        }
        if !self.silent(local).is_empty() {
            self.excused_at = view.now;
        }
        self.note_trouble(&view, local, history);
        if let Some(since) = self.troubled_since
            && self.outnumbered_at.is_none_or(|at| view.now > at + RECOVERY)
        {
            self.election.stand(since, &view);
        }
        if let Some(roster) = self.election.decide(&view, &self.round.roster) {
            return self.announce_and_enter(roster, local, history);
        }
        let is_lost =
            self.closing.is_none() && view.now > self.committed_at + local.options.patience;
        is_lost.then_some(Next::End(if has_majority { End::Stalled } else { End::NoMajority }))
    }

    fn note_trouble(&mut self, view: &View, local: &mut Local<G>, history: &History<G>) {
        let (round, stats) = (&self.round, &mut local.stats);
        let is_troubled = view.reachable != round.roster.everyone()
            || !round.those(|link| !link.unheard.is_empty()).is_empty()
            || view.applicant.is_some()
            || self.election.frozen.is_some();
        self.troubled_since = is_troubled.then(|| self.troubled_since.unwrap_or(view.now));

        let is_join = round.roster.everyone().iter().any(|place| round.roster.is_new(place));
        let settled = if is_join { round.roster.idle_until } else { round.roster.start };
        if self.has_changed && history.committed() > settled {
            self.has_changed = false;
            let stalled_ticks = stats.stalled_ticks - self.pause_from.take().unwrap_or_default();
            stats.pauses.push(Pause { tick: round.roster.start, is_join, stalled_ticks });
        }
        let is_pausing = is_troubled || self.has_changed;
        self.pause_from = is_pausing.then(|| self.pause_from.unwrap_or(stats.stalled_ticks));
    }

    /// We may not be in the round that we have decided, so we tell everyone before we go.
    fn announce_and_enter(
        &mut self,
        roster: Roster,
        local: &mut Local<G>,
        history: &mut History<G>,
    ) -> Option<Next> {
        if self.round.check_successor(&roster, &history.simulation).is_err() {
            return Some(Next::End(End::Stalled));
        }
        let announcement = Message::Round(roster.announce(&local.endpoint, history.committed()));
        for place in self.round.others().iter() {
            local.endpoint.send(self.round.roster.members[place].id, &announcement);
        }
        self.enter(roster, local, history)
    }

    /// Moves to a later round that has passed the guard.
    pub(crate) fn enter(
        &mut self,
        roster: Roster,
        local: &mut Local<G>,
        history: &mut History<G>,
    ) -> Option<Next> {
        let Some(me) = roster.place_of(local.endpoint.id) else {
            let Some(closing) = &mut self.closing else { return Some(Next::Rejoin(roster)) };
            closing.is_released = true;
            return None;
        };
        history.commit_through(roster.start);
        if history.committed() == roster.start {
            history.end_chunk();
        }
        let reached = self.round.tick();
        history.simulation.timeline.rewind(roster.start);
        self.round = Round::new(
            (roster, me),
            Some(&self.round),
            (local.options.prediction_window, local.now()),
            &history.simulation,
        );
        // The inputs of those who stay are still good, so the picture need not jump back.
        while self.round.tick() < reached && self.advance(local, history) {}

        self.election = Election::default();
        (self.excused_at, self.beat_at, self.has_changed) = (local.now(), None, true);
        (self.troubled_since, self.applicant, self.successor) = (None, None, None);
        self.pause_from.get_or_insert(local.stats.stalled_ticks);
        self.list_links(local);
        None
    }
}
