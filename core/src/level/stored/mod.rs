//! A level inside a replay. The index is rebuilt, never stored.

mod additions;
mod records;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::def::TileRun;
use super::index::SPARE_CELLS;
use super::limits::*;
use super::{Level, LevelDef, Tiles, validate};
use crate::codec::{DecodeError, Decoder, Encoder};
use records::*;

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
        out.section(PLAYER, &TuningV1::from(def.player.clone()));
        let runs = def.tiles.runs.iter().filter(|run| is_v1(run));
        let runs = runs.map(|run| (run.row, run.column, run.length, run.cell.tile));
        out.unless_default(TILES, &runs.collect::<Vec<RunV1>>());
        write::<_, ProfileV1>(out, PROFILES, &def.profiles);
        write::<_, SpawnV1>(out, SPAWNS, &def.spawns);
        write::<_, PlatformV1>(out, PLATFORMS, &def.platforms);
        write::<_, ZoneV1>(out, ZONES, &def.zones);
        write::<_, EntityV1>(out, ENTITIES, &def.entities);
        additions::encode(def, out);
    }

    /// Reads one of `stages` levels that are stored together.
    pub(crate) fn decode(sections: &mut Decoder<'_>, stages: u64) -> Result<Self, DecodeError> {
        let name = sections.section(NAME)?;
        let rules = sections.section(RULES)?;
        validate::rules(rules).map_err(|error| DecodeError::unsupported(error.message()))?;
        let (tick_rate, tile_size, grapple_tiles, kill_y) = sections.section(GENERAL)?;
        let mut def = LevelDef {
            name,
            rules,
            tick_rate,
            tile_size,
            grapple_tiles,
            kill_y,
            player: sections.section::<TuningV1>(PLAYER)?.into(),
            tiles: Tiles { runs: read::<_, RunV1>(sections, TILES, "tile runs", MAX_TILE_RUNS)? },
            profiles: read::<_, ProfileV1>(sections, PROFILES, "profiles", MAX_PROFILES)?,
            spawns: read::<_, SpawnV1>(sections, SPAWNS, "spawns", MAX_SPAWNS)?,
            platforms: read::<_, PlatformV1>(sections, PLATFORMS, "platforms", MAX_PLATFORMS)?,
            zones: read::<_, ZoneV1>(sections, ZONES, "zones", MAX_ZONES)?,
            entities: read::<_, EntityV1>(sections, ENTITIES, "entities", MAX_ENTITIES)?,
            ..LevelDef::default()
        };
        additions::decode(&mut def, sections)?;
        check_runs(&def.tiles.runs)?;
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

fn write<T: Clone, R: From<T> + Serialize + PartialEq>(out: &mut Encoder, tag: u8, defs: &[T]) {
    out.unless_default(tag, &defs.iter().cloned().map(R::from).collect::<Vec<_>>());
}

fn read<T: From<R>, R: DeserializeOwned>(
    sections: &mut Decoder<'_>,
    tag: u8,
    what: &str,
    most: usize,
) -> Result<Vec<T>, DecodeError> {
    Ok(sections.list::<R>(tag, what, most)?.into_iter().map(T::from).collect())
}

fn check_runs(runs: &[TileRun]) -> Result<(), DecodeError> {
    let sized = runs.iter().all(|run| (1..=run.cell.tile.longest_run()).contains(&run.length));
    let ordered = runs.is_sorted_by(|a, b| (a.row, a.end()) <= (b.row, b.column.into()));
    if sized && ordered {
        Ok(())
    } else {
        Err(DecodeError::invalid("the level's tile runs are out of order, or of a wrong length"))
    }
}
