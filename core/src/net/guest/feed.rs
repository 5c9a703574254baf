//! Follows the replay stream into a history, and holds both to the stream's checksums.

use crate::game::{Game, MAX_PLAYERS, Tick};
use crate::net::End;
use crate::net::history::History;
use crate::net::local::Local;
use crate::net::message::Blob;
use crate::net::roster::LAST_TICK;
use crate::net::transfer::Download;
use crate::replay::{Follower, Limits, Parser, ReadError};

pub(super) struct Feed<G: Game> {
    pub(super) download: Download,
    parser: Parser,
    follower: Option<Follower<G>>,
}

impl<G: Game> Feed<G> {
    /// A feed that goes on from the part of the stream that we have.
    pub(super) fn new(stream: &[u8]) -> Self {
        let mut parser = Parser::new(Limits { max_ticks: LAST_TICK, ..Limits::default() });
        parser.feed(stream);
        Self { download: Download::new(Blob::Stream, stream.len() as u32), parser, follower: None }
    }

    /// Reads what has arrived, and starts the history once the game has.
    pub(super) fn read(
        &mut self,
        local: &mut Local<G>,
        history: &mut Option<History<G>>,
    ) -> Result<(), End> {
        self.parser.feed(&self.download.bytes);
        self.download.bytes.clear();
        if self.follower.is_some() {
            return Ok(());
        }
        let Some(header) = self.parser.header().map_err(unreadable)? else { return Ok(()) };
        if header.first_tick != 0 {
            return Err(End::Unreadable { reason: "it does not start at tick 0".to_owned() });
        }
        let history = match history {
            Some(history) => history,
            None => history.insert(local.begin(header.load().map_err(unreadable)?)),
        };
        let follower = Follower::new(history.game(), &header).map_err(unreadable)?;
        let game = history.game();
        if header.manifest.players() != game.players() || follower.divergence().is_some() {
            return Err(End::Diverged { tick: 0 });
        }
        self.follower = Some(follower);
        Ok(())
    }

    /// Simulates at most `budget` ticks, and none past `limit`. Returns how many.
    pub(super) fn follow(
        &mut self,
        history: &mut History<G>,
        budget: Tick,
        limit: Tick,
    ) -> Result<Tick, End> {
        let Some(follower) = &mut self.follower else { return Ok(0) };
        let first = follower.tick();
        while follower.tick() < limit.min(first + budget) && !history.timeline.is_finished() {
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
    pub(super) fn tick(&self) -> Option<Tick> {
        self.follower.as_ref().map(Follower::tick)
    }
}

/// A player that was dropped has the early ticks already.
fn copy_tick<G: Game>(follower: &Follower<G>, history: &mut History<G>) -> Result<(), End> {
    let tick = follower.tick();
    if let Some(divergence) = follower.divergence() {
        return Err(End::Diverged { tick: divergence.tick });
    }
    if tick > history.committed() {
        let mut inputs = [None; MAX_PLAYERS];
        inputs[..follower.inputs().len()].copy_from_slice(follower.inputs());
        history.timeline.advance(&inputs);
        history.commit_next(tick);
        history.forget_agreed(tick);
    }
    if tick == history.committed() {
        if history.checksum() != follower.checksum() {
            return Err(End::Diverged { tick });
        }
        if follower.waiting() == 0 {
            history.end_chunk();
        }
    }
    Ok(())
}

fn unreadable(error: ReadError) -> End {
    End::Unreadable { reason: error.to_string() }
}
