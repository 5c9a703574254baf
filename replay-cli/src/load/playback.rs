//! A replay file, and a place in it.

use std::path::Path;

use foothold::present::{Frame, Presentable};
use foothold::replay::{Limits, Replay};
use foothold::session::Session;
use miette::Result;

use super::replay::replay_if;

/// A session that is known to be a playback, so that nothing of it is optional.
pub(crate) struct Playback<G: Presentable> {
    #[cfg(feature = "window")]
    pub(crate) name: String,
    session: Session<G>,
}

impl<G: Presentable> Playback<G> {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        Ok(Self {
            #[cfg(feature = "window")]
            name: path.display().to_string(),
            session: Session::playback(replay_if(path, Limits::default(), |_| true)?),
        })
    }

    pub(crate) fn replay(&self) -> &Replay<G> {
        self.session.replay().expect("a playback has a replay")
    }

    pub(crate) fn frame(&self) -> Frame<'_, G> {
        self.session.frame().expect("a playback has a frame")
    }

    #[cfg(feature = "window")]
    pub(crate) fn tick(&self) -> foothold::Tick {
        self.session.tick()
    }

    pub(crate) fn seek(&mut self, time: f64) {
        self.session.seek(time);
    }
}
