//! A replay as a session's source.

use std::time::Duration;

use super::reel::Reel;
use super::source::{Phase, Source};
use crate::game::{Game, Tick};
use crate::present::Frame;
use crate::replay::Replay;
use crate::rollback::Notice;

/// Up to here, stepping on is quicker than starting from one of the replay's snapshots.
const NEAR_TICKS: Tick = 128;

pub(super) struct Playback<G: Game> {
    replay: Replay<G>,
    reel: Reel<G>,
    has_left: bool,
}

impl<G: Game> Playback<G> {
    pub(super) fn new(replay: Replay<G>) -> Self {
        Self { reel: reel_at(&replay, 0), replay, has_left: false }
    }

    pub(super) fn replay(&self) -> &Replay<G> {
        &self.replay
    }

    pub(super) fn seek(&mut self, time: f64) {
        let info = self.replay.info();
        let time = time.max(info.first_tick.into()).min(info.ticks.into());
        let tick = time.ceil() as Tick;
        if tick.checked_sub(self.reel.tick).is_none_or(|ahead| ahead > NEAR_TICKS) {
            self.reel = reel_at(&self.replay, tick.saturating_sub(1));
        }
        while self.reel.tick < tick {
            let (replay, next) = (&self.replay, self.reel.tick + 1);
            self.reel.skip(replay.game(), replay.choices(next), replay.inputs(next));
        }
        self.reel.set_blend(1.0 - (f64::from(tick) - time));
        self.reel.ledger.clear_notices();
        self.has_left = false;
    }

    fn is_at_end(&self) -> bool {
        self.has_left || self.reel.tick == self.replay.info().ticks
    }
}

fn reel_at<G: Game>(replay: &Replay<G>, tick: Tick) -> Reel<G> {
    let place = replay.seek(tick);
    Reel::new(place.tick(), place.into_state())
}

impl<G: Game> Source<G> for Playback<G> {
    fn update(&mut self, _: Duration, played: Option<Duration>, _: &[G::Input]) {
        self.reel.ledger.clear_notices();
        self.reel.pass(self.replay.game(), played.unwrap_or_default());
        while self.reel.take_due(self.is_at_end()) {
            let (replay, next) = (&self.replay, self.reel.tick + 1);
            self.reel.play(replay.game(), replay.choices(next), replay.inputs(next));
        }
    }

    fn phase(&self) -> Phase {
        if self.is_at_end() { Phase::Ended } else { Phase::Running }
    }

    fn frame(&self) -> Option<Frame<'_, G>> {
        Some(self.reel.frame(self.replay.game()))
    }

    fn tick(&self) -> Tick {
        self.reel.tick
    }

    fn events(&self) -> &[Notice<G::Event>] {
        self.reel.ledger.notices()
    }

    fn leave(&mut self) {
        self.has_left = true;
    }
}
