//! The keys that each table of a level file may hold.

use super::error::LoadError;
use super::table::Table;
use super::tuning;
use super::words::{did_you_mean, quoted};

pub(super) struct Keys {
    /// Whose keys they are.
    owner: &'static str,
    /// Where they are written.
    home: &'static str,
    names: &'static [&'static str],
}

pub(super) const LEVEL: Keys = Keys {
    owner: "a level",
    home: "in the level's own file, above the first [table]",
    names: &[
        "name",
        "rules",
        "tick_rate",
        "tile_size",
        "include",
        "tiles",
        "grapple_tiles",
        "kill_y",
        "player",
        "profiles",
        "presets",
        "spawn",
        "platform",
        "zone",
        "entity",
        "wrap",
        "tile",
        "class",
        "properties",
    ],
};
pub(super) const INCLUDED: Keys = Keys {
    owner: "an included file",
    home: "",
    names: &["include", "presets", "player", "profiles", "tile"],
};
pub(super) const PLAYER: Keys =
    Keys { owner: "a player", home: "under [player]", names: tuning::KEYS };
pub(super) const SPAWN: Keys = Keys {
    owner: "a spawn",
    home: "under [[spawn]]",
    names: &["at", "facing", "class", "properties"],
};
pub(super) const ZONE: Keys = Keys {
    owner: "a zone",
    home: "under [[zone]]",
    names: &["id", "kind", "at", "size", "class", "properties"],
};
pub(super) const ENTITY: Keys = Keys {
    owner: "an entity",
    home: "under [[entity]]",
    names: &["class", "at", "size", "properties", "id"],
};
pub(super) const PLATFORM: Keys = Keys {
    owner: "a platform",
    home: "straight under [[platform]]",
    names: &[
        "id",
        "at",
        "preset",
        "size",
        "one_way",
        "grapple_sides",
        "move",
        "crumble",
        "surface",
        "starts_off",
        "switch",
        "class",
        "properties",
    ],
};
/// A platform's, less `id` and `at`.
pub(super) const PRESET: Keys =
    Keys { owner: "a preset", home: "", names: PLATFORM.names.split_at(2).1 };
pub(super) const MOVE: Keys = Keys {
    owner: "a platform's motion",
    home: "under [platform.move]",
    names: &[
        "path",
        "offset",
        "speed",
        "progress",
        "easing",
        "wait",
        "amplitude",
        "waves",
        "clockwise",
        "points",
        "loop",
        "trigger",
        "switch",
    ],
};
pub(super) const CRUMBLE: Keys = Keys {
    owner: "a platform's crumbling",
    home: "under [platform.crumble]",
    names: &["time_before_crumble", "crumble_time", "respawn_time", "trigger", "phase", "once"],
};
pub(super) const SURFACE: Keys = Keys {
    owner: "a surface",
    home: "in a platform's or a tile's `surface`",
    names: &["friction", "belt", "bounce"],
};
pub(super) const TILE: Keys = Keys {
    owner: "a tile",
    home: "under [tile.X]",
    names: &["like", "surface", "class", "properties"],
};

impl Keys {
    /// Refuses any other key in `table`.
    pub(super) fn check(&self, table: &Table<'_>) -> Result<(), LoadError> {
        let Some(key) = table.unknown_key(self.names) else { return Ok(()) };
        // In TOML a key belongs to the header above it, so a good key often lands in the wrong table.
        let homes = [LEVEL, PLATFORM, CRUMBLE, MOVE, SURFACE, PLAYER];
        let spelling = did_you_mean(key, self.names.iter().copied());
        let suggestion = match homes.iter().find(|keys| keys.names.contains(&key)) {
            Some(keys) => format!("{spelling} ({} belongs {})", quoted(key), keys.home),
            None => spelling,
        };
        let message = format!("{} has no key {}", self.owner, quoted(key));
        Err(table.key_error(key, message).suggesting(suggestion))
    }
}
