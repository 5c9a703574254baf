//! Pausing and resuming.

use std::time::Duration;

use super::Player;
use crate::game::Game;
use crate::net::stream::history::History;
use crate::net::wire::message::Hold;

impl<G: Game> Player<G> {
    /// Returns whether a pause is now coming, or has come.
    pub(crate) fn pause(&mut self, history: &History<G>) -> bool {
        let is_allowed = self.is_playing() && !self.longest_pause().is_zero();
        if is_allowed {
            self.round.ask_for_hold(history.chunk_ticks());
        }
        is_allowed
    }

    pub(crate) fn resume(&mut self) {
        self.round.holds.lift();
    }

    pub(super) fn longest_pause(&self) -> Duration {
        Duration::from_millis(self.round.roster.terms.longest_pause_ms.into())
    }

    pub(super) fn mind_pause(&mut self, now: Duration) {
        let since = |hold: Hold| {
            self.paused.filter(|(old, _)| old.tick == hold.tick).map_or(now, |it| it.1)
        };
        self.paused = self.round.hold().map(|hold| (hold, since(hold)));
        let Some((_, since)) = self.paused else { return };
        // What is pressed in a pause is meant for a menu.
        self.sampler.latch.take();
        self.liveness.hope(now);
        if now >= since + self.longest_pause() {
            self.resume();
        }
    }
}
