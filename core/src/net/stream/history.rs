//! A simulation, and the records of its committed ticks: the stream for guests and the user's replay.

use std::io::Write;

use crate::game::{Game, Tick};
use crate::net::play::simulation::Simulation;
use crate::replay::{Ending, RecordError, RecordOptions, Recorder};

/// Chunks of the stream in a second. More would cost memory; fewer would delay spectators.
const CHUNKS_PER_SECOND: u32 = 10;
type Writer = Box<dyn Write + Send + Sync>;
pub(crate) type Sink = (Writer, RecordOptions);

pub(crate) struct History<G: Game> {
    pub(crate) simulation: Simulation<G>,
    /// Everyone ends its chunks on the same ticks, so that a guest can go on with anyone's.
    stream: Recorder<G, Vec<u8>>,
    replay: Result<Option<Recorder<G, Writer>>, RecordError>,
}

impl<G: Game> History<G> {
    pub(crate) fn new(game: G) -> Self {
        let stream = Recorder::new(&game, Vec::new(), &RecordOptions::default());
        let stream = stream.expect("writing to memory cannot fail");
        Self { simulation: Simulation::new(game), stream, replay: Ok(None) }
    }

    pub(crate) fn game(&self) -> &G {
        self.simulation.game()
    }

    pub(crate) fn committed(&self) -> Tick {
        self.simulation.committed()
    }

    pub(crate) fn stream(&mut self) -> &[u8] {
        self.stream.get_mut()
    }

    /// Commits up to `tick`, and ends the stream's chunks where every player does.
    pub(crate) fn commit_through(&mut self, tick: Tick) {
        let chunk_ticks = self.game().tick_rate().div_ceil(CHUNKS_PER_SECOND);
        while self.commit_next(tick) {
            if self.committed().is_multiple_of(chunk_ticks) {
                self.end_chunk();
            }
        }
    }

    pub(crate) fn commit_next(&mut self, limit: Tick) -> bool {
        if !self.simulation.commit_next(limit) {
            return false;
        }
        let (game, frame) = (&self.simulation.timeline.game, self.simulation.timeline.confirmed());
        let inputs = &frame.inputs[..game.players()];
        self.stream.record(game, inputs, &frame.state).expect("the timeline stops with the match");
        if let Ok(Some(replay)) = &mut self.replay
            && let Err(error) = replay.record(game, inputs, &frame.state)
        {
            self.replay = Err(error);
        }
        true
    }

    pub(crate) fn end_chunk(&mut self) {
        self.stream.flush().expect("writing to memory cannot fail");
    }

    pub(crate) fn record_to(&mut self, (out, options): Sink) {
        let state = &self.simulation.timeline.confirmed().state;
        self.replay =
            Recorder::resume(self.game(), out, &options, self.committed(), state).map(Some);
    }

    /// Drops the predictions, and finishes the replay.
    pub(crate) fn close(&mut self, ending: Ending) -> Result<(), RecordError> {
        self.simulation.timeline.rewind(0);
        self.simulation.timeline.ledger.cancel_all();
        let Some(replay) = std::mem::replace(&mut self.replay, Ok(None))? else { return Ok(()) };
        replay.finish(self.game(), self.simulation.timeline.state(), ending).map(drop)
    }
}
