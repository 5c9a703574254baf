//! The text of one file, and places in it.

use std::cell::OnceCell;
use std::ops::Range;
use std::path::{Path, PathBuf};

use toml::de::DeTable;

use super::error::{LoadError, LoadErrorKind};
use super::location::Location;

/// How much of a line an excerpt keeps on each side of the place.
const EXCERPT_CHARS: usize = 100;

pub(super) struct Source {
    path: Option<PathBuf>,
    pub(super) text: String,
    line_starts: OnceCell<Vec<usize>>,
}

impl Location {
    /// The place of these bytes of a `file`'s `text`, for a reader of another kind of file. They are
    /// counted from after any byte-order mark.
    pub fn new(file: &Path, text: &str, bytes: Range<usize>) -> Self {
        Source::new(Some(file), text).locate(bytes.start.min(text.len())..bytes.end)
    }
}

impl Source {
    pub(super) fn new(path: Option<&Path>, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').to_owned();
        Self { path: path.map(Path::to_owned), text, line_starts: OnceCell::new() }
    }

    pub(super) fn locate(&self, span: Range<usize>) -> Location {
        let starts = self.line_starts.get_or_init(|| {
            let after_breaks = self.text.match_indices('\n').map(|(at, _)| at + 1);
            std::iter::once(0).chain(after_breaks).collect()
        });
        let start = (0..=span.start).rfind(|&at| self.text.is_char_boundary(at)).unwrap_or(0);
        let line = starts.partition_point(|&line_start| line_start <= start);
        let before = &self.text[starts[line - 1]..start];
        let kept_from = before.char_indices().nth_back(EXCERPT_CHARS).map_or(0, |(at, _)| at);
        let after = self.text[start..].chars().take_while(|&it| it != '\n').take(EXCERPT_CHARS);
        let after: String = after.collect();
        let (kept, after) = (&before[kept_from..], after.trim_end_matches('\r'));
        let meant = after.char_indices().map(|(at, _)| at).find(|&at| at >= span.len());
        Location {
            file: self.path.clone(),
            line,
            column: before.chars().count() + 1,
            excerpt: format!("{kept}{after}"),
            highlight: kept.len()..kept.len() + meant.unwrap_or(after.len()),
        }
    }

    pub(super) fn document(&self) -> Result<Document<'_>, LoadError> {
        Ok(Document { source: self, table: self.parse()? })
    }

    fn parse(&self) -> Result<DeTable<'_>, LoadError> {
        DeTable::parse(&self.text).map(toml::Spanned::into_inner).map_err(|cause| {
            let location = self.locate(cause.span().unwrap_or_default());
            // No TOML starts as XML and JSON do.
            if self.text.trim_start().starts_with(['<', '{']) {
                return LoadError::new(
                    LoadErrorKind::Syntax,
                    "this is XML or JSON, not a level file",
                )
                .at(Some(location))
                .suggesting("load a Tiled or LDtk map with the crate `foothold-import`");
            }
            let advice = syntax_advice(cause.message(), location.excerpt().0);
            let error = LoadError::new(LoadErrorKind::Syntax, cause.message()).at(Some(location));
            advice.into_iter().fold(error, LoadError::suggesting)
        })
    }
}

/// What the author probably needs to hear, from the parser's message and the line that it is about.
fn syntax_advice(message: &str, line: &str) -> Option<&'static str> {
    Some(if line.contains('\u{a0}') {
        "this line has a no-break space: type a plain one"
    } else if line.contains(['“', '”', '‘', '’']) {
        "this line has curly quotes: type straight ones"
    } else if message.contains("escape") {
        "between single quotes (''') a `\\` stands for itself"
    } else if message.contains("unquoted key") {
        "put a name that has accents or spaces in quotes"
    } else {
        return None;
    })
}

/// A parsed file.
pub(super) struct Document<'a> {
    pub(super) source: &'a Source,
    pub(super) table: DeTable<'a>,
}
