//! The guests that a peer feeds: spectators, and players on their way in. Nothing in the match
//! waits for them, and what they may fetch is rationed.

use std::time::Duration;

use crate::game::MAX_PLAYERS;
use crate::net::wire::clock::{Allowance, Clock};
use crate::net::wire::contact::Tie;
use crate::net::wire::endpoint::Endpoint;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::{
    Blob, Build, Denial, Entrant, Fetch, Hello, Message, Rejection, Verdict, require,
};
use crate::net::wire::transfer::Extent;

const BURST_BYTES: u64 = 64 << 10;
/// What all guests together may fetch during play.
const UPLOAD_BYTES: Allowance = Allowance::new(512 << 10, BURST_BYTES);
/// Kept for the first piece of each fetch, so that a latecomer cannot starve those who are live.
const RESERVED_BYTES: u64 = BURST_BYTES / 2;
const MAX_APPLICANTS: usize = 2 * MAX_PLAYERS;
/// Whoever fetches the past asks more often than this, unless it has turned to another player.
const PAST_INTERVAL: Duration = Duration::from_millis(1500);

pub(crate) struct Audience {
    build: Build,
    max_spectators: usize,
    visitors: Vec<Visitor>,
    upload_bytes: Allowance,
    past_asked_at: Option<Duration>,
}

struct Visitor {
    id: PeerId,
    is_spectator: bool,
    greeted_at: Duration,
    /// How much of the stream it has, if it fetches from us.
    received: Option<u32>,
}

impl Audience {
    pub(crate) fn new(build: Build, max_spectators: usize) -> Self {
        Self {
            build,
            max_spectators,
            visitors: Vec::new(),
            upload_bytes: UPLOAD_BYTES,
            past_asked_at: None,
        }
    }

    pub(crate) fn update(&mut self, endpoint: &mut Endpoint, timeout: Duration) {
        self.visitors.retain(|visitor| endpoint.now() < visitor.greeted_at + timeout);
        for visitor in &self.visitors {
            endpoint.keep_in_touch(
                visitor.id,
                if visitor.is_spectator { Tie::Feed } else { Tie::Mesh },
            );
        }
    }

    /// Whether the sender of `hello` may stay. If not, it is told why.
    pub(crate) fn admit(
        &mut self,
        endpoint: &mut Endpoint,
        id: PeerId,
        hello: &Hello,
    ) -> Result<bool, Rejection> {
        require(hello.wish.as_ref().is_none_or(|wish| Entrant::are_valid(&wish.players)))?;
        let (is_spectator, greeted_at) = (hello.wish.is_none(), endpoint.now());
        let places = if is_spectator { self.max_spectators } else { MAX_APPLICANTS };
        let taken = self.visitors.iter().filter(|other| other.is_spectator == is_spectator).count();
        let denial = if hello.build != self.build {
            Denial::Build(self.build.clone())
        } else if let Some(visitor) = self.visitors.iter_mut().find(|visitor| visitor.id == id) {
            (visitor.is_spectator, visitor.greeted_at) = (is_spectator, greeted_at);
            return Ok(true);
        } else if taken < places {
            self.visitors.push(Visitor { id, is_spectator, greeted_at, received: None });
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

    /// Tells everyone that our stream ends here.
    pub(crate) fn say_goodbye(&self, endpoint: &mut Endpoint, stream_bytes: u32) {
        self.ids().for_each(|id| endpoint.send(id, &Message::Bye { stream_bytes }));
    }

    /// Whether all who fetch from us have this much of the stream.
    pub(crate) fn has_received(&self, stream_bytes: u32) -> bool {
        self.visitors.iter().filter_map(|visitor| visitor.received).all(|has| has >= stream_bytes)
    }

    pub(crate) fn is_fetching_past(&self, clock: &Clock) -> bool {
        clock.is_recent(self.past_asked_at, PAST_INTERVAL)
    }

    /// Answers a fetch from `blob`, as far as the allowance goes. The past is for players too.
    pub(crate) fn serve(
        &mut self,
        endpoint: &mut Endpoint,
        id: PeerId,
        fetch: &Fetch,
        blob: Extent<'_>,
    ) -> Verdict {
        let (now, mut reserve) = (endpoint.now(), 0);
        if fetch.blob == Blob::Past {
            // If we lack that part too, staying for it would keep two peers waiting for each other.
            self.past_asked_at =
                self.past_asked_at.max((fetch.received >= blob.start).then_some(now));
            reserve = RESERVED_BYTES;
        } else {
            // Whoever starts from a snapshot is about to ask for the past.
            if matches!(fetch.blob, Blob::Snapshot(_)) {
                self.past_asked_at = Some(now);
            }
            let visitor = self.visitors.iter_mut().find(|visitor| visitor.id == id);
            let received = &mut visitor.ok_or(Rejection::Stale)?.received;
            *received = Some(if fetch.blob == Blob::Stream {
                fetch.received
            } else {
                received.unwrap_or(0)
            });
        }
        blob.answer(endpoint, id, fetch, |bytes| {
            self.upload_bytes.spend(bytes, std::mem::replace(&mut reserve, RESERVED_BYTES), now)
        })
    }
}
