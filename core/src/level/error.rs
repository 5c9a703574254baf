use std::fmt;

/// Why a [`LevelDef`](super::LevelDef) is not a playable level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelError {
    key: Vec<KeyPart>,
    message: String,
    over_limit: bool,
}

/// One step of the way to a value, in the words of a level file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KeyPart {
    /// A key of a table.
    Name(String),
    /// A place in a list. After `tiles` come a row and a column.
    Index(usize),
}

impl LevelError {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self { key: Vec::new(), message: message.into(), over_limit: false }
    }

    pub(super) fn over_limit(message: impl Into<String>) -> Self {
        Self { over_limit: true, ..Self::new(message) }
    }

    /// Says that the limit which was passed depends on the tick rate.
    pub(super) fn at_tick_rate(mut self, rate: i32) -> Self {
        if self.over_limit {
            self.message += &format!(" for a tick_rate of {rate}");
        }
        self
    }

    /// Puts `name` in front of the key.
    pub(super) fn under(mut self, name: &str) -> Self {
        self.key.insert(0, KeyPart::Name(name.to_owned()));
        self
    }

    /// Puts `index` in front of the key.
    pub(super) fn at(mut self, index: usize) -> Self {
        self.key.insert(0, KeyPart::Index(index));
        self
    }

    /// The faulty value, as in `platform[3].move.speed`; empty if it is the level as a whole.
    pub fn key(&self) -> &[KeyPart] {
        &self.key
    }

    /// What is wrong with it.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Whether it is past one of the [`limits`](super::limits).
    pub fn is_over_limit(&self) -> bool {
        self.over_limit
    }
}

impl fmt::Display for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, part) in self.key.iter().enumerate() {
            let dot = if position == 0 { "" } else { "." };
            match part {
                KeyPart::Name(name) => write!(f, "{dot}{}", name.escape_debug())?,
                KeyPart::Index(index) => write!(f, "[{index}]")?,
            }
        }
        let colon = if self.key.is_empty() { "" } else { ": " };
        write!(f, "{colon}{}", self.message)
    }
}

impl std::error::Error for LevelError {}
