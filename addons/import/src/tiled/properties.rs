//! Tiled's typed properties, and the classes that give them defaults.

use std::cell::Cell;
use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::map::{Properties, Tags, overlay, reference, spelt};

/// How deep classes may nest, which also ends a class that holds itself.
const MAX_DEPTH: usize = 8;
/// The most members of a class, counting those of the classes in it.
const MAX_MEMBERS: usize = 4096;

#[derive(Clone, Default, Deserialize)]
#[serde(from = "WrittenProperties")]
pub(super) struct PropertyList(Vec<Property>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "properties must be a list of names and values")]
enum WrittenProperties {
    List(Vec<Property>),
    /// Before Tiled 1.2, and the members of a class.
    Table(Properties),
    None(()),
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct Property {
    name: String,
    #[serde(rename = "type")]
    kind: String,
    #[serde(rename = "propertytype", alias = "propertyType")]
    class: String,
    value: Value,
}

impl From<WrittenProperties> for PropertyList {
    fn from(written: WrittenProperties) -> Self {
        let untyped = |(name, value)| Property { name, value, ..Property::default() };
        Self(match written {
            WrittenProperties::List(list) => list,
            WrittenProperties::Table(table) => table.into_iter().map(untyped).collect(),
            WrittenProperties::None(()) => Vec::new(),
        })
    }
}

impl PropertyList {
    pub(super) fn names(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|property| property.name.clone())
    }
}

/// The members of each class of a project.
#[derive(Default)]
pub(super) struct Classes {
    members: BTreeMap<String, PropertyList>,
    /// Whether any has given a default.
    pub(super) are_used: Cell<bool>,
}

impl Classes {
    pub(super) fn new(members: BTreeMap<String, PropertyList>) -> Self {
        Self { members, are_used: Cell::new(false) }
    }

    /// The tags of a thing of this `class`.
    pub(super) fn tags(&self, class: &str, written: &PropertyList) -> Tags {
        let properties = self.values(class, written);
        let mut defaults = self.defaults(class);
        overlay(&mut defaults, &self.defaults_within(written, 0, &mut { MAX_MEMBERS }));
        Tags { defaults, ..Tags::new([class.to_owned()], properties) }
    }

    pub(super) fn defaults(&self, class: &str) -> Properties {
        self.members(class, 0, &mut { MAX_MEMBERS })
    }

    fn members(&self, class: &str, depth: usize, room: &mut usize) -> Properties {
        let members = self.members.get(class).filter(|it| depth < MAX_DEPTH && it.0.len() <= *room);
        let Some(members) = members else { return Properties::new() };
        *room -= members.0.len();
        self.are_used.set(self.are_used.get() || !members.0.is_empty());
        let mut defaults = self.defaults_within(members, depth, room);
        overlay(&mut defaults, &self.values(class, members));
        defaults
    }

    /// The defaults of those of `list` that have a class themselves.
    fn defaults_within(&self, list: &PropertyList, depth: usize, room: &mut usize) -> Properties {
        let classed = list.0.iter().filter(|it| it.kind == "class");
        classed
            .map(|it| (it.name.clone(), self.members(&it.class, depth + 1, room).into()))
            .collect()
    }

    /// JSON gives no types for the members of a class, so those come from the project.
    fn values(&self, class: &str, written: &PropertyList) -> Properties {
        let members = self.members.get(class).map_or(&[][..], |members| &members.0);
        let value = |property: &Property| {
            let member =
                members.iter().find(|it| property.kind.is_empty() && it.name == property.name);
            self.value(member.unwrap_or(property), &property.value)
        };
        written.0.iter().map(|property| (property.name.clone(), value(property))).collect()
    }

    fn value(&self, typed: &Property, value: &Value) -> Value {
        match (typed.kind.as_str(), value) {
            ("object", _) if *value == 0 => reference(""),
            ("object", _) => reference(&spelt(value)),
            ("class", _) => self
                .values(&typed.class, &PropertyList::deserialize(value).unwrap_or_default())
                .into(),
            ("list" | "", Value::Array(items)) => items.iter().map(|it| self.item(it)).collect(),
            (_, Value::Object(_)) => {
                self.value(&Property { kind: "class".into(), ..typed.clone() }, value)
            }
            _ => value.clone(),
        }
    }

    /// An item of a list is a property without a name.
    fn item(&self, item: &Value) -> Value {
        let typed =
            Property::deserialize(item).ok().filter(|it| item.is_object() && !it.value.is_null());
        typed.map_or_else(|| item.clone(), |it| self.value(&it, &it.value))
    }
}
