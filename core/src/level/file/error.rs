use std::fmt;
use std::path::PathBuf;

use super::location::Location;

/// Why a level file could not be loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: LoadErrorKind,
    message: String,
    suggestion: Option<String>,
    location: Option<Location>,
    files: Vec<PathBuf>,
}

/// The kinds of [`LoadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadErrorKind {
    /// A file could not be read.
    Io(std::io::ErrorKind),
    /// The text is not TOML, or not UTF-8.
    Syntax,
    /// A key is unknown, or does not apply where it stands.
    Key,
    /// A value has the wrong type, or names something that does not exist.
    Value,
    /// The files are too large or too many, or the level is past one of its [`limits`](crate::level::limits).
    Limit,
    /// The file reads well, but [`Level::new`](crate::level::Level::new) refuses what it says.
    Level,
}

impl LoadError {
    pub(super) fn new(kind: LoadErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details { kind, message, suggestion: None, location: None, files: vec![] }))
    }

    pub(super) fn at(mut self, location: Option<Location>) -> Self {
        self.0.location = location;
        self
    }

    pub(super) fn suggesting(mut self, suggestion: impl Into<String>) -> Self {
        self.0.suggestion = Some(suggestion.into());
        self
    }

    pub(super) fn after_reading(mut self, files: Vec<PathBuf>) -> Self {
        self.0.files = files;
        self
    }

    /// What sort of fault it is.
    pub fn kind(&self) -> LoadErrorKind {
        self.0.kind
    }

    /// The cause, without its place. It may quote the file, control characters and all.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to write instead.
    pub fn suggestion(&self) -> Option<&str> {
        self.0.suggestion.as_deref()
    }

    /// Where the fault is, unless the level's own file could not be read.
    pub fn location(&self) -> Option<&Location> {
        self.0.location.as_ref()
    }

    /// The files that were read or looked for. A change to any of them may mend the level.
    pub fn files(&self) -> &[PathBuf] {
        &self.0.files
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = self.location() {
            write!(f, "{location}: ")?;
        }
        f.write_str(self.message())?;
        self.suggestion().map_or(Ok(()), |suggestion| write!(f, "; {suggestion}"))
    }
}

impl std::error::Error for LoadError {}
