//! A level's file and those that it includes.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use super::error::{LoadError, LoadErrorKind};
use super::source::{Document, Source};
use super::store::Store;
use super::table::Table;
use super::value::Value;
use super::words::quoted;
use crate::level::Rules;

/// The most text in a level and its included files together.
const MAX_TEXT_BYTES: usize = 64 << 20;
/// The most files in a level, its own among them.
const MAX_FILES: usize = 256;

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
