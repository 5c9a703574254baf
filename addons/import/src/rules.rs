//! A rules file: what the names in a map mean, where the common ones do not say.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use toml::Table;

use crate::error::{Result, fault};
use crate::map::{Tags, is_same_name, spelt};
use crate::role::{Role, is_scenery};
use crate::shape::Point;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Rules {
    /// Where the player's feet start, in the map's pixels.
    pub(crate) spawn: Option<Point>,
    /// Replaces the factor by which the player is scaled.
    pub(crate) scale: Option<f64>,
    layers: BTreeMap<String, Rule>,
    classes: BTreeMap<String, Rule>,
    /// By `NAME`, for one that is true, or by `NAME=VALUE`.
    properties: BTreeMap<String, Rule>,
    pub(crate) player: Table,
    pub(crate) profiles: Table,
    pub(crate) presets: Table,
}

#[derive(Deserialize)]
#[serde(from = "Role")]
struct Rule {
    role: Role,
    is_used: Cell<bool>,
}

impl From<Role> for Rule {
    fn from(role: Role) -> Self {
        Self { role, is_used: Cell::new(false) }
    }
}

/// What a layer makes of the things in it that do not speak for themselves.
#[derive(Clone, Copy)]
pub(crate) struct LayerRole {
    pub(crate) role: Option<Role>,
    /// Whether a rule gave it.
    pub(crate) is_ruled: bool,
    pub(crate) is_scenery: bool,
}

impl Rules {
    pub(crate) fn parse(path: &Path, text: &str) -> Result<Self> {
        toml::from_str(text).map_err(|error| {
            fault!("{}", error.message()).at(path, text, error.span().unwrap_or_default().start)
        })
    }

    /// `tags` are the layer's, then its groups'.
    pub(crate) fn of_layer(&self, tags: &[Tags], is_automatic: bool) -> LayerRole {
        let ruled = tags.iter().find_map(|tags| self.ruled(&self.layers, tags));
        let is_scenery = ruled.is_none() && (is_automatic || tags.iter().any(is_scenery));
        let common = || tags.iter().filter(|_| !is_scenery).find_map(Role::of_tags);
        LayerRole { role: ruled.or_else(common), is_ruled: ruled.is_some(), is_scenery }
    }

    /// The role of a tile or object. `own` is what it says of itself in common words, and
    /// `follows_layer` lets its layer speak for it.
    pub(crate) fn of_thing(
        &self,
        tags: &Tags,
        layer: LayerRole,
        own: Option<Role>,
        follows_layer: bool,
    ) -> Option<Role> {
        self.ruled(&self.classes, tags).or_else(|| match (own, layer.role) {
            (_, Some(role @ (Role::Skip | Role::Entity))) if layer.is_ruled => Some(role),
            (Some(Role::Solid), Some(role)) if role.is_floor() => Some(role),
            (own, role) => own.or(role.filter(|_| follows_layer)),
        })
    }

    fn ruled(&self, by_name: &BTreeMap<String, Rule>, tags: &Tags) -> Option<Role> {
        let named = tags.alias.iter().chain(&tags.names).find_map(|name| find(by_name, name));
        named.or_else(|| {
            tags.properties.iter().find_map(|(key, value)| {
                let value = spelt(value);
                let is_set = || find(&self.properties, key);
                find(&self.properties, &format!("{key}={value}"))
                    .or_else(|| (value == "true").then(is_set)?)
            })
        })
    }

    pub(crate) fn reads_property(&self, key: &str) -> bool {
        self.properties
            .keys()
            .any(|rule| rule.split('=').next().is_some_and(|it| is_same_name(it, key)))
    }

    /// The rules that decided nothing, which are probably misspelt.
    pub(crate) fn unused(&self) -> impl Iterator<Item = String> {
        [("layers", &self.layers), ("classes", &self.classes), ("properties", &self.properties)]
            .into_iter()
            .flat_map(|(table, rules)| {
                let unused = rules.iter().filter(|(_, rule)| !rule.is_used.get());
                unused.map(move |(name, _)| format!("{name:?} under [{table}]"))
            })
    }
}

/// Letter case and spaces do not count.
fn find(rules: &BTreeMap<String, Rule>, name: &str) -> Option<Role> {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|&it| it != ' ').flat_map(char::to_lowercase)
    }
    let (_, rule) = rules.iter().find(|(known, _)| letters(known).eq(letters(name)))?;
    rule.is_used.set(true);
    Some(rule.role)
}
