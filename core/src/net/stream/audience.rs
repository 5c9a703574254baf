//! The guests that a peer feeds: spectators, and players on their way in. Nothing in the match
//! waits for them, and what they may fetch is rationed.

use std::time::Duration;

use crate::game::MAX_PLAYERS;
use crate::net::wire::endpoint::Endpoint;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::{
    Build, Denial, Fetch, Hello, MAX_CHOICE_BYTES, Message, Rejection, Verdict, require,
};
use crate::net::wire::transfer::answer;

/// What all guests together may fetch during play.
const UPLOAD_BYTES_PER_SECOND: u64 = 512 << 10;
const BURST_BYTES: u64 = 64 << 10;
/// Kept for the first piece of each fetch, so that a latecomer cannot starve those who are live.
const RESERVED_BYTES: u64 = BURST_BYTES / 2;
const MAX_APPLICANTS: usize = 2 * MAX_PLAYERS;

pub(crate) struct Audience {
    build: Build,
    max_spectators: usize,
    visitors: Vec<Visitor>,
    allowance_bytes: u64,
}

struct Visitor {
    id: PeerId,
    is_spectator: bool,
    /// How much of the stream it has, if it fetches from us.
    received: Option<u32>,
}

impl Audience {
    pub(crate) fn new(build: Build, max_spectators: usize) -> Self {
        Self { build, max_spectators, visitors: Vec::new(), allowance_bytes: BURST_BYTES }
    }

    pub(crate) fn update(&mut self, endpoint: &Endpoint, elapsed: Duration, timeout: Duration) {
        self.visitors.retain(|visitor| endpoint.heard_within(visitor.id, timeout));
        let earned = elapsed.as_micros() as u64 * UPLOAD_BYTES_PER_SECOND / 1_000_000;
        self.allowance_bytes = (self.allowance_bytes + earned).min(BURST_BYTES);
    }

    /// Whether the sender of `hello` may stay. If not, it is told why.
    pub(crate) fn admit(
        &mut self,
        endpoint: &mut Endpoint,
        id: PeerId,
        hello: &Hello,
    ) -> Result<bool, Rejection> {
        require(hello.wish.as_ref().is_none_or(|wish| {
            (1..=MAX_PLAYERS).contains(&wish.choices.len())
                && wish.choices.iter().all(|choice| choice.len() <= MAX_CHOICE_BYTES)
        }))?;
        let is_spectator = hello.wish.is_none();
        let places = if is_spectator { self.max_spectators } else { MAX_APPLICANTS };
        let taken = self.visitors.iter().filter(|other| other.is_spectator == is_spectator).count();
        let denial = if hello.build != self.build {
            Denial::Build(self.build.clone())
        } else if self.visitors.iter().any(|visitor| visitor.id == id) {
            return Ok(true);
        } else if taken < places {
            self.visitors.push(Visitor { id, is_spectator, received: None });
            return Ok(true);
        } else {
            Denial::Full
        };
        endpoint.send(id, &Message::Refused(denial));
        Ok(false)
    }

    pub(crate) fn dismiss(&mut self, id: PeerId) {
        self.visitors.retain(|visitor| visitor.id != id);
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = PeerId> {
        self.visitors.iter().map(|visitor| visitor.id)
    }

    /// Whether all who fetch from us have this much of the stream.
    pub(crate) fn has_received(&self, stream_bytes: u32) -> bool {
        self.visitors.iter().filter_map(|visitor| visitor.received).all(|has| has >= stream_bytes)
    }

    /// Answers a visitor's fetch from the stream, as far as the allowance goes.
    pub(crate) fn serve(
        &mut self,
        endpoint: &mut Endpoint,
        id: PeerId,
        fetch: &Fetch,
        stream: &[u8],
    ) -> Verdict {
        let visitor = self.visitors.iter_mut().find(|visitor| visitor.id == id);
        visitor.ok_or(Rejection::Stale)?.received = Some(fetch.received);
        let mut reserved = 0;
        answer(endpoint, id, fetch, stream, |bytes| {
            let is_allowed = self.allowance_bytes >= reserved + bytes;
            self.allowance_bytes -= if is_allowed { bytes } else { 0 };
            reserved = RESERVED_BYTES;
            is_allowed
        })
    }
}
