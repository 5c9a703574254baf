use std::io::{self, Write};
use std::marker::PhantomData;

use super::{RecordError, RecordOptions};
use crate::game::{Checksum, Checksummer, Game, Manifest, Tick, as_stored};
use crate::replay::format::{
    Choice, End, Ending, Header, KEYFRAME_INTERVAL_SECONDS, Note, TicksWriter, frame::Chain, kind,
};

/// Writes a replay while the match goes on.
///
/// Each second of play reaches the writer in one `write_all`, followed by a `flush`, so a file needs
/// no buffer, and a process that is killed loses at most a second. Without
/// [`finish`](Self::finish) the replay is readable, but [unfinished](crate::replay::Status::Unfinished).
#[derive(Debug)]
pub struct Recorder<G, W> {
    out: W,
    /// Whole chunks that `out` has not seen yet.
    unsent: Vec<u8>,
    has_failed: bool,
    chain: Chain,
    ticks: TicksWriter,
    ticks_body: Vec<u8>,
    checksummer: Checksummer,
    checksum: Checksum,
    tick: Tick,
    keyframe_tick: Tick,
    is_over: bool,
    game: PhantomData<fn(&G)>,
}

impl<G: Game, W: Write> Recorder<G, W> {
    /// Starts the replay of a whole match, and writes its header.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn new(game: &G, out: W, options: &RecordOptions) -> Result<Self, RecordError> {
        Self::resume(game, out, options, 0, &game.start())
    }

    /// Starts a replay in the middle of a match, from the `state` after `tick`. It can only ever
    /// verify as [partial](crate::replay::Status::Partial).
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn resume(
        game: &G,
        out: W,
        options: &RecordOptions,
        tick: Tick,
        state: &G::State,
    ) -> Result<Self, RecordError> {
        let mut checksummer = Checksummer::new();
        let checksum = checksummer.checksum(game, state);
        let header = Header {
            manifest: Manifest::of(game),
            metadata: options.metadata.clone(),
            first_tick: tick,
            first_state: checksummer.encoded().to_vec(),
        };
        let mut recorder = Self {
            out,
            unsent: Vec::new(),
            has_failed: false,
            chain: Chain::default(),
            ticks: TicksWriter::new(game.players()),
            ticks_body: Vec::new(),
            checksummer,
            checksum,
            tick,
            keyframe_tick: tick,
            is_over: game.is_over(state),
            game: PhantomData,
        };
        recorder.chain.write_preamble(&mut recorder.unsent);
        recorder.chain.write_chunk(kind::HEADER, &header.encode(), &mut recorder.unsent);
        recorder.flush()?;
        Ok(recorder)
    }

    /// Records the next tick: its `inputs` and the state that they led to, whose checksum it returns.
    /// Under rollback, pass confirmed ticks only.
    ///
    /// # Errors
    ///
    /// If writing fails, the match was already over, or there is not one input for each slot.
    pub fn record(
        &mut self,
        game: &G,
        inputs: &[Option<G::Input>],
        state_after: &G::State,
    ) -> Result<Checksum, RecordError> {
        self.check_writable()?;
        let next = self.tick.checked_add(1).filter(|_| !self.is_over);
        let tick = next.ok_or(RecordError::AlreadyOver { tick: self.tick })?;
        let (given, players) = (inputs.len(), self.ticks.players());
        if given != players {
            return Err(RecordError::InputCount { tick, given, players });
        }
        if let Some(slot) = inputs.iter().position(|&input| input.map(as_stored) != input) {
            return Err(RecordError::LossyInput { tick, slot });
        }
        self.tick = tick;
        self.is_over = game.is_over(state_after);
        self.checksum = self.checksummer.checksum(game, state_after);
        self.ticks.push(inputs, self.checksum);
        // Counted from tick 0, so that all replays of a match have their keyframes at the same ticks.
        if tick.is_multiple_of(game.tick_rate() * KEYFRAME_INTERVAL_SECONDS) {
            self.add_keyframe();
        }
        if tick.is_multiple_of(game.tick_rate()) {
            self.flush()?;
        }
        Ok(self.checksum)
    }

    /// Records that `choice` is [applied](Game::apply_choice) for `slot` before the next tick. A
    /// slot has at most one for each tick.
    ///
    /// # Errors
    ///
    /// If writing fails, or there is no such slot.
    pub fn record_choice(&mut self, slot: usize, choice: &[u8]) -> Result<(), RecordError> {
        self.note(&Note::Choice(Choice::new(self.check_slot(slot)?, choice)))
    }

    /// Records who has `slot` from the next tick on.
    ///
    /// # Errors
    ///
    /// If writing fails, or there is no such slot.
    pub fn record_name(&mut self, slot: usize, name: &str) -> Result<(), RecordError> {
        self.note(&Note::Name { slot: self.check_slot(slot)?, name: name.to_owned() })
    }

    pub(crate) fn note(&mut self, note: &Note) -> Result<(), RecordError> {
        self.close_ticks();
        let (kind, body) = note.encode();
        self.chain.write_chunk(kind, &body, &mut self.unsent);
        self.flush()
    }

    fn check_slot(&self, slot: usize) -> Result<u8, RecordError> {
        let players = self.ticks.players();
        if slot < players { Ok(slot as u8) } else { Err(RecordError::NoSuchSlot { slot, players }) }
    }

    /// Writes all recorded ticks now, as a live feed needs. Each call costs about 30 bytes.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn flush(&mut self) -> Result<(), RecordError> {
        self.check_writable()?;
        self.close_ticks();
        let sent = self.out.write_all(&self.unsent).and_then(|()| self.out.flush());
        self.unsent.clear();
        self.has_failed = sent.is_err();
        Ok(sent?)
    }

    /// Ends the replay with the outcome of `state`, the last one recorded, and returns the writer.
    ///
    /// # Errors
    ///
    /// If writing fails, or if the replay would not verify because `state` or `ending` is at odds
    /// with what was recorded. It then has all its ticks, but stays unfinished.
    pub fn finish(mut self, game: &G, state: &G::State, ending: Ending) -> Result<W, RecordError> {
        if self.keyframe_tick != self.tick {
            self.add_keyframe();
        }
        self.flush()?;
        let tick = self.tick;
        if self.checksummer.checksum(game, state) != self.checksum {
            return Err(RecordError::WrongState { tick });
        }
        if ending == Ending::MatchOver && !self.is_over {
            return Err(RecordError::NotOver { tick });
        }
        let outcome_json = serde_json::to_string(&game.outcome(state))
            .map_err(|error| RecordError::Outcome { tick, reason: error.to_string() })?;
        self.chain.write_chunk(kind::END, &End { ending, outcome_json }.encode(), &mut self.unsent);
        self.flush()?;
        Ok(self.out)
    }

    /// The last tick recorded.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// The writer, say to take what has gathered in a `Vec<u8>`.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.out
    }

    /// Part of a chunk may have gone out before a failure, so anything more would be damage.
    fn check_writable(&self) -> io::Result<()> {
        if self.has_failed { Err(io::Error::other("an earlier write failed")) } else { Ok(()) }
    }

    fn close_ticks(&mut self) {
        if !self.ticks.is_empty() {
            self.ticks.take(self.checksum, &mut self.ticks_body);
            self.chain.write_chunk(kind::TICKS, &self.ticks_body, &mut self.unsent);
        }
    }

    fn add_keyframe(&mut self) {
        self.close_ticks();
        self.chain.write_chunk(kind::KEYFRAME, self.checksummer.encoded(), &mut self.unsent);
        self.keyframe_tick = self.tick;
    }
}

#[cfg(feature = "net")]
impl<G: Game> Recorder<G, Vec<u8>> {
    pub(crate) fn written(&self) -> &[u8] {
        &self.out
    }

    /// The place after the last chunk, which lies at `offset`.
    pub(crate) fn bookmark(&self, offset: u32) -> crate::replay::Bookmark {
        let tick = self.tick - self.ticks.len() as Tick;
        crate::replay::Bookmark { tick, offset, chain: self.chain }
    }

    /// Writes on from a later place in the same replay, and returns what it has written so far.
    pub(crate) fn skip_to(
        &mut self,
        game: &G,
        place: crate::replay::Bookmark,
        state: &G::State,
    ) -> Vec<u8> {
        (self.tick, self.chain, self.ticks) =
            (place.tick, place.chain, TicksWriter::new(game.players()));
        (self.checksum, self.is_over) =
            (self.checksummer.checksum(game, state), game.is_over(state));
        std::mem::take(&mut self.out)
    }
}
