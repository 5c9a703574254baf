use serde::de::DeserializeOwned;

use super::{DecodeError, MAX_IMPLIED_ZEROS, SECTION_HEAD_BYTES, value};

/// Reads sections in the order in which they were written.
#[derive(Clone, Debug)]
pub struct Decoder<'a> {
    rest: &'a [u8],
    offset: usize,
}

impl<'a> Decoder<'a> {
    /// Starts at the first section of `bytes`.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, offset: 0 }
    }

    /// Whether the next section has this tag.
    pub fn has(&self, tag: u8) -> bool {
        self.rest.first() == Some(&tag)
    }

    /// Reads one serde value.
    ///
    /// # Errors
    ///
    /// If the next section has another tag, or does not hold exactly one `T`.
    pub fn section<T: DeserializeOwned>(&mut self, tag: u8) -> Result<T, DecodeError> {
        let offset = self.offset;
        value::read(self.take(tag)?.rest).map_err(|error| error.at(offset))
    }

    /// Reads one serde value, if the next section has this tag.
    ///
    /// # Errors
    ///
    /// If the section is there and does not hold exactly one `T`.
    pub fn optional<T: DeserializeOwned>(&mut self, tag: u8) -> Result<Option<T>, DecodeError> {
        self.has(tag).then(|| self.section(tag)).transpose()
    }

    /// Reads what [`Encoder::unless_default`](super::Encoder::unless_default) wrote.
    ///
    /// # Errors
    ///
    /// If the section is there and does not hold exactly one `T`.
    pub fn or_default<T: DeserializeOwned + Default>(&mut self, tag: u8) -> Result<T, DecodeError> {
        Ok(self.optional(tag)?.unwrap_or_default())
    }

    /// Reads what [`Encoder::extensible`](super::Encoder::extensible) wrote.
    ///
    /// # Errors
    ///
    /// If the next section has another tag, or holds more or other than a `T`.
    pub fn extensible<T: DeserializeOwned>(&mut self, tag: u8) -> Result<T, DecodeError> {
        let offset = self.offset;
        let stored = self.take(tag)?.rest;
        let mut bytes = vec![0; stored.len() + MAX_IMPLIED_ZEROS];
        bytes[..stored.len()].copy_from_slice(stored);
        match value::read_start(&bytes).map_err(|error| error.at(offset))? {
            (_, used) if used < stored.len() => {
                Err(value::trailing(stored.len() - used).at(offset))
            }
            (value, _) => Ok(value),
        }
    }

    /// Reads a section of sections.
    ///
    /// # Errors
    ///
    /// If the next section has another tag, or `read` fails or leaves a section unread.
    pub fn nested<T>(
        &mut self,
        tag: u8,
        read: impl FnOnce(&mut Decoder<'a>) -> Result<T, DecodeError>,
    ) -> Result<T, DecodeError> {
        let offset = self.offset;
        let mut inner = self.take(tag)?;
        let value = read(&mut inner).map_err(|error| error.at(offset))?;
        inner.finish()?;
        Ok(value)
    }

    /// Reads a list, and refuses more than `most` of `what` before decoding any. An absent one is
    /// empty.
    pub(crate) fn list<T: DeserializeOwned>(
        &mut self,
        tag: u8,
        what: &str,
        most: usize,
    ) -> Result<Vec<T>, DecodeError> {
        match self.clone().take(tag).ok().and_then(|list| value::list_length(list.rest)) {
            Some(count) if count > most as u64 => {
                let message = format!("{count} {what} are more than the limit of {most}");
                Err(DecodeError::over_limit(message).at(self.offset))
            }
            _ => self.or_default(tag),
        }
    }

    /// Reads a section of fixed-size records; an absent one has none.
    pub(crate) fn records<const SIZE: usize>(
        &mut self,
        tag: u8,
    ) -> Result<&'a [[u8; SIZE]], DecodeError> {
        if !self.has(tag) {
            return Ok(&[]);
        }
        let offset = self.offset;
        match self.take(tag)?.rest.as_chunks() {
            (records, []) => Ok(records),
            _ => Err(DecodeError::invalid(format!("a record is not {SIZE} bytes long")).at(offset)),
        }
    }

    /// Checks that every section was read.
    ///
    /// # Errors
    ///
    /// If one is left. Skipping it would silently drop something that a newer version added.
    pub fn finish(self) -> Result<(), DecodeError> {
        let Some(&tag) = self.rest.first() else { return Ok(()) };
        self.clone().take(tag)?;
        let message = format!("section {tag} is unknown here; a newer version may have written it");
        Err(DecodeError::unsupported(message).at(self.offset))
    }

    /// Checks that no section with a tag below `tag` comes next.
    pub(crate) fn finish_below(&self, tag: u8) -> Result<(), DecodeError> {
        if self.rest.first().is_some_and(|&next| next < tag) {
            self.clone().finish()
        } else {
            Ok(())
        }
    }

    fn take(&mut self, tag: u8) -> Result<Self, DecodeError> {
        let fault = |what| DecodeError::invalid(format!("section {tag} {what}")).at(self.offset);
        if !self.has(tag) {
            return Err(fault("is missing"));
        }
        let (body, rest) = self
            .rest
            .split_first_chunk::<SECTION_HEAD_BYTES>()
            .and_then(|(&[_, length @ ..], rest)| {
                rest.split_at_checked(usize::try_from(u32::from_le_bytes(length)).ok()?)
            })
            .ok_or_else(|| fault("is cut short"))?;
        let inner = Self { rest: body, offset: self.offset + SECTION_HEAD_BYTES };
        *self = Self { rest, offset: inner.offset + body.len() };
        Ok(inner)
    }
}
