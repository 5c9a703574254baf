//! A fault and the line that it is on, as miette draws them.

use std::fmt::Display;
use std::ops::Range;
use std::path::Path;

use foothold::level::Location;
use miette::{
    Diagnostic, LabeledSpan, MietteError, MietteSpanContents, Report, SourceCode, SourceSpan,
    SpanContents,
};

use crate::output::plain;

/// How much of a line is shown on each side of a word.
const CONTEXT_CHARS: usize = 100;

/// One line of a file, safe to print.
#[derive(Debug)]
pub(super) struct Snippet {
    /// `file:line:column`, as editors take it.
    place: String,
    line: usize,
    text: String,
    highlight: Range<usize>,
}

impl Snippet {
    pub(super) fn new(
        file: &Path,
        (line, column): (usize, usize),
        excerpt: &str,
        highlight: Range<usize>,
    ) -> Self {
        let shown = |part: &str| plain(part.replace('\t', " "));
        let offset = |at| shown(&excerpt[..at]).len();
        Self {
            place: format!("{}:{line}:{column}", plain(file.display())),
            line,
            // The space gives a fault at the end of the line something to point at.
            text: shown(excerpt) + " ",
            highlight: offset(highlight.start)..offset(highlight.end),
        }
    }

    pub(super) fn at(place: &Location) -> Self {
        let (file, (excerpt, highlight)) = (place.file().unwrap_or(Path::new("")), place.excerpt());
        Self::new(file, (place.line(), place.column()), excerpt, highlight)
    }

    /// Highlights the word that starts at `column` of `text`.
    pub(super) fn of_word(file: &Path, (line, column): (usize, usize), text: &str) -> Self {
        let before = text.chars().take(column - 1).skip(column.saturating_sub(CONTEXT_CHARS));
        let before: String = before.collect();
        let after: String = text.chars().skip(column - 1).take(CONTEXT_CHARS).collect();
        let word = after.split(char::is_whitespace).next().unwrap_or_default();
        let highlight = before.len()..before.len() + word.len();
        Self::new(file, (line, column), &(before + &after), highlight)
    }
}

impl SourceCode for Snippet {
    fn read_span<'a>(
        &'a self,
        _span: &SourceSpan,
        _lines_before: usize,
        _lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let whole = (0..self.text.len()).into();
        Ok(Box::new(MietteSpanContents::new(self.text.as_bytes(), whole, self.line - 1, 0, 1)))
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(super) struct Fault {
    message: String,
    help: Option<String>,
    snippet: Option<Snippet>,
}

impl Fault {
    pub(super) fn report(message: &str, help: Option<&str>, snippet: Option<Snippet>) -> Report {
        let place = snippet.as_ref().map(|it| format!("{}: ", it.place)).unwrap_or_default();
        Self { message: place + &plain(message), help: help.map(plain), snippet }.into()
    }
}

impl Diagnostic for Fault {
    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.help.as_ref()?))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self.snippet.as_ref()?)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let highlight = self.snippet.as_ref()?.highlight.clone();
        Some(Box::new(std::iter::once(LabeledSpan::underline(highlight))))
    }
}
