//! An editor's values as those of a level file.

use foothold::math::Fx;
use serde_json::{Number, Value};
use toml::Table;

use crate::map::{Point, Properties};

/// A new property in Tiled is text until its type is changed, so `"60"` reads as 60, and `".5"` as 0.5.
pub(super) fn typed(value: Value) -> Value {
    let Some(text) = value.as_str() else { return value };
    let number = || Number::from_f64(text.trim().parse().ok()?).map(Value::Number);
    serde_json::from_str(&text.to_lowercase()).ok().or_else(number).unwrap_or(value)
}

/// `None` for null, which TOML lacks.
pub(super) fn to_toml(value: &Value) -> Option<toml::Value> {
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

pub(super) fn table(properties: &Properties) -> Table {
    properties.iter().filter_map(|(key, value)| Some((key.clone(), to_toml(value)?))).collect()
}

/// Whole if it can be.
pub(super) fn number(value: f64) -> toml::Value {
    if value == value as i64 as f64 { (value as i64).into() } else { value.into() }
}

pub(super) fn pair(point: Point) -> toml::Value {
    point.map(number).to_vec().into()
}

pub(super) fn pairs(points: impl IntoIterator<Item = Point>) -> toml::Value {
    points.into_iter().map(pair).collect::<Vec<_>>().into()
}

/// Adds `inner` to `table` under `key`, unless it is empty.
pub(super) fn nest(table: &mut Table, key: &str, inner: Table) {
    table.extend((!inner.is_empty()).then(|| (key.to_owned(), inner.into())));
}
