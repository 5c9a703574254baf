//! Tables that override one another.

use std::collections::BTreeSet;

use toml::de::DeTable;

use super::error::{LoadError, LoadErrorKind};
use super::source::{Document, Source};
use super::value::{FromValue, Value};

/// Tables laid over one another, as a platform is over its preset. The first to have a key wins.
#[derive(Clone, Default)]
pub(super) struct Table<'a> {
    layers: Vec<(&'a Source, &'a DeTable<'a>)>,
}

impl<'a> Table<'a> {
    pub(super) fn root(document: &'a Document<'a>) -> Self {
        Self { layers: vec![(document.source, &document.table)] }
    }

    pub(super) fn over(mut self, beneath: &Self) -> Self {
        self.layers.extend(&beneath.layers);
        self
    }

    /// Every value of `key`, the winner first.
    fn all(&self, key: &str) -> impl Iterator<Item = Value<'a>> {
        self.layers.iter().filter_map(move |&(source, entries)| {
            let (key, node) = entries.get_key_value(key)?;
            Some(Value { source, key: key.get_ref(), node })
        })
    }

    pub(super) fn get(&self, key: &str) -> Option<Value<'a>> {
        self.all(key).next()
    }

    pub(super) fn read_or<T: FromValue>(&self, key: &str, default: T) -> Result<T, LoadError> {
        self.get(key).map_or(Ok(default), Value::read)
    }

    /// The tables at `key`, laid over one another; empty if there are none.
    pub(super) fn table(&self, key: &str) -> Result<Self, LoadError> {
        self.all(key).try_fold(Self::default(), |above, value| Ok(above.over(&value.table()?)))
    }

    /// Like [`Self::table`], but `true` stands for an empty one, and `false` hides those beneath.
    pub(super) fn component(&self, key: &str) -> Result<Option<Self>, LoadError> {
        let mut component: Option<Self> = None;
        for value in self.all(key) {
            let layer = match value.raw().as_bool() {
                Some(false) => break,
                Some(true) => Self::default(),
                None => value.table()?,
            };
            component = Some(component.unwrap_or_default().over(&layer));
        }
        Ok(component)
    }

    /// Sorted, so that the order in the file cannot change the level's digest.
    pub(super) fn keys(&self) -> BTreeSet<&'a str> {
        let keys = self.layers.iter().flat_map(|(_, entries)| entries.keys());
        keys.map(|key| key.get_ref().as_ref()).collect()
    }

    /// How many layers lie over the first that has `key`.
    pub(super) fn depth_of(&self, key: &str) -> Option<usize> {
        self.layers.iter().position(|(_, entries)| entries.contains_key(key))
    }

    /// The first key that is not among `known`.
    pub(super) fn unknown_key(&self, known: &[&str]) -> Option<&'a str> {
        self.layers.iter().find_map(|(_, entries)| {
            let unknown = entries.keys().filter(|key| !known.contains(&key.get_ref().as_ref()));
            unknown.min_by_key(|key| key.span().start).map(|key| key.get_ref().as_ref())
        })
    }

    pub(super) fn key_error(&self, key: &str, message: String) -> LoadError {
        let location = self.layers.iter().find_map(|(source, entries)| {
            entries.get_key_value(key).map(|(key, _)| source.locate(key.span()))
        });
        LoadError::new(LoadErrorKind::Key, message).at(location)
    }
}

impl<'a> Value<'a> {
    pub(super) fn table(self) -> Result<Table<'a>, LoadError> {
        let entries = self.raw().as_table().ok_or_else(|| self.expected("a table"))?;
        Ok(Table { layers: vec![(self.source, entries)] })
    }
}
