//! Loads a draft. A slip in one object costs that object a key, not the author the map.
//!
//! The level's own reader is the judge of every value, so no rule of its is repeated here.

use std::collections::{BTreeMap, BTreeSet};

use foothold::level::{Level, LoadError};
use toml::{Table, Value};

use super::draft::{self, Draft};
use super::spawns;
use crate::error::{Result, fault};
use crate::map::Point;
use crate::meaning::Role;
use crate::report::Report;

/// The most times that a level is loaded. Each but the last finds at least one slip.
const MAX_LOADS: usize = 16;

/// The level file, and the level that it loads as. `size` is the player's.
pub(super) fn load(draft: &mut Draft, size: Point, report: &mut Report) -> Result<(String, Level)> {
    let mut loads = 0;
    loop {
        let (text, starts) = draft.text()?;
        let error = match Level::from_toml(&text) {
            Ok(level) => return Ok((text, level)),
            Err(error) => error,
        };
        loads += 1;
        let line = error.location().map_or(0, |place| place.line());
        let culprit = starts.partition_point(|&start| start < line).checked_sub(1);
        if loads == 1 && drop_wrong_keys(draft, report) {
            continue;
        }
        match culprit.map(|index| (index, &draft.items[index])) {
            Some((index, item)) if loads < MAX_LOADS && item.role == Role::Spawn => {
                spawns::dig_out(draft, index, size, report)?;
            }
            Some((index, item)) if loads < MAX_LOADS && !is_too_many(&error) => {
                report.warn(format!("{}: it is left out: {}", item.source.origin, cause(&error)));
                draft.items.remove(index);
            }
            culprit => {
                let origin = culprit.map_or("the level's settings", |it| &it.1.source.origin);
                return Err(fault!("{origin}: {}", cause(&error)));
            }
        }
    }
}

/// A fault of a whole list is shown on one of its entries, and no entry is to blame.
fn is_too_many(error: &LoadError) -> bool {
    ["platform: ", "zone: ", "entity: "].iter().any(|list| error.message().starts_with(list))
}

/// The message without the place in a list, which means nothing in the map.
fn cause(error: &LoadError) -> String {
    let (message, help) = (error.message(), error.suggestion().map(|it| format!("; {it}")));
    let is_listed =
        ["spawn[", "platform[", "zone[", "entity["].iter().any(|it| message.starts_with(it));
    let rest = message.split_once(']').filter(|_| is_listed).map_or(message, |it| it.1);
    rest.trim_start_matches(['.', ':', ' ']).to_owned() + &help.unwrap_or_default()
}

/// Tries the keys of each thing alone in a level, and says whether any had to go.
fn drop_wrong_keys(draft: &mut Draft, report: &mut Report) -> bool {
    let mut head = draft.settings.clone();
    head.retain(|key, _| ["rules", "tick_rate"].contains(&key));
    head.extend(draft.tables.get("presets").map(|it| ("presets".to_owned(), it.clone())));
    let zones = draft.items.iter().filter(|it| it.list() == "zone").filter_map(|it| it.id.clone());
    let trial =
        Trial { head: format!("{head}[[spawn]]\nat = [0, -100000]\n"), zones: zones.collect() };
    if Level::from_toml(&trial.head).is_err() {
        return false;
    }
    let items = draft.items.iter_mut().map(|it| (it.role, &it.source.origin, &mut it.keys));
    let tiles = draft.grid.own.iter_mut().map(|it| (it.role, &it.origin, &mut it.keys));
    let (mut tried, mut has_dropped) = (BTreeMap::new(), false);
    for (role, origin, keys) in items.chain(tiles).filter(|it| !it.2.is_empty()) {
        let list = draft::list(role);
        let (kept, slips) =
            tried.entry((list, keys.to_string())).or_insert_with(|| trial.sift(list, keys));
        keys.clone_from(kept);
        slips.iter().for_each(|slip| report.warn(format!("{origin}: {slip}")));
        has_dropped |= !slips.is_empty();
    }
    has_dropped
}

struct Trial {
    /// A level with nothing in it.
    head: String,
    zones: BTreeSet<String>,
}

impl Trial {
    /// The keys that an entry of `list` can keep, and what was wrong with the others.
    fn sift(&self, list: &str, keys: &Table) -> (Table, Vec<String>) {
        let (mut keys, mut slips) = (keys.clone(), Vec::new());
        while let Some((key, member, cause)) = self.wrong_key(list, &keys) {
            let name = match (keys.get_mut(&key), member) {
                (Some(Value::Table(members)), Some(member)) => {
                    members.remove(&member);
                    member
                }
                _ => {
                    keys.remove(&key);
                    key
                }
            };
            slips.push(format!("`{name}` is left out: {cause}"));
        }
        (keys, slips)
    }

    /// The first key that is refused, its member if it is a table, and why.
    fn wrong_key(&self, list: &str, keys: &Table) -> Option<(String, Option<String>, String)> {
        let mut text = self.head.clone();
        let switches = [keys.get("switch"), keys.get("move").and_then(|it| it.get("switch"))];
        let switches: BTreeSet<_> =
            switches.into_iter().flatten().filter_map(Value::as_str).collect();
        for zone in switches.into_iter().filter(|&it| self.zones.contains(it)) {
            text += &format!("[[zone]]\nid = {}\n", Value::from(zone));
        }
        text += &format!("[[{list}]]\n");
        // One value to a line, so that the line of a fault names its key.
        let (mut places, mut lines) = (Vec::new(), text.lines().count());
        for (key, value) in keys {
            let members = value.as_table().filter(|it| !it.is_empty());
            let members = members.map(|it| it.iter().map(|(name, it)| (Some(name), it)).collect());
            for (member, value) in members.unwrap_or_else(|| vec![(None, value)]) {
                let quoted = |name: &String| format!(".{}", serde_json::Value::from(name.as_str()));
                let line = format!("{key}{} = {value}\n", member.map(quoted).unwrap_or_default());
                places.push((lines, key, member));
                lines += line.lines().count();
                text += &line;
            }
        }
        let error = Level::from_toml(&text).err()?;
        let line = error.location()?.line();
        let &(_, key, member) = places.iter().rfind(|it| it.0 < line)?;
        // An editor's panel has no quotes.
        Some((key.clone(), member.cloned(), cause(&error).replace(", without quotes", "")))
    }
}
