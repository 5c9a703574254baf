//! An editor's properties as the keys of a level file.

use foothold::level::Tuning;
use foothold::math::Fx;
use serde_json::Value;
use toml::Table;

use crate::map::{Properties, is_same_name};
use crate::role::Role;
use crate::shape::Point;

/// Properties that are used up one by one, so that the rest can be reported.
pub(crate) struct Unread(Properties);

impl Unread {
    /// Later sets of properties win. The members of a property that has a class count too.
    pub(crate) fn new<'a>(sets: impl IntoIterator<Item = &'a Properties>) -> Self {
        let mut unread = Self(Properties::new());
        for (key, value) in sets.into_iter().flatten() {
            let Some(members) = value.as_object() else {
                unread.set(key.clone(), value);
                continue;
            };
            let is_ours = ["move", "motion", "crumble"].iter().any(|it| is_same_name(it, key));
            for (member, value) in members {
                unread.set(if is_ours { member.clone() } else { format!("{key}.{member}") }, value);
            }
        }
        unread
    }

    fn set(&mut self, key: String, value: &Value) {
        if !value.is_null() && *value != "" {
            self.take(&key);
            self.0.insert(key, value.clone());
        }
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.0.keys().any(|known| is_same_name(known, key))
    }

    pub(crate) fn take(&mut self, key: &str) -> Option<Value> {
        let known = self.0.keys().find(|known| is_same_name(known, key))?.clone();
        self.0.remove(&known)
    }

    /// A new property in Tiled is text until its type is changed, so `"60"` reads as 60.
    pub(crate) fn take_typed(&mut self, key: &str) -> Option<toml::Value> {
        to_toml(&typed(self.take(key)?))
    }

    pub(crate) fn take_number(&mut self, key: &str) -> Option<f64> {
        typed(self.take(key)?).as_f64()
    }

    /// Moves those of `keys` that are set into `table`.
    pub(crate) fn pass(&mut self, keys: &[&str], table: &mut Table) {
        table.extend(keys.iter().filter_map(|&key| Some((key.to_owned(), self.take_typed(key)?))));
    }

    /// Takes each `player.KEY` or `player_KEY` that tunes the player. A game has others of its own.
    pub(crate) fn take_tuning(&mut self) -> Table {
        let keys = Table::try_from(Tuning::default()).unwrap_or_default().into_iter();
        keys.filter_map(|(key, _)| Some((key.clone(), self.take_typed(&format!("player.{key}"))?)))
            .collect()
    }

    /// The names that are left, less those that only say what the thing is.
    pub(crate) fn rest(self) -> impl Iterator<Item = String> {
        let rest =
            self.0.into_iter().filter(|(key, value)| Role::of_property(key, value).is_none());
        rest.map(|(key, _)| key)
            .filter(|key| !is_same_name(key, "type") && !is_same_name(key, "id"))
    }
}

fn typed(value: Value) -> Value {
    value.as_str().and_then(|text| serde_json::from_str(&text.to_lowercase()).ok()).unwrap_or(value)
}

/// `None` for null, which TOML lacks.
pub(crate) fn to_toml(value: &Value) -> Option<toml::Value> {
    Some(match value {
        Value::Null => return None,
        Value::Bool(flag) => (*flag).into(),
        Value::String(text) => text.as_str().into(),
        Value::Number(value) => match value.as_f64().filter(|&it| Fx::from_f64(it).is_some()) {
            Some(value) => number(value),
            None => value.to_string().into(),
        },
        Value::Array(items) => items.iter().filter_map(to_toml).collect::<Vec<_>>().into(),
        Value::Object(members) => table(members).into(),
    })
}

pub(crate) fn table(properties: &Properties) -> Table {
    properties.iter().filter_map(|(key, value)| Some((key.clone(), to_toml(value)?))).collect()
}

/// Whole if it can be.
pub(crate) fn number(value: f64) -> toml::Value {
    if value == value as i64 as f64 { (value as i64).into() } else { value.into() }
}

pub(crate) fn pair(point: Point) -> toml::Value {
    point.map(number).to_vec().into()
}

pub(crate) fn pairs(points: impl IntoIterator<Item = Point>) -> toml::Value {
    points.into_iter().map(pair).collect::<Vec<_>>().into()
}
