use std::fmt;

use serde::Serialize;

use crate::Tick;
use crate::replay::value::fields::{FieldDiff, diff_fields, write_fields};

/// What [`diff`](crate::replay::diff) found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Diff {
    /// Whether both have the same ticks, with the same inputs, states and events.
    pub same: bool,
    /// The first tick that differs.
    pub tick: Option<Tick>,
    /// What kind of difference that is.
    pub cause: Option<DiffCause>,
    /// The tick that `fields` describe. It is later than `tick` where a replay diverges, because
    /// only its next keyframe holds the state that it recorded.
    pub fields_tick: Option<Tick>,
    /// What differs, inputs first.
    pub fields: Vec<FieldDiff>,
    /// How many ticks both have and agree on before that, counting a start.
    pub agreed_ticks: u64,
    /// Remarks for a person, such as that the replays were made on different levels.
    pub notes: Vec<String>,
}

/// The kind of a first difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DiffCause {
    /// The players held different things, so the simulation is not to blame.
    Inputs,
    /// The inputs agree, and the state or the events do not.
    State,
    /// Every tick agrees, and the recorded outcomes do not.
    Outcome,
    /// They agree on every tick that both have, but one has ticks that the other lacks.
    Length,
}

/// The first and last tick of an account.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Span {
    pub(super) first_tick: Tick,
    pub(super) last_tick: Tick,
}

impl Diff {
    pub(super) fn same(agreed_ticks: u64) -> Self {
        Self {
            same: true,
            tick: None,
            cause: None,
            fields_tick: None,
            fields: Vec::new(),
            agreed_ticks,
            notes: Vec::new(),
        }
    }

    pub(super) fn at(tick: Tick, cause: DiffCause, fields: Vec<FieldDiff>) -> Self {
        let tick = Some(tick);
        Self { same: false, tick, cause: Some(cause), fields_tick: tick, fields, ..Self::same(0) }
    }

    /// `tick` is the first that only one of the two has.
    pub(super) fn in_length(tick: Tick, a: Option<Span>, b: Option<Span>) -> Self {
        Self::at(tick, DiffCause::Length, diff_fields(&a, &b))
    }

    pub(super) fn after(self, agreed_ticks: u64) -> Self {
        Self { agreed_ticks, ..self }
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.tick.zip(self.cause) {
            None => write!(f, "same: all {} states agree", self.agreed_ticks),
            Some((tick, DiffCause::Inputs)) => write!(f, "the inputs differ at tick {tick}"),
            Some((tick, DiffCause::State)) => {
                write!(f, "the state differs at tick {tick}, though the inputs agree")
            }
            Some((tick, DiffCause::Outcome)) => write!(f, "the outcomes differ at tick {tick}"),
            Some((_, DiffCause::Length)) if self.agreed_ticks == 0 => {
                write!(f, "they have no tick in common")
            }
            Some((tick, DiffCause::Length)) => write!(
                f,
                "only one has tick {tick}; the {} states that both have agree",
                self.agreed_ticks
            ),
        }?;
        if let Some(tick) = self.fields_tick.filter(|&tick| Some(tick) != self.tick) {
            write!(f, "\n  at the next keyframe, tick {tick}:")?;
        }
        write_fields(f, &self.fields, ["A", "B"])?;
        self.notes.iter().try_for_each(|note| write!(f, "\nnote: {note}"))
    }
}
