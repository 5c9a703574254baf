//! Level files, editors' maps and built-in levels.

use std::path::{Path, PathBuf};

use foothold::level::{Level, LevelFile, LoadError};
use foothold_import::art::Art;
use foothold_import::{Imported, Request};
use miette::{Report, Result, ensure, miette};

use super::replay::is_replay;
use super::snippet::{Fault, Snippet};
use crate::output::{note, plain};

/// A level with what `check` and `--watch` need.
#[derive(Debug)]
pub(crate) struct Loaded {
    pub(crate) level: Level,
    /// Ready to print, each with its place.
    pub(crate) warnings: Vec<String>,
    /// If it is an editor's map.
    pub(crate) art: Option<Art>,
}

/// The LEVEL of a command: a level file, an editor's map, or a built-in level's name. It adds to
/// `files` all that it read or looked for, even if it fails.
pub(crate) fn level_noting_files(name: &str, files: &mut Vec<PathBuf>) -> Result<Loaded> {
    let path = Path::new(name);
    if !path.is_file()
        && let Some(level) = Level::built_in(&name.to_lowercase())
    {
        let warnings = level.warnings().iter().map(plain).collect();
        return Ok(Loaded { level, warnings, art: None });
    }
    let request = Request::new(name);
    if request.is_map() {
        return imported(&request, files);
    }
    ensure!(!is_replay(path), "{} is a replay, and a level is needed here", plain(name));
    if !path.exists() && path.extension().is_none() {
        return Err(no_such_level(name));
    }
    let file = LevelFile::load(path).map_err(|error| {
        files.extend_from_slice(error.files());
        level_fault(&error)
    })?;
    files.extend_from_slice(file.files());
    let warnings = file.warnings().map(|(warning, place)| plain(format!("{place}: {warning}")));
    Ok(Loaded { warnings: warnings.collect(), level: file.into_level(), art: None })
}

/// What the import skipped is said at once, whatever the command.
fn imported(request: &Request, files: &mut Vec<PathBuf>) -> Result<Loaded> {
    let Imported { level, art, report, .. } = map(request, files)?;
    let name = request.file.display();
    for remark in report.omissions().iter().chain(report.notes()) {
        note(plain(format!("note: {name}: {remark}")));
    }
    let warnings = report.warnings().iter().map(|it| plain(format!("{name}: {it}"))).collect();
    Ok(Loaded { level, warnings, art: Some(art) })
}

/// An editor's map. It adds to `files` all that it read or looked for, even if it fails.
pub(crate) fn map(request: &Request, files: &mut Vec<PathBuf>) -> Result<Imported> {
    let map = request.load().map_err(|error| {
        files.extend_from_slice(error.files());
        Fault::report(error.message(), error.suggestion(), error.location().map(Snippet::at))
    })?;
    files.extend_from_slice(&map.files);
    files.extend(map.art.images.iter().map(|image| image.path.clone()));
    Ok(map)
}

fn no_such_level(name: &str) -> Report {
    let names: Vec<_> = Level::built_in_names().collect();
    let file = format!("{name}.toml");
    let alike = |known: &&&str| strsim::jaro_winkler(known, &name.to_lowercase()) > 0.85;
    let meant =
        Some(&*file).filter(|file| Path::new(file).is_file()).or(names.iter().find(alike).copied());
    let guess = meant.map(|meant| format!("did you mean `{}`? ", plain(meant))).unwrap_or_default();
    let help = format!("{guess}The built-in levels are {}.", names.join(", "));
    miette!(help = help, "there is no file or built-in level `{}`", plain(name))
}

fn level_fault(error: &LoadError) -> Report {
    Fault::report(error.message(), error.suggestion(), error.location().map(Snippet::at))
}
