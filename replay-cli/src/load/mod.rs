//! The levels and scripts that commands are given, with their faults shown in place.

mod snippet;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use foothold::level::{Level, LevelFile, LoadError};
use foothold::replay::{Info, Limits};
use foothold::sim::Script;
use miette::{Context, IntoDiagnostic, Report, Result, ensure, miette};

use crate::import::{Imported, Request};
use crate::output::{note, plain};
use snippet::{Fault, Snippet};

/// The largest script, map or tileset.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// A level with what `check` and `--watch` need.
#[derive(Debug)]
pub(crate) struct Loaded {
    pub(crate) level: Level,
    /// Ready to print, each with its place.
    pub(crate) warnings: Vec<String>,
}

/// The LEVEL of a command: a level file, an editor's map, or a built-in level's name.
pub(crate) fn level(name: &str) -> Result<Level> {
    let Loaded { level, warnings } = level_noting_files(name, &mut Vec::new())?;
    // No one has seen what the import had to guess.
    for warning in warnings.iter().filter(|_| Request::new(name).is_map()) {
        note(format_args!("warning: {warning}"));
    }
    Ok(level)
}

/// Like [`level`], and adds to `files` all that it read or looked for, even if it fails.
pub(crate) fn level_noting_files(name: &str, files: &mut Vec<PathBuf>) -> Result<Loaded> {
    let path = Path::new(name);
    if !path.is_file()
        && let Some(level) = Level::built_in(&name.to_lowercase())
    {
        let warnings = level.warnings().iter().map(plain).collect();
        return Ok(Loaded { level, warnings });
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
    Ok(Loaded { warnings: warnings.collect(), level: file.into_level() })
}

/// By its name, so that a damaged replay is called one, or else by what is in it.
pub(crate) fn is_replay(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("fhr"))
        || path.is_file()
            && File::open(path).is_ok_and(|file| Info::read(file, Limits::default()).is_ok())
}

/// What the import skipped is said at once, whatever the command.
fn imported(request: &Request<'_>, files: &mut Vec<PathBuf>) -> Result<Loaded> {
    let Imported { level, report, .. } = request.run(files)?;
    let name = request.file.display();
    for remark in report.omissions().iter().chain(&report.notes) {
        note(plain(format!("note: {name}: {remark}")));
    }
    let slips = level.warnings().into_iter().map(|slip| slip.to_string());
    let warnings =
        report.warnings.into_iter().chain(slips).map(|it| plain(format!("{name}: {it}"))).collect();
    Ok(Loaded { level, warnings })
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
    let snippet = error.location().map(|place| {
        let (excerpt, highlight) = place.excerpt();
        let file = place.file().unwrap_or(Path::new(""));
        Snippet::new(file, (place.line(), place.column()), excerpt, highlight)
    });
    Fault::report(error.message(), error.suggestion(), snippet)
}

/// An input script.
pub(crate) fn script(path: &Path) -> Result<Script> {
    let text = text(path)?;
    Script::parse(&text).map_err(|error| {
        let line = text.lines().nth(error.line() - 1).unwrap_or_default();
        let snippet = Snippet::of_word(path, (error.line(), error.column()), line);
        Fault::report(error.message(), error.suggestion(), Some(snippet))
    })
}

/// A fault at the word that starts `offset` bytes into the `text` of a file.
pub(crate) fn fault_at(path: &Path, text: &str, offset: usize, message: &str) -> Report {
    let before = text.get(..offset).unwrap_or_default();
    let start = before.rfind('\n').map_or(0, |at| at + 1);
    let place = (before.matches('\n').count() + 1, before[start..].chars().count() + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    Fault::report(message, None, Some(Snippet::of_word(path, place, line)))
}

/// A text file, less its byte-order mark.
pub(crate) fn text(path: &Path) -> Result<String> {
    let cannot_read = || format!("cannot read {}", plain(path.display()));
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .into_diagnostic()
        .wrap_err_with(cannot_read)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        let cause = miette!("it is larger than {} MiB", MAX_FILE_BYTES >> 20);
        return Err(cause.wrap_err(cannot_read()));
    }
    let text = str::from_utf8(&bytes).map_err(|error| {
        let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
        miette!(help = "save it as UTF-8", "line {line} is not UTF-8 text").wrap_err(cannot_read())
    })?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}
