//! What only some kinds of session can do. Each call returns whether this one could.

use std::io::Write;
use std::time::Duration;

use super::Session;
use super::any::AnySource;
use crate::present::Presentable;
use crate::replay::{RecordError, RecordOptions};

impl<G: Presentable> Session<G> {
    /// Stops or starts the time. Local play and a replay obey at once. A match does so for all its
    /// players, about a quarter of a second later; the [`phase`](Self::phase) says when it has.
    ///
    /// Returns `false`, and does nothing, for one who is not playing in a match that is under way,
    /// or if its host allows no pause.
    pub fn set_paused(&mut self, is_paused: bool) -> bool {
        if !self.source.get().owns_time() {
            return self.source.get_mut().ask_to_pause(is_paused);
        }
        self.is_paused = is_paused;
        true
    }

    /// Runs local play or a replay at this many times its speed, from 0 to 64. Returns `false`, and
    /// does nothing, in a match or a room.
    pub fn set_speed(&mut self, speed: f64) -> bool {
        self.speed = if speed.is_nan() { 1.0 } else { speed.clamp(0.0, 64.0) };
        self.source.get().owns_time()
    }

    /// Moves a replay to a tick, or between two, or to its nearer end. No events come of it.
    /// Returns `false`, and does nothing, if this is not a replay.
    pub fn seek(&mut self, tick: impl Into<f64>) -> bool {
        let AnySource::Playback(playback) = &mut self.source else { return false };
        playback.seek(tick.into());
        true
    }

    /// Starts local play or a replay again, unpaused. A recording is finished first; call
    /// [`record_to`](Self::record_to) again for the next. Returns `false`, and does nothing, in a
    /// match or a room.
    ///
    /// # Errors
    ///
    /// If writing that recording failed. It restarts all the same.
    pub fn restart(&mut self) -> Result<bool, RecordError> {
        self.is_paused = false;
        match &mut self.source {
            AnySource::Local(local) => local.restart().map(|()| true),
            _ => Ok(self.seek(0)),
        }
    }

    /// Writes a replay of local play or a match to `out`. Call it before the first update, and the
    /// replay is whole. It is finished when the session [ends](super::Phase::Ended), or is finished
    /// or restarted. In a room it gets only the next match; `Room::record_with` records each.
    ///
    /// Returns `false`, and writes nothing, if this is a replay already. A failure to write is
    /// reported by [`finish`](Self::finish).
    pub fn record_to(
        &mut self,
        out: impl Write + Send + Sync + 'static,
        options: &RecordOptions,
    ) -> bool {
        self.source.get_mut().record_to(Box::new(out), options)
    }

    /// Makes local play keep this much of its [`recent`](Self::recent) past, from now on. Returns
    /// `false`, and does nothing, for any other kind: a match is told by its options.
    pub fn keep_recent(&mut self, span: Duration) -> bool {
        let AnySource::Local(local) = &mut self.source else { return false };
        local.keep_recent(span);
        true
    }
}
