//! Simulates a stretch of the stream beside the live match, checks it, and records it.

use super::error::FeedError;
use super::record::Record;
use crate::game::{Checksum, Checksummer, Game, Tick};
use crate::net::membership::roster::LAST_TICK;
use crate::net::play::simulation::{Simulation, chain};
use crate::net::wire::message::Fingerprint;
use crate::net::wire::transfer::Extent;
use crate::replay::{Bookmark, Budget, Limits, Note, Passage, Passages};
use crate::rollback::timeline::Inputs;

/// The stream is handed to the parser in these, so that it never holds a copy of all.
const SLICE_BYTES: usize = 32 << 10;

pub(crate) struct Audit<G: Game> {
    pub(crate) tick: Tick,
    pub(crate) state: G::State,
    pub(crate) fingerprint: Fingerprint,
    passages: Passages<G::Input>,
    /// The offset of the first byte that `passages` has not had.
    fed: u32,
    notes: Vec<Note>,
    checksummer: Checksummer,
    events: Vec<G::Event>,
    work: Budget,
}

impl<G: Game> Audit<G> {
    /// Stands at the committed tick of `simulation`, whose stream ends at `place`.
    pub(crate) fn new(simulation: &Simulation<G>, place: Bookmark, limits: Limits) -> Self {
        Self {
            tick: simulation.committed(),
            state: simulation.timeline.confirmed().state.clone(),
            fingerprint: simulation.fingerprint(),
            passages: Passages::new(place, simulation.game().players(), LAST_TICK),
            fed: place.offset,
            notes: Vec::new(),
            checksummer: Checksummer::new(),
            events: Vec::new(),
            work: Budget::new(limits, place.offset.into()),
        }
    }

    /// Follows `stream`, which reaches back to where this stands, for at most `budget` ticks.
    pub(crate) fn follow(
        &mut self,
        game: &G,
        stream: Extent<'_>,
        record: &mut Record<G>,
        budget: Tick,
    ) -> Result<(), FeedError> {
        record.open(game, self.tick, &self.state);
        let last = self.tick.saturating_add(budget);
        while self.tick < last {
            match self.passages.next().map_err(FeedError::unreadable)? {
                Some(Passage::Note(mark @ Note::NoMajority { .. })) => {
                    record.write(|it| it.note(&mark));
                }
                Some(Passage::Note(note)) => self.notes.push(note),
                // A dropped player has the first ticks of a chunk already.
                Some(Passage::Tick(recorded)) if recorded.tick <= self.tick => {}
                Some(Passage::Tick(recorded)) => {
                    let is_past_the_end = game.is_over(&self.state);
                    if is_past_the_end
                        || !recorded.led_to(self.step(game, &recorded.inputs, record)?)
                    {
                        return Err(FeedError::Diverged { tick: recorded.tick });
                    }
                }
                None => {
                    let rest = &stream.bytes[(self.fed - stream.start) as usize..];
                    let Some(slice) = rest.chunks(SLICE_BYTES).next() else { break };
                    self.passages.feed(slice);
                    self.fed += slice.len() as u32;
                    self.work.earn(self.fed.into());
                }
            }
        }
        Ok(())
    }

    fn step(
        &mut self,
        game: &G,
        inputs: &Inputs<G>,
        record: &mut Record<G>,
    ) -> Result<Checksum, FeedError> {
        let inputs = &inputs[..game.players()];
        self.events.clear();
        let simulate = || {
            for note in &self.notes {
                if let Note::Choice(choice) = note {
                    choice.apply(game, &mut self.state);
                }
            }
            game.step(&mut self.state, inputs, &mut self.events);
        };
        self.work.tick(self.tick + 1, simulate).map_err(FeedError::unreadable)?;
        self.notes.drain(..).for_each(|note| record.write(|recorder| recorder.note(&note)));
        record.write(|recorder| recorder.record(game, inputs, &self.state));
        let checksum = self.checksummer.checksum(game, &self.state);
        (self.tick, self.fingerprint) = (self.tick + 1, chain(self.fingerprint, checksum));
        Ok(checksum)
    }
}
