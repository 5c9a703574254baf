//! What definitions have gained since the first release. Each section lists only the things that
//! use it, so a level that uses none has the bytes that it always had.

use std::collections::BTreeMap;

use super::records::is_v1;
use crate::codec::{DecodeError, Decoder, Encoder};
use crate::level::def::*;
use crate::level::limits::*;
use crate::math::Fx;

const WRAP: u8 = 11;
const ABILITIES: u8 = 12;
const OWN_TILES: u8 = 13;
const MORE_TILES: u8 = 14;
const MECHANISMS: u8 = 15;
const LEVEL_TAGS: u8 = 16;
const SPAWN_TAGS: u8 = 17;
const PLATFORM_TAGS: u8 = 18;
const ZONE_TAGS: u8 = 19;
const ENTITY_IDS: u8 = 20;

/// `rope_bends`, `air_jumps`, `solid` and `stays_dead`.
type Abilities = (bool, u32, bool, bool);
type StoredSurface = (Fx, Fx, Fx);
type StoredTags = (String, BTreeMap<String, Property>);
/// A surface that is not the usual one, `starts_off`, `switch`, the motion's trigger and its zone,
/// and `once`.
type Mechanism = (Option<StoredSurface>, bool, Option<String>, (u8, String), bool);

pub(super) fn encode(def: &LevelDef, out: &mut Encoder) {
    out.unless_default(WRAP, &(def.wrap.columns, def.wrap.rows));
    let tunings = std::iter::once(&def.player).chain(def.profiles.iter().map(|it| &it.tuning));
    let abilities = tunings.map(|it| (it.rope_bends, it.air_jumps, it.solid, it.stays_dead));
    sparse::<Abilities>(out, ABILITIES, abilities);
    let own = |it: &TileDef| (it.symbol, it.like, surface(it.surface), tags(&it.tags));
    out.unless_default(OWN_TILES, &def.own_tiles.iter().map(own).collect::<Vec<_>>());
    let runs = def.tiles.runs.iter().filter(|run| !is_v1(run));
    let runs = runs.map(|run| (run.row, run.column, run.length, run.cell.tile, run.cell.own));
    out.unless_default(MORE_TILES, &runs.collect::<Vec<_>>());
    sparse(out, MECHANISMS, def.platforms.iter().map(mechanism));
    out.unless_default(LEVEL_TAGS, &tags(&def.tags));
    let of_spawn = |index| def.spawn_tags.get(&index).map(tags).unwrap_or_default();
    sparse(out, SPAWN_TAGS, (0..def.spawns.len()).map(of_spawn));
    sparse(out, PLATFORM_TAGS, def.platforms.iter().map(|it| tags(&it.tags)));
    sparse(out, ZONE_TAGS, def.zones.iter().map(|it| tags(&it.tags)));
    sparse(out, ENTITY_IDS, def.entities.iter().map(|it| it.id.clone()));
}

/// Adds to a definition that has only what the first release stored.
pub(super) fn decode(def: &mut LevelDef, sections: &mut Decoder<'_>) -> Result<(), DecodeError> {
    (def.wrap.columns, def.wrap.rows) = sections.or_default(WRAP)?;
    let profiles = def.profiles.iter_mut().map(|it| &mut it.tuning);
    let mut tunings: Vec<_> = std::iter::once(&mut def.player).chain(profiles).collect();
    fill(sections, ABILITIES, &mut tunings, |it, abilities: Abilities| {
        (it.rope_bends, it.air_jumps, it.solid, it.stays_dead) = abilities;
    })?;
    for (symbol, like, surface, tags) in sections.list(OWN_TILES, "own tiles", MAX_OWN_TILES)? {
        let (surface, tags) = (to_surface(surface), to_tags(tags));
        def.own_tiles.push(TileDef { symbol, like, surface, tags });
    }
    let runs = sections.list(MORE_TILES, "tile runs", MAX_TILE_RUNS)?;
    if !runs.is_empty() {
        let run = |(row, column, length, tile, own)| TileRun {
            row,
            column,
            length,
            cell: Cell { tile, own },
        };
        def.tiles.runs.extend(runs.into_iter().map(run));
        def.tiles.runs.sort_by_key(|run| (run.row, run.column));
    }
    let mut is_known = true;
    fill(sections, MECHANISMS, &mut def.platforms, |platform, mechanism| {
        is_known &= apply(mechanism, platform).is_some();
    })?;
    if !is_known {
        return Err(DecodeError::unsupported("a platform has a trigger that is unknown here"));
    }
    def.tags = to_tags(sections.or_default(LEVEL_TAGS)?);
    let spawn_tags = sections.list::<(u32, _)>(SPAWN_TAGS, "spawns", MAX_SPAWNS)?.into_iter();
    def.spawn_tags = spawn_tags.map(|(index, tags)| (index as usize, to_tags(tags))).collect();
    fill(sections, PLATFORM_TAGS, &mut def.platforms, |it, tags| it.tags = to_tags(tags))?;
    fill(sections, ZONE_TAGS, &mut def.zones, |it, tags| it.tags = to_tags(tags))?;
    fill(sections, ENTITY_IDS, &mut def.entities, |it, id| it.id = id)
}

/// Writes the index and value of each that is not the default.
fn sparse<T>(out: &mut Encoder, tag: u8, values: impl Iterator<Item = T>)
where
    T: serde::Serialize + Default + PartialEq,
{
    let used: Vec<_> = (0_u32..).zip(values).filter(|(_, value)| *value != T::default()).collect();
    out.unless_default(tag, &used);
}

/// Reads what [`sparse`] wrote.
fn fill<T, V: serde::de::DeserializeOwned>(
    sections: &mut Decoder<'_>,
    tag: u8,
    things: &mut [T],
    mut set: impl FnMut(&mut T, V),
) -> Result<(), DecodeError> {
    for (index, value) in sections.list::<(u32, V)>(tag, "additions", things.len())? {
        let missing =
            || DecodeError::invalid(format!("section {tag} has no item {index} to add to"));
        set(things.get_mut(index as usize).ok_or_else(missing)?, value);
    }
    Ok(())
}

fn mechanism(platform: &PlatformDef) -> Mechanism {
    let trigger = match platform.motion.as_ref().map(|motion| &motion.trigger) {
        None | Some(MotionTrigger::Always) => (0, String::new()),
        Some(MotionTrigger::Stand) => (1, String::new()),
        Some(MotionTrigger::Switch(zone)) => (2, zone.clone()),
        Some(MotionTrigger::Manual) => (3, String::new()),
    };
    let coat = (platform.surface != Surface::default()).then(|| surface(platform.surface));
    let once = platform.crumble.is_some_and(|crumble| crumble.once);
    (coat, platform.starts_off, platform.switch.clone(), trigger, once)
}

fn apply(mechanism: Mechanism, platform: &mut PlatformDef) -> Option<()> {
    let (coat, starts_off, switch, (trigger, zone), once) = mechanism;
    (platform.starts_off, platform.switch) = (starts_off, switch);
    platform.surface = coat.map(to_surface).unwrap_or_default();
    if let Some(crumble) = &mut platform.crumble {
        crumble.once = once;
    }
    if let Some(motion) = &mut platform.motion {
        use MotionTrigger::*;
        motion.trigger = [Always, Stand, Switch(zone), Manual].into_iter().nth(trigger.into())?;
    }
    Some(())
}

fn surface(Surface { friction, belt, bounce }: Surface) -> StoredSurface {
    (friction, belt, bounce)
}

fn to_surface((friction, belt, bounce): StoredSurface) -> Surface {
    Surface { friction, belt, bounce }
}

fn tags(Tags { class, properties }: &Tags) -> StoredTags {
    (class.clone(), properties.clone())
}

fn to_tags((class, properties): StoredTags) -> Tags {
    Tags { class, properties }
}
