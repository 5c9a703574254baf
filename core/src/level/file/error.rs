use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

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

/// The most characters of a user's word that a message repeats.
const MAX_QUOTED_CHARS: usize = 60;
/// The most choices that a suggestion lists.
const MAX_LISTED: usize = 30;
/// How alike two words must be, from 0 to 1, for one to be a slip for the other.
const ALIKE: f64 = 0.8;

/// A user's word in a message.
pub(super) fn quoted(word: &str) -> String {
    let start: String = word.chars().take(MAX_QUOTED_CHARS).collect();
    format!("`{start}{}`", if start.len() < word.len() { "…" } else { "" })
}

/// The choice that `word` is a slip for, or else a list of them.
pub(super) fn did_you_mean<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let word = quoted(word).trim_matches('`').to_lowercase();
    let choices: Vec<_> = choices.into_iter().collect();
    let likeness = |choice: &str| strsim::jaro_winkler(&word, &choice.to_lowercase());
    let closest = choices.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    match closest {
        None => "there are none to choose from".to_owned(),
        Some(choice) if likeness(choice) >= ALIKE => format!("did you mean {}?", quoted(choice)),
        Some(_) => {
            let listed: Vec<_> = choices.iter().take(MAX_LISTED).map(|it| quoted(it)).collect();
            let more = if choices.len() > MAX_LISTED { ", …" } else { "" };
            format!("choose from {}{more}", listed.join(", "))
        }
    }
}
