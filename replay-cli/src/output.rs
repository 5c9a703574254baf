//! Results go to standard output, remarks to standard error, and files appear whole or not at all.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use miette::{Context, IntoDiagnostic, Result, ensure, miette};
use serde::Serialize;
use tempfile::NamedTempFile;

/// Prints results in the form that the user asked for.
#[derive(Clone, Copy, Debug)]
pub struct Output {
    json: bool,
}

impl Output {
    pub(crate) fn new(json: bool) -> Self {
        Self { json }
    }

    /// Whether the user gave `--json`.
    pub fn is_json(self) -> bool {
        self.json
    }

    /// Prints `data` as a line of JSON, or `text` for a person.
    ///
    /// # Errors
    ///
    /// If `data` has no JSON form, or writing fails for another reason than that nobody reads.
    pub fn print(self, data: &impl Serialize, text: impl Display) -> io::Result<()> {
        self.result(data, text).map_err(io::Error::other)
    }

    pub(crate) fn result(self, data: &impl Serialize, text: impl Display) -> Result<()> {
        let line = if self.json {
            serde_json::to_string(data).into_diagnostic()?
        } else {
            text.to_string()
        };
        printed(writeln!(io::stdout().lock(), "{line}"))
    }
}

/// Judges a write to standard output. A reader may stop early, as `head` does: the command then goes
/// on, so that its exit status still gives the answer.
pub(crate) fn printed(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(miette!("cannot write to standard output: {error}"))
        }
        _ => Ok(()),
    }
}

/// Prints a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(crate) fn note(text: impl Display) {
    let _ = writeln!(io::stderr().lock(), "{text}");
}

/// A user's text, with control characters escaped so that it cannot steer the terminal.
pub(crate) fn plain(text: impl Display) -> String {
    let mut shown = String::new();
    for character in text.to_string().chars() {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// An output file that replaces its target only when it is committed.
#[derive(Debug)]
pub(crate) struct PendingFile {
    file: NamedTempFile,
    /// As the user wrote it, and with links followed.
    target: PathBuf,
    place: PathBuf,
}

impl PendingFile {
    pub(crate) fn create(target: &Path) -> Result<Self> {
        Self::beside(target).into_diagnostic().wrap_err(cannot_write(target))
    }

    fn beside(target: &Path) -> io::Result<Self> {
        // A link stays a link, to the new file.
        let place = if target.is_symlink() { target.canonicalize()? } else { target.to_owned() };
        let old = place.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is not a regular file"));
        } else if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::other("it is read-only"));
        }
        let folder = place.parent().filter(|folder| !folder.as_os_str().is_empty());
        // A recording that is killed leaves this file, so it has a name that can be found.
        let name = place.file_name().unwrap_or_default().to_string_lossy();
        // `File::create_new` gives the usual permissions; a temporary file's are private.
        let file = tempfile::Builder::new()
            .prefix(&format!("{name:.48}."))
            .suffix(".part")
            .make_in(folder.unwrap_or(Path::new(".")), |path| std::fs::File::create_new(path))?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self { file, target: target.to_owned(), place })
    }

    /// Another handle that writes to the same file.
    pub(crate) fn handle(&self) -> io::Result<std::fs::File> {
        self.file.as_file().try_clone()
    }

    pub(crate) fn commit(self) -> Result<()> {
        let Self { file, target, place } = self;
        file.as_file()
            .sync_all()
            .and_then(|()| Ok(file.persist(place).map(drop)?))
            .into_diagnostic()
            .wrap_err(cannot_write(&target))
    }
}

impl Write for PendingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.as_file_mut().flush()
    }
}

/// Writes a whole file, or leaves the existing one as it was.
pub(crate) fn write_file(target: &Path, bytes: &[u8]) -> Result<()> {
    let mut file = PendingFile::create(target)?;
    file.write_all(bytes).into_diagnostic().wrap_err(cannot_write(target))?;
    file.commit()
}

pub(crate) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", plain(path.display()))
}

/// Refuses to write over one of the files that the command reads.
pub(crate) fn spare(sources: impl IntoIterator<Item: AsRef<Path>>, output: &Path) -> Result<()> {
    let Ok(target) = output.canonicalize() else { return Ok(()) };
    let is_target = |source: &Path| source.canonicalize().is_ok_and(|path| path == target);
    let is_read = sources.into_iter().any(|source| is_target(source.as_ref()));
    ensure!(!is_read, "{}: the command reads that file", cannot_write(output));
    Ok(())
}

/// "1 spawn", "2 spawns".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    match (count, noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{count} {stem}ies"),
        (_, None) => format!("{count} {noun}s"),
    }
}
