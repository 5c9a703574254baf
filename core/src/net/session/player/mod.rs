//! A member of a round: it plays, reports, and feeds its guests.

mod changes;
mod closing;
mod inbox;

use std::time::Duration;

use super::local::{Local, Next};
use super::stats::LinkStats;
use super::status::{End, Status};
use crate::game::{Game, Tick};
use crate::net::membership::election::Election;
use crate::net::play::inquest::Inquest;
use crate::net::play::pacing::Pacer;
use crate::net::play::round::{Round, Stance};
use crate::net::stream::history::History;
use crate::net::transport::Route;
use crate::net::wire::message::{Member, Message, Roster};
use closing::Closing;

/// Reports go out with each tick, but within these bounds.
const SHORTEST_BEAT: Duration = Duration::from_millis(7);
const LONGEST_BEAT: Duration = Duration::from_millis(50);
/// How many ticks a peer that is behind all others may add to one update.
const MAX_EXTRA_TICKS: usize = 8;

pub(crate) struct Player<G: Game> {
    round: Round<G>,
    election: Election,
    pacer: Pacer,
    is_stalled: bool,
    beat_at: Option<Duration>,
    /// When there was last a plain reason for not committing: a new round, or a silent member.
    excused_at: Duration,
    committed_at: Duration,
    /// When we last could not reach a majority.
    outnumbered_at: Option<Duration>,
    /// Since when a new round has been wanted.
    troubled_since: Option<Duration>,
    /// The count of stalled ticks when we noticed the need for a change that is not over yet.
    pause_from: Option<u64>,
    has_changed: bool,
    /// A guest that is ready to play, and when it last said so.
    applicant: Option<(Member, Duration)>,
    /// A later round that we have heard of.
    successor: Option<Roster>,
    closing: Option<Closing>,
    inquest: Option<Inquest>,
}

impl<G: Game> Player<G> {
    /// Takes our seat in a valid `roster`, if it has one. Its starting tick is committed.
    pub(crate) fn new(roster: Roster, local: &mut Local<G>, history: &History<G>) -> Option<Self> {
        let (me, now) = (roster.place_of(local.endpoint.id)?, local.now());
        local.take_slots(roster.members[me].slots);
        let mut player = Self {
            round: Round::new(
                (roster, me),
                None,
                (local.options.prediction_window, local.now()),
                &history.simulation,
            ),
            election: Election::default(),
            pacer: Pacer::new(),
            is_stalled: false,
            beat_at: None,
            excused_at: now,
            committed_at: now,
            outnumbered_at: None,
            troubled_since: None,
            pause_from: None,
            has_changed: false,
            applicant: None,
            successor: None,
            closing: None,
            inquest: None,
        };
        player.list_links(local);
        Some(player)
    }

    pub(crate) fn status(&self) -> Status {
        match self {
            _ if self.closing.is_some() || self.inquest.is_some() => Status::Closing,
            _ if self.is_stalled => Status::Stalled,
            _ => Status::Playing,
        }
    }

    pub(crate) fn blend(&self) -> f32 {
        if self.status() == Status::Playing { self.pacer.blend() } else { 1.0 }
    }

    pub(crate) fn update(
        &mut self,
        local: &mut Local<G>,
        history: &mut History<G>,
    ) -> Option<Next> {
        if self.inquest.is_none()
            && let Some(roster) = self.successor.take()
            && let Some(next) = self.enter(roster, local, history)
        {
            return Some(next);
        }
        let ahead = self.round.ahead_milliticks(local.now());
        let due = self.pacer.due(local.elapsed, history.game().tick_rate(), ahead);
        if self.inquest.is_none() {
            self.play(due, local, history);
        }
        let next = match &mut self.inquest {
            Some(inquest) => inquest
                .update(
                    &mut local.endpoint,
                    (local.options.patience, &local.slots),
                    &history.simulation,
                )
                .map(|report| Next::End(End::Desynced(report.into()))),
            None => self.regroup(local, history).or_else(|| self.close(local, history)),
        };
        let pause = if due > 0 { SHORTEST_BEAT } else { LONGEST_BEAT };
        if self.beat_at.is_none_or(|at| local.now() >= at + pause) {
            self.beat(local, history);
        }
        next
    }

    fn play(&mut self, due: u32, local: &mut Local<G>, history: &mut History<G>) {
        if self.closing.is_none() {
            self.run_ticks(due, local, history);
            let before = history.committed();
            history.commit_through(self.round.committable(self.confirmed()));
            self.round.forget_before(history.committed());
            if history.committed() > before {
                self.committed_at = local.now();
            }
            if let Some(end) = End::of(&history.simulation, self.round.roster.last_tick) {
                self.leave(end, local.now(), history);
            }
        }
        if let Some((place, tick)) = self.round.find_desync(&mut history.simulation) {
            self.inquest = Some(Inquest::new(self.round.roster.members[place], tick, local.now()));
        }
    }

    fn run_ticks(&mut self, due: u32, local: &mut Local<G>, history: &mut History<G>) {
        for _ in 0..due {
            self.is_stalled = !self.advance(local, history);
            local.stats.stalled_ticks += u64::from(self.is_stalled);
        }
        for _ in 0..MAX_EXTRA_TICKS {
            let is_behind = self.round.tick() + 1 < self.round.slowest_tick();
            if !is_behind || !self.advance(local, history) {
                break;
            }
        }
    }

    fn advance(&mut self, local: &mut Local<G>, history: &mut History<G>) -> bool {
        let delay = local.options.input_delay;
        let depth = self.round.advance(&mut local.latch, delay, &mut history.simulation);
        depth.inspect(|&depth| local.stats.count_rollback(depth)).is_some()
    }

    /// What we report as confirmed.
    fn confirmed(&self) -> Tick {
        self.election.frozen.unwrap_or_else(|| self.round.confirmed())
    }

    pub(crate) fn beat(&mut self, local: &mut Local<G>, history: &mut History<G>) {
        self.beat_at = Some(local.now());
        let unheard = self.unheard(local, history);
        let stance = Stance { confirmed: self.confirmed(), unheard, goodbye: self.has_left() };
        self.round.report(stance, &mut local.endpoint, &history.simulation);
        if let Some(vote) = self.election.request().filter(|_| self.inquest.is_none()) {
            let message = Message::Vote { round: self.round.roster.number, vote };
            for place in self.round.those(|link| !link.has_left).iter() {
                local.endpoint.send(self.round.roster.members[place].id, &message);
            }
        }
        if self.status() == Status::Closing {
            local.dismiss_audience(history.stream().len() as u32);
        }
        self.measure_links(local);
    }

    fn list_links(&mut self, local: &mut Local<G>) {
        let others = self.round.others().iter().map(|place| self.round.roster.members[place]);
        let link = |member: Member| LinkStats {
            slots: member.slots.iter().collect(),
            ping: Duration::ZERO,
            route: Route::Direct,
            bytes_sent: 0,
        };
        local.stats.links = others.map(link).collect();
        self.measure_links(local);
    }

    fn measure_links(&self, local: &mut Local<G>) {
        for (index, place) in self.round.others().iter().enumerate() {
            let contact = local.endpoint.contact(self.round.roster.members[place].id);
            let bytes_sent = contact.map_or(0, |contact| contact.bytes_sent);
            let stats = &mut local.stats.links[index];
            stats.route = contact.map_or(Route::Direct, |contact| local.endpoint.route(contact));
            (stats.ping, stats.bytes_sent) = (self.round.links[place].ping(), bytes_sent);
        }
    }
}
