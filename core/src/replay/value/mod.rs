//! Any serde value as a tree that can be compared and written as JSON.
//!
//! `serde_json::Value` will not do: it sorts fields, and refuses 128-bit integers and maps whose
//! keys are not text, all of which a game's state may have.

mod capture;
pub(super) mod fields;
mod json;

use std::borrow::Cow;
use std::fmt::{self, Write};

pub(super) type Key = Cow<'static, str>;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Null,
    Bool(bool),
    /// Within the range of `i64` or `u64`.
    Integer(i128),
    /// The bits of a finite `f64`, so that `-0.0` differs from 0, as it does in a checksum.
    Float(u64),
    Text(Key),
    List(Vec<Value>),
    Map(Vec<(Key, Value)>),
}

impl Value {
    pub(super) fn get(&self, key: &str) -> Option<&Self> {
        let Self::Map(entries) = self else { return None };
        entries.iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string().into())
    }

    /// JSON readers round wider integers, so those become text.
    fn integer(value: i128) -> Self {
        if Self::fits_64_bits(value) { Self::Integer(value) } else { Self::text(value) }
    }

    /// A whole number is an integer however it was typed, as it will be once read back from JSON.
    fn float(value: f64) -> Self {
        let whole = value as i128;
        if !value.is_finite() {
            Self::text(value)
        } else if Self::fits_64_bits(whole) && (whole as f64).to_bits() == value.to_bits() {
            Self::Integer(whole)
        } else {
            Self::Float(value.to_bits())
        }
    }

    fn fits_64_bits(value: i128) -> bool {
        (i128::from(i64::MIN)..=i128::from(u64::MAX)).contains(&value)
    }
}

/// Text from a file, with control characters escaped so that a report cannot steer a terminal.
pub(super) struct Plain<'a>(pub(super) &'a str);

impl fmt::Display for Plain<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| {
            if character.is_control() {
                write!(f, "{}", character.escape_default())
            } else {
                f.write_char(character)
            }
        })
    }
}
