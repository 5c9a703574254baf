use std::fmt;

use crate::Tick;
use crate::replay::value::fields::{FieldDiff, write_fields};

/// Where a replay parts from its simulation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Divergence {
    /// The first bad tick. It is never early; one time in 256, a check byte collides and it is late.
    pub tick: Tick,
    /// The tick of the next keyframe, if there is one and it can be decoded.
    pub fields_tick: Option<Tick>,
    /// What differs there: `a` was recorded, and `b` was simulated.
    pub fields: Vec<FieldDiff>,
    pub(super) false_claim: &'static str,
}

impl Divergence {
    pub(super) fn headline(&self) -> String {
        format!("at tick {}, {}", self.tick, self.false_claim)
    }

    pub(super) fn write_fields(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(tick) = self.fields_tick.filter(|&tick| tick != self.tick) {
            write!(f, "\n  at the next keyframe, tick {tick}:")?;
        }
        if self.fields.is_empty() && self.fields_tick == Some(self.tick) {
            f.write_str("\n  no field differs, so the state's encoding may have changed")?;
        }
        write_fields(f, &self.fields, ["recorded", "simulated"])
    }
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline())?;
        self.write_fields(f)
    }
}
