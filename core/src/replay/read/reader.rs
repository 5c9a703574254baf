use std::io::{self, Read};

use super::parser::{Item, Parser, Place};
use crate::replay::format::Header;
use crate::replay::{Limits, ReadError};

const BLOCK_BYTES: usize = 32 << 10;

/// A [`Parser`] that feeds itself from a source, a block at a time.
pub(super) struct Reader<R> {
    source: R,
    block: Vec<u8>,
    pub(super) parser: Parser,
}

impl Reader<io::Empty> {
    /// Reads what `parser` holds, and no more.
    pub(super) fn of(parser: Parser) -> Self {
        Self { source: io::empty(), block: Vec::new(), parser }
    }
}

impl<R: Read> Reader<R> {
    pub(super) fn open(source: R, limits: Limits) -> Result<(Self, Header), ReadError> {
        let mut reader = Self { source, block: vec![0; BLOCK_BYTES], parser: Parser::new(limits) };
        loop {
            if !reader.fill()? {
                return Err(ReadError::corrupt(0, "it ends before a whole header"));
            }
            if let Some(header) = reader.parser.header()? {
                return Ok((reader, header));
            }
        }
    }

    /// The next item, or `None` where the source ends, even inside a chunk.
    pub(super) fn item(&mut self) -> Result<Option<Item<'_>>, ReadError> {
        self.next_kind()?;
        self.parser.item()
    }

    pub(super) fn next_kind(&mut self) -> Result<Option<u8>, ReadError> {
        self.next_kind_before(u64::MAX)
    }

    pub(super) fn offset(&self) -> u64 {
        self.parser.place().offset
    }

    /// Shows `see` the items in about so many `bytes` after `start`, which we have been to, while it
    /// returns `true`. They are left to be read. Returns where it got to. A fault stops it, and shows
    /// when it is read.
    pub(super) fn look_ahead(
        &mut self,
        start: Place,
        bytes: u64,
        mut see: impl FnMut(&Item<'_>) -> bool,
    ) -> io::Result<Place> {
        let home = self.parser.place();
        self.parser.kept_from = Some(home.offset);
        self.parser.go_to(start);
        let mut look = || {
            while self.next_kind_before(start.offset + bytes)?.is_some()
                && self.parser.item()?.is_some_and(|item| see(&item))
            {}
            Ok(())
        };
        let (looked, end) = (look(), self.parser.place());
        self.parser.kept_from = None;
        self.parser.go_to(home);
        if let Err(ReadError::Io(error)) = looked { Err(error) } else { Ok(end) }
    }

    fn next_kind_before(&mut self, offset: u64) -> Result<Option<u8>, ReadError> {
        while self.offset() < offset {
            let kind = self.parser.next_kind()?;
            if kind.is_some() || !self.fill()? {
                return Ok(kind);
            }
        }
        Ok(None)
    }

    fn fill(&mut self) -> io::Result<bool> {
        let length = loop {
            match self.source.read(&mut self.block) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.parser.feed(&self.block[..length]);
        Ok(length > 0)
    }
}
