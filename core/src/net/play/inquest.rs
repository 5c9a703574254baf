//! After a desync: finds the first tick that differs, and fetches the other side's state there.

use std::time::Duration;

use super::simulation::{CONTEXT_TICKS, Simulation};
use crate::codec::value;
use crate::game::{self, Game, Tick};
use crate::net::wire::endpoint::Endpoint;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::{
    Blob, Fetch, Fingerprint, Member, Message, Piece, Rejection, Verdict,
};
use crate::net::wire::transfer::{Download, answer};
use crate::replay::DesyncReport;

/// We stay until nobody has asked for our evidence for this long.
const LINGER: Duration = Duration::from_secs(1);
/// The end comes after this many times our patience, whoever still sends or asks.
const MAX_PATIENCES: u32 = 6;

pub(crate) struct Inquest {
    other: Member,
    /// The earliest tick that is known to differ.
    tick: Tick,
    download: Download,
    began_at: Duration,
    progressed_at: Duration,
    asked_at: Duration,
}

impl Inquest {
    pub(crate) fn new(other: Member, tick: Tick, now: Duration) -> Self {
        let download = Download::new(Blob::Fingerprints, 0);
        Self { other, tick, download, began_at: now, progressed_at: now, asked_at: now }
    }

    pub(crate) fn serve<G: Game>(
        &mut self,
        endpoint: &mut Endpoint,
        to: PeerId,
        fetch: &Fetch,
        simulation: &Simulation<G>,
    ) -> Verdict {
        self.asked_at = endpoint.now;
        let mut list = Vec::new();
        let whole = if let Blob::State(tick) = fetch.blob {
            &simulation.evidence_at(tick).ok_or(Rejection::Stale)?.state
        } else {
            let fingerprints =
                simulation.evidence().iter().map(|kept| (kept.tick, kept.fingerprint));
            value::write(&fingerprints.collect::<Vec<_>>(), &mut list);
            &list
        };
        answer(endpoint, to, fetch, whole, |_| true)
    }

    pub(crate) fn take(&mut self, from: PeerId, piece: Piece, now: Duration) -> Verdict {
        if from != self.other.id {
            return Err(Rejection::Stale);
        }
        self.download.take(piece)?;
        self.progressed_at = now;
        Ok(())
    }

    /// Returns the report, once both sides have what they need or have waited long enough.
    pub(crate) fn update<G: Game>(
        &mut self,
        endpoint: &mut Endpoint,
        (patience, slots): (Duration, &[usize]),
        simulation: &Simulation<G>,
    ) -> Option<DesyncReport> {
        let now = endpoint.now;
        if self.download.is_complete() && self.download.blob == Blob::Fingerprints {
            self.tick = self.first_difference(simulation).unwrap_or(self.tick);
            self.download = Download::new(Blob::State(self.tick), 0);
        }
        let is_done = self.download.is_complete() || now > self.progressed_at + patience;
        if !is_done && let Some(fetch) = self.download.fetch(now) {
            endpoint.send(self.other.id, &Message::Fetch(fetch));
        }
        let is_free = now > self.asked_at.max(self.progressed_at) + LINGER;
        let is_late = now > self.began_at + MAX_PATIENCES * patience;
        ((is_done && is_free) || is_late).then(|| self.report(slots, simulation))
    }

    fn first_difference<G: Game>(&self, simulation: &Simulation<G>) -> Option<Tick> {
        let theirs: Vec<(Tick, Fingerprint)> = value::read(&self.download.bytes).ok()?;
        let differs = |&(tick, fingerprint): &(Tick, Fingerprint)| {
            simulation.evidence_at(tick).is_some_and(|ours| ours.fingerprint != fingerprint)
        };
        theirs.into_iter().find(differs).map(|(tick, _)| tick)
    }

    pub(crate) fn report<G: Game>(
        &self,
        slots: &[usize],
        simulation: &Simulation<G>,
    ) -> DesyncReport {
        let game = simulation.game();
        let decode = |bytes: &[u8]| game::decode_state(game, bytes).ok();
        let ours = simulation.evidence_at(self.tick).and_then(|kept| decode(&kept.state));
        let has_theirs = self.download.blob != Blob::Fingerprints && self.download.is_complete();
        let theirs = decode(&self.download.bytes).filter(|_| has_theirs && ours.is_some());
        let ours = ours.as_ref().unwrap_or(&simulation.timeline.confirmed().state);
        let other_slots: Vec<_> = self.other.slots.iter().collect();
        let mut report =
            DesyncReport::new(game, slots, &other_slots, self.tick, ours, theirs.as_ref());

        let shown = self.tick.saturating_sub(CONTEXT_TICKS - 1)..=self.tick;
        for kept in shown.filter_map(|tick| simulation.evidence_at(tick)) {
            if let Some(state) = decode(&kept.state) {
                let inputs = &kept.inputs[..game.players()];
                report.push_tick(game, kept.tick, inputs, &state, &kept.events);
            }
        }
        report
    }
}
