//! A member of a round: it plays, reports, and feeds its guests.

mod changes;
pub(crate) mod closing;
mod disputing;
mod guests;
mod inbox;
mod meter;
mod pausing;

use std::time::Duration;

use super::end::End;
use super::local::{Local, Next, Seating};
use super::status::Status;
use crate::game::{Game, Tick};
use crate::net::membership::applicants::Applicants;
use crate::net::membership::election::Election;
use crate::net::membership::liveness::Liveness;
use crate::net::play::delay::{Sampler, Tuner};
use crate::net::play::disputes::Disputes;
use crate::net::play::pacing::Pacer;
use crate::net::play::round::accord::Ruling;
use crate::net::play::round::{Round, Stance};
use crate::net::stream::audience::Audience;
use crate::net::stream::history::History;
use crate::net::wire::contact::Tie;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::{Build, Hold, Message, Roster};
use closing::{Closing, Exit};
use meter::Meter;

/// Reports go out with each tick, but within these bounds.
const SHORTEST_BEAT: Duration = Duration::from_millis(7);
const LONGEST_BEAT: Duration = Duration::from_millis(50);
/// How many ticks a peer that is behind all others may add to one update.
const MAX_EXTRA_TICKS: usize = 8;

pub(crate) struct Player<G: Game> {
    phase: Phase,
    round: Round<G>,
    election: Election,
    liveness: Liveness,
    applicants: Applicants,
    /// A later round that we have heard of.
    successor: Option<Roster>,
    /// The peers that a room has put out.
    pub(crate) barred: Vec<PeerId>,
    disputes: Disputes<G>,
    ruling: Ruling,
    audience: Audience,
    pacer: Pacer,
    sampler: Sampler<G::Input>,
    tuner: Tuner,
    meter: Meter,
    is_stalled: bool,
    /// The hold that we stand at, and since when.
    paused: Option<(Hold, Duration)>,
    beat_at: Option<Duration>,
}

pub(crate) enum Phase {
    Playing,
    /// It stays until the others, and its guests, have what they need from it.
    Closing(Closing),
    /// It has lost a dispute, and stays for the inquest.
    Desynced,
}

impl<G: Game> Player<G> {
    /// Takes our seat in a valid `roster`, if it has one. Its starting tick is committed.
    pub(crate) fn new(roster: Roster, local: &mut Local, history: &mut History<G>) -> Option<Self> {
        let (me, now) = (roster.place_of(local.endpoint.id)?, local.now());
        local.take_slots(roster.members[me].slots);
        if local.seating == Seating::Any {
            local.seating = Seating::Exactly(roster.members[me].slots);
        }
        history.begin_round(&roster);
        let window = local.options.prediction_window;
        let round = Round::new((roster, me), None, (window, now), &history.simulation);
        Meter::list_links(&round, local);
        Some(Self {
            phase: Phase::Playing,
            round,
            election: Election::default(),
            liveness: Liveness::new(now),
            applicants: Applicants::default(),
            successor: None,
            barred: Vec::new(),
            disputes: Disputes::new(),
            ruling: Ruling::Sound,
            audience: Audience::new(Build::of::<G>(), local.options.max_spectators),
            pacer: Pacer::new(),
            sampler: Sampler::new(local.stats.input_delay),
            tuner: Tuner::default(),
            meter: Meter::default(),
            is_stalled: false,
            paused: None,
            beat_at: None,
        })
    }

    pub(crate) fn roster(&self) -> &Roster {
        &self.round.roster
    }

    pub(crate) fn status(&self, now: Duration) -> Status {
        match (&self.phase, self.paused) {
            (Phase::Closing(closing), _) if closing.exit == Exit::Rest => Status::TooSlow,
            (Phase::Closing(_) | Phase::Desynced, _) => Status::Closing,
            (_, Some((hold, since))) => {
                let left = Some((since + self.longest_pause()).saturating_sub(now));
                Status::Paused { by: hold.slot.into(), left }
            }
            _ if self.is_stalled => Status::Stalled,
            _ if self.round.roster.has_carried_on => Status::CarryingOn,
            _ => Status::Playing,
        }
    }

    pub(crate) fn blend(&self) -> f32 {
        if self.is_playing() && !self.is_stalled && self.paused.is_none() {
            self.pacer.blend()
        } else {
            1.0
        }
    }

    fn is_playing(&self) -> bool {
        matches!(self.phase, Phase::Playing)
    }

    pub(crate) fn update(
        &mut self,
        inputs: &[G::Input],
        local: &mut Local,
        history: &mut History<G>,
    ) -> Option<Next> {
        self.sampler.latch.offer(inputs);
        self.keep_in_touch(local);
        self.compare_states(local, history);
        if let Some(next) = self.follow_successor(local, history) {
            return Some(next);
        }
        let (elapsed, ahead) =
            (local.endpoint.clock.elapsed, self.round.ahead_milliticks(local.now()));
        let due = self.pacer.due(elapsed, history.game().tick_rate(), ahead);
        if self.is_playing() {
            self.tune_delay(local, history);
            self.run_ticks(due, local, history);
            self.commit(local, history);
            self.mind_pause(local.now());
            self.step_down_if_due(local, history);
        }
        self.compare_states(local, history);
        let next = self.hold_inquests(local, history).or_else(|| self.regroup(local, history));
        let next = next.or_else(|| self.close(local, history));
        if local
            .endpoint
            .clock
            .is_due(&mut self.beat_at, if due > 0 { SHORTEST_BEAT } else { LONGEST_BEAT })
        {
            self.beat(local, history);
        }
        Meter::measure_links(&self.round, local);
        next
    }

    fn keep_in_touch(&mut self, local: &mut Local) {
        for id in self.round.roster.ids(self.round.others()) {
            local.endpoint.keep_in_touch(id, Tie::Mesh);
        }
        self.audience.update(&mut local.endpoint, local.options.silence_timeout);
    }

    fn tune_delay(&mut self, local: &mut Local, history: &History<G>) {
        self.sampler.target = if local.options.is_delay_automatic {
            let (window, rate) = (self.round.narrowest_window(), history.game().tick_rate());
            self.tuner.tune(local.stats.ping(), window, rate, local.now())
        } else {
            local.options.input_delay
        };
        local.stats.input_delay = self.sampler.delay;
    }

    fn run_ticks(&mut self, due: u32, local: &mut Local, history: &mut History<G>) {
        for _ in 0..due {
            self.is_stalled = !self.advance(local, history) && self.round.hold().is_none();
            local.stats.stalled_ticks += u64::from(self.is_stalled);
        }
        for _ in 0..MAX_EXTRA_TICKS {
            let is_behind = self.round.tick() + 1 < self.round.slowest_tick();
            if !is_behind || !self.advance(local, history) {
                break;
            }
        }
    }

    fn advance(&mut self, local: &mut Local, history: &mut History<G>) -> bool {
        let depth = self.round.advance(&mut self.sampler, &mut history.simulation);
        depth.inspect(|&depth| local.stats.count_rollback(depth)).is_some()
    }

    fn commit(&mut self, local: &Local, history: &mut History<G>) {
        let before = history.committed();
        history.commit_through(self.round.committable(self.complete()));
        self.round.forget_before(history.committed());
        if history.committed() > before {
            self.liveness.hope(local.now());
        }
        if let Some(end) = End::of(&history.simulation, self.round.roster.terms.last_tick) {
            self.leave(Exit::End(end), local.now(), history);
        }
    }

    /// What we report as complete.
    fn complete(&self) -> Tick {
        self.election.frozen.unwrap_or_else(|| self.round.complete())
    }

    fn beat(&mut self, local: &mut Local, history: &History<G>) {
        let unheard = self.unheard(local, history);
        let bad_links = self.liveness.failing(local.now()).len() as u8;
        let stance =
            Stance { complete: self.complete(), unheard, bad_links, goodbye: self.has_left() };
        self.round.report(stance, &mut local.endpoint, &history.simulation);
        if let Some(vote) = self.election.request().filter(|_| self.may_vote()) {
            let message = Message::Vote { round: self.round.roster.id, vote };
            let voters = self.round.roster.ids(self.round.those(|link| !link.has_left));
            voters.for_each(|id| local.endpoint.send(id, &message));
        }
        self.dismiss_guests(local, history);
    }
}
