//! The warnings that only a level's text can give.

use super::Reader;
use crate::level::file::grid;
use crate::level::file::location::Location;
use crate::level::file::words::quoted;
use crate::level::lint::MAX_WARNINGS;
use crate::level::{KeyPart, Level, LevelDef, Warning, WarningKind};

impl Reader<'_> {
    /// Those of the level and those of its text, each with its place.
    pub(in crate::level::file) fn warnings(&mut self, level: &Level) -> Vec<(Warning, Location)> {
        let mut warnings = level.warnings();
        // An included file is a library: no one level uses all of it.
        let own = self.own.table("presets").unwrap_or_default().keys().into_iter();
        for name in own.filter(|name| !self.presets.is_used(name)).take(MAX_WARNINGS) {
            let key = vec![KeyPart::Name("presets".into()), KeyPart::Name(name.into())];
            let message = format!("no platform uses the preset {}", quoted(name));
            warnings.push(Warning::new(WarningKind::Unused, key, message));
        }
        warnings.extend(self.indented_tiles(level.def()));
        let located = warnings.into_iter().map(|warning| {
            let location = self.locate(warning.key());
            (warning, location)
        });
        located.collect()
    }

    /// Spaces are empty cells, so indenting the drawing moves it away from all that has a place.
    fn indented_tiles(&self, def: &LevelDef) -> Option<Warning> {
        let spaces = grid::indent(self.own.get("tiles")?.text().ok()?);
        let placed = def.platforms.len() + def.zones.len() + def.spawns.len() + def.entities.len();
        (spaces > 0 && (placed > 0 || def.wrap.columns.is_some())).then(|| {
            let message = format!(
                "every row of `tiles` is indented by {spaces}, which puts the tiles {} px to the \
                 right; remove the spaces, or write dots if that is meant",
                spaces as u64 * u64::from(def.tile_size)
            );
            Warning::new(WarningKind::Indented, vec![KeyPart::Name("tiles".into())], message)
        })
    }
}
