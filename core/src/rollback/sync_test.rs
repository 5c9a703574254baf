use std::collections::VecDeque;
use std::fmt;

use serde::Serialize;

use super::sync_fault::{SyncCheck, SyncFault};
use crate::codec::DecodeError;
use crate::game::{self, Checksum, Checksummer, Game, Manifest, Tick};
use crate::replay::{FieldDiff, diff_fields};

/// Finds, on one machine, what would desync a match: it rolls back on every tick, and holds each
/// simulation of a tick to the very first.
///
/// ```
/// use foothold::Game;
/// use foothold::rollback::{SyncFault, SyncTest};
///
/// fn check<G: Game>(game: &G, ticks: &[Vec<Option<G::Input>>]) -> Result<(), SyncFault> {
///     let mut test = SyncTest::new(game, 8);
///     ticks.iter().try_for_each(|inputs| test.step(inputs))
/// }
/// ```
pub struct SyncTest<'a, G: Game> {
    game: &'a G,
    depth: usize,
    /// Never saved or restored, as in a replay.
    live: G::State,
    /// Restored from the past, so it holds leftovers of the future.
    scratch: G::State,
    /// The tick to roll back to, then each one since.
    past: VecDeque<FirstRun<G>>,
    /// The game as a joiner or a replay rebuilds it, playing along.
    rebuilt: Result<(G::State, G), DecodeError>,
    checksummer: Checksummer,
    events: Vec<G::Event>,
}

struct FirstRun<G: Game> {
    tick: Tick,
    inputs: Vec<Option<G::Input>>,
    events: Vec<G::Event>,
    checksum: Checksum,
    /// Made by `copy_state`, into an older state.
    saved: G::State,
}

impl<'a, G: Game> SyncTest<'a, G> {
    /// A test that rolls back `depth` ticks, and at least one, after every step.
    pub fn new(game: &'a G, depth: usize) -> Self {
        let (live, mut checksummer) = (game.start(), Checksummer::new());
        let checksum = checksummer.checksum(game, &live);
        let (inputs, events) = (Vec::new(), Vec::new());
        let start = FirstRun { tick: 0, inputs, events, checksum, saved: live.clone() };
        let (scratch, past) = (game.start(), [start].into());
        let rebuilt = Manifest::of(game).load::<G>().map(|game| (game.start(), game));
        let events = Vec::new();
        Self { game, depth: depth.max(1), live, scratch, past, rebuilt, checksummer, events }
    }

    /// Simulates a tick, with an input for each slot, and runs every check.
    ///
    /// # Errors
    ///
    /// If a check fails.
    pub fn step(&mut self, inputs: &[Option<G::Input>]) -> Result<(), SyncFault> {
        if self.tick() == 0 {
            self.compare(SyncCheck::Start, 0, &self.live, &self.scratch)?;
        }
        self.check_inputs(inputs)?;
        let mut decoded = self.round_trip()?;
        self.run_first(inputs)?;
        self.resimulate()?;

        self.events.clear();
        self.game.step(&mut decoded, inputs, &mut self.events);
        self.compare(SyncCheck::Encoding, self.tick(), &self.live, &decoded)?;
        self.compare_events(SyncCheck::Encoding, &self.past[self.past.len() - 1])?;
        self.step_rebuilt(inputs)
    }

    /// The newest state.
    pub fn state(&self) -> &G::State {
        &self.live
    }

    /// Its tick.
    pub fn tick(&self) -> Tick {
        self.past.back().map_or(0, |run| run.tick)
    }

    fn check_inputs(&self, inputs: &[Option<G::Input>]) -> Result<(), SyncFault> {
        #[derive(Serialize)]
        struct Named<'a, I> {
            inputs: &'a [Option<I>],
        }
        let stored: Vec<_> = inputs.iter().map(|input| input.map(game::as_stored)).collect();
        if stored == inputs {
            return Ok(());
        }
        let fields = diff_fields(&Named { inputs }, &Named { inputs: &stored });
        Err(SyncFault::new(SyncCheck::Input, self.tick() + 1, fields))
    }

    fn step_rebuilt(&mut self, inputs: &[Option<G::Input>]) -> Result<(), SyncFault> {
        let first = &self.past[self.past.len() - 1];
        let (state, game) = self
            .rebuilt
            .as_mut()
            .map_err(|error| SyncFault::undecodable(SyncCheck::Game, 0, error))?;
        self.events.clear();
        game.step(state, inputs, &mut self.events);
        if self.checksummer.checksum(game, state) != first.checksum {
            let fields =
                diff_fields(&self.game.describe_state(&self.live), &game.describe_state(state));
            return Err(SyncFault::new(SyncCheck::Game, first.tick, fields));
        }
        self.compare_events(SyncCheck::Game, first)
    }

    fn round_trip(&mut self) -> Result<G::State, SyncFault> {
        self.checksummer.checksum(self.game, &self.live);
        let decoded = game::decode_state(self.game, self.checksummer.encoded())
            .map_err(|error| SyncFault::undecodable(SyncCheck::Encoding, self.tick(), &error))?;
        self.compare(SyncCheck::Encoding, self.tick(), &self.live, &decoded)?;
        Ok(decoded)
    }

    fn run_first(&mut self, inputs: &[Option<G::Input>]) -> Result<(), SyncFault> {
        let (tick, mut events) = (self.tick() + 1, Vec::new());
        self.game.step(&mut self.live, inputs, &mut events);
        let checksum = self.checksummer.checksum(self.game, &self.live);
        let oldest = if self.past.len() > self.depth { self.past.pop_front() } else { None };
        let mut saved = oldest.map_or_else(|| self.past[0].saved.clone(), |run| run.saved);
        G::copy_state(&self.live, &mut saved);
        let copied = self.compare(SyncCheck::Copy, tick, &self.live, &saved);
        self.past.push_back(FirstRun { tick, inputs: inputs.to_vec(), events, checksum, saved });
        copied
    }

    fn resimulate(&mut self) -> Result<(), SyncFault> {
        let base = &self.past[0];
        G::copy_state(&base.saved, &mut self.scratch);
        self.compare(SyncCheck::Copy, base.tick, &base.saved, &self.scratch)?;
        for first in self.past.range(1..) {
            self.events.clear();
            self.game.step(&mut self.scratch, &first.inputs, &mut self.events);
            if self.checksummer.checksum(self.game, &self.scratch) != first.checksum {
                let fields = self.differences(&first.saved, &self.scratch);
                return Err(SyncFault::new(SyncCheck::Resimulation, first.tick, fields));
            }
            self.compare_events(SyncCheck::Resimulation, first)?;
        }
        Ok(())
    }

    /// Either view of a state may leave out what the other shows, so both must agree.
    fn compare(
        &self,
        check: SyncCheck,
        tick: Tick,
        a: &G::State,
        b: &G::State,
    ) -> Result<(), SyncFault> {
        let fields = self.differences(a, b);
        let is_same = fields.is_empty() && Checksum::of(self.game, a) == Checksum::of(self.game, b);
        if is_same { Ok(()) } else { Err(SyncFault::new(check, tick, fields)) }
    }

    fn compare_events(&self, check: SyncCheck, first: &FirstRun<G>) -> Result<(), SyncFault> {
        #[derive(Serialize)]
        struct Named<'a, E> {
            events: &'a [E],
        }
        if first.events == self.events {
            return Ok(());
        }
        let fields = diff_fields(&Named { events: &first.events }, &Named { events: &self.events });
        Err(SyncFault::new(check, first.tick, fields))
    }

    fn differences(&self, a: &G::State, b: &G::State) -> Vec<FieldDiff> {
        diff_fields(&self.game.describe_state(a), &self.game.describe_state(b))
    }
}

impl<G: Game> fmt::Debug for SyncTest<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SyncTest").field("tick", &self.tick()).finish_non_exhaustive()
    }
}
