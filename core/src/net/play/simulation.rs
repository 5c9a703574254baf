//! What a peer has simulated, and the evidence that it keeps for a desync report.

use std::collections::VecDeque;

use crate::game::{Checksum, Checksummer, Game, MAX_PLAYERS, Tick};
use crate::net::wire::message::Fingerprint;
use crate::rollback::timeline::{Inputs, Timeline};

/// The longest [`MatchOptions::with_input_delay`](crate::net::MatchOptions::with_input_delay).
pub const MAX_INPUT_DELAY: Tick = 60;

/// The largest [`MatchOptions::with_prediction_window`](crate::net::MatchOptions::with_prediction_window).
pub const MAX_PREDICTION_WINDOW: Tick = 60;

/// How many ticks before a desync its report shows.
pub(crate) const CONTEXT_TICKS: Tick = 8;

pub(crate) struct Simulation<G: Game> {
    pub(crate) timeline: Timeline<G>,
    checksummer: Checksummer,
    checksum: Checksum,
    /// The last committed ticks; never empty.
    evidence: VecDeque<Evidence<G>>,
    spare: Vec<Evidence<G>>,
}

pub(crate) struct Evidence<G: Game> {
    pub(crate) tick: Tick,
    pub(crate) fingerprint: Fingerprint,
    pub(crate) state: Vec<u8>,
    pub(crate) inputs: Inputs<G>,
    pub(crate) events: Vec<G::Event>,
}

impl<G: Game> Evidence<G> {
    fn blank() -> Self {
        let (state, events) = (Vec::new(), Vec::new());
        Self { tick: 0, fingerprint: [0; 8], state, inputs: [None; MAX_PLAYERS], events }
    }
}

impl<G: Game> Simulation<G> {
    pub(crate) fn new(game: G) -> Self {
        let mut simulation = Self {
            timeline: Timeline::new(game),
            checksummer: Checksummer::new(),
            checksum: Checksum::from_bits(0),
            evidence: VecDeque::new(),
            spare: Vec::new(),
        };
        simulation.keep_evidence(None);
        simulation
    }

    pub(crate) fn game(&self) -> &G {
        &self.timeline.game
    }

    pub(crate) fn committed(&self) -> Tick {
        self.timeline.confirmed_tick()
    }

    pub(crate) fn checksum(&self) -> Checksum {
        self.checksum
    }

    pub(crate) fn fingerprint(&self) -> Fingerprint {
        self.evidence.back().map(|newest| newest.fingerprint).unwrap_or_default()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.game().is_over(&self.timeline.confirmed().state)
    }

    /// How far a peer may run ahead of its committed tick. A rejoin holds commits up for a while.
    pub(crate) fn max_lead(&self) -> Tick {
        2 * MAX_PREDICTION_WINDOW + 2 * self.game().tick_rate()
    }

    /// The encoding of the committed state.
    pub(crate) fn encoded_state(&self) -> &[u8] {
        self.checksummer.encoded()
    }

    /// Goes on from the `state` after a later `tick`.
    pub(crate) fn skip_to(&mut self, tick: Tick, state: G::State, fingerprint: Fingerprint) {
        self.timeline.skip_to(tick, state);
        self.evidence.clear();
        self.keep_evidence(Some(fingerprint));
    }

    /// Commits the oldest predicted tick, if there is one and it is no later than `limit`.
    pub(crate) fn commit_next(&mut self, limit: Tick) -> bool {
        let has_moved = self.timeline.confirm_next(limit);
        if has_moved {
            self.keep_evidence(None);
        }
        has_moved
    }

    fn keep_evidence(&mut self, fingerprint: Option<Fingerprint>) {
        let frame = self.timeline.confirmed();
        self.checksum = self.checksummer.checksum(&self.timeline.game, &frame.state);
        let mut evidence = self.spare.pop().unwrap_or_else(Evidence::blank);
        evidence.tick = self.committed();
        evidence.fingerprint =
            fingerprint.unwrap_or_else(|| chain(self.fingerprint(), self.checksum));
        self.checksummer.encoded().clone_into(&mut evidence.state);
        evidence.inputs = frame.inputs;
        evidence.events.clone_from(&frame.events);
        self.evidence.push_back(evidence);
    }

    /// Drops the evidence that cannot be needed, now that all agree on tick `agreed`.
    pub(crate) fn forget_agreed(&mut self, agreed: Tick) {
        let disputable = self.committed().saturating_sub(agreed).min(2 * self.max_lead());
        let surplus = self.evidence.len().saturating_sub((disputable + CONTEXT_TICKS) as usize);
        self.spare.extend(self.evidence.drain(..surplus));
    }

    pub(crate) fn evidence(&self) -> &VecDeque<Evidence<G>> {
        &self.evidence
    }

    pub(crate) fn evidence_at(&self, tick: Tick) -> Option<&Evidence<G>> {
        self.evidence.get(tick.checked_sub(self.evidence.front()?.tick)? as usize)
    }
}

impl<G: Game> Clone for Evidence<G> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), events: self.events.clone(), ..*self }
    }
}

/// The fingerprint of the tick after the `earlier` one.
pub(crate) fn chain(earlier: Fingerprint, checksum: Checksum) -> Fingerprint {
    let link = [earlier, checksum.to_bits().to_le_bytes()];
    Checksum::of_bytes(link.as_flattened()).to_bits().to_le_bytes()
}
