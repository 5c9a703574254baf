//! After a desync with one member: finds the first tick that differs, and fetches that member's
//! state there. It has its own copy of the evidence, so the match can go on meanwhile.

use std::time::Duration;

use super::simulation::{CONTEXT_TICKS, Evidence, Simulation};
use crate::codec::value;
use crate::game::{self, Game, Tick};
use crate::net::wire::endpoint::Endpoint;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::{Blob, Fetch, Fingerprint, Member, Piece, Rejection, Verdict};
use crate::net::wire::transfer::{Download, Extent};
use crate::replay::{Budget, DesyncReport, Limits};

pub(crate) struct Inquest<G: Game> {
    pub(crate) other: Member,
    pub(crate) began_at: Duration,
    pub(crate) progressed_at: Duration,
    /// The earliest tick that is known to differ.
    tick: Tick,
    /// Never empty.
    evidence: Vec<Evidence<G>>,
    download: Download,
}

impl<G: Game> Inquest<G> {
    pub(crate) fn new(
        other: Member,
        tick: Tick,
        simulation: &Simulation<G>,
        now: Duration,
    ) -> Self {
        let evidence = simulation.evidence().iter().cloned().collect();
        let download = Download::new(Blob::Fingerprints, 0);
        Self { other, began_at: now, progressed_at: now, tick, evidence, download }
    }

    pub(crate) fn serve(&self, endpoint: &mut Endpoint, to: PeerId, fetch: &Fetch) -> Verdict {
        let mut list = Vec::new();
        let whole = if let Blob::State(tick) = fetch.blob {
            &self.evidence_at(tick).ok_or(Rejection::Stale)?.state
        } else {
            let fingerprints = self.evidence.iter().map(|kept| (kept.tick, kept.fingerprint));
            value::write(&fingerprints.collect::<Vec<_>>(), &mut list);
            &list
        };
        Extent::whole(whole).answer(endpoint, to, fetch, |_| true)
    }

    pub(crate) fn take(&mut self, piece: Piece, now: Duration) -> Verdict {
        if self.download.take(piece)? {
            self.progressed_at = now;
        }
        if self.download.is_complete() && self.download.blob == Blob::Fingerprints {
            self.tick = self.first_difference().unwrap_or(self.tick);
            self.download = Download::new(Blob::State(self.tick), 0);
        }
        Ok(())
    }

    pub(crate) fn ask(&mut self, endpoint: &mut Endpoint) {
        self.download.ask(endpoint, self.other.id, false);
    }

    pub(crate) fn has_their_state(&self) -> bool {
        self.download.is_complete()
    }

    pub(crate) fn report(
        &self,
        game: &G,
        slots: &[usize],
        fallback: &G::State,
        limits: Limits,
    ) -> DesyncReport {
        let decode = |bytes: &[u8]| {
            let mut budget = Budget::new(limits, bytes.len() as u64);
            budget.load("a state", || game::decode_state(game, bytes)).ok()?.ok()
        };
        let ours = self.evidence_at(self.tick).and_then(|kept| decode(&kept.state));
        let has_both = self.has_their_state() && ours.is_some();
        let theirs = has_both.then(|| decode(&self.download.bytes)).flatten();
        let other_slots: Vec<_> = self.other.slots.iter().collect();
        let ours = ours.as_ref().unwrap_or(fallback);
        let mut report =
            DesyncReport::new(game, slots, &other_slots, self.tick, ours, theirs.as_ref());

        let shown = self.tick.saturating_sub(CONTEXT_TICKS - 1)..=self.tick;
        for kept in shown.filter_map(|tick| self.evidence_at(tick)) {
            if let Some(state) = decode(&kept.state) {
                let inputs = &kept.inputs[..game.players()];
                report.push_tick(game, kept.tick, inputs, &state, &kept.events);
            }
        }
        report
    }

    fn first_difference(&self) -> Option<Tick> {
        let theirs: Vec<(Tick, Fingerprint)> = value::read(&self.download.bytes).ok()?;
        let differs = |&(tick, fingerprint): &(Tick, Fingerprint)| {
            self.evidence_at(tick).is_some_and(|ours| ours.fingerprint != fingerprint)
        };
        theirs.into_iter().find(differs).map(|(tick, _)| tick)
    }

    fn evidence_at(&self, tick: Tick) -> Option<&Evidence<G>> {
        self.evidence.get(tick.checked_sub(self.evidence[0].tick)? as usize)
    }
}
