//! `[presets.*]`.

use std::collections::{BTreeMap, BTreeSet};

use super::error::LoadError;
use super::table::Table;
use super::value::Value;
use super::words::{did_you_mean, quoted};
use super::{keys, platform};

/// The most presets that lie beneath one platform.
const MAX_DEPTH: usize = 16;

pub(super) struct Presets<'a> {
    by_name: BTreeMap<&'a str, Table<'a>>,
    used: BTreeSet<&'a str>,
}

impl<'a> Presets<'a> {
    /// Checks them all, so that a slip shows before anyone uses the preset.
    pub(super) fn read(presets: &Table<'a>) -> Result<Self, LoadError> {
        let mut by_name = BTreeMap::new();
        for name in presets.keys() {
            let preset = presets.table(name)?;
            keys::PRESET.check(&preset)?;
            platform::read(&preset, 0)?;
            by_name.insert(name, preset);
        }
        let presets = Self { by_name, used: BTreeSet::new() };
        presets.by_name.values().try_for_each(|preset| presets.beneath(preset).map(drop))?;
        Ok(presets)
    }

    /// `platform` laid over its presets.
    pub(super) fn apply(&mut self, platform: Table<'a>) -> Result<Table<'a>, LoadError> {
        let names = self.beneath(&platform)?;
        self.used.extend(&names);
        Ok(names.iter().fold(platform, |above, name| above.over(&self.by_name[name])))
    }

    pub(super) fn is_used(&self, name: &str) -> bool {
        self.used.contains(name)
    }

    /// The preset that `table` names, the one that it names, and so on.
    fn beneath(&self, table: &Table<'a>) -> Result<Vec<&'a str>, LoadError> {
        let mut names = Vec::new();
        let mut next = table.get("preset");
        while let Some(value) = next {
            let name = value.text()?;
            if names.contains(&name) {
                return Err(value.error(format!("the preset {} builds on itself", quoted(name))));
            }
            if names.len() == MAX_DEPTH {
                return Err(value.error(format!("presets build on at most {MAX_DEPTH} others")));
            }
            names.push(name);
            next = self.by_name.get(name).ok_or_else(|| self.unknown(value, name))?.get("preset");
        }
        Ok(names)
    }

    fn unknown(&self, value: Value<'_>, name: &str) -> LoadError {
        value.error(format!("there is no preset {}", quoted(name))).suggesting(
            if self.by_name.is_empty() {
                "define it under [presets.NAME], or include a file that does".to_owned()
            } else {
                did_you_mean(name, self.by_name.keys().copied())
            },
        )
    }
}
