//! What a part of a map becomes.

use foothold::level::Tile;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::map::is_same_name;

/// Floors come first. The order also numbers the boxes that tiles become, so digests depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Solid,
    OneWay,
    Slope(Ramp),
    OneWaySlope(Ramp),
    Moving,
    Crumbling,
    MovingCrumbling,
    Ladder,
    Hazard,
    Checkpoint,
    Goal,
    Trigger,
    Spawn,
    Entity,
    Skip,
}

/// How a floor crosses its cell from left to right. A slope of 1 in 2 has a low and a high cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ramp {
    Up,
    Down,
    UpLow,
    UpHigh,
    DownHigh,
    DownLow,
}

impl Ramp {
    pub(crate) const ALL: [Self; 6] =
        [Self::Up, Self::Down, Self::UpLow, Self::UpHigh, Self::DownHigh, Self::DownLow];

    /// Of its left and right ends, as shares of the cell.
    pub(crate) fn heights(self) -> [f64; 2] {
        [[0.0, 1.0], [1.0, 0.0], [0.0, 0.5], [0.5, 1.0], [1.0, 0.5], [0.5, 0.0]][self as usize]
    }

    fn word(self) -> &'static str {
        ["up", "down", "up_low", "up_high", "down_high", "down_low"][self as usize]
    }
}

const WORDS: [(Role, &str); 13] = [
    (Role::Solid, "solid"),
    (Role::OneWay, "one_way"),
    (Role::Moving, "moving"),
    (Role::Crumbling, "crumbling"),
    (Role::MovingCrumbling, "moving_crumbling"),
    (Role::Ladder, "ladder"),
    (Role::Hazard, "hazard"),
    (Role::Checkpoint, "checkpoint"),
    (Role::Goal, "goal"),
    (Role::Trigger, "trigger"),
    (Role::Spawn, "spawn"),
    (Role::Entity, "entity"),
    (Role::Skip, "skip"),
];

impl Role {
    /// Its word in a rules file.
    pub(crate) fn word(self) -> String {
        match self {
            Self::Slope(ramp) => format!("slope_{}", ramp.word()),
            Self::OneWaySlope(ramp) => format!("one_way_slope_{}", ramp.word()),
            _ => WORDS.iter().filter(|it| it.0 == self).map(|it| it.1).collect(),
        }
    }

    fn all() -> impl Iterator<Item = Self> {
        let slopes = [Self::Slope, Self::OneWaySlope].map(|slope| Ramp::ALL.map(slope));
        WORDS.iter().map(|it| it.0).chain(slopes.into_iter().flatten())
    }

    pub(crate) fn moves(self) -> bool {
        matches!(self, Self::Moving | Self::MovingCrumbling)
    }

    pub(crate) fn crumbles(self) -> bool {
        matches!(self, Self::Crumbling | Self::MovingCrumbling)
    }

    /// Whether it can be stood on.
    pub(crate) fn is_floor(self) -> bool {
        self <= Self::MovingCrumbling
    }

    pub(crate) fn is_one_way(self) -> bool {
        matches!(self, Self::OneWay | Self::OneWaySlope(_))
    }

    pub(crate) fn ramp(self) -> Option<Ramp> {
        if let Self::Slope(ramp) | Self::OneWaySlope(ramp) = self { Some(ramp) } else { None }
    }

    /// A floor of the same kind with this `ramp`, or a level one. Only what tiles can be has ramps.
    pub(crate) fn with_ramp(self, ramp: Option<Ramp>) -> Self {
        match self {
            Self::Solid | Self::Slope(_) => ramp.map_or(Self::Solid, Self::Slope),
            Self::OneWay | Self::OneWaySlope(_) => ramp.map_or(Self::OneWay, Self::OneWaySlope),
            _ => self,
        }
    }

    /// The built-in tile that has this role, if any does.
    pub(crate) fn tile(self) -> Option<Tile> {
        let symbol = match self {
            Self::Solid => b'#',
            Self::OneWay => b'-',
            Self::Slope(ramp) => b"/\\1234"[ramp as usize],
            Self::OneWaySlope(ramp) => b"{}5678"[ramp as usize],
            Self::Ladder => b'H',
            Self::Hazard => b'^',
            Self::Checkpoint => b'C',
            Self::Goal => b'G',
            _ => return None,
        };
        Tile::from_symbol(symbol.into())
    }
}

impl Serialize for Role {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.word())
    }
}

impl<'de> Deserialize<'de> for Role {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let word = String::deserialize(deserializer)?;
        Self::all().find(|role| is_same_name(&role.word(), &word)).ok_or_else(|| {
            let words: Vec<_> = Self::all().map(|role| format!("`{}`", role.word())).collect();
            D::Error::custom(format!("`{word:.60}` is no role; the roles are {}", words.join(", ")))
        })
    }
}
