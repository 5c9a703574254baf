//! A replay as a page of text, for snapshot tests.

use std::collections::BTreeMap;
use std::fmt;

use super::trace;
use crate::game::{Game, Tick};
use crate::replay::value::{Plain, Value};
use crate::replay::{Playback, Replay};

const INDENT: &str = "          ";
const LINE_COLUMNS: usize = 100;

impl<G: Game> Replay<G> {
    /// An account for a person to review, and so for a snapshot test: every event, then the
    /// verdict, with the checksum and the changed parts of the state at both ends and at each
    /// multiple of `interval_ticks`. A changed rule shows as a diff that starts where play changes.
    pub fn summary(&self, interval_ticks: Tick) -> String {
        Summary { replay: self, interval_ticks }.to_string()
    }
}

struct Summary<'a, G: Game> {
    replay: &'a Replay<G>,
    interval_ticks: Tick,
}

impl<G: Game> fmt::Display for Summary<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (game, info) = (self.replay.game(), self.replay.info());
        let mut playback = self.replay.seek(0);
        let mut shown = Vec::new();
        loop {
            let tick = playback.tick();
            for event in playback.events() {
                writeln!(f, "{tick:>6}  {}", Brief(&Value::of(&game.describe_event(event))))?;
            }
            if [info.first_tick, info.ticks].contains(&tick)
                || tick.is_multiple_of(self.interval_ticks)
            {
                shown = write_state(f, &playback, &shown)?;
            }
            if !playback.advance() {
                return write!(f, "{}", self.replay.verdict());
            }
        }
    }
}

/// A field of the state, or one entry of a list of records, under its path.
type Row = (String, Value);

/// Writes the rows that differ from those of the `previous` state, and returns them all.
fn write_state<G: Game>(
    f: &mut fmt::Formatter<'_>,
    playback: &Playback<'_, G>,
    previous: &[Row],
) -> Result<Vec<Row>, fmt::Error> {
    let mut rows = Vec::new();
    for (key, value) in trace::state_fields(playback.game(), playback.state()) {
        match value {
            Value::List(items) if matches!(items.first(), Some(Value::Map(_))) => {
                rows.extend((0..).map(|index| format!("{key}[{index}]")).zip(items));
            }
            other => rows.push((key.into_owned(), other)),
        }
    }
    writeln!(f, "{:>6}  checksum {}", playback.tick(), playback.checksum())?;
    let mut gone: BTreeMap<_, _> = previous.iter().map(|(path, value)| (path, value)).collect();
    for (path, value) in &rows {
        let before = gone.remove(path);
        if before != Some(value) {
            write_wrapped(f, path, &changes(value, before))?;
        }
    }
    // A list that is empty on one side has a row of its own there, which says it all.
    let list_of = |path: &str| path.split('[').next().map(str::to_owned);
    let is_empty_now = |path: &str| rows.iter().any(|(row, _)| list_of(path).as_ref() == Some(row));
    gone.retain(|path, value| !is_empty_now(path) && **value != Value::List(Vec::new()));
    gone.keys().try_for_each(|path| write_wrapped(f, path, &["gone".to_owned()]))?;
    Ok(rows)
}

/// The fields of a record that differ from `before`. Any other value is given whole.
fn changes(value: &Value, before: Option<&Value>) -> Vec<String> {
    let Value::Map(fields) = value else { return vec![Brief(value).to_string()] };
    let old_fields = match before {
        Some(Value::Map(old_fields)) => old_fields.as_slice(),
        _ => &[],
    };
    let keys = fields.iter().map(|(key, _)| key);
    let is_same_shape = keys.eq(old_fields.iter().map(|(key, _)| key));
    let changed = fields.iter().enumerate();
    let changed = changed.filter(|&(index, field)| !is_same_shape || old_fields[index] != *field);
    changed.map(|(_, (key, value))| assignment(key, value)).collect()
}

fn write_wrapped(f: &mut fmt::Formatter<'_>, path: &str, words: &[String]) -> fmt::Result {
    let mut line = format!("{INDENT}{}:", Plain(path));
    for (index, word) in words.iter().enumerate() {
        if index > 0 && line.len() + word.len() >= LINE_COLUMNS {
            writeln!(f, "{line}")?;
            line = format!("{INDENT} ");
        }
        line.extend([" ", word]);
    }
    writeln!(f, "{line}")
}

fn assignment(key: &str, value: &Value) -> String {
    match value {
        Value::Map(_) => format!("{}=({})", Plain(key), Brief(value)),
        _ => format!("{}={}", Plain(key), Brief(value)),
    }
}

/// A value with less punctuation than JSON has.
struct Brief<'a>(&'a Value);

impl fmt::Display for Brief<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Value::Text(text) => write!(f, "{}", Plain(text)),
            Value::Map(_) => f.write_str(&changes(self.0, None).join(" ")),
            other => write!(f, "{other}"),
        }
    }
}
