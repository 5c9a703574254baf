//! A guest's downloads: the game, a snapshot if it is far behind, and the stream, which it follows
//! into its history and holds to the stream's checksums.

use std::time::Duration;

use super::error::FeedError;
use super::history::History;
use crate::game::{Game, MAX_PLAYERS, Tick};
use crate::net::membership::roster::LAST_TICK;
use crate::net::wire::endpoint::Endpoint;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::{
    Blob, MAX_NAME_BYTES, Offer, Piece, Rejection, SnapshotOffer, Verdict, require,
};
use crate::net::wire::transfer::Download;
use crate::replay::{Limits, Note, Passage, Passages, RecordedTick};

/// A guest that is further behind than this starts from a snapshot.
const FAR_BEHIND: Tick = 1200;
/// A snapshot that has not moved for this long has been replaced.
const SNAPSHOT_WAIT: Duration = Duration::from_secs(1);
/// A name and a choice for each slot.
const MAX_NOTES: usize = 2 * MAX_PLAYERS;

pub(crate) struct Feed<G: Game> {
    /// Until the game is known.
    header: Option<Download>,
    snapshot: Option<(SnapshotOffer, Download)>,
    stream: Option<Download>,
    /// Once the history stands where `stream` began.
    passages: Option<Passages<G::Input>>,
    notes: Vec<Note>,
    /// When something last came, or nothing was missing.
    pub(crate) fed_at: Duration,
}

impl<G: Game> Feed<G> {
    pub(crate) fn new(has_game: bool, now: Duration) -> Self {
        let header = (!has_game).then(|| Download::new(Blob::Header, 0));
        Self {
            header,
            snapshot: None,
            stream: None,
            passages: None,
            notes: Vec::new(),
            fed_at: now,
        }
    }

    /// Decides what to fetch, for a guest that stops at `last_tick`.
    pub(crate) fn take_offer(
        &mut self,
        offer: Offer,
        history: Option<&History<G>>,
        last_tick: Tick,
        now: Duration,
    ) -> Verdict {
        let is_within =
            |it: SnapshotOffer| it.tick <= offer.tick && it.offset <= offer.stream_bytes;
        require(offer.tick <= LAST_TICK && offer.snapshot.is_none_or(is_within))?;
        require(offer.header_bytes <= offer.stream_bytes)?;
        self.header.iter_mut().try_for_each(|header| header.expect(offer.header_bytes))?;
        let earliest = match &self.snapshot {
            Some((chosen, _)) if now > self.fed_at + SNAPSHOT_WAIT => chosen.tick,
            Some(_) => Tick::MAX,
            None => history.map_or(0, History::committed) + FAR_BEHIND,
        };
        if let Some(chosen) = offer.snapshot.filter(|it| it.tick > earliest && it.tick <= last_tick)
        {
            let (mut state, mut stream) =
                (Download::new(Blob::Snapshot(chosen.tick), 0), Download::new(Blob::Stream, 0));
            state.expect(chosen.bytes)?;
            stream.expect(offer.stream_bytes)?;
            stream.received = chosen.offset;
            (self.snapshot, self.stream, self.passages) =
                (Some((chosen, state)), Some(stream), None);
            self.fed_at = now;
        } else if self.stream.is_none() {
            let mut stream = Download::new(Blob::Stream, 0);
            let start = history.map_or(offer.header_bytes, |history| history.tape.end().offset);
            stream.expect(start)?;
            stream.received = start;
            self.stream = Some(stream);
        }
        self.stream.iter_mut().try_for_each(|stream| stream.expect(offer.stream_bytes))
    }

    pub(crate) fn take(&mut self, piece: Piece, now: Duration) -> Verdict {
        let download = self.downloads().find(|download| download.blob == piece.blob);
        if download.ok_or(Rejection::Stale)?.take(piece)? {
            self.fed_at = now;
        }
        Ok(())
    }

    /// `is_awaited` says that the players wait for us to get the next piece.
    pub(crate) fn ask(&mut self, endpoint: &mut Endpoint, server: PeerId, is_awaited: bool) {
        let is_open = |it: &&mut Download| it.blob == Blob::Stream || !it.is_complete();
        self.downloads().filter(is_open).for_each(|it| it.ask(endpoint, server, is_awaited));
    }

    /// Notes that a guest who lacks nothing is not being starved.
    pub(crate) fn note_rest(&mut self, now: Duration) {
        if self.downloads().all(|download| download.received == download.total) {
            self.fed_at = now;
        }
    }

    fn downloads(&mut self) -> impl Iterator<Item = &mut Download> {
        let snapshot = self.snapshot.as_mut().map(|(_, download)| download);
        self.header.iter_mut().chain(snapshot).chain(&mut self.stream)
    }

    /// How much has come of what must be loaded before anything can be followed.
    pub(crate) fn loading_percent(&self) -> Option<u8> {
        let download = self.header.as_ref().or(self.snapshot.as_ref().map(|(_, it)| it))?;
        Some((u64::from(download.received) * 100 / u64::from(download.total.max(1))) as u8)
    }

    pub(crate) fn stream_bytes(&self) -> u32 {
        self.stream.as_ref().map_or(0, |stream| stream.received)
    }

    /// A history of the game, once that has arrived.
    pub(crate) fn load(&mut self, limits: Limits) -> Result<Option<History<G>>, FeedError> {
        let Some(download) = self.header.take_if(|header| header.is_complete()) else {
            return Ok(None);
        };
        History::from_header(&download.bytes, limits).map(Some)
    }

    /// Simulates at most `budget` ticks, none past `limit`, and fewer if they are costly. Returns
    /// how many.
    pub(crate) fn follow(
        &mut self,
        history: &mut History<G>,
        budget: Tick,
        limit: Tick,
        limits: Limits,
    ) -> Result<Tick, FeedError> {
        if let Some((offer, download)) = self.snapshot.take_if(|(_, it)| it.is_complete()) {
            history.skip_to(offer, &download.bytes, limits)?;
            self.notes.clear();
        }
        let Some(stream) = self.stream.as_mut().filter(|_| self.snapshot.is_none()) else {
            return Ok(0);
        };
        let start = || Passages::new(history.tape.end(), history.game().players(), LAST_TICK);
        let passages = self.passages.get_or_insert_with(start);
        passages.feed(&stream.bytes);
        stream.bytes.clear();

        let (first, work_before) = (history.committed(), history.simulation.timeline.work);
        while passages.tick() < limit.min(first.saturating_add(budget))
            && history.simulation.timeline.may_go_on(work_before)
        {
            match passages.next().map_err(FeedError::unreadable)? {
                Some(Passage::Note(Note::Name { name, .. })) if name.len() > MAX_NAME_BYTES => {
                    return Err(FeedError::unreadable("a name is too long"));
                }
                Some(Passage::Note(Note::NoMajority { from })) => history.mark(from),
                Some(Passage::Note(_)) if self.notes.len() == MAX_NOTES => {
                    return Err(FeedError::unreadable("a tick has too many notes"));
                }
                Some(Passage::Note(note)) => self.notes.push(note),
                Some(Passage::Tick(recorded)) => {
                    copy_tick(&recorded, std::mem::take(&mut self.notes), history)?;
                }
                None => break,
            }
        }
        Ok(history.committed() - first)
    }
}

/// A player that was dropped has the first ticks of a chunk already.
fn copy_tick<G: Game>(
    recorded: &RecordedTick<G::Input>,
    notes: Vec<Note>,
    history: &mut History<G>,
) -> Result<(), FeedError> {
    let tick = recorded.tick;
    if tick > history.committed() {
        history.schedule(notes);
        history.simulation.timeline.advance(&recorded.inputs);
        history.commit_next(tick);
        history.simulation.forget_agreed(tick);
    }
    if tick == history.committed() {
        if !recorded.led_to(history.simulation.checksum()) {
            return Err(FeedError::Diverged { tick });
        }
        if recorded.ends_chunk() {
            history.tape.end_chunk();
            history.tape.agree_through(tick);
        }
    }
    Ok(())
}
