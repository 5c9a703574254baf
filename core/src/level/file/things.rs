//! `[[spawn]]`, `[[zone]]` and `[[entity]]`.

use std::collections::BTreeMap;

use toml::de::DeValue;

use super::error::LoadError;
use super::keys;
use super::table::Table;
use super::value::{FromValue, Value};
use crate::level::{Entity, Facing, Property, SpawnDef, Tags, ZoneDef, ZoneKind};
use crate::math::Vec2;

/// Part of rules 1.
const DEFAULT_ZONE_SIZE: Vec2 = Vec2::int(16, 16);

pub(super) fn spawn(table: Table<'_>, _index: usize) -> Result<(SpawnDef, Tags), LoadError> {
    keys::SPAWN.check(&table)?;
    let spawn = SpawnDef {
        at: table.read_or("at", Vec2::ZERO)?,
        facing: table.read_or("facing", Facing::Right)?,
    };
    Ok((spawn, tags(&table)?))
}

pub(super) fn zone(table: Table<'_>, index: usize) -> Result<ZoneDef, LoadError> {
    keys::ZONE.check(&table)?;
    Ok(ZoneDef {
        id: table.read_or("id", format!("z{index}"))?,
        kind: table.read_or("kind", ZoneKind::Trigger)?,
        at: table.read_or("at", Vec2::ZERO)?,
        size: table.read_or("size", DEFAULT_ZONE_SIZE)?,
        tags: tags(&table)?,
    })
}

pub(super) fn entity(table: Table<'_>, _index: usize) -> Result<Entity, LoadError> {
    keys::ENTITY.check(&table)?;
    let Tags { class, properties } = tags(&table)?;
    Ok(Entity {
        class,
        properties,
        at: table.read_or("at", Vec2::ZERO)?,
        size: table.read_or("size", Vec2::ZERO)?,
        id: table.read_or("id", String::new())?,
    })
}

/// A table's `class` and `properties`.
pub(super) fn tags(table: &Table<'_>) -> Result<Tags, LoadError> {
    let class = table.read_or("class", String::new())?;
    Ok(Tags { class, properties: properties(&table.table("properties")?)? })
}

fn properties(table: &Table<'_>) -> Result<BTreeMap<String, Property>, LoadError> {
    let values = table.keys().into_iter().filter_map(|key| table.get(key));
    values.map(|value| Ok((value.key.to_owned(), value.read()?))).collect()
}

impl FromValue for Property {
    fn from_value(value: Value<'_>) -> Result<Self, LoadError> {
        Ok(match value.raw() {
            DeValue::Boolean(flag) => Self::Flag(*flag),
            DeValue::Integer(_) | DeValue::Float(_) => Self::Number(value.read()?),
            DeValue::String(text) => Self::Text(text.to_string()),
            DeValue::Datetime(date) => Self::Text(date.to_string()),
            DeValue::Array(_) => {
                Self::List(value.list()?.map(Value::read).collect::<Result<_, _>>()?)
            }
            DeValue::Table(_) => Self::Table(properties(&value.table()?)?),
        })
    }
}

impl FromValue for Facing {
    fn from_value(value: Value<'_>) -> Result<Self, LoadError> {
        value.choice(&[("left", Self::Left), ("right", Self::Right)])
    }
}

impl FromValue for ZoneKind {
    fn from_value(value: Value<'_>) -> Result<Self, LoadError> {
        value.choice(&[
            ("goal", Self::Goal),
            ("checkpoint", Self::Checkpoint),
            ("hazard", Self::Hazard),
            ("ladder", Self::Ladder),
            ("trigger", Self::Trigger),
        ])
    }
}
