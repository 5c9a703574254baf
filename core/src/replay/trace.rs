//! One tick as a line of a trace.

use super::value::{Key, Value};
use crate::game::{Checksum, Game, Tick};

pub(super) const TICK: &str = "tick";
pub(super) const CHECKSUM: &str = "checksum";
pub(super) const EVENTS: &str = "events";
pub(super) const INPUTS: &str = "inputs";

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
