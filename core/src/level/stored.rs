//! A level inside a replay. The index is rebuilt, never stored.

use std::cell::Cell;

use serde::{Deserialize, Deserializer, de};

use super::def::TileRun;
use super::index::SPARE_CELLS;
use super::limits::*;
use super::{Level, LevelDef, Tiles, validate};
use crate::codec::{DecodeError, Decoder, Encoder};

const NAME: u8 = 1;
const RULES: u8 = 2;
const GENERAL: u8 = 3;
const PLAYER: u8 = 4;
const TILES: u8 = 5;
const PROFILES: u8 = 6;
const SPAWNS: u8 = 7;
const PLATFORMS: u8 = 8;
const ZONES: u8 = 9;
const ENTITIES: u8 = 10;

impl Level {
    pub(crate) fn encode(&self, out: &mut Encoder) {
        let def = self.def();
        out.label(NAME, &def.name);
        out.section(RULES, &def.rules);
        out.section(GENERAL, &(def.tick_rate, def.tile_size, def.grapple_tiles, def.kill_y));
        out.section(PLAYER, &def.player);
        out.unless_default(TILES, &def.tiles.runs);
        out.unless_default(PROFILES, &def.profiles);
        out.unless_default(SPAWNS, &def.spawns);
        out.unless_default(PLATFORMS, &def.platforms);
        out.unless_default(ZONES, &def.zones);
        out.unless_default(ENTITIES, &def.entities);
    }

    /// Reads one of `stages` levels that are stored together.
    pub(crate) fn decode(sections: &mut Decoder<'_>, stages: u64) -> Result<Self, DecodeError> {
        let name = sections.section(NAME)?;
        let rules = sections.section(RULES)?;
        validate::rules(rules).map_err(|error| DecodeError::unsupported(error.message()))?;
        let (tick_rate, tile_size, grapple_tiles, kill_y) = sections.section(GENERAL)?;
        let def = LevelDef {
            name,
            rules,
            tick_rate,
            tile_size,
            grapple_tiles,
            kill_y,
            player: sections.section(PLAYER)?,
            tiles: tiles(sections.list(TILES, "tile runs", MAX_TILE_RUNS)?)?,
            profiles: sections.list(PROFILES, "profiles", MAX_PROFILES)?,
            spawns: sections.list(SPAWNS, "spawns", MAX_SPAWNS)?,
            platforms: sections.list(PLATFORMS, "platforms", MAX_PLATFORMS)?,
            zones: sections.list(ZONES, "zones", MAX_ZONES)?,
            entities: sections.list(ENTITIES, "entities", MAX_ENTITIES)?,
        };
        // Sharing the index's memory keeps a small file of many levels from taking gigabytes.
        Self::indexed(def, SPARE_CELLS / stages).map_err(|error| {
            let message = format!("the level is not valid: {error}");
            if error.is_over_limit() {
                DecodeError::over_limit(message)
            } else {
                DecodeError::invalid(message)
            }
        })
    }
}

fn tiles(runs: Vec<TileRun>) -> Result<Tiles, DecodeError> {
    let sized = runs.iter().all(|run| (1..=run.tile.longest_run()).contains(&run.length));
    let ordered = runs.is_sorted_by(|a, b| (a.row, a.end()) <= (b.row, b.column.into()));
    if sized && ordered {
        Ok(Tiles { runs })
    } else {
        Err(DecodeError::invalid("the level's tile runs are out of order, or of a wrong length"))
    }
}

/// Reads a list or table inside a property. Serde passes no depth down, and without a count a few
/// kilobytes of brackets would overflow the stack.
pub(super) fn nested<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    thread_local!(static DEPTH: Cell<usize> = const { Cell::new(0) });
    let depth = DEPTH.get();
    if depth == MAX_PROPERTY_DEPTH {
        return Err(de::Error::custom("an entity's properties nest too deeply"));
    }
    DEPTH.set(depth + 1);
    let value = T::deserialize(deserializer);
    DEPTH.set(depth);
    value
}
