use std::collections::VecDeque;
use std::fmt;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::time::Duration;

use super::{Choice, Ending, Limits, RecordError, RecordOptions, Recorder, Replay};
use crate::game::{Game, MAX_PLAYERS, Tick};

/// The longest past that a [`Recent`] keeps. It holds a whole state for each tick.
pub const MAX_RECENT: Duration = Duration::from_secs(10 * 60);

/// The last few seconds of a match, without holes: for a kill cam, or a clip to share.
///
/// A session or a match fills one if it is asked to. Once it is full, it reuses its memory.
pub struct Recent<G: Game> {
    /// Never empty.
    ticks: VecDeque<Kept<G>>,
    last_tick: Tick,
    next_choices: Vec<Choice>,
    most_steps: usize,
    players: usize,
}

struct Kept<G: Game> {
    choices: Vec<Choice>,
    inputs: [Option<G::Input>; MAX_PLAYERS],
    state: G::State,
}

impl<G: Game> Recent<G> {
    /// Will keep this `span`, up to [`MAX_RECENT`], from the `state` after `tick` on.
    pub fn new(game: &G, span: Duration, tick: Tick, state: &G::State) -> Self {
        let millis = (span.min(MAX_RECENT) * game.tick_rate()).as_millis();
        let (most_steps, players) = (millis.div_ceil(1000) as usize, game.players());
        let mut recent = Self {
            ticks: VecDeque::new(),
            last_tick: tick,
            next_choices: Vec::new(),
            most_steps,
            players,
        };
        recent.start_over(tick, state);
        recent
    }

    pub(crate) fn start_over(&mut self, tick: Tick, state: &G::State) {
        self.ticks.clear();
        self.ticks.push_back(Kept {
            choices: Vec::new(),
            inputs: [None; MAX_PLAYERS],
            state: state.clone(),
        });
        self.last_tick = tick;
    }

    /// Adds the choices that were applied ahead of the tick that is pushed next.
    pub fn push_choices(&mut self, choices: &[Choice]) {
        self.next_choices.extend_from_slice(choices);
    }

    /// Adds the next tick: its `inputs` and the state that they led to. Under rollback, pass
    /// confirmed ticks only.
    pub fn push(&mut self, inputs: &[Option<G::Input>], state: &G::State) {
        let inputs = std::array::from_fn(|slot| inputs.get(slot).copied().flatten());
        let is_full = self.ticks.len() > self.most_steps;
        let state = match is_full.then(|| self.ticks.pop_front()).flatten() {
            Some(Kept { state: mut reused, .. }) => {
                G::copy_state(state, &mut reused);
                reused
            }
            None => state.clone(),
        };
        self.ticks.push_back(Kept {
            choices: std::mem::take(&mut self.next_choices),
            inputs,
            state,
        });
        self.last_tick += 1;
    }

    /// The ticks whose states it has.
    pub fn ticks(&self) -> RangeInclusive<Tick> {
        self.last_tick - (self.ticks.len() - 1) as Tick..=self.last_tick
    }

    /// The state after `tick`.
    pub fn state(&self, tick: Tick) -> Option<&G::State> {
        self.kept(tick).map(|kept| &kept.state)
    }

    /// The inputs that led to `tick`, one for each slot. As in a replay, the first tick has none.
    pub fn inputs(&self, tick: Tick) -> &[Option<G::Input>] {
        let kept = self.kept(tick).filter(|_| tick > *self.ticks().start());
        kept.map_or(&[], |kept| &kept.inputs[..self.players])
    }

    /// Writes it as a replay of `game`. Unless it reaches back to tick 0, that verifies as
    /// [partial](super::Status::Partial).
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn save(
        &self,
        game: &G,
        out: impl Write,
        options: &RecordOptions,
    ) -> Result<(), RecordError> {
        let (first, mut state) = (*self.ticks().start(), &self.ticks[0].state);
        let mut recorder = Recorder::resume(game, out, options, first, state)?;
        for kept in self.ticks.iter().skip(1) {
            state = &kept.state;
            for choice in &kept.choices {
                recorder.record_choice(choice.slot(), choice.bytes())?;
            }
            recorder.record(game, &kept.inputs[..self.players], state)?;
        }
        let ending = if game.is_over(state) { Ending::MatchOver } else { Ending::Stopped };
        recorder.finish(game, state, ending).map(drop)
    }

    /// It as a replay of its own, which a second session can play while the match goes on.
    ///
    /// # Errors
    ///
    /// If `game` cannot read back what it writes.
    pub fn to_replay(&self, game: &G) -> Result<Replay<G>, RecordError> {
        let mut bytes = Vec::new();
        self.save(game, &mut bytes, &RecordOptions::default())?;
        Ok(Replay::open(&bytes[..], Limits::NONE).map_err(io::Error::other)?)
    }

    fn kept(&self, tick: Tick) -> Option<&Kept<G>> {
        self.ticks.get(tick.checked_sub(*self.ticks().start())? as usize)
    }
}

impl<G: Game> fmt::Debug for Recent<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recent").field("ticks", &self.ticks()).finish_non_exhaustive()
    }
}
