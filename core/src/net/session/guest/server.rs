//! The member whose stream a guest follows.

use std::time::Duration;

use crate::net::transport::Address;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::Roster;

pub(crate) struct Server {
    pub(crate) id: Option<PeerId>,
    /// Whom to blame for silence.
    pub(crate) address: Address,
    pub(crate) answered_at: Duration,
    /// Members that have said goodbye, and the lengths of their streams.
    gone: Vec<(PeerId, u32)>,
}

impl Server {
    /// Whoever answers first.
    pub(crate) fn at(address: Address, now: Duration) -> Self {
        Self { id: None, address, answered_at: now, gone: Vec::new() }
    }

    pub(crate) fn take_goodbye(&mut self, from: PeerId, stream_bytes: u32) {
        self.gone.retain(|&(id, _)| id != from);
        self.gone.push((from, stream_bytes));
    }

    pub(crate) fn has_gone(&self, member: PeerId) -> bool {
        self.is_drained(member, u32::MAX)
    }

    /// Whether `member` has gone, and has nothing more for a guest that has `received` this much.
    pub(crate) fn is_drained(&self, member: PeerId, received: u32) -> bool {
        self.gone.iter().any(|&(id, bytes)| id == member && received >= bytes)
    }

    pub(crate) fn is_lost(&self, received: u32, silence_timeout: Duration, now: Duration) -> bool {
        self.id.is_none_or(|id| self.is_drained(id, received))
            || now > self.answered_at + silence_timeout
    }

    /// Hears of `roster` from one of its peers, and turns to that one if it is time to.
    pub(crate) fn take_news(
        &mut self,
        from: PeerId,
        roster: &Roster,
        (is_lost, received): (bool, u32),
        now: Duration,
    ) {
        let is_in = |id| roster.place_of(id).is_some();
        let has_more = is_in(from) && !self.is_drained(from, received);
        if has_more && (is_lost || !self.id.is_some_and(is_in)) {
            self.id = Some(from);
        }
        if self.id == Some(from) {
            self.answered_at = now;
        }
        self.gone.retain(|&(id, _)| is_in(id) || Some(id) == self.id);
    }
}
