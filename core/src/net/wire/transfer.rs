//! Fetches what is larger than a datagram. The receiver asks for each piece, and again if it does
//! not come, so the sender keeps no state and never waits.

use std::collections::BTreeMap;
use std::time::Duration;

use super::endpoint::Endpoint;
use super::envelope::PeerId;
use super::message::{Blob, Fetch, Message, Piece, Rejection, Verdict, require};

/// A piece ends at a multiple of this, or at the end of the whole.
const BLOCK_BYTES: u32 = 1024;
pub(crate) const MAX_PIECES_PER_FETCH: usize = 24;
const MAX_BLOCKS_IN_FLIGHT: usize = 128;
/// How far past a missing block we go on asking.
const WINDOW_BLOCKS: u32 = 1024;
const MAX_BLOB_BYTES: u32 = 1 << 30;
const FETCH_INTERVAL: Duration = Duration::from_millis(15);
const RETRY_INTERVAL: Duration = Duration::from_millis(400);
/// How often we ask whether there is more, once we have all that we know of.
const POLL_INTERVAL: Duration = Duration::from_millis(48);

/// The piece of `whole` that starts at `offset`, if there is one.
pub(crate) fn piece(blob: Blob, whole: &[u8], offset: u32) -> Option<Piece> {
    let total = u32::try_from(whole.len()).ok().filter(|&total| offset < total)?;
    let bytes = whole[offset as usize..block_end(offset).min(total) as usize].to_vec();
    Some(Piece { blob, offset, total, bytes })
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
    /// Whole blocks that came early, and when the missing ones were asked for; both by offset.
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

    /// For a blob that does not grow.
    pub(crate) fn is_complete(&self) -> bool {
        self.total > 0 && self.received == self.total
    }

    /// Whether more than the growing end of the blob is missing.
    pub(crate) fn is_behind(&self) -> bool {
        self.total - self.received > BLOCK_BYTES
    }

    /// What to ask for now, if anything.
    pub(crate) fn fetch(&mut self, now: Duration) -> Option<Fetch> {
        let interval = if self.is_behind() { FETCH_INTERVAL } else { POLL_INTERVAL };
        if self.fetched_at.is_some_and(|at| now < at + interval) {
            return None;
        }
        self.fetched_at = Some(now);
        let received = self.received;
        self.asked.retain(|&offset, at| offset >= received && now < *at + RETRY_INTERVAL);
        let offsets = if self.is_behind() { self.missing() } else { vec![received] };
        self.asked.extend(offsets.iter().map(|&offset| (offset, now)));
        (!offsets.is_empty()).then_some(Fetch { blob: self.blob, received, offsets })
    }

    fn missing(&self) -> Vec<u32> {
        let starts = std::iter::successors(Some(self.received), |&offset| Some(block_end(offset)));
        starts
            .take(WINDOW_BLOCKS as usize)
            .take_while(|&offset| offset == self.received || block_end(offset) <= self.total)
            .filter(|offset| !self.early.contains_key(offset) && !self.asked.contains_key(offset))
            .take(MAX_BLOCKS_IN_FLIGHT.saturating_sub(self.asked.len()).min(MAX_PIECES_PER_FETCH))
            .collect()
    }

    pub(crate) fn take(&mut self, Piece { blob, offset, total, bytes }: Piece) -> Verdict {
        if blob != self.blob {
            return Err(Rejection::Stale);
        }
        let end = block_end(offset).min(total);
        require(offset < total && total <= MAX_BLOB_BYTES && bytes.len() as u32 == end - offset)?;
        require(offset <= self.received + WINDOW_BLOCKS * BLOCK_BYTES)?;
        self.total = self.total.max(total);
        self.asked.remove(&offset);
        if (offset..end).contains(&self.received) {
            self.append(&bytes[(self.received - offset) as usize..]);
        } else if offset > self.received && end - offset == BLOCK_BYTES {
            self.early.insert(offset, bytes);
        }
        while let Some(block) = self.early.remove(&self.received) {
            self.append(&block);
        }
        Ok(())
    }

    fn append(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
        self.received += bytes.len() as u32;
    }
}

/// Sends the pieces of `whole` that `fetch` asks for, while `allows` their size.
pub(crate) fn answer(
    endpoint: &mut Endpoint,
    to: PeerId,
    fetch: &Fetch,
    whole: &[u8],
    mut allows: impl FnMut(u64) -> bool,
) -> Verdict {
    const OVERHEAD_BYTES: u64 = 64;
    require(fetch.offsets.len() <= MAX_PIECES_PER_FETCH)?;
    let pieces = fetch.offsets.iter().filter_map(|&offset| piece(fetch.blob, whole, offset));
    for piece in pieces.take_while(|piece| allows(piece.bytes.len() as u64 + OVERHEAD_BYTES)) {
        endpoint.send(to, &Message::Piece(piece));
    }
    Ok(())
}
