//! What the things of a level mean to a game.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::level::limits::MAX_PROPERTY_DEPTH;
use crate::math::Fx;

/// The methods that read a field `properties`.
macro_rules! property_readers {
    () => {
        /// The property `key`, if it is a number.
        pub fn number(&self, key: &str) -> Option<Fx> {
            match self.properties.get(key)? {
                Property::Number(number) => Some(*number),
                _ => None,
            }
        }

        /// The property `key`, if it is a whole number that fits.
        pub fn integer(&self, key: &str) -> Option<i32> {
            let number = self.number(key)?;
            i32::try_from(number.floor()).ok().filter(|&whole| Fx::int(whole) == number)
        }

        /// The property `key`, if it is text.
        pub fn text(&self, key: &str) -> Option<&str> {
            match self.properties.get(key)? {
                Property::Text(text) => Some(text),
                _ => None,
            }
        }

        /// Whether the property `key` is `true`.
        pub fn flag(&self, key: &str) -> bool {
            self.properties.get(key) == Some(&Property::Flag(true))
        }
    };
}
pub(super) use property_readers;

/// A class and properties, which Foothold carries and does not read. A property refers to a
/// platform, zone or entity by holding its id as text.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tags {
    /// What the thing is.
    pub class: String,
    /// Anything else.
    pub properties: BTreeMap<String, Property>,
}

impl Tags {
    /// A class without properties.
    pub fn new(class: impl Into<String>) -> Self {
        Self { class: class.into(), properties: BTreeMap::new() }
    }

    /// Whether there is neither a class nor a property.
    pub fn is_empty(&self) -> bool {
        self.class.is_empty() && self.properties.is_empty()
    }

    property_readers!();
}

/// The value of a property.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Property {
    /// True or false.
    Flag(bool),
    /// A number, whole or not.
    Number(Fx),
    /// Text.
    Text(String),
    /// Values in order.
    List(#[serde(deserialize_with = "nested")] Vec<Property>),
    /// Values by name.
    Table(#[serde(deserialize_with = "nested")] BTreeMap<String, Property>),
}

/// Reads a list or table inside a property. Serde passes no depth down, and without a count a few
/// kilobytes of brackets would overflow the stack.
fn nested<'de, T: Deserialize<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    thread_local!(static DEPTH: std::cell::Cell<usize> = const { std::cell::Cell::new(0) });
    let depth = DEPTH.get();
    if depth == MAX_PROPERTY_DEPTH {
        return Err(de::Error::custom("properties nest too deeply"));
    }
    DEPTH.set(depth + 1);
    let value = T::deserialize(deserializer);
    DEPTH.set(depth);
    value
}
