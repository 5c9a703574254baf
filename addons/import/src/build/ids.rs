//! The ids of a level's parts, and the references that become them.

use std::collections::{BTreeMap, BTreeSet};

use toml::{Table, Value};

use super::draft::Draft;
use crate::map::REFERENCE;
use crate::meaning::Role;
use crate::report::Report;

/// Hands out ids, and numbers the second and later uses of a name.
#[derive(Default)]
struct Ids {
    taken: BTreeSet<String>,
    uses: BTreeMap<String, usize>,
}

impl Ids {
    fn unique(&mut self, name: &str) -> String {
        let uses = self.uses.entry(name.to_owned()).or_default();
        loop {
            *uses += 1;
            let id = if *uses == 1 { name.to_owned() } else { format!("{name}-{uses}") };
            if self.taken.insert(id.clone()) {
                return id;
            }
        }
    }
}

/// Sorts the items and gives them ids, then replaces each reference with its target's.
pub(super) fn assign(draft: &mut Draft, report: &mut Report) {
    draft.sort();
    let mut wanted = BTreeSet::new();
    visit(draft, &mut |_, _, handle| {
        wanted.insert(handle.to_owned());
        Some(Table::from_iter([(REFERENCE.to_owned(), handle.into())]).into())
    });
    let [mut platforms, mut zones] = <[Ids; 2]>::default();
    for item in &mut draft.items {
        match item.list() {
            "platform" => item.id = Some(platforms.unique(&item.name)),
            "zone" => item.id = Some(zones.unique(&item.name)),
            _ => {}
        }
    }
    // An id is part of the digest, so the others get one only if it is needed.
    let mut others = Ids { taken: &platforms.taken | &zones.taken, ..Ids::default() };
    for item in draft.items.iter_mut().filter(|item| item.id.is_none()) {
        let is_wanted = !item.source.handle.is_empty() && wanted.contains(&item.source.handle);
        if is_wanted || draft.version.carries_tags() && !item.name.is_empty() {
            let class = item.keys.get("class").and_then(Value::as_str).unwrap_or(item.list());
            let made_up = format!("{class}-{:.8}", item.source.handle);
            let id = others.unique(if item.name.is_empty() { &made_up } else { &item.name });
            if item.role == Role::Spawn
                && let Value::Table(properties) =
                    item.keys.entry("properties").or_insert(Table::new().into())
            {
                properties.insert("id".into(), id.as_str().into());
            }
            item.id = Some(id);
        }
    }
    // An object that became several boxes goes by the first.
    let targets =
        draft.items.iter().rev().filter_map(|it| Some((it.source.handle.clone(), it.id.clone()?)));
    let (targets, version): (BTreeMap<_, _>, _) = (targets.collect(), draft.version);
    visit(draft, &mut |origin, key, handle| match targets.get(handle) {
        _ if handle.is_empty() => version.keeps_unset_references().then(|| 0.into()),
        Some(id) => Some(id.as_str().into()),
        None => {
            report.warn(format!(
                "{origin}: {key:?} points to object {handle:.8}, which is gone or is no part of the level"
            ));
            None
        }
    });
}

/// From the origin of a thing, its key and the handle in it, to what stands there instead.
type Replace<'a> = dyn FnMut(&str, &str, &str) -> Option<Value> + 'a;

fn visit(draft: &mut Draft, replace: &mut Replace<'_>) {
    let items = draft.items.iter_mut().map(|it| (it.source.origin.as_str(), &mut it.keys));
    let tiles = draft.grid.own.iter_mut().map(|it| (it.origin.as_str(), &mut it.keys));
    for (origin, keys) in items.chain(tiles).chain([("the map", &mut draft.settings)]) {
        keys.retain(|key, value| {
            stays(value, &mut |inner, handle| replace(origin, inner, handle), key)
        });
    }
}

/// Replaces the references in `value`, and says whether anything is left of it.
fn stays(
    value: &mut Value,
    replace: &mut dyn FnMut(&str, &str) -> Option<Value>,
    key: &str,
) -> bool {
    if let Some(handle) = value.get(REFERENCE).and_then(Value::as_str) {
        return replace(key, handle).map(|new| *value = new).is_some();
    }
    match value {
        Value::Table(members) => members.retain(|key, value| stays(value, replace, key)),
        Value::Array(items) => items.retain_mut(|item| stays(item, replace, key)),
        _ => {}
    }
    true
}
