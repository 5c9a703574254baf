//! A rules file: what the names in a map mean, where the common ones do not say.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::path::Path;

use foothold::level::{Location, RULES};
use serde::Deserialize;
use toml::{Spanned, Table};

use super::role::Role;
use crate::error::{Result, fault};
use crate::map::{Content, Map, Point, Properties, Tags, is_same_name, overlay, spelt};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Rules {
    /// The version of the simulation's rules.
    rules: Option<Spanned<u32>>,
    /// The Tiled project, from the rules file.
    pub(crate) project: Option<String>,
    /// Where the player's feet start, in the map's pixels.
    pub(crate) spawn: Option<Point>,
    /// Replaces the factor by which the player is scaled.
    pub(crate) scale: Option<f64>,
    layers: BTreeMap<String, Rule<Role>>,
    classes: BTreeMap<String, Rule<Role>>,
    /// By `NAME`, for one that is true, or by `NAME=VALUE`.
    properties: BTreeMap<String, Rule<Role>>,
    /// Properties for the map, and for the layers and classes of these names.
    map: Properties,
    set: BTreeMap<String, Rule<Properties>>,
    pub(crate) player: Table,
    pub(crate) profiles: Table,
    pub(crate) presets: Table,
}

#[derive(Deserialize)]
#[serde(transparent)]
struct Rule<T> {
    value: T,
    #[serde(skip)]
    is_used: Cell<bool>,
}

impl Rules {
    pub(crate) fn parse(path: &Path, text: &str) -> Result<Self> {
        // A text of several lines must not differ with the system that saved the file.
        let text = text.replace("\r\n", "\n");
        let place = |bytes| Location::new(path, &text, bytes);
        let rules: Self = toml::from_str(&text).map_err(|error| {
            fault!("{}", error.message()).at(place(error.span().unwrap_or_default()))
        })?;
        let newest = RULES.number();
        if let Some(version) =
            rules.rules.as_ref().filter(|it| !(1..=newest).contains(it.get_ref()))
        {
            let error =
                fault!("this build knows rules 1 to {newest}, not rules {}", version.get_ref());
            return Err(error.at(place(version.span())));
        }
        Ok(rules)
    }

    /// Gives the map and its parts the properties that the file sets.
    pub(crate) fn set_properties(&self, map: &mut Map) {
        let set = |tags: &mut Tags| {
            let names = tags.names.iter().rev().chain(&tags.alias);
            for properties in names.filter_map(|name| find(&self.set, name)) {
                replace(&mut tags.properties, properties);
            }
        };
        replace(&mut map.tags.properties, &self.map);
        if let Some(version) = &self.rules {
            let version = Properties::from_iter([("rules".into(), (*version.get_ref()).into())]);
            replace(&mut map.tags.properties, &version);
        }
        for layer in &mut map.layers {
            layer.tags.iter_mut().for_each(set);
            match &mut layer.content {
                Content::Grid(grid) => grid.brushes.iter_mut().for_each(|it| set(&mut it.0.tags)),
                Content::Objects(objects) => objects.iter_mut().for_each(|it| set(&mut it.tags)),
                Content::Image => {}
            }
        }
    }

    pub(super) fn of_layer(&self, tags: &Tags) -> Option<Role> {
        self.ruled(&self.layers, tags)
    }

    pub(super) fn of_thing(&self, tags: &Tags) -> Option<Role> {
        self.ruled(&self.classes, tags)
    }

    fn ruled(&self, by_name: &BTreeMap<String, Rule<Role>>, tags: &Tags) -> Option<Role> {
        let named = tags.alias.iter().chain(&tags.names).find_map(|name| find(by_name, name));
        let marked = || {
            tags.all_properties().find_map(|(key, value)| {
                let value = spelt(value);
                let is_set = || find(&self.properties, key);
                find(&self.properties, &format!("{key}={value}"))
                    .or_else(|| (value == "true").then(is_set)?)
            })
        };
        named.or_else(marked).copied()
    }

    pub(crate) fn reads_property(&self, key: &str) -> bool {
        self.properties
            .keys()
            .any(|rule| rule.split('=').next().is_some_and(|it| is_same_name(it, key)))
    }

    /// The rules that decided nothing, which are probably misspelt.
    pub(crate) fn unused(&self) -> impl Iterator<Item = String> {
        fn of<T>(table: &str, rules: &BTreeMap<String, Rule<T>>) -> impl Iterator<Item = String> {
            let unused = rules.iter().filter(|(_, rule)| !rule.is_used.get());
            unused.map(move |(name, _)| format!("{name:?} under [{table}]"))
        }
        let roles = [
            ("layers", &self.layers),
            ("classes", &self.classes),
            ("properties", &self.properties),
        ];
        roles.into_iter().flat_map(|(table, rules)| of(table, rules)).chain(of("set", &self.set))
    }
}

/// `new` wins, however the map spells a name.
fn replace(properties: &mut Properties, new: &Properties) {
    properties
        .retain(|old, _| new.contains_key(old) || !new.keys().any(|it| is_same_name(it, old)));
    overlay(properties, new);
}

/// Letter case and spaces do not count.
fn find<'a, T>(rules: &'a BTreeMap<String, Rule<T>>, name: &str) -> Option<&'a T> {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|&it| it != ' ').flat_map(char::to_lowercase)
    }
    let (_, rule) = rules.iter().find(|(known, _)| letters(known).eq(letters(name)))?;
    rule.is_used.set(true);
    Some(&rule.value)
}
