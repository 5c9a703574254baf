use std::io::{self, Read};

use super::parser::{Item, Parser};
use crate::replay::format::Header;
use crate::replay::{Limits, ReadError};

const BLOCK_BYTES: usize = 32 << 10;

/// A [`Parser`] that feeds itself from a source, a block at a time.
pub(super) struct Reader<R> {
    source: R,
    block: Vec<u8>,
    pub(super) parser: Parser,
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
        while !self.parser.has_item()? && self.fill()? {}
        self.parser.item()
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
