//! A chunk of ticks: their count, the last one's checksum, a check byte for each, and then one
//! column of runs for each player. Players change their inputs at different moments, so columns
//! take less room than rows.

use crate::game::{Checksum, GameInput, MAX_INPUT_BYTES, MAX_TICK_RATE};

/// In a run's first byte. The other bits are its length less one.
const ABSENT: u8 = 0x80;
const LONGEST_RUN: u8 = 0x7f;

/// The part of a checksum that is stored for every tick.
#[inline]
pub(crate) fn check_byte(checksum: Checksum) -> u8 {
    checksum.to_bits() as u8
}

/// The body of a chunk of ticks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ticks<'a> {
    pub(crate) last_checksum: Checksum,
    pub(crate) check_bytes: &'a [u8],
    columns: &'a [u8],
}

impl<'a> Ticks<'a> {
    pub(crate) fn split(body: &'a [u8]) -> Option<Self> {
        let (&count, rest) = body.split_first_chunk()?;
        let (&checksum, rest) = rest.split_first_chunk()?;
        let count = u16::from_le_bytes(count);
        let (check_bytes, columns) = rest.split_at_checked(count.into())?;
        let last_checksum = Checksum::from_bits(u64::from_le_bytes(checksum));
        let ticks = Self { last_checksum, check_bytes, columns };
        (1..=MAX_TICK_RATE).contains(&u32::from(count)).then_some(ticks)
    }

    /// Fills `rows` with one row of `players` inputs for each tick, if the runs add up.
    pub(crate) fn read_inputs<I: GameInput>(
        &self,
        players: usize,
        stored_bytes: usize,
        rows: &mut Vec<Option<I>>,
    ) -> Option<()> {
        let count = self.check_bytes.len();
        rows.resize(count * players, None);
        let mut rest = self.columns;
        for player in 0..players {
            let mut filled = 0;
            while filled < count {
                let (length, input) = read_run(&mut rest, stored_bytes)?;
                let run = rows.get_mut(filled * players..(filled + length) * players)?;
                (0..length).for_each(|tick| run[tick * players + player] = input);
                filled += length;
            }
        }
        rest.is_empty().then_some(())
    }
}

fn read_run<I: GameInput>(rest: &mut &[u8], stored_bytes: usize) -> Option<(usize, Option<I>)> {
    let head = *rest.split_off_first()?;
    let length = usize::from(head & LONGEST_RUN) + 1;
    if head & ABSENT != 0 {
        return Some((length, None));
    }
    let mut bytes = [0; MAX_INPUT_BYTES];
    bytes[..stored_bytes].copy_from_slice(rest.split_off(..stored_bytes)?);
    Some((length, Some(I::read(&bytes[..I::BYTES]))))
}

/// Gathers ticks until they are written as a chunk.
#[derive(Debug)]
pub(crate) struct TicksWriter {
    check_bytes: Vec<u8>,
    columns: Vec<Column>,
}

#[derive(Clone, Debug, Default)]
struct Column {
    runs: Vec<u8>,
    /// Where the last run starts.
    last_run: usize,
}

impl TicksWriter {
    pub(crate) fn new(players: usize) -> Self {
        Self { check_bytes: Vec::new(), columns: vec![Column::default(); players] }
    }

    pub(crate) fn players(&self) -> usize {
        self.columns.len()
    }

    #[cfg(feature = "net")]
    pub(crate) fn len(&self) -> usize {
        self.check_bytes.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.check_bytes.is_empty()
    }

    pub(crate) fn push<I: GameInput>(&mut self, inputs: &[Option<I>], checksum: Checksum) {
        self.check_bytes.push(check_byte(checksum));
        for (column, input) in self.columns.iter_mut().zip(inputs) {
            let mut bytes = [0; MAX_INPUT_BYTES];
            match input {
                Some(input) => {
                    input.write(&mut bytes[..I::BYTES]);
                    column.push(0, &bytes[..I::BYTES]);
                }
                None => column.push(ABSENT, &[]),
            }
        }
    }

    /// Moves the gathered ticks into `body`.
    pub(crate) fn take(&mut self, last_checksum: Checksum, body: &mut Vec<u8>) {
        body.clear();
        body.extend_from_slice(&(self.check_bytes.len() as u16).to_le_bytes());
        body.extend_from_slice(&last_checksum.to_bits().to_le_bytes());
        body.append(&mut self.check_bytes);
        for column in &mut self.columns {
            body.append(&mut column.runs);
            column.last_run = 0;
        }
    }
}

impl Column {
    fn push(&mut self, flag: u8, input: &[u8]) {
        match &mut self.runs[self.last_run..] {
            [head, held @ ..] if held == input && *head & LONGEST_RUN < LONGEST_RUN => *head += 1,
            _ => {
                self.last_run = self.runs.len();
                self.runs.push(flag);
                self.runs.extend_from_slice(input);
            }
        }
    }
}
