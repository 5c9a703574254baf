//! Fetches what is larger than a datagram. The receiver asks for each piece, and again if it does
//! not come, so the sender keeps no state and never waits.

use std::collections::BTreeMap;
use std::time::Duration;

use super::endpoint::Endpoint;
use super::envelope::PeerId;
use super::message::{Blob, Fetch, Message, Piece, Rejection, Verdict, require};

/// A piece ends at a multiple of this, or at the end of the whole.
const BLOCK_BYTES: u32 = 1024;
const MAX_PIECES_PER_FETCH: usize = 24;
const MAX_BLOCKS_IN_FLIGHT: usize = 128;
/// How far past a missing block we go on asking.
const WINDOW_BLOCKS: u32 = 1024;
/// A month of play.
const MAX_STREAM_BYTES: u32 = 1 << 30;
/// Above the largest chunk that a replay is read with.
const MAX_BLOB_BYTES: u32 = 80 << 20;
const FETCH_INTERVAL: Duration = Duration::from_millis(15);
/// How often we ask whether there is more, once we have nearly all that we know of.
const POLL_INTERVAL: Duration = Duration::from_millis(48);

/// A blob from byte `start` to its end.
#[derive(Clone, Copy)]
pub(crate) struct Extent<'a> {
    pub(crate) start: u32,
    pub(crate) bytes: &'a [u8],
}

impl<'a> Extent<'a> {
    pub(crate) fn whole(bytes: &'a [u8]) -> Self {
        Self { start: 0, bytes }
    }

    /// Sends the pieces that `fetch` asks for, while `allows` their size.
    pub(crate) fn answer(
        self,
        endpoint: &mut Endpoint,
        to: PeerId,
        fetch: &Fetch,
        mut allows: impl FnMut(u64) -> bool,
    ) -> Verdict {
        const OVERHEAD_BYTES: u64 = 64;
        require(fetch.offsets.len() <= MAX_PIECES_PER_FETCH)?;
        let pieces = fetch.offsets.iter().filter_map(|&offset| self.piece(fetch.blob, offset));
        for piece in pieces.take_while(|piece| allows(piece.bytes.len() as u64 + OVERHEAD_BYTES)) {
            endpoint.send(to, &Message::Piece(piece));
        }
        Ok(())
    }

    /// All of it, for a receiver that does not ask.
    pub(crate) fn pieces(self, blob: Blob) -> impl Iterator<Item = Piece> {
        (self.start..)
            .step_by(BLOCK_BYTES as usize)
            .map_while(move |offset| self.piece(blob, offset))
    }

    fn piece(self, blob: Blob, offset: u32) -> Option<Piece> {
        let total = u32::try_from(self.bytes.len()).ok()?.checked_add(self.start)?;
        let span =
            (self.start..total).contains(&offset).then(|| offset..block_end(offset).min(total))?;
        let bytes = self.bytes[(span.start - self.start) as usize..][..span.len()].to_vec();
        Some(Piece { blob, offset, total, bytes })
    }
}

fn block_end(offset: u32) -> u32 {
    (offset - offset % BLOCK_BYTES).saturating_add(BLOCK_BYTES)
}

pub(crate) struct Download {
    pub(crate) blob: Blob,
    /// All bytes before this one have arrived.
    pub(crate) received: u32,
    /// The largest size that a sender has stated.
    pub(crate) total: u32,
    /// What has arrived in order, until the owner takes it.
    pub(crate) bytes: Vec<u8>,
    /// Blocks that came early, and when the missing ones were asked for; both by offset.
    early: BTreeMap<u32, Vec<u8>>,
    asked: BTreeMap<u32, Duration>,
    fetched_at: Option<Duration>,
}

impl Download {
    /// A download that already has the first `received` bytes.
    pub(crate) fn new(blob: Blob, received: u32) -> Self {
        let (early, asked) = Default::default();
        Self { blob, received, total: received, bytes: Vec::new(), early, asked, fetched_at: None }
    }

    /// Learns that there are at least `total` bytes.
    pub(crate) fn expect(&mut self, total: u32) -> Verdict {
        let is_stream = matches!(self.blob, Blob::Stream | Blob::Past);
        require(total <= if is_stream { MAX_STREAM_BYTES } else { MAX_BLOB_BYTES })?;
        self.total = self.total.max(total);
        Ok(())
    }

    /// For a blob that does not grow.
    pub(crate) fn is_complete(&self) -> bool {
        self.total > 0 && self.received == self.total
    }

    /// Whether more than the growing end of the blob is missing.
    pub(crate) fn is_behind(&self) -> bool {
        self.total - self.received > BLOCK_BYTES
    }

    /// Asks `server` for what is due. One that `is_awaited` is polled for more often.
    pub(crate) fn ask(&mut self, endpoint: &mut Endpoint, server: PeerId, is_awaited: bool) {
        let interval = if self.is_behind() || is_awaited { FETCH_INTERVAL } else { POLL_INTERVAL };
        if !endpoint.clock.is_due(&mut self.fetched_at, interval) {
            return;
        }
        let (now, received) = (endpoint.now(), self.received);
        let retry = endpoint.likely_ping(server) * 5 / 4 + 2 * FETCH_INTERVAL;
        let is_behind = self.is_behind();
        self.asked.retain(|&offset, at| is_behind && offset >= received && now < *at + retry);
        let offsets = self.missing();
        self.asked.extend(offsets.iter().map(|&offset| (offset, now)));
        if !offsets.is_empty() {
            endpoint.send(server, &Message::Fetch(Fetch { blob: self.blob, received, offsets }));
        }
    }

    fn missing(&self) -> Vec<u32> {
        let starts = std::iter::successors(Some(self.received), |&offset| Some(block_end(offset)));
        starts
            .take(WINDOW_BLOCKS as usize)
            .take_while(|&offset| offset == self.received || offset < self.total)
            .filter(|offset| !self.early.contains_key(offset) && !self.asked.contains_key(offset))
            .take(MAX_BLOCKS_IN_FLIGHT.saturating_sub(self.asked.len()).min(MAX_PIECES_PER_FETCH))
            .collect()
    }

    /// Returns whether it brought us further.
    pub(crate) fn take(
        &mut self,
        Piece { blob, offset, total, bytes }: Piece,
    ) -> Result<bool, Rejection> {
        if blob != self.blob {
            return Err(Rejection::Stale);
        }
        let (before, end) = (self.received, block_end(offset).min(total));
        require(offset < total && bytes.len() as u32 == end - offset)?;
        if offset > before.saturating_add(WINDOW_BLOCKS * BLOCK_BYTES) {
            return Err(Rejection::Stale);
        }
        self.expect(total)?;
        self.asked.remove(&offset);
        if (offset..end).contains(&before) {
            self.append(&bytes[(before - offset) as usize..]);
        } else if offset > before && offset.is_multiple_of(BLOCK_BYTES) {
            self.early.insert(offset, bytes);
        }
        while let Some(block) = self.early.remove(&self.received) {
            self.append(&block);
        }
        Ok(self.received > before)
    }

    fn append(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
        self.received += bytes.len() as u32;
    }
}
