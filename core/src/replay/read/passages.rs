//! A live replay, tick by tick, for a reader that does its own simulating.

use super::parser::{Body, Parser};
use crate::game::{Checksum, GameInput, MAX_PLAYERS, Tick};
use crate::replay::format::frame::Bookmark;
use crate::replay::format::{Note, check_byte};
use crate::replay::{Limits, ReadError};

pub(crate) struct Passages<I> {
    parser: Parser,
    players: usize,
    tick: Tick,
    // The chunk of ticks in hand, and how many of them are done.
    rows: Vec<Option<I>>,
    check_bytes: Vec<u8>,
    last_checksum: Checksum,
    done: usize,
}

pub(crate) enum Passage<I> {
    Note(Note),
    Tick(RecordedTick<I>),
}

pub(crate) struct RecordedTick<I> {
    pub(crate) tick: Tick,
    pub(crate) inputs: [Option<I>; MAX_PLAYERS],
    check_byte: u8,
    /// Only the last tick of a chunk has one.
    checksum: Option<Checksum>,
}

impl<I> RecordedTick<I> {
    pub(crate) fn ends_chunk(&self) -> bool {
        self.checksum.is_some()
    }

    pub(crate) fn led_to(&self, checksum: Checksum) -> bool {
        check_byte(checksum) == self.check_byte && self.checksum.is_none_or(|it| it == checksum)
    }
}

impl<I: GameInput> Passages<I> {
    pub(crate) fn new(from: Bookmark, players: usize, max_ticks: Tick) -> Self {
        Self {
            parser: Parser::resume(Limits { max_ticks, ..Limits::default() }, from),
            players,
            tick: from.tick,
            rows: Vec::new(),
            check_bytes: Vec::new(),
            last_checksum: Checksum::from_bits(0),
            done: 0,
        }
    }

    pub(crate) fn feed(&mut self, bytes: &[u8]) {
        self.parser.feed(bytes);
    }

    /// The last tick that has been read.
    pub(crate) fn tick(&self) -> Tick {
        self.tick
    }

    /// The next note or tick, once it has arrived.
    pub(crate) fn next(&mut self) -> Result<Option<Passage<I>>, ReadError> {
        while self.done == self.check_bytes.len() {
            let Some(item) = self.parser.item()? else { return Ok(None) };
            match item.body {
                Body::Ticks(ticks) => {
                    ticks.read_inputs(self.players, I::BYTES, &mut self.rows).ok_or_else(|| {
                        ReadError::corrupt(item.start.offset, "the runs of inputs do not add up")
                    })?;
                    ticks.check_bytes.clone_into(&mut self.check_bytes);
                    (self.last_checksum, self.done) = (ticks.last_checksum, 0);
                }
                Body::Note(Note::Choice(choice)) if choice.slot() >= self.players => {
                    return Err(ReadError::corrupt(item.start.offset, "a choice is for no player"));
                }
                Body::Note(note) => return Ok(Some(Passage::Note(note))),
                Body::Keyframe(_) | Body::End(_) => {}
            }
        }
        let mut inputs = [None; MAX_PLAYERS];
        inputs[..self.players]
            .copy_from_slice(&self.rows[self.done * self.players..][..self.players]);
        let check_byte = self.check_bytes[self.done];
        (self.tick, self.done) = (self.tick + 1, self.done + 1);
        let checksum = (self.done == self.check_bytes.len()).then_some(self.last_checksum);
        Ok(Some(Passage::Tick(RecordedTick { tick: self.tick, inputs, check_byte, checksum })))
    }
}
