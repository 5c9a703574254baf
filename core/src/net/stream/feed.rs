//! Follows the replay stream into a history, and holds both to the stream's checksums.

use super::history::History;
use crate::game::{Game, MAX_PLAYERS, Tick};
use crate::net::membership::roster::LAST_TICK;
use crate::net::wire::message::Blob;
use crate::net::wire::transfer::Download;
use crate::replay::{Follower, Limits, Parser, ReadError};

/// Why a stream cannot be followed.
pub(crate) enum FeedError {
    Diverged { tick: Tick },
    Unreadable { reason: String },
}

pub(crate) struct Feed<G: Game> {
    pub(crate) download: Download,
    parser: Parser,
    follower: Option<Follower<G>>,
}

impl<G: Game> Feed<G> {
    /// A feed that goes on from the part of the stream that we have.
    pub(crate) fn new(stream: &[u8]) -> Self {
        let mut parser = Parser::new(Limits { max_ticks: LAST_TICK, ..Limits::default() });
        parser.feed(stream);
        Self { download: Download::new(Blob::Stream, stream.len() as u32), parser, follower: None }
    }

    /// Reads what has arrived, and starts the history once the game has.
    pub(crate) fn read(
        &mut self,
        begin: impl FnOnce(G) -> History<G>,
        history: &mut Option<History<G>>,
    ) -> Result<(), FeedError> {
        self.parser.feed(&self.download.bytes);
        self.download.bytes.clear();
        if self.follower.is_some() {
            return Ok(());
        }
        let Some(header) = self.parser.header().map_err(unreadable)? else { return Ok(()) };
        if header.first_tick != 0 {
            return Err(FeedError::Unreadable { reason: "it does not start at tick 0".to_owned() });
        }
        let history = match history {
            Some(history) => history,
            None => history.insert(begin(header.load().map_err(unreadable)?)),
        };
        let follower = Follower::new(history.game(), &header).map_err(unreadable)?;
        let game = history.game();
        if header.manifest.players() != game.players() || follower.divergence().is_some() {
            return Err(FeedError::Diverged { tick: 0 });
        }
        self.follower = Some(follower);
        Ok(())
    }

    /// Simulates at most `budget` ticks, and none past `limit`. Returns how many.
    pub(crate) fn follow(
        &mut self,
        history: &mut History<G>,
        budget: Tick,
        limit: Tick,
    ) -> Result<Tick, FeedError> {
        let Some(follower) = &mut self.follower else { return Ok(0) };
        let first = follower.tick();
        while follower.tick() < limit.min(first + budget)
            && !history.simulation.timeline.is_finished()
        {
            if follower.step(history.game()) {
                copy_tick(follower, history)?;
            } else if let Some(item) = self.parser.item().map_err(unreadable)? {
                follower.take(history.game(), &item).map_err(unreadable)?;
            } else {
                break;
            }
        }
        Ok(follower.tick() - first)
    }

    /// The last tick that has been checked against the stream.
    pub(crate) fn tick(&self) -> Option<Tick> {
        self.follower.as_ref().map(Follower::tick)
    }
}

/// A player that was dropped has the early ticks already.
fn copy_tick<G: Game>(follower: &Follower<G>, history: &mut History<G>) -> Result<(), FeedError> {
    let tick = follower.tick();
    if let Some(divergence) = follower.divergence() {
        return Err(FeedError::Diverged { tick: divergence.tick });
    }
    if tick > history.committed() {
        let mut inputs = [None; MAX_PLAYERS];
        inputs[..follower.inputs().len()].copy_from_slice(follower.inputs());
        history.simulation.timeline.advance(&inputs);
        history.commit_next(tick);
        history.simulation.forget_agreed(tick);
    }
    if tick == history.committed() {
        if history.simulation.checksum() != follower.checksum() {
            return Err(FeedError::Diverged { tick });
        }
        if follower.waiting() == 0 {
            history.end_chunk();
        }
    }
    Ok(())
}

fn unreadable(error: ReadError) -> FeedError {
    FeedError::Unreadable { reason: error.to_string() }
}
