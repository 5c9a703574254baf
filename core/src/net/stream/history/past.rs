//! Skipping to a snapshot, and making up for what was skipped.

use std::time::Duration;

use super::History;
use crate::game::{Game, Tick};
use crate::net::stream::audit::Audit;
use crate::net::stream::backlog::Backlog;
use crate::net::stream::error::FeedError;
use crate::net::stream::record::Record;
use crate::net::stream::snapshot::{Snapshot, Snapshots};
use crate::net::wire::clock::Clock;
use crate::net::wire::endpoint::Endpoint;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::{Piece, Rejection, SnapshotOffer, Verdict};
use crate::replay::{Ending, Limits, RecordError};

impl<G: Game> History<G> {
    /// Goes on from the snapshot that was downloaded for `offer`.
    pub(crate) fn skip_to(
        &mut self,
        offer: SnapshotOffer,
        bytes: &[u8],
        limits: Limits,
    ) -> Result<(), FeedError> {
        let (snapshot, state) = Snapshot::open(self.game(), offer, bytes, limits)?;
        if offer.tick <= self.committed() || offer.offset <= self.tape.end().offset {
            return Err(FeedError::unreadable("a snapshot lies in the past"));
        }
        let earlier = self.backlog.take().map(|backlog| backlog.whole);
        let whole =
            earlier.unwrap_or_else(|| Audit::new(&self.simulation, self.tape.end(), limits));
        self.tape.skip_to(self.simulation.game(), snapshot.place, &state);
        self.simulation.skip_to(offer.tick, state, snapshot.fingerprint);
        (self.facts, self.snapshots) = (snapshot.facts, Snapshots::default());
        self.schedule(Vec::new());
        self.keep_snapshot();
        let partial = Audit::new(&self.simulation, snapshot.place, limits);
        self.backlog = self.tape.gap().map(|gap| Backlog::new(whole, partial, gap.start));
        if self.simulation.encoded_state() == snapshot.state {
            Ok(())
        } else {
            Err(FeedError::Diverged { tick: offer.tick })
        }
    }

    pub(crate) fn has_backlog(&self) -> bool {
        self.backlog.is_some()
    }

    /// Whether the replay waits for a part of the past that is still arriving.
    pub(crate) fn awaits_past(&self, clock: &Clock, patience: Duration) -> bool {
        let is_arriving =
            |backlog: &Backlog<G>| backlog.progressed_at.is_none_or(|at| clock.now < at + patience);
        let is_recorded = matches!(self.record, Record::Unopened(_) | Record::Open(_));
        is_recorded && self.tape.gap().is_some() && self.backlog.as_ref().is_some_and(is_arriving)
    }

    pub(crate) fn take_past(&mut self, piece: Piece, now: Duration) -> Verdict {
        let backlog = self.backlog.as_mut().filter(|_| self.tape.gap().is_some());
        backlog.ok_or(Rejection::Stale)?.take(piece, &mut self.tape, now)
    }

    /// Fetches the past from the `sources`, and then simulates about `budget` ticks of it a call.
    pub(crate) fn make_up(
        &mut self,
        endpoint: &mut Endpoint,
        sources: &[PeerId],
        budget: Tick,
    ) -> Result<(), FeedError> {
        let Some(backlog) = &mut self.backlog else { return Ok(()) };
        if self.tape.gap().is_some() {
            backlog.ask(endpoint, sources);
            return Ok(());
        }
        if let Some(fault) = &backlog.fault {
            return Err(fault.clone());
        }
        let (game, stream) = (self.simulation.game(), self.tape.latest());
        backlog.fault = backlog.whole.follow(game, stream, &mut self.record, budget).err();
        Ok(())
    }

    /// Ends the backlog if its audit can reach the committed tick just now, which it can only at the
    /// end of a chunk. Equal fingerprints there vouch for the snapshot.
    pub(super) fn take_over(&mut self) {
        let Some(Backlog { whole, fault: fault @ None, .. }) = &mut self.backlog else { return };
        let (tick, game) = (self.simulation.committed(), self.simulation.game());
        if self.tape.gap().is_some()
            || self.tape.end().tick < tick
            || whole.tick + game.tick_rate() < tick
        {
            return;
        }
        *fault = whole.follow(game, self.tape.latest(), &mut self.record, Tick::MAX).err();
        if (whole.tick, whole.fingerprint) != (tick, self.simulation.fingerprint()) {
            fault.get_or_insert(FeedError::Diverged { tick });
        } else if fault.is_none() {
            self.backlog = None;
        }
    }

    /// Writes the most that can be had: the whole match, or else what is on one side of the gap.
    pub(super) fn close_backlog(
        &mut self,
        backlog: Backlog<G>,
        ending: Ending,
    ) -> Result<(), RecordError> {
        let game = self.simulation.game();
        let mut audit = match (self.tape.gap(), &self.record) {
            (_, Record::None | Record::Failed(_)) | (Some(_), Record::Open(_)) => {
                return self.record.close(game, &backlog.whole.state, Ending::ConnectionLost);
            }
            (Some(_), Record::Unopened(_)) => backlog.partial,
            (None, _) if backlog.fault.is_some() => {
                return self.record.close(game, &backlog.whole.state, Ending::Desynced);
            }
            (None, _) => backlog.whole,
        };
        let followed =
            self.tape.read_to_end(|all| audit.follow(game, all, &mut self.record, Tick::MAX));
        let is_ours = followed.is_ok() && audit.fingerprint == self.simulation.fingerprint();
        self.record.close(game, &audit.state, if is_ours { ending } else { Ending::Desynced })
    }
}
