use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::game::{Game, Tick};
use crate::replay::{Choice, Replay};

/// By where the row of their tick starts among the inputs.
pub(super) type Choices = BTreeMap<usize, Vec<Choice>>;

/// A match to measure: a game, a state to start from, and inputs that are known beforehand, so that
/// making them is never timed.
pub struct Workload<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) start: G::State,
    /// The number of the starting state.
    pub(super) first_tick: Tick,
    /// A row for each tick. There is at least one, and none after the match is over.
    pub(super) inputs: Vec<Option<G::Input>>,
    pub(super) choices: Choices,
}

/// Why inputs do not make a [`Workload`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WorkloadError {
    /// There are no inputs, or the match is over before the first.
    #[error("the match has no ticks to measure")]
    NoTicks,
    /// The last tick lacks some players' inputs.
    #[error("{inputs} inputs are not a whole number of ticks for {players} players")]
    #[non_exhaustive]
    Ragged {
        /// How many inputs there are.
        inputs: usize,
        /// How many each tick needs.
        players: usize,
    },
}

/// Something counted after each tick, from [`Workload::count`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Count {
    /// The mean over all ticks.
    pub mean: f64,
    /// The most on one tick.
    pub most: usize,
    /// The first tick with that many.
    pub most_at: Tick,
}

impl<'a, G: Game> Workload<'a, G> {
    /// A match from its start. `inputs` holds each slot's input for tick 1, then for tick 2, and so
    /// on. Those after the match is over are dropped.
    ///
    /// # Errors
    ///
    /// If there is no tick to play, or the last lacks some players' inputs.
    pub fn new(game: &'a G, inputs: Vec<Option<G::Input>>) -> Result<Self, WorkloadError> {
        Self::starting_from(game, game.start(), inputs)
    }

    /// Like [`new`](Self::new), from a state that you have set up. Reports count it as tick 0.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub fn starting_from(
        game: &'a G,
        start: G::State,
        inputs: Vec<Option<G::Input>>,
    ) -> Result<Self, WorkloadError> {
        Self::with_choices(game, start, inputs, Choices::new())
    }

    fn with_choices(
        game: &'a G,
        start: G::State,
        mut inputs: Vec<Option<G::Input>>,
        choices: Choices,
    ) -> Result<Self, WorkloadError> {
        let players = game.players();
        if !inputs.len().is_multiple_of(players) {
            return Err(WorkloadError::Ragged { inputs: inputs.len(), players });
        }
        let (mut state, mut events, mut played) = (start.clone(), Vec::new(), 0);
        while played < inputs.len() && !game.is_over(&state) {
            choices.get(&played).into_iter().flatten().for_each(|it| it.apply(game, &mut state));
            events.clear();
            game.step(&mut state, &inputs[played..][..players], &mut events);
            played += players;
        }
        if played == 0 {
            return Err(WorkloadError::NoTicks);
        }
        inputs.truncate(played);
        Ok(Self { game, start, first_tick: 0, inputs, choices })
    }

    /// The match in a replay, as this build simulates it.
    ///
    /// # Errors
    ///
    /// If the replay has no ticks.
    pub fn of_replay(replay: &'a Replay<G>) -> Result<Self, WorkloadError> {
        let (first_tick, last_tick) = (replay.info().first_tick, replay.info().ticks);
        let inputs = (first_tick..last_tick).flat_map(|tick| replay.inputs(tick + 1)).copied();
        let start = replay.seek(first_tick).into_state();
        let rows = (0..).step_by(replay.game().players());
        let choices = rows.zip((first_tick..last_tick).map(|tick| replay.choices(tick + 1)));
        let choices = choices.filter(|(_, it)| !it.is_empty()).map(|(row, it)| (row, it.to_vec()));
        let workload =
            Self::with_choices(replay.game(), start, inputs.collect(), choices.collect())?;
        Ok(Self { first_tick, ..workload })
    }

    /// Plays the match, and sums up what `counter` says of the state after each tick. Unlike a time,
    /// such a count is the same on every machine.
    pub fn count(&self, mut counter: impl FnMut(&G::State) -> usize) -> Count {
        let mut runner = self.runner();
        let (mut sum, mut most, mut most_index) = (0.0, 0, 0);
        for index in 0..self.ticks() {
            runner.tick();
            let count = counter(runner.state());
            sum += count as f64;
            if count > most {
                (most, most_index) = (count, index);
            }
        }
        Count { mean: sum / self.ticks() as f64, most, most_at: self.tick_number(most_index) }
    }

    pub(super) fn ticks(&self) -> usize {
        self.inputs.len() / self.game.players()
    }

    pub(super) fn tick_number(&self, index: usize) -> Tick {
        self.first_tick + index as Tick + 1
    }
}

impl<G: Game> fmt::Debug for Workload<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workload").field("ticks", &self.ticks()).finish_non_exhaustive()
    }
}
