//! Which map to load, and the steps of loading it.

use std::io;
use std::path::{Path, PathBuf};

use foothold::level::Level;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::error::{Result, ensure};
use crate::files::Files;
use crate::map::Map;
use crate::report::Report;
use crate::rules::Rules;
use crate::text::listed;
use crate::{convert, ldtk, tiled};

const EXTENSIONS: [&str; 6] = ["tmx", "tmj", "json", "xml", "ldtk", "ldtkl"];

/// Loads a Tiled map, or a level of an LDtk project: `cave.tmx`, `world.ldtk` or `world.ldtk#Cave`.
///
/// # Errors
/// If a file cannot be read, or the map makes no level.
pub fn load(path: impl AsRef<Path>) -> Result<Imported> {
    Request::new(path).load()
}

/// A map to load, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The Tiled map or LDtk project.
    pub file: PathBuf,
    /// Which level of an LDtk project; the first if `None`.
    pub level: Option<String>,
    /// The rules file. If `None`, `NAME.rules.toml` beside the map, where there is one.
    pub rules: Option<PathBuf>,
}

/// A map, loaded.
#[derive(Debug)]
#[non_exhaustive]
pub struct Imported {
    /// What is simulated.
    pub level: Level,
    /// A level file that loads as [`level`](Self::level).
    pub text: String,
    /// What was taken, skipped and guessed.
    pub report: Report,
    /// The files that were read or looked for: what to watch for changes.
    pub files: Vec<PathBuf>,
}

impl Request {
    /// Takes `FILE` or `FILE#LEVEL`.
    pub fn new(path: impl AsRef<Path>) -> Self {
        let whole = Self { file: path.as_ref().to_owned(), level: None, rules: None };
        let parts = path.as_ref().to_str().and_then(|name| name.rsplit_once('#'));
        match parts.filter(|_| !whole.is_map() && !whole.file.exists()) {
            Some((file, level)) => Self { file: file.into(), level: Some(level.into()), ..whole },
            None => whole,
        }
    }

    /// Whether the file is named as an editor's are.
    pub fn is_map(&self) -> bool {
        EXTENSIONS.iter().any(|known| self.has_extension(known))
    }

    fn has_extension(&self, extension: &str) -> bool {
        self.file.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
    }

    /// Loads it from the disk.
    ///
    /// # Errors
    /// If a file cannot be read, or the map makes no level.
    pub fn load(&self) -> Result<Imported> {
        self.load_from(Files::new(None))
    }

    /// Loads it through `read`, which is given the map's path and then those of the files that the map
    /// needs, with `..` resolved. For a file that it lacks, it must give [`io::ErrorKind::NotFound`].
    ///
    /// ```
    /// let assets = std::path::Path::new("tiled");
    /// let request = foothold_import::Request::new("example.tmx");
    /// let map = request.load_with(|path| std::fs::read(assets.join(path)))?;
    /// # Ok::<(), foothold_import::ImportError>(())
    /// ```
    ///
    /// # Errors
    /// If `read` fails for a file that is needed, or the map makes no level.
    pub fn load_with(
        &self,
        mut read: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Imported> {
        self.load_from(Files::new(Some(&mut read)))
    }

    fn load_from(&self, mut files: Files<'_>) -> Result<Imported> {
        self.import(&mut files).map_err(|error| error.after_reading(files.seen))
    }

    fn import(&self, files: &mut Files<'_>) -> Result<Imported> {
        let text = files.text(&self.file)?;
        let mut report = Report::default();
        let rules = self.read_rules(files, &mut report)?;
        let converted = self
            .read_map(&text, files, &mut report)
            .and_then(|map| convert::convert(&map, &rules, &mut report)?.finish());
        let (text, level) = converted
            .map_err(|error| error.within(format_args!("cannot import {}", self.file.display())))?;
        report.warnings.extend(level.warnings().iter().map(ToString::to_string));
        Ok(Imported { level, text, report, files: files.seen.clone() })
    }

    fn read_rules(&self, files: &mut Files<'_>, report: &mut Report) -> Result<Rules> {
        if let Some(path) = &self.rules {
            return Rules::parse(path, &files.text(path)?);
        }
        let path = self.file.with_extension("rules.toml");
        let Some(text) = files.text_if_any(&path)? else { return Ok(Rules::default()) };
        report.notes.push(format!("the rules are those in {}", path.display()));
        Rules::parse(&path, &text)
    }

    fn read_map(&self, text: &str, files: &mut Files<'_>, report: &mut Report) -> Result<Map> {
        ensure!(
            text.trim_start().starts_with(['<', '{']),
            "it is neither a Tiled map nor an LDtk project"
        );
        ensure!(
            !self.has_extension("ldtkl"),
            "it is one level of a project: give the .ldtk file, and the level's name"
        );
        if !self.has_extension("ldtk") && !has_levels(text) {
            ensure!(
                self.level.is_none(),
                "a Tiled map is one level, so none can be picked by name"
            );
            return tiled::read(&self.file, text, files);
        }
        let map = ldtk::read(&self.file, text, self.level.as_deref(), files)?;
        if self.level.is_none() && !map.siblings.is_empty() {
            let others = listed(map.siblings.iter().map(String::as_str));
            report
                .notes
                .push(format!("this is the level {:?}; FILE#NAME picks one of {others}", map.name));
        }
        Ok(map)
    }
}

/// LDtk can save a project as `.json` too.
fn has_levels(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Project {
        #[serde(rename = "levels")]
        _levels: IgnoredAny,
    }
    serde_json::from_str::<Project>(text).is_ok()
}
