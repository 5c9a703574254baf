//! A replay as JSON Lines, one for each tick.

use std::io::{self, BufWriter, Write};
use std::ops::RangeBounds;

use crate::game::{Checksum, Game, Tick};
use crate::replay::value::{Key, Value};
use crate::replay::{Playback, Replay, Scan};

pub(super) const TICK: &str = "tick";
pub(super) const CHECKSUM: &str = "checksum";
pub(super) const EVENTS: &str = "events";
pub(super) const INPUTS: &str = "inputs";

impl<G: Game> Replay<G> {
    /// Writes a line of JSON for each of these `ticks` that the replay has: `tick`, `checksum`, the
    /// fields of the [described](Game::describe_state) state, and the `events` and `inputs` that led
    /// to it. A field with one of those four names gets the prefix `state_`. Fixed-point numbers are
    /// written in full. `out` needs no buffer.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn trace(&self, ticks: impl RangeBounds<Tick>, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        let mut wanted = (self.info().first_tick..=self.info().ticks).filter(|t| ticks.contains(t));
        let Some(first) = wanted.next() else { return Ok(()) };
        let mut playback = self.seek(first);
        loop {
            write_line(&playback.trace_line(), &mut out)?;
            if !playback.advance() || !ticks.contains(&playback.tick()) {
                return out.flush();
            }
        }
    }
}

impl<G: Game> Playback<'_, G> {
    fn trace_line(&self) -> Value {
        line(self.game(), self.tick(), self.inputs(), self.state(), self.events())
    }
}

impl<G: Game, R> Scan<G, R> {
    /// Writes the present tick's line of a [trace](Replay::trace). Give `out` a buffer.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn trace(&self, out: impl Write) -> io::Result<()> {
        write_line(&self.trace_line(), out)
    }

    pub(super) fn trace_line(&self) -> Value {
        line(self.game(), self.tick(), self.inputs(), self.state(), self.events())
    }
}

fn write_line(line: &Value, mut out: impl Write) -> io::Result<()> {
    line.write_json(&mut out)?;
    out.write_all(b"\n")
}

/// The line for `state`, which `inputs` led to with `events`.
pub(super) fn line<G: Game>(
    game: &G,
    tick: Tick,
    inputs: &[Option<G::Input>],
    state: &G::State,
    events: &[G::Event],
) -> Value {
    let checksum = Checksum::of(game, state);
    let mut line = vec![(TICK.into(), Value::of(&tick)), (CHECKSUM.into(), Value::of(&checksum))];
    line.extend(state_fields(game, state));
    let events = events.iter().map(|event| Value::of(&game.describe_event(event)));
    line.push((EVENTS.into(), Value::List(events.collect())));
    line.push((INPUTS.into(), Value::of(inputs)));
    Value::Map(line)
}

/// The fields of a state, renamed where they would clash with the line's own.
pub(super) fn state_fields<G: Game>(game: &G, state: &G::State) -> Vec<(Key, Value)> {
    let mut fields = match Value::of(&game.describe_state(state)) {
        Value::Map(fields) => fields,
        other => vec![("state".into(), other)],
    };
    for (key, _) in &mut fields {
        if [TICK, CHECKSUM, EVENTS, INPUTS].contains(&key.as_ref()) {
            *key = format!("state_{key}").into();
        }
    }
    fields
}
