//! What the importer made of a map.

use foothold::level::{Level, LevelDef};
use foothold_import::art::Art;
use serde_json::{Value, json};

pub(crate) struct Imported {
    pub(crate) def: LevelDef,
    pub(crate) art: Art,
    pub(crate) summary: Value,
}

impl From<foothold_import::Imported> for Imported {
    fn from(
        foothold_import::Imported { level, art, text, report, .. }: foothold_import::Imported,
    ) -> Self {
        assert_eq!(Level::from_toml(&text).unwrap().def(), level.def());
        let summary = json!({
            "took": report.took().collect::<Vec<_>>(),
            "skipped": report.skipped().collect::<Vec<_>>(),
            "unused_properties": report.unused_properties().collect::<Vec<_>>(),
            "notes": report.notes(),
            "warnings": report.warnings(),
        });
        Self { def: level.def().clone(), art, summary }
    }
}

impl Imported {
    /// The tiles, as far as the last one of each row.
    pub(crate) fn rows(&self) -> Vec<String> {
        let mut rows: Vec<String> = Vec::new();
        for (column, row, tile) in self.def.tiles.cells() {
            rows.resize(row as usize + 1, String::new());
            let line = &mut rows[row as usize];
            *line = format!("{line:.<0$}{1}", column as usize, tile.symbol());
        }
        rows
    }

    /// The role of the things of a class, or else of a layer; empty if they have none.
    pub(crate) fn role(&self, name: &str) -> &str {
        let lines =
            || ["took", "skipped"].iter().flat_map(|&it| self.summary[it].as_array().unwrap());
        let line =
            ["class", "layer"].iter().find_map(|&key| lines().find(|line| line[key] == name));
        line.unwrap()["role"].as_str().unwrap_or_default()
    }

    /// Whether the summary has `words` under `key`.
    pub(crate) fn says(&self, key: &str, words: &str) -> bool {
        self.summary[key].to_string().contains(words)
    }
}
