use std::fmt;

use super::open::Replay;
use crate::game::{Checksum, Game, Stamped, Tick};

impl<G: Game> Replay<G> {
    /// Every event, in order. The first call plays the replay through.
    pub fn events(&self) -> &[Stamped<G::Event>] {
        self.events.get_or_init(|| {
            let (mut playback, mut events) = (self.seek(0), Vec::new());
            while playback.advance() {
                let stamp = |event| Stamped { tick: playback.tick(), event };
                events.extend(playback.events().iter().cloned().map(stamp));
            }
            events
        })
    }

    /// A playback that stands at `tick`, or at the nearer end if the replay lacks that tick. Ticks
    /// may be sought in any order: each costs one clone of a state and at most 255 steps, or more
    /// steps where the states for that would not fit in 64 MiB.
    pub fn seek(&self, tick: Tick) -> Playback<'_, G> {
        let tick = tick.clamp(self.info().first_tick, self.info().ticks);
        let nearest = self.snapshots.nearest(tick);
        let (state, events) = (nearest.state.clone(), nearest.events.clone());
        let mut playback = Playback { replay: self, tick: nearest.tick, state, events };
        while playback.tick < tick && playback.advance() {}
        playback
    }
}

/// A place in a [`Replay`], from [`Replay::seek`].
pub struct Playback<'a, G: Game> {
    replay: &'a Replay<G>,
    tick: Tick,
    state: G::State,
    events: Vec<G::Event>,
}

impl<'a, G: Game> Playback<'a, G> {
    /// Moves on by one tick. At the end of the replay it stays, and returns `false`.
    pub fn advance(&mut self) -> bool {
        if self.tick == self.replay.info().ticks {
            return false;
        }
        self.tick += 1;
        self.events.clear();
        for choice in self.replay.choices(self.tick) {
            choice.apply(self.replay.game(), &mut self.state);
        }
        self.replay.game().step(&mut self.state, self.replay.inputs(self.tick), &mut self.events);
        true
    }

    /// Where it stands.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// The state after that tick.
    pub fn state(&self) -> &G::State {
        &self.state
    }

    /// The state after that tick, to keep.
    pub fn into_state(self) -> G::State {
        self.state
    }

    /// The inputs that led to the state. The replay's first tick has none.
    pub fn inputs(&self) -> &'a [Option<G::Input>] {
        self.replay.inputs(self.tick)
    }

    /// The events of that tick.
    pub fn events(&self) -> &[G::Event] {
        &self.events
    }

    /// The state's checksum.
    pub fn checksum(&self) -> Checksum {
        Checksum::of(self.replay.game(), &self.state)
    }

    pub(in crate::replay) fn game(&self) -> &'a G {
        self.replay.game()
    }
}

impl<G: Game> fmt::Debug for Playback<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Playback").field("tick", &self.tick).finish_non_exhaustive()
    }
}
