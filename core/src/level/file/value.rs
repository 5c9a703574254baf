//! TOML values that know where they were written.

use std::ops::Range;
use std::time::Duration;

use toml::Spanned;
use toml::de::DeValue;

use super::error::{LoadError, LoadErrorKind};
use super::location::Location;
use super::source::Source;
use super::words::{did_you_mean, quoted};
use crate::math::{Fx, Vec2};

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    pub(super) source: &'a Source,
    /// Its own key, or its list's.
    pub(super) key: &'a str,
    pub(super) node: &'a Spanned<DeValue<'a>>,
}

impl<'a> Value<'a> {
    pub(super) fn raw(self) -> &'a DeValue<'a> {
        self.node.get_ref()
    }

    pub(super) fn span(self) -> Range<usize> {
        self.node.span()
    }

    pub(super) fn location(self) -> Location {
        self.source.locate(self.span())
    }

    pub(super) fn error(self, message: impl Into<String>) -> LoadError {
        LoadError::new(LoadErrorKind::Value, message).at(Some(self.location()))
    }

    pub(super) fn expected(self, what: &str) -> LoadError {
        self.error(format!("{} must be {what}", quoted(self.key)))
    }

    pub(super) fn text(self) -> Result<&'a str, LoadError> {
        self.raw().as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    /// One of `choices`, in any letter case.
    pub(super) fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Result<T, LoadError> {
        let word = self.text()?;
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        chosen.map(|&(_, choice)| choice).ok_or_else(|| {
            self.error(format!("{} cannot be {}", quoted(self.key), quoted(word)))
                .suggesting(did_you_mean(word, choices.iter().map(|&(name, _)| name)))
        })
    }

    pub(super) fn list(self) -> Result<impl ExactSizeIterator<Item = Self>, LoadError> {
        let list = self.raw().as_array().ok_or_else(|| self.expected("a list in [brackets]"))?;
        Ok(list.iter().map(move |node| Self { node, ..self }))
    }

    pub(super) fn item(self, index: usize) -> Option<Self> {
        Some(Self { node: self.raw().as_array()?.get(index)?, ..self })
    }

    /// The items of a list, or else the value itself.
    pub(super) fn one_or_many(self) -> impl Iterator<Item = Self> {
        let nodes = self.raw().as_array().map_or(std::slice::from_ref(self.node), |list| list);
        nodes.iter().map(move |node| Self { node, ..self })
    }

    pub(super) fn read<T: FromValue>(self) -> Result<T, LoadError> {
        T::from_value(self)
    }

    fn number(self) -> Result<f64, LoadError> {
        let number = match self.raw() {
            DeValue::Integer(whole) => {
                i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|it| it as f64)
            }
            DeValue::Float(decimal) => decimal.as_str().parse().ok(),
            DeValue::String(_) => return Err(self.expected("a number, without quotes")),
            _ => return Err(self.expected("a number")),
        };
        number.ok_or_else(|| self.out_of_range())
    }

    fn out_of_range(self) -> LoadError {
        self.error(format!("{} is out of range", quoted(self.key)))
    }
}

/// What a key can hold.
pub(super) trait FromValue: Sized {
    fn from_value(value: Value<'_>) -> Result<Self, LoadError>;
}

impl FromValue for bool {
    fn from_value(value: Value<'_>) -> Result<Self, LoadError> {
        value.raw().as_bool().ok_or_else(|| value.expected("true or false, without quotes"))
    }
}

impl FromValue for String {
    fn from_value(value: Value<'_>) -> Result<Self, LoadError> {
        value.text().map(str::to_owned)
    }
}

impl FromValue for u32 {
    fn from_value(value: Value<'_>) -> Result<Self, LoadError> {
        match value.number()? {
            number if number < 0.0 || number.fract() != 0.0 => {
                Err(value.expected("a whole number that is not negative"))
            }
            number => Self::try_from(number as u64).map_err(|_| value.out_of_range()),
        }
    }
}

impl FromValue for Fx {
    fn from_value(value: Value<'_>) -> Result<Self, LoadError> {
        Self::from_f64(value.number()?).ok_or_else(|| value.out_of_range())
    }
}

impl FromValue for Duration {
    fn from_value(value: Value<'_>) -> Result<Self, LoadError> {
        match value.number()? {
            seconds if seconds < 0.0 => Err(value.expected("0 seconds or more")),
            seconds => Self::try_from_secs_f64(seconds.abs()).map_err(|_| value.out_of_range()),
        }
    }
}

impl FromValue for Vec2 {
    fn from_value(value: Value<'_>) -> Result<Self, LoadError> {
        let not_a_pair = || value.expected("a pair of numbers, such as [16, 8]");
        let number = |item: Value<'_>| match item.raw() {
            DeValue::Integer(_) | DeValue::Float(_) => item.read(),
            _ => Err(not_a_pair()),
        };
        match (value.item(0), value.item(1), value.item(2)) {
            (Some(x), Some(y), None) => Ok(Self::new(number(x)?, number(y)?)),
            _ => Err(not_a_pair()),
        }
    }
}
