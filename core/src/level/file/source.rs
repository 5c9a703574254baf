//! The text of a level and of the files that it includes.

use std::cell::OnceCell;
use std::ops::Range;
use std::path::{Path, PathBuf};

use toml::de::DeTable;

use super::error::{LoadError, LoadErrorKind, Location, quoted};
use super::store::Store;
use super::value::{Table, Value};
use crate::level::Rules;

/// The most text in a level and its included files together.
const MAX_TEXT_BYTES: usize = 64 << 20;
/// The most files in a level, its own among them.
const MAX_FILES: usize = 256;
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
    fn new(path: Option<&Path>, text: &str) -> Self {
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

    fn document(&self) -> Result<Document<'_>, LoadError> {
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

/// Room for every file's text, as written and without carriage returns, which
/// stays put while documents borrow from it.
pub(super) struct Shelf(Vec<[OnceCell<Source>; 2]>);

impl Shelf {
    pub(super) fn new() -> Self {
        Self(std::iter::repeat_with(Default::default).take(MAX_FILES).collect())
    }
}

/// Follows `include` from file to file.
pub(super) struct Gatherer<'a, 's> {
    store: Store<'s>,
    free_slots: std::slice::Iter<'a, [OnceCell<Source>; 2]>,
    free_bytes: usize,
    /// Those of the level's own file, which is the first to be read.
    rules: Option<Rules>,
    /// The canonical paths of the files whose includes are being read.
    open: Vec<PathBuf>,
    finished: Vec<PathBuf>,
    /// Every file that was read or looked for.
    pub(super) files: Vec<PathBuf>,
    /// Each overrides those before it, so the level's own is last.
    pub(super) documents: Vec<Document<'a>>,
}

impl<'a, 's> Gatherer<'a, 's> {
    pub(super) fn new(shelf: &'a Shelf, store: Store<'s>) -> Self {
        Self {
            store,
            free_slots: shelf.0.iter(),
            free_bytes: MAX_TEXT_BYTES,
            rules: None,
            open: Vec::new(),
            finished: Vec::new(),
            files: Vec::new(),
            documents: Vec::new(),
        }
    }

    pub(super) fn add_file(&mut self, path: &Path) -> Result<(), LoadError> {
        let identity = self.store.identity(path);
        if self.open.contains(&identity) {
            let message = format!("{} includes itself", path.display());
            return Err(LoadError::new(LoadErrorKind::Value, message));
        }
        if self.finished.contains(&identity) {
            return Ok(());
        }
        self.files.push(path.to_owned());
        let bytes = self.store.read(path, self.free_bytes).map_err(|cause| {
            let message = format!("cannot read {}: {cause}", path.display());
            LoadError::new(LoadErrorKind::Io(cause.kind()), message)
        })?;
        self.check_size(Some(path), bytes.len())?;
        self.open.push(identity);
        self.add_text(Some(path), decode(path, &bytes)?)?;
        self.finished.extend(self.open.pop());
        Ok(())
    }

    pub(super) fn add_text(&mut self, path: Option<&Path>, text: &str) -> Result<(), LoadError> {
        self.check_size(path, text.len())?;
        self.free_bytes -= text.len();
        let slot = self.free_slots.next().ok_or_else(|| {
            LoadError::new(LoadErrorKind::Limit, format!("a level has at most {MAX_FILES} files"))
        })?;
        let [written, with_line_feeds] = slot;
        let mut document = written.get_or_init(|| Source::new(path, text)).document()?;
        let asked = || Rules::new(Table::root(&document).read_or("rules", 1).unwrap_or(1));
        if !self.rules.get_or_insert_with(asked).keeps_carriage_returns() && text.contains('\r') {
            let source = || Source::new(path, &text.replace("\r\n", "\n"));
            document = with_line_feeds.get_or_init(source).document()?;
        }
        if let Some(includes) = Table::root(&document).get("include") {
            includes.one_or_many().try_for_each(|include| self.include(path, include))?;
        }
        self.documents.push(document);
        Ok(())
    }

    fn include(&mut self, from: Option<&Path>, include: Value<'_>) -> Result<(), LoadError> {
        let name = include.text()?;
        let Some(folder) = from.and_then(Path::parent) else {
            let message = format!("cannot include {} in text that has no file", quoted(name));
            return Err(include
                .error(message)
                .suggesting("use `Level::load` or `Level::load_with`"));
        };
        self.add_file(&self.store.join(folder, name)).map_err(|error| match error.location() {
            Some(_) => error,
            None => error.at(Some(include.location())),
        })
    }

    fn check_size(&self, path: Option<&Path>, bytes: usize) -> Result<(), LoadError> {
        if bytes <= self.free_bytes {
            return Ok(());
        }
        let name = path.unwrap_or(Path::new("the text")).display();
        let most = MAX_TEXT_BYTES >> 20;
        let message = format!("{name} is too large: a level has at most {most} MiB of text");
        Err(LoadError::new(LoadErrorKind::Limit, message))
    }
}

fn decode<'b>(path: &Path, bytes: &'b [u8]) -> Result<&'b str, LoadError> {
    str::from_utf8(bytes).map_err(|cause| {
        let valid =
            Source::new(Some(path), &String::from_utf8_lossy(&bytes[..cause.valid_up_to()]));
        LoadError::new(LoadErrorKind::Syntax, "this is not UTF-8 text")
            .at(Some(valid.locate(valid.text.len()..valid.text.len())))
            .suggesting("if it is a level, save it as UTF-8")
    })
}
