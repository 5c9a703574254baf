//! Turns bytes, in whatever pieces they arrive, into the whole and intact parts of a replay.

use std::ops::Range;

use crate::Tick;
use crate::replay::format::frame::{self, CRC_BYTES, Chain, HEAD_BYTES, MAGIC, PREAMBLE_BYTES};
use crate::replay::format::{End, FORMAT_VERSION, Header, Note, Ticks, kind};
use crate::replay::{Limits, ReadError};

/// A chunk that follows the header.
#[derive(Debug)]
pub(crate) struct Item<'a> {
    pub(super) start: Place,
    /// The offset of what follows it.
    pub(super) end: u64,
    pub(super) body: Body<'a>,
}

#[derive(Debug)]
pub(super) enum Body<'a> {
    Ticks(Ticks<'a>),
    /// The encoded state after the last tick so far.
    Keyframe(&'a [u8]),
    Note(Note),
    End(End),
}

/// [`feed`](Self::feed) it until [`header`](Self::header) gives one, then take
/// [`item`](Self::item)s. An error is final: the same one comes again.
#[derive(Debug)]
pub(crate) struct Parser {
    limits: Limits,
    buffer: Vec<u8>,
    /// The offset of its first byte.
    buffer_start: u64,
    place: Place,
    /// The bytes from this offset on stay once taken, so that we can go back to them.
    pub(super) kept_from: Option<u64>,
    format: Option<u16>,
}

/// The start of a chunk, and all that it takes to read on from there.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub(super) offset: u64,
    /// The last tick before it.
    pub(super) tick: Tick,
    chain: Chain,
    has_ended: bool,
}

/// A whole chunk with the right CRCs.
struct Chunk {
    kind: u8,
    body: Range<usize>,
    after: Place,
}

impl Parser {
    pub(crate) fn new(limits: Limits) -> Self {
        Self::at(limits, Place::default())
    }

    /// One that is fed from `bookmark` on, and so reads no header.
    #[cfg(feature = "net")]
    pub(super) fn resume(limits: Limits, bookmark: frame::Bookmark) -> Self {
        let frame::Bookmark { tick, offset, chain } = bookmark;
        Self::at(limits, Place { offset: offset.into(), tick, chain, has_ended: false })
    }

    fn at(limits: Limits, place: Place) -> Self {
        let (buffer, buffer_start) = (Vec::new(), place.offset);
        Self { limits, buffer, buffer_start, place, kept_from: None, format: None }
    }

    /// One with a copy of the bytes from `start` to the offset `end`, which we still hold.
    pub(super) fn excerpt(&self, start: Place, end: u64) -> Self {
        let buffer = self.buffer[self.index(start.offset)..self.index(end)].to_vec();
        Self { buffer, ..Self::at(self.limits, start) }
    }

    pub(super) fn place(&self) -> Place {
        self.place
    }

    /// Reads on from a `place` whose bytes we hold.
    pub(super) fn go_to(&mut self, place: Place) {
        self.place = place;
    }

    /// Appends the next bytes of the replay.
    pub(crate) fn feed(&mut self, bytes: &[u8]) {
        // Waiting until half is spent keeps the copying linear for a reader that lags.
        let first_needed = self.kept_from.unwrap_or(self.place.offset);
        let spent = self.index(first_needed);
        if spent >= self.buffer.len() / 2 {
            self.buffer.drain(..spent);
            self.buffer_start = first_needed;
        }
        self.buffer.extend_from_slice(bytes);
    }

    /// Takes the header, once all of it has arrived.
    pub(crate) fn header(&mut self) -> Result<Option<Header>, ReadError> {
        if self.format.is_none() {
            self.format = self.preamble()?;
        }
        if self.format.is_none() {
            return Ok(None);
        }
        let offset = self.place.offset;
        let Some(chunk) = self.peek()? else { return Ok(None) };
        if chunk.kind != kind::HEADER {
            return Err(ReadError::corrupt(offset, "the first chunk is not a header"));
        }
        let header = Header::decode(&self.buffer[chunk.body])
            .map_err(|error| ReadError::decoding(offset, "the header", &error))?;
        self.place = Place { tick: self.tick_after(header.first_tick.into())?, ..chunk.after };
        Ok(Some(header))
    }

    /// Takes the next item, once all of it has arrived.
    pub(crate) fn item(&mut self) -> Result<Option<Item<'_>>, ReadError> {
        if self.next_kind()?.is_none() {
            return Ok(None);
        }
        let (start, offset) = (self.place, self.place.offset);
        let Some(mut chunk) = self.peek()? else { return Ok(None) };
        let bytes = &self.buffer[chunk.body];
        let body = match chunk.kind {
            kind::TICKS => {
                let ticks = Ticks::split(bytes)
                    .ok_or_else(|| ReadError::corrupt(offset, "a count of ticks is wrong"))?;
                chunk.after.tick = self.tick_after(ticks.check_bytes.len() as u64)?;
                Body::Ticks(ticks)
            }
            kind::KEYFRAME => Body::Keyframe(bytes),
            kind::END => Body::End(
                End::decode(bytes)
                    .map_err(|error| ReadError::decoding(offset, "the end", &error))?,
            ),
            kind::CHOICE | kind::NAME | kind::NO_MAJORITY => Body::Note(
                Note::decode(chunk.kind, bytes)
                    .ok_or_else(|| ReadError::corrupt(offset, "a choice is malformed"))?,
            ),
            kind::HEADER => return Err(ReadError::corrupt(offset, "there is a second header")),
            unknown => {
                let name = unknown.escape_ascii();
                let message = format!("chunk `{name}` is required, and unknown to this build");
                return Err(ReadError::unsupported(offset, message));
            }
        };
        self.place = Place { has_ended: chunk.kind == kind::END, ..chunk.after };
        Ok(Some(Item { start, end: self.place.offset, body }))
    }

    /// The kind of the next item, once all of it has arrived. It skips the optional chunks that mean
    /// nothing to us.
    pub(super) fn next_kind(&mut self) -> Result<Option<u8>, ReadError> {
        if self.place.has_ended && !self.unread().is_empty() {
            return Err(ReadError::corrupt(self.place.offset, "bytes follow the end"));
        }
        loop {
            match self.head()? {
                Some((kind, length, _)) if self.unread().len() - HEAD_BYTES >= length => {
                    if !kind.is_ascii_lowercase() {
                        return Ok(Some(kind));
                    }
                    let Some(chunk) = self.peek()? else { return Ok(None) };
                    if Note::decode(kind, &self.buffer[chunk.body]).is_some() {
                        return Ok(Some(kind));
                    }
                    self.place = chunk.after;
                }
                _ => return Ok(None),
            }
        }
    }

    /// The version of the format, once the header has been taken.
    pub(super) fn format(&self) -> u16 {
        self.format.unwrap_or(FORMAT_VERSION)
    }

    /// The bytes that have arrived and have not been taken.
    pub(crate) fn unread(&self) -> &[u8] {
        &self.buffer[self.index(self.place.offset)..]
    }

    fn index(&self, offset: u64) -> usize {
        (offset - self.buffer_start) as usize
    }

    fn preamble(&mut self) -> Result<Option<u16>, ReadError> {
        if self.buffer.iter().zip(MAGIC).any(|(&byte, expected)| byte != expected) {
            return Err(ReadError::corrupt(0, "it does not start as a replay does"));
        }
        let Some(sealed) = self.buffer.get(..PREAMBLE_BYTES) else { return Ok(None) };
        let mut chain = Chain::default();
        let Some(&[.., low, high]) = chain.unseal(sealed) else {
            return Err(ReadError::corrupt(0, "the format version is damaged"));
        };
        let format = u16::from_le_bytes([low, high]);
        if !(1..=FORMAT_VERSION).contains(&format) {
            let message =
                format!("it has format {format}; this build reads up to format {FORMAT_VERSION}");
            return Err(ReadError::unsupported(0, message));
        }
        self.place = Place { offset: PREAMBLE_BYTES as u64, chain, ..self.place };
        Ok(Some(format))
    }

    /// The next chunk's kind, the length of its sealed body, and the chain after its head.
    fn head(&self) -> Result<Option<(u8, usize, Chain)>, ReadError> {
        let Some(head) = self.unread().first_chunk() else { return Ok(None) };
        let Place { offset, mut chain, .. } = self.place;
        chain
            .unseal(head)
            .ok_or_else(|| ReadError::corrupt(offset, "a chunk is damaged or out of place"))?;
        let (kind, length) = frame::read_head(head);
        let most = self.limits.max_chunk_bytes;
        if length > most {
            let message = format!("a chunk has {length} bytes; the limit is {most}");
            return Err(ReadError::over_limit(offset, message));
        }
        Ok(Some((kind, (length as usize).saturating_add(CRC_BYTES), chain)))
    }

    fn peek(&self) -> Result<Option<Chunk>, ReadError> {
        let Some((kind, length, mut chain)) = self.head()? else { return Ok(None) };
        let Some(sealed) = self.unread()[HEAD_BYTES..].get(..length) else { return Ok(None) };
        let body = chain
            .unseal(sealed)
            .ok_or_else(|| ReadError::corrupt(self.place.offset, "a chunk is damaged"))?;
        let start = self.index(self.place.offset) + HEAD_BYTES;
        let offset = self.place.offset + (HEAD_BYTES + length) as u64;
        let after = Place { offset, chain, ..self.place };
        Ok(Some(Chunk { kind, body: start..start + body.len(), after }))
    }

    fn tick_after(&self, more: u64) -> Result<Tick, ReadError> {
        let (tick, most) = (u64::from(self.place.tick) + more, self.limits.max_ticks);
        Tick::try_from(tick).ok().filter(|&tick| tick <= most).ok_or_else(|| {
            let message = format!("it reaches tick {tick}; the limit is {most}");
            ReadError::over_limit(self.place.offset, message)
        })
    }
}
