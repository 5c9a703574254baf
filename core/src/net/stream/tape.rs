//! The bytes of the stream. Every peer writes them for itself and ends its chunks on the same ticks,
//! so that a guest can go on with anyone's.

use std::collections::VecDeque;

use crate::game::{Game, Tick};
use crate::net::wire::transfer::Extent;
use crate::replay::{Bookmark, Note, RecordOptions, Recorder};

const IN_MEMORY: &str = "writing to memory cannot fail";

pub(crate) struct Tape<G: Game> {
    /// It writes from byte `start` on.
    recorder: Recorder<G, Vec<u8>>,
    start: u32,
    /// What we have of the bytes before that. It is empty when `start` is 0.
    earlier: Vec<u8>,
    header_bytes: u32,
    /// The last tick and the length, for the part that guests may have and for each chunk since.
    agreed: (Tick, u32),
    unagreed: VecDeque<(Tick, u32)>,
}

impl<G: Game> Tape<G> {
    pub(crate) fn new(game: &G) -> Self {
        let recorder = Recorder::new(game, Vec::new(), &RecordOptions::default()).expect(IN_MEMORY);
        let header_bytes = recorder.written().len() as u32;
        let (earlier, unagreed) = Default::default();
        Self { recorder, start: 0, earlier, header_bytes, agreed: (0, header_bytes), unagreed }
    }

    /// The place after the last whole chunk.
    pub(crate) fn end(&self) -> Bookmark {
        self.recorder.bookmark(self.start + self.recorder.written().len() as u32)
    }

    pub(crate) fn header(&self) -> &[u8] {
        let first = if self.start == 0 { self.recorder.written() } else { &self.earlier };
        &first[..self.header_bytes as usize]
    }

    /// All from the last gap on.
    pub(crate) fn latest(&self) -> Extent<'_> {
        Extent { start: self.start, bytes: self.recorder.written() }
    }

    /// Of that, what the players agree on. A peer that has desynced never misleads its guests.
    pub(crate) fn agreed(&self) -> (Tick, Extent<'_>) {
        let bytes = &self.recorder.written()[..(self.agreed.1 - self.start) as usize];
        (self.agreed.0, Extent { start: self.start, bytes })
    }

    pub(crate) fn agree_through(&mut self, tick: Tick) {
        while let Some(&chunk) = self.unagreed.front().filter(|chunk| chunk.0 <= tick) {
            self.agreed = chunk;
            self.unagreed.pop_front();
        }
    }

    pub(crate) fn record(&mut self, game: &G, inputs: &[Option<G::Input>], state: &G::State) {
        self.recorder.record(game, inputs, state).expect("the timeline stops with the match");
        self.note_chunk();
    }

    pub(crate) fn note(&mut self, note: &Note) {
        self.recorder.note(note).expect(IN_MEMORY);
        // A guest that gets the ticks before a mark must get the mark with them.
        let end = self.end();
        if let Some(last) =
            self.unagreed.back_mut().filter(|_| matches!(note, Note::NoMajority { .. }))
        {
            last.1 = end.offset;
        }
    }

    pub(crate) fn end_chunk(&mut self) {
        self.recorder.flush().expect(IN_MEMORY);
        self.note_chunk();
    }

    fn note_chunk(&mut self) {
        let end = self.end();
        if end.tick > self.unagreed.back().unwrap_or(&self.agreed).0 {
            self.unagreed.push_back((end.tick, end.offset));
        }
    }

    /// Gives `read` all from the last gap on, with a chunk that ends here. The stream that everyone
    /// shares has none, so it is taken off again, and nothing more can be recorded.
    pub(crate) fn read_to_end<T>(&mut self, read: impl FnOnce(Extent<'_>) -> T) -> T {
        let shared_bytes = self.recorder.written().len();
        self.recorder.flush().expect(IN_MEMORY);
        let result = read(self.latest());
        self.recorder.get_mut().truncate(shared_bytes);
        result
    }

    /// Goes on at a later `place`, which leaves a gap.
    pub(crate) fn skip_to(&mut self, game: &G, place: Bookmark, state: &G::State) {
        let written = self.recorder.skip_to(game, place, state);
        if self.start == 0 {
            self.earlier = written;
        }
        (self.start, self.agreed) = (place.offset, (place.tick, place.offset));
        self.unagreed.clear();
    }

    /// The bytes that are missing.
    pub(crate) fn gap(&self) -> Option<std::ops::Range<u32>> {
        (self.start > 0).then_some(self.earlier.len() as u32..self.start)
    }

    /// Takes the first `bytes` of the gap, and ignores any that lie past it.
    pub(crate) fn fill(&mut self, bytes: &[u8]) {
        let Some(gap) = self.gap() else { return };
        self.earlier.extend_from_slice(&bytes[..bytes.len().min(gap.len())]);
        if bytes.len() >= gap.len() {
            self.earlier.append(self.recorder.get_mut());
            (*self.recorder.get_mut(), self.start) = (std::mem::take(&mut self.earlier), 0);
        }
    }
}
