//! A simulation, and the records of its committed ticks: the stream and snapshots for guests, and
//! the user's replay.

mod past;

use super::backlog::Backlog;
use super::error::FeedError;
use super::record::Record;
use super::snapshot::{Facts, SNAPSHOT_INTERVAL_SECONDS, Snapshot, Snapshots};
use super::tape::Tape;
use crate::game::{Checksum, Game, Tick};
use crate::net::play::simulation::Simulation;
use crate::net::wire::message::{Blob, Offer, Roster};
use crate::net::wire::transfer::Extent;
use crate::replay::{Budget, Choice, Ending, Limits, Note, Parser, RecordError};

/// Chunks of the stream in a second. More would cost memory; fewer would delay spectators.
const CHUNKS_PER_SECOND: u32 = 10;

pub(crate) struct History<G: Game> {
    pub(crate) simulation: Simulation<G>,
    pub(crate) tape: Tape<G>,
    pub(crate) facts: Facts,
    /// While there is a backlog, that writes it.
    pub(crate) record: Record<G>,
    snapshots: Snapshots,
    backlog: Option<Backlog<G>>,
    /// They are written with the next tick that is committed.
    notes: Vec<Note>,
}

impl<G: Game> History<G> {
    pub(crate) fn new(game: G) -> Self {
        Self {
            tape: Tape::new(&game),
            facts: Facts { names: vec![String::new(); game.players()], no_majority_from: None },
            simulation: Simulation::new(game),
            record: Record::None,
            snapshots: Snapshots::default(),
            backlog: None,
            notes: Vec::new(),
        }
    }

    /// Of the game that the header of a stream holds.
    pub(crate) fn from_header(bytes: &[u8], limits: Limits) -> Result<Self, FeedError> {
        let mut parser = Parser::new(limits);
        parser.feed(bytes);
        let header = parser.header().map_err(FeedError::unreadable)?;
        let header = header.ok_or_else(|| FeedError::unreadable("its header is cut short"))?;
        let mut budget = Budget::new(limits, bytes.len() as u64);
        let game: G = budget
            .load("the game", || header.load())
            .and_then(|game| game)
            .map_err(FeedError::unreadable)?;
        budget.load("the first state", || game.start()).map_err(FeedError::unreadable)?;
        let history = Self::new(game);
        if header.first_state != history.simulation.encoded_state() {
            Err(FeedError::Diverged { tick: 0 })
        } else if bytes != history.tape.header() {
            Err(FeedError::unreadable("its game changes when it is read and written again"))
        } else {
            Ok(history)
        }
    }

    pub(crate) fn game(&self) -> &G {
        self.simulation.game()
    }

    pub(crate) fn committed(&self) -> Tick {
        self.simulation.committed()
    }

    pub(crate) fn chunk_ticks(&self) -> Tick {
        self.game().tick_rate().div_ceil(CHUNKS_PER_SECOND)
    }

    /// Commits up to the start of a round, drops all that was predicted past it, and readies what
    /// the round changes.
    pub(crate) fn begin_round(&mut self, roster: &Roster) {
        self.commit_through(roster.start);
        self.simulation.timeline.rewind(roster.start);
        self.open_record();
        if self.committed() != roster.start {
            return;
        }
        self.tape.end_chunk();
        roster.no_majority_from.into_iter().for_each(|from| self.mark(from));
        let (game, mut notes) = (self.game(), Vec::new());
        let mut state = self.simulation.timeline.state().clone();
        for (slot, player) in &roster.arrivals {
            let (choice, before) = (Choice::new(*slot, &player.choice), Checksum::of(game, &state));
            if !player.choice.is_empty() {
                choice.apply(game, &mut state);
            }
            notes.extend((Checksum::of(game, &state) != before).then_some(Note::Choice(choice)));
            let is_news = player.name != self.facts.names[usize::from(*slot)];
            notes.extend(is_news.then(|| Note::Name { slot: *slot, name: player.name.clone() }));
        }
        self.schedule(notes);
    }

    /// Says that others may have played differently `from` a tick. It cannot wait for the next tick,
    /// which may never come.
    pub(crate) fn mark(&mut self, from: Tick) {
        if self.facts.no_majority_from.is_none() {
            let note = Note::NoMajority { from };
            self.facts.take(&note);
            self.tape.note(&note);
            if self.backlog.is_none() {
                self.open_record();
                self.record.write(|recorder| recorder.note(&note));
            }
        }
    }

    /// Sets the notes that hold from the tick after the committed one.
    pub(crate) fn schedule(&mut self, notes: Vec<Note>) {
        let choice =
            |note: &Note| if let Note::Choice(it) = note { Some(it.clone()) } else { None };
        self.simulation.timeline.choices =
            (self.committed() + 1, notes.iter().filter_map(choice).collect());
        self.notes = notes;
    }

    /// Commits up to `tick`, and ends the stream's chunks where every player does.
    pub(crate) fn commit_through(&mut self, tick: Tick) {
        while self.commit_next(tick) {
            if self.committed().is_multiple_of(self.chunk_ticks()) {
                self.tape.end_chunk();
            }
        }
    }

    pub(crate) fn commit_next(&mut self, limit: Tick) -> bool {
        // No update need stop at the end of a chunk, so the audit gets its chance here.
        self.take_over();
        self.open_record();
        if !self.simulation.commit_next(limit) {
            return false;
        }
        let (game, frame) = (self.simulation.game(), self.simulation.timeline.confirmed());
        let (tick, inputs) = (self.simulation.committed(), &frame.inputs[..game.players()]);
        let mut none = Record::None;
        let record = if self.backlog.is_some() { &mut none } else { &mut self.record };
        for note in self.notes.drain(..) {
            self.facts.take(&note);
            self.tape.note(&note);
            record.write(|recorder| recorder.note(&note));
        }
        self.tape.record(game, inputs, &frame.state);
        record.write(|recorder| recorder.record(game, inputs, &frame.state));
        if tick.is_multiple_of(SNAPSHOT_INTERVAL_SECONDS * game.tick_rate()) {
            self.keep_snapshot();
        }
        true
    }

    /// What guests can fetch.
    pub(crate) fn offer(&self) -> Offer {
        let (tick, stream) = self.tape.agreed();
        Offer {
            header_bytes: self.tape.header().len() as u32,
            tick,
            stream_bytes: stream.start + stream.bytes.len() as u32,
            snapshot: self.snapshots.offer(tick),
        }
    }

    pub(crate) fn extent(&self, blob: Blob) -> Option<Extent<'_>> {
        match blob {
            Blob::Header => Some(Extent::whole(self.tape.header())),
            Blob::Stream | Blob::Past => Some(self.tape.agreed().1),
            Blob::Snapshot(tick) => self.snapshots.bytes(tick).map(Extent::whole),
            _ => None,
        }
    }

    /// Drops the predictions, and finishes the replay.
    pub(crate) fn close(&mut self, ending: Ending) -> Result<(), RecordError> {
        self.simulation.timeline.rewind(0);
        self.simulation.timeline.ledger.cancel_all();
        if let Some(backlog) = self.backlog.take() {
            return self.close_backlog(backlog, ending);
        }
        self.open_record();
        self.record.close(self.simulation.game(), self.simulation.timeline.state(), ending)
    }

    fn open_record(&mut self) {
        if self.backlog.is_none() {
            let (simulation, state) =
                (&self.simulation, &self.simulation.timeline.confirmed().state);
            self.record.open(simulation.game(), simulation.committed(), state);
        }
    }

    fn keep_snapshot(&mut self) {
        self.snapshots.keep(&Snapshot {
            place: self.tape.end(),
            fingerprint: self.simulation.fingerprint(),
            facts: self.facts.clone(),
            state: self.simulation.encoded_state().to_vec(),
        });
    }
}
