//! What `import` made of a map.

#![allow(dead_code, reason = "each of two test binaries uses its own part")]

use foothold::level::{Level, LevelDef};
use serde_json::Value;

use crate::common::Folder;

pub(crate) struct Imported {
    pub(crate) def: LevelDef,
    pub(crate) summary: Value,
}

impl Folder {
    #[track_caller]
    pub(crate) fn import(&self, file: &str) -> Imported {
        let summary = self.json(&format!("import '{file}' -o out.toml"));
        Imported { def: Level::load(self.path("out.toml")).unwrap().def().clone(), summary }
    }
}

impl Imported {
    /// The tiles, as far as the last one of each row.
    pub(crate) fn rows(&self) -> Vec<String> {
        let mut rows: Vec<String> = Vec::new();
        for (column, row, tile) in self.def.tiles.iter() {
            rows.resize(row as usize + 1, String::new());
            let line = &mut rows[row as usize];
            *line = format!("{line:.<0$}{1}", column as usize, tile.symbol());
        }
        rows
    }

    /// Whether the summary has `words` under `key`.
    pub(crate) fn says(&self, key: &str, words: &str) -> bool {
        self.summary[key].to_string().contains(words)
    }
}
