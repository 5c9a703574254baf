//! What a map's version of the rules changes in its import.

use foothold::level::RULES;

use super::values::typed;
use crate::map::Tags;

/// Under rules 1, a map that the first release read correctly must keep its digest.
#[derive(Clone, Copy)]
pub(super) struct RulesVersion {
    /// What the map asks for. Any other `rules` is the game's own property.
    pub(super) stated: Option<u32>,
}

impl RulesVersion {
    pub(super) fn of(map: &Tags) -> Self {
        let asked = map.property("rules").and_then(|(_, value)| typed(value.clone()).as_f64());
        Self { stated: (1..=RULES.number()).find(|&known| Some(f64::from(known)) == asked) }
    }

    /// Whether every part has its class, name and properties. Under rules 1 only an entity has any,
    /// and those are its own.
    pub(super) fn carries_tags(self) -> bool {
        !self.is_first()
    }

    /// Whether `friction` means `surface.friction`. Other games have a `friction` of their own.
    pub(super) fn takes_short_names(self) -> bool {
        !self.is_first()
    }

    /// Whether a reference that is not set stays as Tiled's 0.
    pub(super) fn keeps_unset_references(self) -> bool {
        self.is_first()
    }

    fn is_first(self) -> bool {
        self.stated.unwrap_or(1) == 1
    }
}
