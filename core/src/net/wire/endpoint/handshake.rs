//! How a peer shows that it receives at an address: when it first calls, after we have forgotten
//! it, and when it moves.

use std::time::Duration;

use super::{COOKIE_PERIOD, Delivery, Endpoint, Hop, first_eight};
use crate::net::transport::Address;
use crate::net::wire::contact::QUIET;
use crate::net::wire::envelope::{PeerId, Postmark};
use crate::net::wire::message::{Cookie, Message, Rejection};

const CHALLENGE_INTERVAL: Duration = Duration::from_millis(50);
/// A contact moves only once its old address has been silent for this long, so that someone who
/// races copies of its datagrams to us cannot draw ours away.
const SETTLED: Duration = Duration::from_millis(100);

impl Endpoint {
    pub(super) fn challenge(&mut self, source: &Hop, caller: PeerId, received_bytes: usize) {
        self.seal_unnumbered(caller, &Message::Challenge(self.cookie(source, caller, 0)));
        self.answer_stranger(source, received_bytes);
    }

    /// The source may be forged, so it never gets more than was sent in its name.
    pub(super) fn answer_stranger(&mut self, source: &Hop, received_bytes: usize) {
        if self.outgoing.len() <= received_bytes {
            self.post(source);
        }
    }

    /// Challenges an `address` that contact `id` seems to have moved to.
    pub(super) fn check_address(&mut self, id: PeerId, address: &Address, received_bytes: usize) {
        let clock = self.clock;
        let Some(contact) = self.contact_mut(id) else { return };
        if contact.address.as_ref() != Some(address)
            && clock.is_due(&mut contact.challenged_at, CHALLENGE_INTERVAL)
        {
            self.challenge(&Hop::Direct(address.clone()), id, received_bytes);
        }
    }

    pub(super) fn take_challenge(
        &mut self,
        source: &Hop,
        from: PeerId,
        cookie: Cookie,
    ) -> Result<Delivery, Rejection> {
        let dialled = self.dialling.take();
        if dialled.is_some() {
            self.contact_or_new(from).ok_or(Rejection::Stale)?.address.clone_from(&dialled);
        }
        let contact = self.contact(from).ok_or(Rejection::Stale)?;
        // A challenge can be replayed, so its source gets the proof only if we have no better place.
        let is_settled = dialled.is_some() || self.clock.is_recent(contact.settled_at, QUIET);
        let hop = match (&contact.address, source) {
            (Some(address), Hop::Direct(_)) if is_settled => Hop::Direct(address.clone()),
            _ => source.clone(),
        };
        self.send_by(&hop, from, &Message::Proof(cookie));
        Ok(Delivery::Met(from))
    }

    pub(super) fn take_proof(
        &mut self,
        source: &Hop,
        from: PeerId,
        postmark: Postmark,
        cookie: Cookie,
    ) -> Result<Delivery, Rejection> {
        let is_ours = (0..2).any(|periods_ago| cookie == self.cookie(source, from, periods_ago));
        if is_ours && self.contact(from).is_none() {
            self.contact_or_new(from).ok_or(Rejection::Stale)?.start_at(postmark.sequence);
        }
        self.note(source, from, postmark)?;
        let clock = self.clock;
        let contact = self.contact_mut(from).filter(|_| is_ours).ok_or(Rejection::Stale)?;
        if let Hop::Direct(address) = source
            && !clock.is_recent(contact.settled_at, SETTLED)
        {
            (contact.address, contact.settled_at) = (Some(address.clone()), Some(clock.now));
        }
        Ok(Delivery::Handled)
    }

    fn cookie(&self, source: &Hop, caller: PeerId, periods_ago: u64) -> Cookie {
        let period = (self.now().as_secs() / COOKIE_PERIOD.as_secs()).wrapping_sub(periods_ago);
        let (kind, place) = match source {
            Hop::Direct(address) => (0, address.as_bytes()),
            Hop::Via(forwarder) => (1, &forwarder.0[..]),
        };
        let subject = [&period.to_le_bytes()[..], &caller.0, &[kind], place].concat();
        first_eight(self.cookie_key.mac(&subject))
    }
}
