use std::fmt;

use super::follower::Follower;
use crate::game::{Checksum, Game, Tick};
use crate::replay::Replay;

const SNAPSHOT_INTERVAL_TICKS: Tick = 256;
/// Counted in encoded bytes. Past it, snapshots are thinned out and seeking takes longer.
const MAX_SNAPSHOT_BYTES: usize = 64 << 20;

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

/// Simulated states at even intervals. The file's keyframes will not do: they are far apart, and a
/// diverged replay's would make a state depend on the way that it was reached.
pub(super) struct Snapshots<G: Game> {
    kept: Vec<Snapshot<G>>,
    interval_ticks: Tick,
    bytes: usize,
}

struct Snapshot<G: Game> {
    tick: Tick,
    state: G::State,
    events: Vec<G::Event>,
    bytes: usize,
}

impl<G: Game> Snapshots<G> {
    pub(super) fn new(start: &Follower<G>) -> Self {
        let mut this = Self { kept: Vec::new(), interval_ticks: SNAPSHOT_INTERVAL_TICKS, bytes: 0 };
        this.keep(start);
        this
    }

    /// Keeps the follower's state if one is due.
    pub(super) fn offer(&mut self, follower: &Follower<G>) {
        let first_tick = self.kept[0].tick;
        let is_due = |tick: Tick, interval| (tick - first_tick).is_multiple_of(interval);
        if !is_due(follower.tick(), self.interval_ticks) {
            return;
        }
        self.keep(follower);
        if self.bytes > MAX_SNAPSHOT_BYTES {
            self.interval_ticks = self.interval_ticks.saturating_mul(2);
            self.kept.retain(|snapshot| is_due(snapshot.tick, self.interval_ticks));
            self.bytes = self.kept.iter().map(|snapshot| snapshot.bytes).sum();
        }
    }

    /// `tick` is one of the replay's.
    pub(super) fn seek<'a>(&self, replay: &'a Replay<G>, tick: Tick) -> Playback<'a, G> {
        let nearest = &self.kept[self.kept.partition_point(|snapshot| snapshot.tick <= tick) - 1];
        let (state, events) = (nearest.state.clone(), nearest.events.clone());
        let mut playback = Playback { replay, tick: nearest.tick, state, events };
        while playback.tick < tick && playback.advance() {}
        playback
    }

    fn keep(&mut self, follower: &Follower<G>) {
        let (state, events) = (follower.state().clone(), follower.events().to_vec());
        let bytes = follower.encoded_state().len() + size_of_val(follower.events());
        self.kept.push(Snapshot { tick: follower.tick(), state, events, bytes });
        self.bytes += bytes;
    }
}
