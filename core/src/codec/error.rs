use std::fmt;

/// Why stored bytes were refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DecodeError {
    kind: DecodeErrorKind,
    message: String,
    offset: Option<usize>,
}

/// The class of a [`DecodeError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecodeErrorKind {
    /// No encoder writes these bytes.
    Invalid,
    /// They belong to another game, or to a newer version of this one.
    Unsupported,
    /// They describe something larger than a stated limit.
    OverLimit,
}

impl DecodeError {
    /// An error of kind [`DecodeErrorKind::Invalid`].
    pub fn invalid(message: impl Into<String>) -> Self {
        Self { kind: DecodeErrorKind::Invalid, message: message.into(), offset: None }
    }

    /// An error of kind [`DecodeErrorKind::Unsupported`].
    pub fn unsupported(message: impl Into<String>) -> Self {
        Self { kind: DecodeErrorKind::Unsupported, ..Self::invalid(message) }
    }

    /// An error of kind [`DecodeErrorKind::OverLimit`].
    pub fn over_limit(message: impl Into<String>) -> Self {
        Self { kind: DecodeErrorKind::OverLimit, ..Self::invalid(message) }
    }

    /// The class of the error.
    pub fn kind(&self) -> DecodeErrorKind {
        self.kind
    }

    /// Where the faulty section starts, in bytes from the start of the encoding.
    pub fn offset(&self) -> Option<usize> {
        self.offset
    }

    /// Keeps the innermost place.
    pub(super) fn at(mut self, offset: usize) -> Self {
        self.offset.get_or_insert(offset);
        self
    }
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.offset.map_or(Ok(()), |offset| write!(f, " (section at byte {offset})"))
    }
}

impl std::error::Error for DecodeError {}
