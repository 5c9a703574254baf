//! Level files, and the levels that are built in.

// A file's numbers are floats on their way to `Fx`. Parsing and rounding them is exact everywhere.
#![allow(clippy::disallowed_types, clippy::float_arithmetic)]

mod error;
mod gather;
mod grid;
mod keys;
mod location;
mod platform;
mod presets;
mod reader;
mod source;
mod store;
mod table;
mod things;
mod tuning;
mod value;
mod words;

use std::io;
use std::path::{Path, PathBuf};

use super::{Level, Warning};
pub use error::{LoadError, LoadErrorKind};
use gather::{Gatherer, Shelf};
pub use location::Location;
use reader::Reader;
use store::Store;

const BUILT_IN: [(&str, &str); 7] = [
    ("arena", include_str!("../../../levels/arena.toml")),
    ("first-steps", include_str!("../../../levels/first-steps.toml")),
    ("gauntlet", include_str!("../../../levels/gauntlet.toml")),
    ("lifts", include_str!("../../../levels/lifts.toml")),
    ("grapple", include_str!("../../../levels/grapple.toml")),
    ("brawl", include_str!("../../../levels/brawl.toml")),
    ("works", include_str!("../../../levels/works.toml")),
];

impl Level {
    /// Reads the text of a level file.
    ///
    /// ```
    /// let level = foothold::level::Level::from_toml("rules = 2\ntiles = '''\n.P.\n###'''")?;
    /// # Ok::<(), foothold::level::LoadError>(())
    /// ```
    ///
    /// # Errors
    /// If the text is not a valid level, or uses `include`, which needs [`Level::load`] or
    /// [`Level::load_with`].
    pub fn from_toml(text: &str) -> Result<Self, LoadError> {
        gather(Store::Disk, |files| files.add_text(None, text), |reader, _| reader.level())
    }

    /// Reads a level file and the files that it includes. [`LevelFile::load`] tells more.
    ///
    /// # Errors
    /// If a file cannot be read, or they do not make a valid level.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        gather(Store::Disk, |files| files.add_file(path.as_ref()), |reader, _| reader.level())
    }

    /// Like [`Level::load`], where there is no disk. `read` is given `path`, and then the path of each
    /// included file, with `..` resolved.
    ///
    /// ```
    /// let level = foothold::level::Level::load_with("levels/cave.toml", |path| {
    ///     Ok(if path.ends_with("shared/tuning.toml") {
    ///         "player.gravity = 900".into()
    ///     } else {
    ///         "include = '../shared/tuning.toml'\ntiles = 'P'".into()
    ///     })
    /// })?;
    /// assert_eq!(level.def().player.gravity.floor(), 900);
    /// # Ok::<(), foothold::level::LoadError>(())
    /// ```
    ///
    /// # Errors
    /// If `read` fails, or the files do not make a valid level.
    pub fn load_with(
        path: impl AsRef<Path>,
        mut read: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self, LoadError> {
        gather(
            Store::Caller(&mut read),
            |files| files.add_file(path.as_ref()),
            |reader, _| reader.level(),
        )
    }

    /// The level that ships under one of [`Level::built_in_names`].
    pub fn built_in(name: &str) -> Option<Self> {
        let (_, text) = BUILT_IN.iter().find(|(known, _)| *known == name)?;
        Self::from_toml(text).ok()
    }

    /// The names of the levels that ship with Foothold.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|&(name, _)| name)
    }
}

/// A level with what an editor or a checker wants to know: its files, and its warnings by line.
#[derive(Debug)]
pub struct LevelFile {
    level: Level,
    files: Vec<PathBuf>,
    warnings: Vec<(Warning, Location)>,
}

impl LevelFile {
    /// Like [`Level::load`].
    ///
    /// # Errors
    /// If a file cannot be read, or they do not make a valid level.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        gather(Store::Disk, |files| files.add_file(path.as_ref()), Self::read)
    }

    fn read(reader: &mut Reader<'_>, files: &[PathBuf]) -> Result<Self, LoadError> {
        let level = reader.level()?;
        let warnings = reader.warnings(&level);
        Ok(Self { level, files: files.to_vec(), warnings })
    }

    /// The level.
    pub fn into_level(self) -> Level {
        self.level
    }

    /// The level's own file, then those that it includes: what to watch for changes.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// [`Level::warnings`], and the slips that only show in the text, such as an unused preset.
    pub fn warnings(&self) -> impl Iterator<Item = (&Warning, &Location)> {
        self.warnings.iter().map(|(warning, location)| (warning, location))
    }
}

/// Parses the files that `start` leads to, and hands them to `read`.
fn gather<T>(
    store: Store<'_>,
    start: impl FnOnce(&mut Gatherer<'_, '_>) -> Result<(), LoadError>,
    read: impl FnOnce(&mut Reader<'_>, &[PathBuf]) -> Result<T, LoadError>,
) -> Result<T, LoadError> {
    let shelf = Shelf::new();
    let mut gatherer = Gatherer::new(&shelf, store);
    start(&mut gatherer)
        .and_then(|()| read(&mut Reader::new(&gatherer.documents)?, &gatherer.files))
        .map_err(|error| error.after_reading(gatherer.files))
}
