use std::collections::BTreeMap;

/// What a replay carries besides the match.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RecordOptions {
    /// Your own notes, such as the players' names or the date. Nothing is added to them, so the same
    /// match always gives the same bytes.
    pub metadata: BTreeMap<String, String>,
}

impl RecordOptions {
    /// Adds one entry to the metadata.
    #[must_use]
    pub fn with_metadata(mut self, key: impl Into<String>, value: impl Into<String>) -> Self {
        self.metadata.insert(key.into(), value.into());
        self
    }
}
