//! A map's files, in memory.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use foothold_import::{ImportError, Request};

use crate::imported::Imported;

#[derive(Clone, Default)]
pub(crate) struct Folder(BTreeMap<PathBuf, Vec<u8>>);

impl Folder {
    pub(crate) fn new() -> Self {
        Self::default()
    }

    pub(crate) fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        Self::new().and(name, contents)
    }

    pub(crate) fn and(mut self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        self.0.insert(name.into(), contents.as_ref().to_vec());
        self
    }

    /// An absolute path leads to the disk.
    pub(crate) fn load(&self, name: &str) -> Result<foothold_import::Imported, ImportError> {
        Request::new(name).load_with(|path: &Path| match self.0.get(path) {
            None if path.is_absolute() => std::fs::read(path),
            held => held.cloned().ok_or(ErrorKind::NotFound.into()),
        })
    }

    #[track_caller]
    pub(crate) fn import(&self, name: &str) -> Imported {
        self.load(name).unwrap().into()
    }

    /// Asserts that the map is refused, with each of `words`.
    #[track_caller]
    pub(crate) fn refuses(&self, name: &str, words: &[&str]) {
        let message = self.load(name).unwrap_err().to_string();
        for word in words {
            assert!(message.contains(word), "no {word:?} in {message}");
        }
    }
}
