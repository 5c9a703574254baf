//! The part of a match that a peer skipped by starting from a snapshot. It is fetched and checked
//! in the background, so that the peer's replay is whole and it can feed others.

use std::time::Duration;

use super::audit::Audit;
use super::error::FeedError;
use super::tape::Tape;
use crate::game::Game;
use crate::net::wire::endpoint::Endpoint;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::{Blob, Piece, Verdict};
use crate::net::wire::transfer::Download;

/// A source that brings nothing for this long may lack that part itself.
const TURN: Duration = Duration::from_secs(1);

pub(crate) struct Backlog<G: Game> {
    /// From where we stopped before the gap.
    pub(crate) whole: Audit<G>,
    /// From the snapshot, for a partial replay if the gap is never filled.
    pub(crate) partial: Audit<G>,
    pub(crate) progressed_at: Option<Duration>,
    /// Why the audit failed.
    pub(crate) fault: Option<FeedError>,
    download: Download,
    turn: usize,
    turned_at: Option<Duration>,
}

impl<G: Game> Backlog<G> {
    pub(crate) fn new(whole: Audit<G>, partial: Audit<G>, gap_start: u32) -> Self {
        let download = Download::new(Blob::Past, gap_start);
        Self {
            whole,
            partial,
            progressed_at: None,
            fault: None,
            download,
            turn: 0,
            turned_at: None,
        }
    }

    /// Asks one of the `sources` for more of the gap.
    pub(crate) fn ask(&mut self, endpoint: &mut Endpoint, sources: &[PeerId]) {
        let clock = endpoint.clock;
        if self.progressed_at.is_none() {
            (self.progressed_at, self.turned_at) = (Some(clock.now), Some(clock.now));
        }
        if !clock.is_recent(self.progressed_at, TURN) && clock.is_due(&mut self.turned_at, TURN) {
            self.turn += 1;
        }
        if let Some(index) = self.turn.checked_rem(sources.len()) {
            self.download.ask(endpoint, sources[index], false);
        }
    }

    pub(crate) fn take(&mut self, piece: Piece, tape: &mut Tape<G>, now: Duration) -> Verdict {
        if self.download.take(piece)? {
            self.progressed_at = Some(now);
            tape.fill(&self.download.bytes);
            self.download.bytes.clear();
        }
        Ok(())
    }
}
