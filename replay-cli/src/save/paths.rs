//! The names of outputs.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use miette::{Report, Result, miette};

use crate::output::plain;

pub(crate) fn cannot_write(path: &Path, cause: impl Display) -> Report {
    miette!("cannot write {}: {cause}", plain(path.display()))
}

/// Refuses to write over one of the files that the command reads.
pub(crate) fn spare(sources: impl IntoIterator<Item: AsRef<Path>>, output: &Path) -> Result<()> {
    let Ok(target) = output.canonicalize() else { return Ok(()) };
    let is_target = |source: &Path| source.canonicalize().is_ok_and(|path| path == target);
    if sources.into_iter().any(|source| is_target(source.as_ref())) {
        return Err(cannot_write(output, "the command reads that file"));
    }
    Ok(())
}

/// `run.fhr` as `run-2.fhr`.
pub(crate) fn numbered(path: &Path, number: u32) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    if let Some(extension) = path.extension() {
        name.push(".");
        name.push(extension);
    }
    path.with_file_name(name)
}
