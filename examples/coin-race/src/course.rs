//! The coins and patrols of a stage, read once from its level's entities.
//!
//! A replay carries its levels, entities included, so none of this needs storing.

use foothold::level::{Entity, Level};
use foothold::math::{Fx, Rect};

#[derive(Clone, Debug, Default)]
pub(crate) struct Course {
    pub(crate) coins: Vec<Coin>,
    pub(crate) patrols: Vec<Patrol>,
}

#[derive(Clone, Debug)]
pub(crate) struct Coin {
    pub(crate) rect: Rect,
    pub(crate) value: u8,
}

/// Where a beetle walks: from `start` to `range_px` right of it, and back.
#[derive(Clone, Debug)]
pub(crate) struct Patrol {
    pub(crate) start: Rect,
    pub(crate) range_px: Fx,
    pub(crate) px_per_tick: Fx,
}

impl Course {
    pub(crate) fn of(level: &Level) -> Result<Self, String> {
        let mut course = Self::default();
        for entity in level.entities() {
            match entity.class.as_str() {
                "coin" => course.coins.push(Coin::of(entity)?),
                "beetle" => course.patrols.push(Patrol::of(entity, level)?),
                class => return Err(format!("{class:?} is neither a coin nor a beetle")),
            }
        }
        Ok(course)
    }
}

impl Coin {
    fn of(entity: &Entity) -> Result<Self, String> {
        let value = entity.integer("value").unwrap_or(1);
        let value = value.try_into().map_err(|_| format!("a coin cannot be worth {value}"))?;
        Ok(Self { rect: entity.rect(), value })
    }
}

impl Patrol {
    fn of(entity: &Entity, level: &Level) -> Result<Self, String> {
        let number = |key| entity.number(key).ok_or_else(|| format!("a beetle needs a {key}"));
        Ok(Self {
            start: entity.rect(),
            range_px: number("range")?,
            px_per_tick: level.per_tick(number("speed")?),
        })
    }
}
