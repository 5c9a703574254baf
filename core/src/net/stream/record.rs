//! The user's own replay of a match. A failure to write it never disturbs play.

use std::io::{self, Write};

use crate::game::{Game, Tick};
use crate::replay::{Ending, RecordError, RecordOptions, Recorder};

pub(crate) type Writer = Box<dyn Write + Send + Sync>;

/// Where a replay is to go. It is opened only once the replay's first tick is known.
pub(crate) struct Sink {
    pub(crate) open: Box<dyn FnOnce() -> io::Result<Writer> + Send + Sync>,
    pub(crate) options: RecordOptions,
}

pub(crate) enum Record<G: Game> {
    None,
    Unopened(Sink),
    Open(Box<Recorder<G, Writer>>),
    Failed(RecordError),
}

impl<G: Game> Record<G> {
    /// Starts it with the `state` after `tick`, unless it has started.
    pub(crate) fn open(&mut self, game: &G, tick: Tick, state: &G::State) {
        if !matches!(self, Self::Unopened(_)) {
            return;
        }
        let Self::Unopened(Sink { open, options }) = std::mem::replace(self, Self::None) else {
            return;
        };
        let resume = |out| Recorder::resume(game, out, &options, tick, state);
        let opened = open().map_err(RecordError::from).and_then(resume);
        *self = opened.map_or_else(Self::Failed, |recorder| Self::Open(recorder.into()));
    }

    pub(crate) fn write<T>(
        &mut self,
        write: impl FnOnce(&mut Recorder<G, Writer>) -> Result<T, RecordError>,
    ) {
        if let Self::Open(recorder) = self
            && let Err(error) = write(recorder)
        {
            *self = Self::Failed(error);
        }
    }

    pub(crate) fn close(
        &mut self,
        game: &G,
        state: &G::State,
        ending: Ending,
    ) -> Result<(), RecordError> {
        match std::mem::replace(self, Self::None) {
            Self::Open(recorder) => recorder.finish(game, state, ending).map(drop),
            Self::Failed(error) => Err(error),
            Self::None | Self::Unopened(_) => Ok(()),
        }
    }
}
