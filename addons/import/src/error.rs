//! Why a map was refused.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use crate::text::plain;

pub(crate) type Result<T> = std::result::Result<T, ImportError>;

/// Why a map could not be loaded. Its text has no control characters, whatever the map holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImportError(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    message: String,
    suggestion: Option<String>,
    location: Option<Location>,
    files: Vec<PathBuf>,
}

/// A place in a rules file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The file.
    pub file: PathBuf,
    /// The line, from 1.
    pub line: usize,
    /// The character in the line, from 1.
    pub column: usize,
    /// The line as it is written, control characters and all.
    pub text: String,
}

impl ImportError {
    pub(crate) fn new(message: impl Display) -> Self {
        Self(Box::new(Details { message: plain(message), ..Details::default() }))
    }

    /// A later suggestion goes before the earlier ones.
    pub(crate) fn suggesting(mut self, suggestion: impl Display) -> Self {
        let earlier = self.0.suggestion.map(|it| format!(". {it}")).unwrap_or_default();
        self.0.suggestion = Some(plain(suggestion) + &earlier);
        self
    }

    /// Puts what was being read before the cause.
    pub(crate) fn within(mut self, context: impl Display) -> Self {
        self.0.message = format!("{}: {}", plain(context), self.0.message);
        self
    }

    /// Places it `offset` bytes into the `text` of a file.
    pub(crate) fn at(mut self, file: &Path, text: &str, offset: usize) -> Self {
        let before = text.get(..offset).unwrap_or_default();
        let start = before.rfind('\n').map_or(0, |at| at + 1);
        self.0.location = Some(Location {
            file: file.to_owned(),
            line: before.matches('\n').count() + 1,
            column: before[start..].chars().count() + 1,
            text: text[start..].lines().next().unwrap_or_default().to_owned(),
        });
        self
    }

    pub(crate) fn after_reading(mut self, files: Vec<PathBuf>) -> Self {
        self.0.files = files;
        self
    }

    /// The cause. Unless it has a [`location`](Self::location), it names the file, layer and object.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it.
    pub fn suggestion(&self) -> Option<&str> {
        self.0.suggestion.as_deref()
    }

    /// The place of a fault in a rules file.
    pub fn location(&self) -> Option<&Location> {
        self.0.location.as_ref()
    }

    /// The files that were read or looked for. A change to any of them may mend the map.
    pub fn files(&self) -> &[PathBuf] {
        &self.0.files
    }
}

impl Display for ImportError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Location { file, line, column, .. }) = self.location() {
            write!(f, "{}:{line}:{column}: ", plain(file.display()))?;
        }
        f.write_str(self.message())?;
        self.suggestion().map_or(Ok(()), |suggestion| write!(f, "; {suggestion}"))
    }
}

impl std::error::Error for ImportError {}

macro_rules! fault {
    ($($message:tt)*) => { $crate::error::ImportError::new(format_args!($($message)*)) };
}

macro_rules! ensure {
    ($holds:expr, $($message:tt)*) => {
        let holds: bool = $holds;
        if !holds {
            return Err($crate::error::fault!($($message)*));
        }
    };
}

pub(crate) use {ensure, fault};
