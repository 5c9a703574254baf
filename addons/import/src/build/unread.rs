//! Properties that are used up one by one, so that the rest can be carried or reported.

use std::collections::BTreeSet;

use serde_json::Value;
use toml::Table;

use super::values::{self, to_toml, typed};
use super::version::RulesVersion;
use crate::map::{Layer, Properties, Tags, as_reference, is_same_name, letters, spelt};
use crate::meaning::role_of_property;

/// What our properties are when they are not set. A class whose default is the same sets nothing,
/// and so leaves a preset or a scaled player as it is.
const USUAL: &str = "one_way=false speed=60 progress=0 easing=false wait=0 path=line offset_x=0 \
    offset_y=0 amplitude=16 waves=1 clockwise=true loop=false move_trigger=always trigger=stand \
    time_before_crumble=0.75 crumble_time=0.5 respawn_time=3 phase=0 once=false friction=1 belt=0 \
    bounce=0 starts_off=false facing=right tick_rate=60 grapple_tiles=false wrap_x=false wrap_y=false \
    player_solid=false player_air_jumps=0 player_stays_dead=false player_rope_bends=false";

struct Entry {
    /// The property that it is a member of.
    group: Option<String>,
    key: String,
    value: Value,
}

impl Entry {
    fn name(&self) -> String {
        self.group
            .as_ref()
            .map_or_else(|| self.key.clone(), |group| format!("{group}.{}", self.key))
    }
}

pub(super) struct Unread {
    entries: Vec<Entry>,
    version: RulesVersion,
}

impl Unread {
    /// Later tags win, and any property wins over any default.
    pub(super) fn new(tags: &[&Tags], version: RulesVersion) -> Self {
        let defaults = tags.iter().flat_map(|it| entries(&it.defaults)).filter(|it| !is_usual(it));
        let mut all: Vec<_> =
            defaults.chain(tags.iter().flat_map(|it| entries(&it.properties))).collect();
        let mut seen = BTreeSet::new();
        all.reverse();
        all.retain(|entry| seen.insert(String::from_iter(letters(&entry.name()))));
        all.reverse();
        Self { entries: all, version }
    }

    /// The properties of something in `layer`: its `own`, over the layer's, over its groups'.
    pub(super) fn within(layer: &Layer, own: &Tags, version: RulesVersion) -> Self {
        Self::new(&layer.tags.iter().rev().chain([own]).collect::<Vec<_>>(), version)
    }

    fn position(&self, key: &str) -> Option<usize> {
        self.entries.iter().position(|known| is_same_name(&known.name(), key))
    }

    pub(super) fn get(&self, key: &str) -> Option<&Value> {
        Some(&self.entries[self.position(key)?].value)
    }

    pub(super) fn has_any(&self, keys: &[&str]) -> bool {
        keys.iter().any(|key| self.position(key).is_some())
    }

    pub(super) fn take(&mut self, key: &str) -> Option<Value> {
        Some(self.entries.remove(self.position(key)?).value)
    }

    /// Takes a key that is newer than rules 1, which there counts only with its `group`.
    pub(super) fn take_new(&mut self, group: &str, key: &str) -> Option<Value> {
        let short = if self.version.takes_short_names() { self.take(key) } else { None };
        self.take(&format!("{group}.{key}")).or(short)
    }

    pub(super) fn take_typed(&mut self, key: &str) -> Option<toml::Value> {
        to_toml(&typed(self.take(key)?))
    }

    pub(super) fn take_number(&mut self, key: &str) -> Option<f64> {
        typed(self.take(key)?).as_f64()
    }

    /// Moves those of `keys` that are set into `table`.
    pub(super) fn pass(&mut self, keys: &[&str], table: &mut Table) {
        table.extend(keys.iter().filter_map(|&key| Some((key.to_owned(), self.take_typed(key)?))));
    }

    /// The same for keys that [are new](Self::take_new).
    pub(super) fn pass_new(&mut self, group: &str, keys: &[&str], table: &mut Table) {
        for &key in keys {
            let value = self.take_new(group, key).and_then(|value| to_toml(&typed(value)));
            table.extend(value.map(|value| (key.to_owned(), value)));
        }
    }

    /// Moves all that is left into `keys`, with the thing's `class`, if the rules carry those.
    pub(super) fn carry(&mut self, class: Option<&str>, keys: &mut Table) {
        if !self.version.carries_tags() {
            return;
        }
        let mut left = Properties::new();
        for Entry { group, key, value } in self.entries.drain(..).filter(says_more) {
            let holder =
                group.map(|group| left.entry(group).or_insert_with(|| Properties::new().into()));
            match holder {
                Some(Value::Object(members)) => drop(members.insert(key, value)),
                Some(_) => {}
                None => drop(left.insert(key, value)),
            }
        }
        keys.extend(class.map(|class| ("class".to_owned(), class.into())));
        values::nest(keys, "properties", values::table(&left));
    }

    /// The names that are left.
    pub(super) fn rest(self) -> impl Iterator<Item = String> {
        self.entries.into_iter().filter(says_more).map(|entry| entry.name())
    }
}

/// Those that are set. The members of a property that has a class count one by one.
fn entries(properties: &Properties) -> impl Iterator<Item = Entry> {
    let all = properties.iter().flat_map(|(key, value)| {
        let Some(members) = value.as_object().filter(|_| as_reference(value).is_none()) else {
            return vec![Entry { group: None, key: key.clone(), value: value.clone() }];
        };
        let member = |(name, value): (&String, &Value)| {
            let is = |group| is_same_name(key, group);
            let group = match name.to_lowercase().as_str() {
                "trigger" | "switch" if is("move") || is("motion") => Some("move".to_owned()),
                "once" if is("crumble") => Some(key.clone()),
                _ if is("move") || is("motion") || is("crumble") => None,
                _ => Some(key.clone()),
            };
            Entry { group, key: name.clone(), value: value.clone() }
        };
        members.iter().map(member).collect()
    });
    all.filter(|Entry { value, .. }| {
        let is_empty = *value == "" || value.as_array().is_some_and(Vec::is_empty);
        !(value.is_null() || is_empty || as_reference(value) == Some(""))
    })
}

fn is_usual(entry: &Entry) -> bool {
    let value = entry.value.as_f64().map_or_else(|| spelt(&entry.value), |it| it.to_string());
    let mut pairs = USUAL.split(' ').filter_map(|pair| pair.split_once('='));
    pairs.any(|(key, usual)| usual == value && is_same_name(key, &entry.name()))
}

/// Whether it says more than what the thing is.
fn says_more(entry: &Entry) -> bool {
    let name = entry.name();
    role_of_property(&name, &entry.value).is_none()
        && !["type", "id"].iter().any(|it| is_same_name(&name, it))
}
