//! Old inputs on today's game.

use std::fmt;
use std::io::Write;

use serde::Serialize;

use crate::game::{Game, Tick};
use crate::replay::value::Value;
use crate::replay::value::fields::{diff_outcomes, write_fields};
use crate::replay::{Ending, FieldDiff, RecordError, RecordOptions, Recorder, Replay};

/// How a replay's inputs fared on a changed game. `O` is the game's [`Outcome`](Game::Outcome).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rerun<O> {
    /// Whether `before` equals `after`.
    pub same_outcome: bool,
    /// The outcome that was recorded; for an unfinished replay, the one that it simulates to.
    pub before: O,
    /// The outcome on the changed game.
    pub after: O,
    /// Where they differ: `a` is before, and `b` after.
    pub fields: Vec<FieldDiff>,
    /// How many ticks were played: fewer than the replay has, if the match is now over sooner.
    pub ticks: Tick,
    /// The first tick whose events differ.
    pub events_part_at: Option<Tick>,
    events_before: Vec<Value>,
    events_after: Vec<Value>,
}

/// Why a replay could not be rerun.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum RerunError {
    /// The replay starts at `first_tick`, in a state that belongs to the old game.
    #[error("the replay starts mid-match, at tick {first_tick}, and lacks the earlier inputs")]
    #[non_exhaustive]
    Partial { first_tick: Tick },
    /// The replay has inputs for `recorded` players, and the game has `players`.
    #[error("the replay has {recorded} players, and the game has {players}")]
    #[non_exhaustive]
    Players { recorded: usize, players: usize },
    /// The new replay could not be written.
    #[error(transparent)]
    Record(#[from] RecordError),
}

impl<G: Game> Replay<G> {
    /// Plays the inputs on `game`, which has today's level and tuning, and compares the outcome and
    /// the events. The new run is recorded to `out`, which may be [`std::io::sink`].
    ///
    /// Events are compared as [described](Game::describe_event), so renumbering a level's parts
    /// does not count. A replay stores no events: if it diverges, the old ones are right only up to
    /// that tick.
    ///
    /// # Errors
    ///
    /// If the replay is partial, `game` has another number of players, or writing fails.
    pub fn rerun(&self, game: &G, out: impl Write) -> Result<Rerun<G::Outcome>, RerunError> {
        self.check_fits(game)?;
        let options = RecordOptions { metadata: self.info().metadata.clone() };
        let mut recorder = Recorder::new(game, out, &options)?;
        for (slot, name) in self.info().names.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
            recorder.record_name(slot, name)?;
        }
        let (mut old, mut state, mut events) = (self.seek(0), game.start(), Vec::new());
        let mut parting = None;
        while old.advance() {
            events.clear();
            if !game.is_over(&state) {
                for choice in self.choices(old.tick()) {
                    choice.apply(game, &mut state);
                    recorder.record_choice(choice.slot(), choice.bytes())?;
                }
                game.step(&mut state, old.inputs(), &mut events);
                recorder.record(game, old.inputs(), &state)?;
            }
            if parting.is_none() {
                let pair = (describe(self.game(), old.events()), describe(game, &events));
                parting = (pair.0 != pair.1).then(|| (old.tick(), pair));
            }
        }
        let ticks = recorder.tick();
        let ending = if game.is_over(&state) { Ending::MatchOver } else { Ending::Stopped };
        recorder.finish(game, &state, ending)?;

        // Where the game's code has changed too, only the claim still says how the match went.
        let before = self.info().outcome().unwrap_or_else(|| self.game().outcome(old.state()));
        let after = game.outcome(&state);
        let (events_part_at, events) = parting.unzip();
        let (events_before, events_after) = events.unwrap_or_default();
        Ok(Rerun {
            same_outcome: before == after,
            fields: diff_outcomes(&before, &after),
            before,
            after,
            ticks,
            events_part_at,
            events_before,
            events_after,
        })
    }

    fn check_fits(&self, game: &G) -> Result<(), RerunError> {
        let (recorded, players) = (self.game().players(), game.players());
        match self.info().first_tick {
            0 if recorded == players => Ok(()),
            0 => Err(RerunError::Players { recorded, players }),
            first_tick => Err(RerunError::Partial { first_tick }),
        }
    }
}

fn describe<G: Game>(game: &G, events: &[G::Event]) -> Vec<Value> {
    events.iter().map(|event| Value::of(&game.describe_event(event))).collect()
}

impl<O: Serialize> fmt::Display for Rerun<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.same_outcome {
            write!(f, "same outcome after {} ticks: {}", self.ticks, Value::of(&self.after))?;
        } else {
            write!(f, "different outcome after {} ticks", self.ticks)?;
            write_fields(f, &self.fields, ["before", "now"])?;
        }
        let Some(tick) = self.events_part_at else { return f.write_str("\nsame events") };
        write!(f, "\nthe events part at tick {tick}")?;
        write!(f, "\n    before: {}", Value::of(&self.events_before))?;
        write!(f, "\n    now:    {}", Value::of(&self.events_after))
    }
}
