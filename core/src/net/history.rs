//! What a peer has simulated, and all that it keeps of the committed ticks: the stream for guests,
//! the user's replay, and the evidence for a desync report.

use std::collections::VecDeque;
use std::io::Write;

use super::End;
use super::message::Fingerprint;
use crate::game::{Checksum, Checksummer, Game, MAX_PLAYERS, Tick};
use crate::replay::{RecordError, RecordOptions, Recorder};
use crate::rollback::timeline::{Inputs, Timeline};

/// Chunks of the stream in a second. More would cost memory; fewer would delay spectators.
const CHUNKS_PER_SECOND: u32 = 10;
/// How many ticks before a desync its report shows.
pub(super) const CONTEXT_TICKS: Tick = 8;

type Writer = Box<dyn Write + Send + Sync>;
pub(super) type Sink = (Writer, RecordOptions);

pub(super) struct History<G: Game> {
    pub(super) timeline: Timeline<G>,
    /// Everyone ends its chunks on the same ticks, so that a guest can go on with anyone's.
    stream: Recorder<G, Vec<u8>>,
    replay: Result<Option<Recorder<G, Writer>>, RecordError>,
    checksummer: Checksummer,
    checksum: Checksum,
    /// The last committed ticks; never empty.
    evidence: VecDeque<Evidence<G>>,
    spare: Vec<Evidence<G>>,
}

pub(super) struct Evidence<G: Game> {
    pub(super) tick: Tick,
    pub(super) fingerprint: Fingerprint,
    pub(super) state: Vec<u8>,
    pub(super) inputs: Inputs<G>,
    pub(super) events: Vec<G::Event>,
}

impl<G: Game> History<G> {
    pub(super) fn new(game: G) -> Self {
        let stream = Recorder::new(&game, Vec::new(), &RecordOptions::default());
        let mut history = Self {
            timeline: Timeline::new(game),
            stream: stream.expect("writing to memory cannot fail"),
            replay: Ok(None),
            checksummer: Checksummer::new(),
            checksum: Checksum::from_bits(0),
            evidence: VecDeque::new(),
            spare: Vec::new(),
        };
        history.keep_evidence();
        history
    }

    pub(super) fn game(&self) -> &G {
        &self.timeline.game
    }

    pub(super) fn committed(&self) -> Tick {
        self.timeline.confirmed_tick()
    }

    pub(super) fn checksum(&self) -> Checksum {
        self.checksum
    }

    pub(super) fn fingerprint(&self) -> Fingerprint {
        self.evidence.back().map(|newest| newest.fingerprint).unwrap_or_default()
    }

    /// The end, if no more ticks are to be committed here. `last_tick` is the match's, and this peer
    /// may have set itself an earlier one.
    pub(super) fn end(&self, last_tick: Tick) -> Option<End> {
        let is_last = self.committed() >= last_tick || self.is_over();
        self.timeline.is_finished().then_some(if is_last { End::Finished } else { End::Left })
    }

    pub(super) fn is_over(&self) -> bool {
        self.game().is_over(&self.timeline.confirmed().state)
    }

    /// How far a peer may run ahead of its committed tick. A rejoin holds commits up for a while.
    pub(super) fn max_lead(&self) -> Tick {
        2 * super::MAX_PREDICTION_WINDOW + 2 * self.game().tick_rate()
    }

    pub(super) fn stream(&mut self) -> &[u8] {
        self.stream.get_mut()
    }

    /// Commits up to `tick`, and ends the stream's chunks where every player does.
    pub(super) fn commit_through(&mut self, tick: Tick) {
        let chunk_ticks = self.game().tick_rate().div_ceil(CHUNKS_PER_SECOND);
        while self.commit_next(tick) {
            if self.committed().is_multiple_of(chunk_ticks) {
                self.end_chunk();
            }
        }
    }

    pub(super) fn commit_next(&mut self, limit: Tick) -> bool {
        if !self.timeline.confirm_next(limit) {
            return false;
        }
        let (game, frame) = (&self.timeline.game, self.timeline.confirmed());
        let inputs = &frame.inputs[..game.players()];
        self.stream.record(game, inputs, &frame.state).expect("the timeline stops with the match");
        if let Ok(Some(replay)) = &mut self.replay
            && let Err(error) = replay.record(game, inputs, &frame.state)
        {
            self.replay = Err(error);
        }
        self.keep_evidence();
        true
    }

    pub(super) fn end_chunk(&mut self) {
        self.stream.flush().expect("writing to memory cannot fail");
    }

    fn keep_evidence(&mut self) {
        let frame = self.timeline.confirmed();
        self.checksum = self.checksummer.checksum(&self.timeline.game, &frame.state);
        let link = [self.fingerprint(), self.checksum.to_bits().to_le_bytes()];
        let mut evidence = self.spare.pop().unwrap_or_else(Evidence::blank);
        evidence.tick = self.committed();
        evidence.fingerprint = Checksum::of_bytes(link.as_flattened()).to_bits().to_le_bytes();
        self.checksummer.encoded().clone_into(&mut evidence.state);
        evidence.inputs = frame.inputs;
        evidence.events.clone_from(&frame.events);
        self.evidence.push_back(evidence);
    }

    /// Drops the evidence that cannot be needed, now that all agree on tick `agreed`.
    pub(super) fn forget_agreed(&mut self, agreed: Tick) {
        let disputable = self.committed().saturating_sub(agreed).min(2 * self.max_lead());
        let surplus = self.evidence.len().saturating_sub((disputable + CONTEXT_TICKS) as usize);
        self.spare.extend(self.evidence.drain(..surplus));
    }

    pub(super) fn evidence(&self) -> &VecDeque<Evidence<G>> {
        &self.evidence
    }

    pub(super) fn evidence_at(&self, tick: Tick) -> Option<&Evidence<G>> {
        self.evidence.get(tick.checked_sub(self.evidence.front()?.tick)? as usize)
    }

    pub(super) fn record_to(&mut self, (out, options): Sink) {
        let state = &self.timeline.confirmed().state;
        self.replay =
            Recorder::resume(self.game(), out, &options, self.committed(), state).map(Some);
    }

    /// Drops the predictions, and finishes the replay.
    pub(super) fn close(&mut self, end: &End) -> Result<(), RecordError> {
        self.timeline.rewind(0);
        self.timeline.ledger.cancel_all();
        let Some(replay) = std::mem::replace(&mut self.replay, Ok(None))? else { return Ok(()) };
        replay.finish(self.game(), self.timeline.state(), end.ending(self.is_over())).map(drop)
    }
}

impl<G: Game> Evidence<G> {
    fn blank() -> Self {
        let (state, events) = (Vec::new(), Vec::new());
        Self { tick: 0, fingerprint: [0; 8], state, inputs: [None; MAX_PLAYERS], events }
    }
}
