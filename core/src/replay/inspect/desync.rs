use std::{fmt, io};

use serde::Serialize;

use super::trace;
use crate::game::{Game, Tick};
use crate::replay::value::Value;
use crate::replay::value::fields::{FieldDiff, diff_fields, write_fields};

/// The key that marks a report, and the key of its trace lines.
pub(super) const MARK: &str = "desync_report";
pub(super) const TRACE: &str = "trace";
const REPORT_VERSION: u32 = 1;

/// One peer's account of a desync. [`diff`](crate::replay::diff) compares the files of two peers.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DesyncReport {
    desync_report: u32,
    game: &'static str,
    slots: Vec<usize>,
    other_slots: Vec<usize>,
    tick: Tick,
    fields: Vec<FieldDiff>,
    trace: Vec<Value>,
}

impl DesyncReport {
    /// A report by the peer that plays `slots`, whose state first differed at `tick` from that of the
    /// peer that plays `other_slots`. Without `theirs` it names no fields.
    pub fn new<G: Game>(
        game: &G,
        slots: &[usize],
        other_slots: &[usize],
        tick: Tick,
        ours: &G::State,
        theirs: Option<&G::State>,
    ) -> Self {
        let fields = theirs
            .map(|theirs| diff_fields(&game.describe_state(ours), &game.describe_state(theirs)));
        Self {
            desync_report: REPORT_VERSION,
            game: G::ID,
            slots: slots.to_vec(),
            other_slots: other_slots.to_vec(),
            tick,
            fields: fields.unwrap_or_default(),
            trace: Vec::new(),
        }
    }

    /// Adds one of this peer's recent confirmed ticks. Add them oldest first.
    pub fn push_tick<G: Game>(
        &mut self,
        game: &G,
        tick: Tick,
        inputs: &[Option<G::Input>],
        state_after: &G::State,
        events: &[G::Event],
    ) {
        self.trace.push(trace::line(game, tick, inputs, state_after, events));
    }

    /// The slots of the peer that made the report.
    pub fn slots(&self) -> &[usize] {
        &self.slots
    }

    /// The slots of the peer that it disagrees with.
    pub fn other_slots(&self) -> &[usize] {
        &self.other_slots
    }

    /// The first tick at which their states differ.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// What differs at that tick: `a` is this peer's, and `b` the other's.
    pub fn fields(&self) -> &[FieldDiff] {
        &self.fields
    }

    /// Writes the report's file: one JSON object.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn write(&self, mut out: impl io::Write) -> io::Result<()> {
        out.write_all(format!("{}\n", Value::of(self)).as_bytes())?;
        out.flush()
    }
}

impl fmt::Display for DesyncReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tick, slots, other_slots, .. } = self;
        write!(f, "desync at tick {tick} between slots {slots:?} (ours) and {other_slots:?}")?;
        write_fields(f, &self.fields, ["ours", "theirs"])
    }
}
