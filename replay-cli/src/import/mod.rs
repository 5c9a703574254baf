//! Tiled maps and LDtk projects as levels.
//!
//! Each editor's reader fills the same [`map::Map`]. [`convert`] gives its parts roles, by common
//! names and by [`rules`], and the result is written as a level file and loaded like any other.

mod convert;
mod draft;
mod grid;
mod ldtk;
mod map;
mod platform;
mod player;
mod properties;
mod report;
mod role;
mod rules;
mod shape;
mod tiled;

use std::path::{Path, PathBuf};

use foothold::level::Level;
use miette::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::load;
use crate::output::plain;
pub(crate) use report::{Line, Report};
use rules::Rules;

const EXTENSIONS: [&str; 6] = ["tmx", "tmj", "json", "xml", "ldtk", "ldtkl"];
/// The most names that a message lists.
const MAX_LISTED: usize = 40;

/// A map to import.
#[derive(Debug)]
pub(crate) struct Request<'a> {
    pub(crate) file: &'a Path,
    /// Which level of an LDtk project; the first if `None`.
    pub(crate) level: Option<&'a str>,
    /// If `None`, `NAME.rules.toml` beside the map, where there is one.
    pub(crate) rules: Option<&'a Path>,
}

#[derive(Debug)]
pub(crate) struct Imported {
    /// The level file.
    pub(crate) text: String,
    pub(crate) level: Level,
    pub(crate) report: Report,
}

impl<'a> Request<'a> {
    /// Takes `FILE` or `FILE#LEVEL`.
    pub(crate) fn new(name: &'a str) -> Self {
        let whole = Self { file: Path::new(name), level: None, rules: None };
        match name.rsplit_once('#').filter(|_| !whole.file.exists() && !whole.is_map()) {
            Some((file, level)) => Self { file: Path::new(file), level: Some(level), ..whole },
            None => whole,
        }
    }

    /// Whether the file is named as an editor's are.
    pub(crate) fn is_map(&self) -> bool {
        let extension = self.file.extension().unwrap_or_default();
        EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
    }

    /// Adds to `files` all that it read or looked for, even if it fails.
    pub(crate) fn run(&self, files: &mut Vec<PathBuf>) -> Result<Imported> {
        files.push(self.file.to_owned());
        let text = load::text(self.file)?;
        let mut report = Report::default();
        let rules = self.read_rules(files, &mut report)?;
        let converted = self
            .read_map(&text, files, &mut report)
            .and_then(|map| convert::convert(&map, &rules, &mut report)?.finish());
        let (text, level) =
            converted.wrap_err_with(|| format!("cannot import {}", plain(self.file.display())))?;
        Ok(Imported { text, level, report })
    }

    fn read_rules(&self, files: &mut Vec<PathBuf>, report: &mut Report) -> Result<Rules> {
        let path =
            self.rules.map_or_else(|| self.file.with_extension("rules.toml"), Path::to_owned);
        files.push(path.clone());
        if self.rules.is_none() {
            if !path.exists() {
                return Ok(Rules::default());
            }
            report.notes.push(format!("the rules are those in {}", path.display()));
        }
        Rules::read(&path)
    }

    fn read_map(
        &self,
        text: &str,
        files: &mut Vec<PathBuf>,
        report: &mut Report,
    ) -> Result<map::Map> {
        ensure!(
            text.trim_start().starts_with(['<', '{']),
            "it is neither a Tiled map nor an LDtk project"
        );
        let extension = self.file.extension().unwrap_or_default();
        ensure!(
            !extension.eq_ignore_ascii_case("ldtkl"),
            "it is one level of a project: give the .ldtk file, and the level's name"
        );
        if !extension.eq_ignore_ascii_case("ldtk") && !has_levels(text) {
            ensure!(
                self.level.is_none(),
                "a Tiled map is one level, so none can be picked by name"
            );
            return tiled::read(self.file, text, files);
        }
        let map = ldtk::read(self.file, text, self.level, files)?;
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

/// The file that `owner` refers to, which joins `files`.
fn beside(owner: &Path, relative: &str, files: &mut Vec<PathBuf>) -> PathBuf {
    let path = owner.parent().unwrap_or(Path::new("")).join(relative.replace('\\', "/"));
    files.push(path.clone());
    path
}

/// Names in quotes, with commas between.
fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut names = names.into_iter().map(|name| format!("{name:?}"));
    let shown: Vec<_> = names.by_ref().take(MAX_LISTED).collect();
    match names.count() {
        _ if shown.is_empty() => "none".to_owned(),
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
