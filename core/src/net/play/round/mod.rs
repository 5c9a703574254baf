//! Play among one fixed set of members.
//!
//! A tick is *complete* for a member that has simulated it with everyone's real inputs, and
//! *committed* once all members have reported that. Only committed ticks reach replays, spectators
//! and confirmed events, because a change of players may replace any other.

pub(crate) mod accord;
mod guard;

use std::time::Duration;

use super::delay::{Sampler, pack};
use super::lane::Lane;
use super::link::Link;
use super::predictor::Predictor;
use super::simulation::{MAX_PREDICTION_WINDOW, Simulation};
use crate::game::{Game, Tick};
use crate::net::wire::endpoint::Endpoint;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::{Hold, Holds, Message, Report, Roster, Verdict};
use crate::net::wire::set::Set;

/// A member's pace is unknown when its last report is older than this.
const FRESH: Duration = Duration::from_millis(250);

pub(crate) struct Round<G: Game> {
    pub(crate) roster: Roster,
    pub(crate) me: usize,
    /// By member. Our own link is unused.
    pub(crate) links: Vec<Link>,
    pub(crate) holds: Holds,
    lanes: Vec<Lane>,
    predictor: Predictor<G>,
    window: Tick,
    max_lead: Tick,
}

/// The part of a report that the round does not know.
#[derive(Clone, Copy)]
pub(crate) struct Stance {
    pub(crate) complete: Tick,
    pub(crate) unheard: Set,
    pub(crate) bad_links: u8,
    pub(crate) goodbye: bool,
}

impl<G: Game> Round<G> {
    /// Starts the round of a valid `roster` in which we are member `me`.
    pub(crate) fn new(
        (roster, me): (Roster, usize),
        earlier: Option<&Self>,
        (window, now): (Tick, Duration),
        simulation: &Simulation<G>,
    ) -> Self {
        let (mut lanes, mut links) = (Vec::new(), Vec::new());
        for (place, member) in roster.members.iter().enumerate() {
            let before = earlier.and_then(|earlier| {
                let place = earlier.roster.members.iter().position(|old| old == member)?;
                Some((&earlier.lanes[place], &earlier.links[place]))
            });
            links.push(Link::new(roster.start, now, before.map(|(_, link)| link)));
            lanes.push(before.map(|(lane, _)| lane.clone()).unwrap_or_else(|| {
                let idle = pack(&vec![G::Input::default(); member.slots.len()]);
                let last = if roster.is_new(place) { roster.idle_until } else { roster.start };
                Lane::new(&idle, roster.start, last)
            }));
        }
        let predictor = Predictor::new(&roster, me, window, &lanes);
        let holds = earlier.map(|earlier| earlier.holds).unwrap_or_default();
        Self { roster, me, links, holds, lanes, predictor, window, max_lead: simulation.max_lead() }
    }

    pub(crate) fn tick(&self) -> Tick {
        self.predictor.tick()
    }

    pub(crate) fn complete(&self) -> Tick {
        self.predictor.complete()
    }

    pub(crate) fn others(&self) -> Set {
        self.roster.everyone() - Set::of(self.me)
    }

    /// The other members of whom `holds`.
    pub(crate) fn those(&self, holds: impl Fn(&Link) -> bool) -> Set {
        self.others().iter().filter(|&place| holds(&self.links[place])).collect()
    }

    fn other_links(&self) -> impl Iterator<Item = &Link> {
        self.others().iter().map(|place| &self.links[place])
    }

    /// Samples the local input and simulates one tick, unless that would run too far ahead. Returns
    /// the depth of the rollback.
    pub(crate) fn advance(
        &mut self,
        sampler: &mut Sampler<G::Input>,
        simulation: &mut Simulation<G>,
    ) -> Option<Tick> {
        let next = self.tick() + 1;
        if self.hold().is_some() || self.is_unbriefed() {
            return None;
        }
        sampler.fill(&mut self.lanes[self.me], next, self.roster.members[self.me].slots.len());
        // ggrs corrects a prediction only as it advances, so the tick of a pause is not predicted.
        let is_held = self.holds.next.is_some_and(|hold| hold.tick == next);
        let window = if is_held { 0 } else { self.window };
        let can_advance = self.lanes.iter().all(|lane| next <= lane.last() + window)
            && next <= simulation.committed() + self.max_lead;
        can_advance.then(|| self.predictor.advance(&self.lanes, &mut simulation.timeline))
    }

    /// A latecomer must hear whether the match is paused before it plays.
    fn is_unbriefed(&self) -> bool {
        let old = self.others() & self.roster.those(|member| member.since < self.roster.id.number);
        let is_heard = !(self.those(|link| link.has_reported) & old).is_empty();
        self.roster.is_new(self.me) && !old.is_empty() && !is_heard
    }

    /// The hold that we have reached.
    pub(crate) fn hold(&self) -> Option<Hold> {
        self.holds.next.filter(|hold| self.tick() >= hold.tick)
    }

    pub(crate) fn ask_for_hold(&mut self, chunk_ticks: Tick) {
        let window =
            |link: &Link| if link.has_reported { link.window } else { MAX_PREDICTION_WINDOW };
        let furthest =
            self.lanes[self.me].last() + self.other_links().map(window).max().unwrap_or(0);
        let slot = self.roster.members[self.me].slots.iter().next().unwrap_or(0);
        self.holds.ask(slot, furthest + 1, chunk_ticks);
    }

    /// The least that any other member predicts.
    pub(crate) fn narrowest_window(&self) -> Tick {
        let known = self.other_links().filter(|link| link.has_reported);
        known.map(|link| link.window).min().unwrap_or(self.window)
    }

    /// How far we are ahead of the others, on average.
    pub(crate) fn ahead_milliticks(&self, now: Duration) -> i64 {
        let fresh = self.those(|link| link.has_reported && now < link.heard_at + FRESH);
        let sum: i64 = fresh.iter().map(|place| self.links[place].ahead_milliticks).sum();
        sum / fresh.len().max(1) as i64
    }

    /// The tick that all the others have reached already.
    pub(crate) fn slowest_tick(&self) -> Tick {
        self.other_links().map(|link| link.tick).min().unwrap_or(0)
    }

    /// The members that keep the next tick from being committed.
    pub(crate) fn laggards(&self, committed: Tick) -> Set {
        let without_inputs = self.others().iter().filter(|&p| self.lanes[p].last() <= committed);
        Some(without_inputs.collect::<Set>())
            .filter(|laggards| !laggards.is_empty())
            .unwrap_or_else(|| self.those(|link| link.complete <= committed))
    }

    /// The last tick that all members have complete, where we report `complete`.
    pub(crate) fn committable(&self, complete: Tick) -> Tick {
        let by_all = self.other_links().map(|link| link.complete).fold(complete, Tick::min);
        self.other_links().map(|link| link.committed).fold(by_all, Tick::max)
    }

    pub(crate) fn forget_before(&mut self, committed: Tick) {
        for (lane, link) in self.lanes.iter_mut().zip(&mut self.links) {
            lane.forget_before(committed);
            link.received = link.received.max(committed);
        }
    }

    /// Takes a report of this round from member `from`.
    pub(crate) fn take(
        &mut self,
        from: usize,
        report: &Report,
        is_newest: bool,
        now: Duration,
    ) -> Verdict {
        self.check_report(from, report)?;
        self.lanes[from].extend(report.inputs_after, &report.inputs);
        self.holds.merge(report.holds);
        let tick = self.tick();
        self.links[from].take(report, is_newest, tick, now);
        Ok(())
    }

    /// Reports to every other member, and tells the round to those who may not know of it yet.
    pub(crate) fn report(
        &self,
        stance: Stance,
        endpoint: &mut Endpoint,
        simulation: &Simulation<G>,
    ) {
        for place in self.others().iter() {
            let (id, link) = (self.roster.members[place].id, &self.links[place]);
            if !link.has_reported {
                announce(endpoint, id, &self.roster);
            }
            let report = Report {
                round: self.roster.id,
                tick: self.tick(),
                advantage: link.advantage,
                complete: stance.complete,
                committed: simulation.committed(),
                fingerprint: simulation.fingerprint(),
                unheard: stance.unheard,
                bad_links: stance.bad_links,
                goodbye: stance.goodbye,
                window: self.window as u8,
                holds: self.holds,
                received: self.lanes[place].last(),
                inputs_after: link.received,
                inputs: self.lanes[self.me].runs_after(link.received),
            };
            endpoint.send(id, &Message::Report(report));
        }
    }
}

/// Tells peer `to` of a round, and where its members are.
pub(crate) fn announce(endpoint: &mut Endpoint, to: PeerId, roster: &Roster) {
    endpoint.send(to, &Message::Round(roster.clone()));
    endpoint.share_addresses(to);
}
