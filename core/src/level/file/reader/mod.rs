//! From parsed files to a level.

mod bulk;
mod locate;
mod slips;

use super::error::{LoadError, LoadErrorKind};
use super::presets::Presets;
use super::source::{Document, Source};
use super::table::Table;
use super::value::Value;
use super::{grid, keys, platform, things, tuning};
use crate::level::{Level, LevelDef, PlatformDef, Profile, Tuning};
use bulk::Bulk;

pub(super) struct Reader<'a> {
    source: &'a Source,
    /// The level's own file.
    own: Table<'a>,
    /// That, over the files that it includes.
    whole: Table<'a>,
    presets: Presets<'a>,
}

impl<'a> Reader<'a> {
    /// The level's own file is the last of `documents`.
    pub(super) fn new(documents: &'a [Document<'a>]) -> Result<Self, LoadError> {
        let (document, included) = documents.split_last().expect("a level has a file");
        let own = Table::root(document);
        keys::LEVEL.check(&own)?;
        let mut whole = own.clone();
        for included in included.iter().rev().map(Table::root) {
            keys::INCLUDED.check(&included)?;
            whole = whole.over(&included);
        }
        let presets = Presets::read(&whole.table("presets")?)?;
        Ok(Self { source: document.source, own, whole, presets })
    }

    pub(super) fn level(&mut self) -> Result<Level, LoadError> {
        Level::new(self.def()?).map_err(|error| {
            let kind =
                if error.is_over_limit() { LoadErrorKind::Limit } else { LoadErrorKind::Level };
            LoadError::new(kind, error.to_string()).at(Some(self.locate(error.key())))
        })
    }

    fn def(&mut self) -> Result<LevelDef, LoadError> {
        let (own, usual) = (&self.own, LevelDef::default());
        let player = read_tuning(&self.whole.table("player")?, &usual.player)?;
        let own_tiles = grid::own_tiles(&self.whole.table("tile")?)?;
        let (spawns, spawn_tags): (_, Vec<_>) =
            each(own, "spawn", things::spawn)?.into_iter().unzip();
        let spawn_tags = spawn_tags.into_iter().enumerate().filter(|(_, tags)| !tags.is_empty());
        Ok(LevelDef {
            name: own.read_or("name", usual.name)?,
            rules: own.read_or("rules", usual.rules)?,
            tick_rate: own.read_or("tick_rate", usual.tick_rate)?,
            tile_size: own.read_or("tile_size", usual.tile_size)?,
            tiles: own.get("tiles").map_or(Ok(usual.tiles), |it| grid::read(it, &own_tiles))?,
            own_tiles,
            wrap: grid::wrap(own)?,
            tags: things::tags(own)?,
            grapple_tiles: own.read_or("grapple_tiles", usual.grapple_tiles)?,
            kill_y: own.get("kill_y").map(Value::read).transpose()?,
            profiles: self.profiles(&player)?,
            player,
            spawns,
            spawn_tags: spawn_tags.collect(),
            zones: each(own, "zone", things::zone)?,
            entities: each(own, "entity", things::entity)?,
            platforms: self.platforms()?,
        })
    }

    fn profiles(&self, player: &Tuning) -> Result<Vec<Profile>, LoadError> {
        let profiles = self.whole.table("profiles")?;
        let read = |name| Ok(Profile::new(name, read_tuning(&profiles.table(name)?, player)?));
        profiles.keys().into_iter().map(read).collect()
    }

    fn platforms(&mut self) -> Result<Vec<PlatformDef>, LoadError> {
        let mut bulk = Bulk::default();
        each(&self.own, "platform", |written, index| {
            keys::PLATFORM.check(&written)?;
            let table = self.presets.apply(written)?;
            let platform = platform::read(&table, index)?;
            platform::refuse_idle_keys(&table)?;
            bulk.add(&platform, &table)?;
            Ok(platform)
        })
    }
}

fn read_tuning(table: &Table<'_>, base: &Tuning) -> Result<Tuning, LoadError> {
    keys::PLAYER.check(table)?;
    tuning::read(table, base)
}

/// Reads every `[[key]]`.
fn each<'a, T>(
    level: &Table<'a>,
    key: &str,
    mut read: impl FnMut(Table<'a>, usize) -> Result<T, LoadError>,
) -> Result<Vec<T>, LoadError> {
    let Some(list) = level.get(key) else { return Ok(Vec::new()) };
    let not_tables = |value: Value<'_>| {
        value.expected("a list of tables").suggesting(format!("start each one with [[{key}]]"))
    };
    let items = list.list().map_err(|_| not_tables(list))?.enumerate();
    items.map(|(index, item)| read(item.table().map_err(|_| not_tables(item))?, index)).collect()
}
