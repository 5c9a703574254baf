//! Play among one fixed set of members.
//!
//! A tick is *confirmed* by a member that has simulated it with everyone's real inputs, and
//! *committed* once all members have reported that. Only committed ticks reach replays, spectators
//! and confirmed events, because a change of players may replace any other.

mod guard;

use std::time::Duration;

use super::lane::Lane;
use super::link::{Link, clock_ms};
use super::pacing::Latch;
use super::predictor::Predictor;
use super::simulation::Simulation;
use crate::game::{Game, GameInput, Tick};
use crate::net::wire::endpoint::Endpoint;
use crate::net::wire::message::{Message, Report, Roster, Verdict};
use crate::net::wire::set::Set;

/// A member's pace is unknown when its last report is older than this.
const FRESH: Duration = Duration::from_millis(250);

pub(crate) struct Round<G: Game> {
    pub(crate) roster: Roster,
    pub(crate) me: usize,
    /// By member. Our own link is unused.
    pub(crate) links: Vec<Link>,
    lanes: Vec<Lane>,
    predictor: Predictor<G>,
    window: Tick,
    max_lead: Tick,
}

/// The part of a report that the round does not know.
#[derive(Clone, Copy)]
pub(crate) struct Stance {
    pub(crate) confirmed: Tick,
    pub(crate) unheard: Set,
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
        Self { roster, me, links, lanes, predictor, window, max_lead: simulation.max_lead() }
    }

    pub(crate) fn tick(&self) -> Tick {
        self.predictor.tick()
    }

    pub(crate) fn confirmed(&self) -> Tick {
        self.predictor.confirmed()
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

    /// Samples the local input and simulates one tick, unless that would run too far ahead.
    /// Returns the depth of the rollback.
    pub(crate) fn advance(
        &mut self,
        latch: &mut Latch<G::Input>,
        delay: Tick,
        simulation: &mut Simulation<G>,
    ) -> Option<Tick> {
        let next = self.tick() + 1;
        let (own, wanted) = (&mut self.lanes[self.me], next + delay);
        if own.last() < wanted {
            let row = pack(&latch.take()[..self.roster.members[self.me].slots.len()]);
            (own.last()..wanted).for_each(|_| own.push(&row));
        }
        let can_advance = self.lanes.iter().all(|lane| next <= lane.last() + self.window)
            && next <= simulation.committed() + self.max_lead;
        can_advance.then(|| self.predictor.advance(&self.lanes, &mut simulation.timeline))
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
            .unwrap_or_else(|| self.those(|link| link.confirmed <= committed))
    }

    /// The last tick that all members have confirmed, where we report `confirmed`.
    pub(crate) fn committable(&self, confirmed: Tick) -> Tick {
        let by_all = self.other_links().map(|link| link.confirmed).fold(confirmed, Tick::min);
        self.other_links().map(|link| link.committed).fold(by_all, Tick::max)
    }

    pub(crate) fn forget_before(&mut self, committed: Tick) {
        for (lane, link) in self.lanes.iter_mut().zip(&mut self.links) {
            lane.forget_before(committed);
            link.received = link.received.max(committed);
        }
    }

    /// Compares the others' fingerprints with ours, and returns a member and tick that differ.
    pub(crate) fn find_desync(&mut self, simulation: &mut Simulation<G>) -> Option<(usize, Tick)> {
        for (place, link) in self.links.iter_mut().enumerate() {
            let due = link.claim.take_if(|(tick, _)| *tick <= simulation.committed());
            let Some((tick, theirs)) = due else { continue };
            match simulation.evidence_at(tick) {
                Some(ours) if ours.fingerprint != theirs => return Some((place, tick)),
                Some(_) => link.agreed = link.agreed.max(tick),
                None => {}
            }
        }
        simulation
            .forget_agreed(self.other_links().map(|link| link.agreed).min().unwrap_or(Tick::MAX));
        None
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
        let now = endpoint.now;
        for place in self.others().iter() {
            let (id, link) = (self.roster.members[place].id, &self.links[place]);
            if !link.has_reported {
                let round = self.roster.announce(endpoint, simulation.committed());
                endpoint.send(id, &Message::Round(round));
            }
            let report = Report {
                round: self.roster.number,
                tick: self.tick(),
                advantage: link.advantage,
                confirmed: stance.confirmed,
                committed: simulation.committed(),
                fingerprint: simulation.fingerprint(),
                unheard: stance.unheard,
                goodbye: stance.goodbye,
                clock_ms: clock_ms(now),
                echo_ms: link.echo_ms(now),
                received: self.lanes[place].last(),
                inputs_after: link.received,
                inputs: self.lanes[self.me].runs_after(link.received),
            };
            endpoint.send(id, &Message::Report(report));
        }
    }
}

fn pack<I: GameInput>(inputs: &[I]) -> Vec<u8> {
    let mut row = vec![0; inputs.len() * I::BYTES];
    for (input, bytes) in inputs.iter().zip(row.chunks_mut(I::BYTES)) {
        input.write(bytes);
    }
    row
}
