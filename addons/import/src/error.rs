//! Why a map was refused.

use std::fmt::{self, Display};
use std::path::PathBuf;

use foothold::level::Location;

use crate::text::plain;

pub(crate) type Result<T> = std::result::Result<T, ImportError>;

/// Why a map could not be loaded. It reads as a level file's [`LoadError`](foothold::level::LoadError)
/// does, but its text has no control characters, whatever the map holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImportError(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    message: String,
    suggestion: Option<String>,
    location: Option<Location>,
    files: Vec<PathBuf>,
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

    pub(crate) fn at(mut self, location: Location) -> Self {
        self.0.location = Some(location);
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
        if let Some(location) = self.location() {
            write!(f, "{}: ", plain(location))?;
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
