//! The names and properties that an author gives to things.

use serde_json::{Value, json};

pub(crate) type Properties = serde_json::Map<String, Value>;

/// The one key of a value that points to an object, by its [handle](super::Object::handle).
pub(crate) const REFERENCE: &str = "$object";

/// What an author can attach to a layer, tile or object to say what it is.
#[derive(Clone, Default)]
pub(crate) struct Tags {
    /// Classes and names, the most telling first.
    pub(crate) names: Vec<String>,
    /// A name that only a rule gives a meaning: `TILESET:ID`, `LAYER:VALUE`, or that of an object
    /// that has a class.
    pub(crate) alias: Option<String>,
    /// The name of its image file, if it has one to itself. It gives no role, but can show a wrong one.
    pub(crate) picture: String,
    pub(crate) properties: Properties,
    /// The members of its class, which the map leaves out unless they are changed.
    pub(crate) defaults: Properties,
}

impl Tags {
    pub(crate) fn new(names: impl IntoIterator<Item = String>, properties: Properties) -> Self {
        let names = names.into_iter().filter(|name| !name.is_empty()).collect();
        Self { names, properties, ..Self::default() }
    }

    pub(crate) fn name(&self) -> &str {
        self.names.first().or(self.alias.as_ref()).map_or("", String::as_str)
    }

    /// Its properties, then the defaults that they leave.
    pub(crate) fn all_properties(&self) -> impl Iterator<Item = (&String, &Value)> {
        let left = self.defaults.iter().filter(|(key, _)| !self.properties.contains_key(*key));
        self.properties.iter().chain(left)
    }

    pub(crate) fn property(&self, key: &str) -> Option<(&String, &Value)> {
        self.all_properties().find(|(known, _)| is_same_name(known, key))
    }
}

pub(crate) fn reference(handle: &str) -> Value {
    json!({ REFERENCE: handle })
}

/// The handle that `value` points to, which is empty if the author has yet to pick an object.
pub(crate) fn as_reference(value: &Value) -> Option<&str> {
    value.get(REFERENCE)?.as_str()
}

/// Lays `over` on `base`, member by member at every depth.
pub(crate) fn overlay(base: &mut Properties, over: &Properties) {
    for (key, value) in over {
        match (base.get_mut(key), value) {
            (Some(Value::Object(inner)), Value::Object(members)) => overlay(inner, members),
            _ => drop(base.insert(key.clone(), value.clone())),
        }
    }
}

/// Whether two names differ only in letter case and punctuation, as `one_way` and `OneWay` do.
pub(crate) fn is_same_name(a: &str, b: &str) -> bool {
    letters(a).eq(letters(b))
}

/// All that counts of a name.
pub(crate) fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase)
}

/// A property's value as a rule or a message spells it.
pub(crate) fn spelt(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
