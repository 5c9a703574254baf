use super::follower::Follower;
use crate::game::{Game, Tick};

const SNAPSHOT_INTERVAL_TICKS: Tick = 256;
/// Counted in encoded bytes. Past it, snapshots are thinned out and seeking takes longer.
const MAX_SNAPSHOT_BYTES: usize = 64 << 20;

/// Simulated states at even intervals. The file's keyframes will not do: they are far apart, and a
/// diverged replay's would make a state depend on the way that it was reached.
pub(super) struct Snapshots<G: Game> {
    kept: Vec<Snapshot<G>>,
    interval_ticks: Tick,
    bytes: usize,
}

pub(super) struct Snapshot<G: Game> {
    pub(super) tick: Tick,
    pub(super) state: G::State,
    pub(super) events: Vec<G::Event>,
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

    /// The last that is no later than `tick`, which is one of the replay's.
    pub(super) fn nearest(&self, tick: Tick) -> &Snapshot<G> {
        &self.kept[self.kept.partition_point(|snapshot| snapshot.tick <= tick) - 1]
    }

    fn keep(&mut self, follower: &Follower<G>) {
        let (state, events) = (follower.state().clone(), follower.events().to_vec());
        let bytes = follower.encoded_state().len() + size_of_val(follower.events());
        self.kept.push(Snapshot { tick: follower.tick(), state, events, bytes });
        self.bytes += bytes;
    }
}
