//! Play among one fixed set of members.
//!
//! A tick is *confirmed* by a member that has simulated it with everyone's real inputs, and
//! *committed* once all members have reported that. Only committed ticks reach replays, spectators
//! and confirmed events, because a change of players may replace any other.

mod guard;

use std::time::Duration;

use super::history::History;
use super::lane::Lane;
use super::link::{Link, clock_ms};
use super::local::Local;
use super::message::{Message, Report, Verdict};
use super::predictor::Predictor;
use super::roster::{Roster, Set};
use crate::game::{Game, GameInput, Tick};

/// A member's pace is unknown when its last report is older than this.
const FRESH: Duration = Duration::from_millis(250);

pub(super) struct Round<G: Game> {
    pub(super) roster: Roster,
    pub(super) me: usize,
    /// By member. Our own link is unused.
    pub(super) links: Vec<Link>,
    lanes: Vec<Lane>,
    predictor: Predictor<G>,
    max_lead: Tick,
}

/// The part of a report that the round does not know.
#[derive(Clone, Copy)]
pub(super) struct Stance {
    pub(super) confirmed: Tick,
    pub(super) unheard: Set,
    pub(super) goodbye: bool,
}

impl<G: Game> Round<G> {
    /// Starts the round of a valid `roster` in which we are member `me`.
    pub(super) fn new(
        (roster, me): (Roster, usize),
        earlier: Option<&Self>,
        local: &Local<G>,
        history: &History<G>,
    ) -> Self {
        let (mut lanes, mut links) = (Vec::new(), Vec::new());
        for (place, member) in roster.members.iter().enumerate() {
            let before = earlier.and_then(|earlier| {
                let place = earlier.roster.members.iter().position(|old| old == member)?;
                Some((&earlier.lanes[place], &earlier.links[place]))
            });
            links.push(Link::new(roster.start, local.now(), before.map(|(_, link)| link)));
            lanes.push(before.map(|(lane, _)| lane.clone()).unwrap_or_else(|| {
                let idle = pack(&vec![G::Input::default(); member.slots.len()]);
                let last = if roster.is_new(place) { roster.idle_until } else { roster.start };
                Lane::new(&idle, roster.start, last)
            }));
        }
        let predictor = Predictor::new(&roster, me, local.options.prediction_window, &lanes);
        Self { roster, me, links, lanes, predictor, max_lead: history.max_lead() }
    }

    pub(super) fn tick(&self) -> Tick {
        self.predictor.tick()
    }

    pub(super) fn confirmed(&self) -> Tick {
        self.predictor.confirmed()
    }

    pub(super) fn others(&self) -> Set {
        self.roster.everyone() - Set::of(self.me)
    }

    /// The other members of whom `holds`.
    pub(super) fn those(&self, holds: impl Fn(&Link) -> bool) -> Set {
        self.others().iter().filter(|&place| holds(&self.links[place])).collect()
    }

    fn other_links(&self) -> impl Iterator<Item = &Link> {
        self.others().iter().map(|place| &self.links[place])
    }

    /// Samples the local input and simulates one tick, unless that would run too far ahead.
    pub(super) fn advance(&mut self, local: &mut Local<G>, history: &mut History<G>) -> bool {
        let next = self.tick() + 1;
        let (own, wanted) = (&mut self.lanes[self.me], next + local.options.input_delay);
        if own.last() < wanted {
            let row = pack(&local.latch.take()[..self.roster.members[self.me].slots.len()]);
            (own.last()..wanted).for_each(|_| own.push(&row));
        }
        let window = local.options.prediction_window;
        let can_advance = self.lanes.iter().all(|lane| next <= lane.last() + window)
            && next <= history.committed() + self.max_lead;
        if can_advance {
            let depth = self.predictor.advance(&self.lanes, &mut history.timeline);
            local.endpoint.stats.count_rollback(depth);
        }
        can_advance
    }

    /// How far we are ahead of the others, on average.
    pub(super) fn ahead_milliticks(&self, now: Duration) -> i64 {
        let fresh = self.those(|link| link.has_reported && now < link.heard_at + FRESH);
        let sum: i64 = fresh.iter().map(|place| self.links[place].ahead_milliticks).sum();
        sum / fresh.len().max(1) as i64
    }

    /// The tick that all the others have reached already.
    pub(super) fn slowest_tick(&self) -> Tick {
        self.other_links().map(|link| link.tick).min().unwrap_or(0)
    }

    /// The members that keep the next tick from being committed.
    pub(super) fn laggards(&self, committed: Tick) -> Set {
        let without_inputs = self.others().iter().filter(|&p| self.lanes[p].last() <= committed);
        Some(without_inputs.collect::<Set>())
            .filter(|laggards| !laggards.is_empty())
            .unwrap_or_else(|| self.those(|link| link.confirmed <= committed))
    }

    /// Commits what all members have confirmed, where we report `confirmed`.
    pub(super) fn commit(&mut self, confirmed: Tick, history: &mut History<G>) {
        let by_all = self.other_links().map(|link| link.confirmed).fold(confirmed, Tick::min);
        history
            .commit_through(self.other_links().map(|link| link.committed).fold(by_all, Tick::max));
        let committed = history.committed();
        for (lane, link) in self.lanes.iter_mut().zip(&mut self.links) {
            lane.forget_before(committed);
            link.received = link.received.max(committed);
        }
    }

    /// Compares the others' fingerprints with ours, and returns a member and tick that differ.
    pub(super) fn find_desync(&mut self, history: &mut History<G>) -> Option<(usize, Tick)> {
        for (place, link) in self.links.iter_mut().enumerate() {
            let due = link.claim.take_if(|(tick, _)| *tick <= history.committed());
            let Some((tick, theirs)) = due else { continue };
            match history.evidence_at(tick) {
                Some(ours) if ours.fingerprint != theirs => return Some((place, tick)),
                Some(_) => link.agreed = link.agreed.max(tick),
                None => {}
            }
        }
        history
            .forget_agreed(self.other_links().map(|link| link.agreed).min().unwrap_or(Tick::MAX));
        None
    }

    /// Takes a report of this round from member `from`.
    pub(super) fn take(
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
    pub(super) fn report(&self, stance: Stance, local: &mut Local<G>, history: &History<G>) {
        let now = local.now();
        for place in self.others().iter() {
            let (id, link) = (self.roster.members[place].id, &self.links[place]);
            if !link.has_reported {
                let round = local.announcement(&self.roster, history.committed());
                local.endpoint.send(id, &Message::Round(round));
            }
            let report = Report {
                round: self.roster.number,
                tick: self.tick(),
                advantage: link.advantage,
                confirmed: stance.confirmed,
                committed: history.committed(),
                fingerprint: history.fingerprint(),
                unheard: stance.unheard,
                goodbye: stance.goodbye,
                clock_ms: clock_ms(now),
                echo_ms: link.echo_ms(now),
                received: self.lanes[place].last(),
                inputs_after: link.received,
                inputs: self.lanes[self.me].runs_after(link.received),
            };
            local.endpoint.send(id, &Message::Report(report));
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
