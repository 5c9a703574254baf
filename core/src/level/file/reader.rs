//! From parsed files to a level, and from a fault in the level back to its line.

use super::error::{LoadError, LoadErrorKind, Location, quoted};
use super::presets::Presets;
use super::source::{Document, Source};
use super::value::{Table, Value};
use super::{grid, keys, platform, things, tuning};
use crate::level::lint::MAX_WARNINGS;
use crate::level::{
    KeyPart, Level, LevelDef, MotionTrigger, PathDef, PlatformDef, Profile, Tuning, Warning,
    WarningKind,
};

/// The most waypoints in a level. Without it, one preset could multiply a small file past memory.
const MAX_TOTAL_WAYPOINTS: usize = 4_000_000;
/// The same for the memory of the text and properties that presets give to platforms.
const MAX_TAG_BYTES: usize = 256 << 20;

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
        let player = tuning::read(&self.whole.table("player")?, &usual.player)?;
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
        let read = |name| Ok(Profile::new(name, tuning::read(&profiles.table(name)?, player)?));
        profiles.keys().into_iter().map(read).collect()
    }

    fn platforms(&mut self) -> Result<Vec<PlatformDef>, LoadError> {
        let (mut waypoints, mut tag_bytes) = (0, 0);
        each(&self.own, "platform", |written, index| {
            keys::PLATFORM.check(&written)?;
            let table = self.presets.apply(written)?;
            let platform = platform::read(&table, index)?;
            platform::refuse_idle_keys(&table)?;
            if let Some(PathDef::Waypoints { points, .. }) =
                platform.motion.as_ref().map(|motion| &motion.path)
            {
                waypoints += points.len();
            }
            if waypoints > MAX_TOTAL_WAYPOINTS {
                let message = format!("a level has at most {MAX_TOTAL_WAYPOINTS} waypoints");
                let location = table.get("move").map(Value::location);
                return Err(LoadError::new(LoadErrorKind::Limit, message).at(location));
            }
            tag_bytes += platform.tags.class.len() + things::weight(&platform.tags.properties);
            tag_bytes += platform.switch.as_ref().map_or(0, String::len);
            if let Some(MotionTrigger::Switch(zone)) =
                platform.motion.as_ref().map(|it| &it.trigger)
            {
                tag_bytes += zone.len();
            }
            if tag_bytes > MAX_TAG_BYTES {
                let most = MAX_TAG_BYTES >> 20;
                let message = format!("the platforms' classes and properties exceed {most} MiB");
                let location = table.get("preset").map(Value::location);
                return Err(LoadError::new(LoadErrorKind::Limit, message).at(location));
            }
            Ok(platform)
        })
    }

    pub(super) fn warnings(&mut self, level: &Level) -> Vec<(Warning, Location)> {
        let mut warnings = level.warnings();
        // An included file is a library: no one level uses all of it.
        let own = self.own.table("presets").unwrap_or_default().keys().into_iter();
        for name in own.filter(|name| !self.presets.is_used(name)).take(MAX_WARNINGS) {
            let key = vec![KeyPart::Name("presets".into()), KeyPart::Name(name.into())];
            let message = format!("no platform uses the preset {}", quoted(name));
            warnings.push(Warning::new(WarningKind::Unused, key, message));
        }
        warnings.extend(self.indented_tiles(level.def()));
        let located = warnings.into_iter().map(|warning| {
            let location = self.locate(warning.key());
            (warning, location)
        });
        located.collect()
    }

    /// Spaces are empty cells, so indenting the drawing moves it away from all that has a place.
    fn indented_tiles(&self, def: &LevelDef) -> Option<Warning> {
        let spaces = grid::indent(self.own.get("tiles")?.text().ok()?);
        let placed = def.platforms.len() + def.zones.len() + def.spawns.len() + def.entities.len();
        (spaces > 0 && (placed > 0 || def.wrap.columns.is_some())).then(|| {
            let message = format!(
                "every row of `tiles` is indented by {spaces}, which puts the tiles {} px to the \
                 right; remove the spaces, or write dots if that is meant",
                spaces as u64 * u64::from(def.tile_size)
            );
            Warning::new(WarningKind::Indented, vec![KeyPart::Name("tiles".into())], message)
        })
    }

    /// Where the value at `key` is written, or else the nearest thing around it that is.
    fn locate(&mut self, key: &[KeyPart]) -> Location {
        if let [KeyPart::Name(name), KeyPart::Index(row), KeyPart::Index(column)] = key
            && name == "tiles"
            && let Some(tiles) = self.own.get("tiles")
        {
            return grid::locate(tiles, *row, *column);
        }
        let mut nearest = None;
        self.follow(key, &mut nearest);
        nearest.map_or_else(|| self.source.locate(0..0), Value::location)
    }

    /// Walks as far along `key` as the files go.
    fn follow(&mut self, key: &[KeyPart], nearest: &mut Option<Value<'a>>) -> Option<()> {
        let mut table = self.whole.clone();
        for (depth, part) in key.iter().enumerate() {
            let (value, inside) = match part {
                KeyPart::Name(name) => (table.get(name)?, table.component(name).ok().flatten()),
                KeyPart::Index(index) => {
                    let item = (*nearest)?.item(*index)?;
                    (item, item.table().ok())
                }
            };
            table = inside.unwrap_or_default();
            match (depth, nearest.replace(value).map(|outer| outer.key)) {
                (1, Some("platform")) => table = self.presets.apply(table).ok()?,
                (1, Some("profiles")) => table = table.over(&self.whole.table("player").ok()?),
                _ => {}
            }
        }
        Some(())
    }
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
