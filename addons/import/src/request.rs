//! Which map to load, and the steps of loading it.

use std::io;
use std::path::{Path, PathBuf};

use foothold::level::Level;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::art::Art;
use crate::build::{self, Built};
use crate::error::{Result, ensure};
use crate::files::{Files, has_extension};
use crate::map::Layer;
use crate::meaning::Rules;
use crate::report::Report;
use crate::text::listed;
use crate::{ldtk, tiled};

const EXTENSIONS: [&str; 7] = ["tmx", "tmj", "json", "xml", "ldtk", "ldtkl", "world"];

/// Loads a Tiled map, or a level of an LDtk project: `cave.tmx`, `world.ldtk` or `world.ldtk#Cave`.
///
/// # Errors
/// If a file cannot be read, or the map makes no level.
pub fn load(path: impl AsRef<Path>) -> Result<Imported> {
    Request::new(path).load()
}

/// The names of the levels in the bytes of an LDtk project, as [`Request::level`] takes them. Any
/// other file has none.
pub fn ldtk_levels(project: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(project);
    let project = ldtk::Project::parse(text.trim_start_matches('\u{feff}'));
    project.iter().flat_map(ldtk::Project::names).map(str::to_owned).collect()
}

/// A map to load, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The Tiled map or LDtk project.
    pub file: PathBuf,
    /// Which level of an LDtk project; the first if `None`. Where two worlds have a level of one
    /// name, the later is `WORLD/LEVEL`.
    pub level: Option<String>,
    /// The rules file. If `None`, `NAME.rules.toml` beside the map, where there is one.
    pub rules: Option<PathBuf>,
    /// The `.tiled-project` that has the defaults of the map's classes. If `None`, the one that the
    /// rules file names, or else, on a disk, the nearest that holds the map.
    pub project: Option<PathBuf>,
}

/// A map, loaded.
#[derive(Debug)]
#[non_exhaustive]
pub struct Imported {
    /// What is simulated.
    pub level: Level,
    /// What it looks like.
    pub art: Art,
    /// A level file that loads as [`level`](Self::level).
    pub text: String,
    /// What was taken, skipped and guessed.
    pub report: Report,
    /// The files that were read or looked for: with the art's images, what to watch for changes.
    pub files: Vec<PathBuf>,
}

impl Request {
    /// Takes `FILE` or `FILE#LEVEL`. A `#` is part of the name if that ends as a map's does, or if
    /// the disk has such a file.
    pub fn new(path: impl AsRef<Path>) -> Self {
        let whole =
            Self { file: path.as_ref().to_owned(), level: None, rules: None, project: None };
        let parts = path.as_ref().to_str().and_then(|name| name.rsplit_once('#'));
        match parts.filter(|_| !whole.is_map() && !whole.file.exists()) {
            Some((file, level)) => Self { file: file.into(), level: Some(level.into()), ..whole },
            None => whole,
        }
    }

    /// Whether the file is named as an editor's are.
    pub fn is_map(&self) -> bool {
        EXTENSIONS.iter().any(|known| has_extension(&self.file, known))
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
        let (rules, project) = self.read_rules(files, &mut report)?;
        let built = self.check_kind(&text).and_then(|()| {
            if has_extension(&self.file, "ldtk") || has_levels(&text) {
                self.ldtk(&text, &rules, files, &mut report)
            } else {
                self.tiled(&text, &rules, project.as_deref(), files, &mut report)
            }
        });
        let Built { text, level, art, warnings } = built
            .map_err(|error| error.within(format_args!("cannot import {}", self.file.display())))?;
        report.close(warnings);
        Ok(Imported { level, art, text, report, files: files.seen.clone() })
    }

    /// The rules, and the Tiled project that they or this request name.
    fn read_rules(
        &self,
        files: &mut Files<'_>,
        report: &mut Report,
    ) -> Result<(Rules, Option<PathBuf>)> {
        let path = self.rules.clone().unwrap_or_else(|| self.file.with_extension("rules.toml"));
        let text = if self.rules.is_some() {
            Some(files.text(&path)?)
        } else {
            files.text_if_any(&path)?
        };
        if self.rules.is_none() && text.is_some() {
            report.note(format!("the rules are those in {}", path.display()));
        }
        let rules = Rules::parse(&path, &text.unwrap_or_default())?;
        let project = rules.project.as_ref().map(|project| files.beside(&path, project));
        Ok((rules, self.project.clone().or(project)))
    }

    fn check_kind(&self, text: &str) -> Result<()> {
        ensure!(
            text.trim_start().starts_with(['<', '{']),
            "it is neither a Tiled map nor an LDtk project"
        );
        ensure!(
            !has_extension(&self.file, "ldtkl"),
            "it is one level of a project: give the .ldtk file, and the level's name"
        );
        if has_extension(&self.file, "world") {
            return Err(tiled::world_refusal(text));
        }
        Ok(())
    }

    fn tiled(
        &self,
        text: &str,
        rules: &Rules,
        project: Option<&Path>,
        files: &mut Files<'_>,
        report: &mut Report,
    ) -> Result<Built> {
        ensure!(self.level.is_none(), "a Tiled map is one level, so none can be picked by name");
        let map = tiled::read(&self.file, text, project, files, report)?;
        let has_classes =
            || map.layers.iter().flat_map(Layer::objects).any(|it| it.class.is_some());
        if project.is_none() && !files.is_disk() && has_classes() {
            report.note("no project is named, so classes have no defaults".to_owned());
        }
        build::level(map, rules, report)
    }

    fn ldtk(
        &self,
        text: &str,
        rules: &Rules,
        files: &mut Files<'_>,
        report: &mut Report,
    ) -> Result<Built> {
        let project = ldtk::Project::parse(text)?;
        let choice = (self.level.is_none() && project.names().count() > 1).then(|| {
            let [first, others] =
                [listed(project.names().take(1)), listed(project.names().skip(1))];
            format!("this is the level {first}; FILE#NAME picks one of {others}")
        });
        let map = project.read(&self.file, self.level.as_deref(), files, report);
        let built = map.and_then(|map| build::level(map, rules, report));
        let Some(choice) = choice else { return built };
        report.note(choice.clone());
        built.map_err(|error| error.suggesting(choice))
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
