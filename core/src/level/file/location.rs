use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// A place in a level file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub(super) file: Option<PathBuf>,
    pub(super) line: usize,
    pub(super) column: usize,
    pub(super) excerpt: String,
    pub(super) highlight: Range<usize>,
}

impl Location {
    /// The level's file or one that it includes; `None` for text that came from no file.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The character in the line, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The line, cut short if it is long, and the range of bytes in that which is meant.
    pub fn excerpt(&self) -> (&str, Range<usize>) {
        (&self.excerpt, self.highlight.clone())
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => write!(f, "{}:{}:{}", file.display(), self.line, self.column),
            None => write!(f, "line {}, column {}", self.line, self.column),
        }
    }
}
