//! What an endpoint does with each datagram.

use super::{Delivery, Endpoint, Hop, Letter};
use crate::codec::value;
use crate::net::transport::MAX_DATAGRAM_BYTES;
use crate::net::wire::envelope::{Heading, PROTOCOL, PeerId, Postmark, rebuff};
use crate::net::wire::message::{Message, Rejection};

impl Endpoint {
    /// The next datagram, or `None` if none is waiting.
    pub(crate) fn receive(&mut self) -> Option<Result<Delivery, Rejection>> {
        let mut buffer = [0; MAX_DATAGRAM_BYTES + 1];
        let (source, size) = self.transport.receive(&mut buffer)?;
        self.traffic.datagrams_received += 1;
        self.traffic.bytes_received += size as u64;
        let datagram = buffer[..MAX_DATAGRAM_BYTES].get(..size).ok_or(Rejection::Unauthentic);
        Some(datagram.and_then(|datagram| self.open(&Hop::Direct(source), datagram)))
    }

    fn open(&mut self, source: &Hop, datagram: &[u8]) -> Result<Delivery, Rejection> {
        let heading = Heading::read(datagram).ok_or(Rejection::Unauthentic)?;
        let opened = self.key.open(datagram).filter(|_| heading.protocol == PROTOCOL);
        let Some((postmark, body)) = opened else { return self.refuse(source, heading, datagram) };
        let (from, is_call) = (heading.sender, heading.receiver == PeerId::ANYONE);
        if from == self.id || !(is_call || heading.receiver == self.id) {
            return Err(Rejection::Stale);
        }
        let message = value::read(body).map_err(|_| Rejection::Malformed)?;
        match (&message, self.contact(from)) {
            // One that we only know of from others may not know whom it has called.
            (_, Some(contact)) if is_call && contact.heard_at.is_some() => {
                return Err(Rejection::Replayed);
            }
            (&Message::Challenge(cookie), _) if !is_call => {
                return self.take_challenge(source, from, cookie);
            }
            (&Message::Proof(cookie), _) if !is_call => {
                return self.take_proof(source, from, postmark, cookie);
            }
            (_, Some(_)) if !is_call => {}
            _ => {
                self.challenge(source, from, datagram.len());
                return Ok(Delivery::Handled);
            }
        }
        let is_newest = self.note(source, from, postmark)?;
        if let (Hop::Direct(address), true) = (source, is_newest) {
            self.check_address(from, address, datagram.len());
        }
        match (message, source) {
            (Message::Pulse(pulse), _) => self.take_pulse(from, pulse)?,
            (Message::Addresses(addresses), _) => self.take_addresses(addresses)?,
            (Message::Forward(inner), Hop::Direct(_)) => self.forward(from, inner)?,
            (Message::Forwarded(inner), Hop::Direct(_)) => {
                return self.open(&Hop::Via(from), &inner);
            }
            (Message::Forward(_) | Message::Forwarded(_), _) => return Err(Rejection::Malformed),
            (message, _) => {
                let match_id = postmark.match_id;
                return Ok(Delivery::Letter(Letter { from, match_id, message, is_newest }));
            }
        }
        Ok(Delivery::Handled)
    }

    /// Notes a sign of life, unless it is a replay, and tells whether it is the newest.
    pub(super) fn note(
        &mut self,
        source: &Hop,
        from: PeerId,
        postmark: Postmark,
    ) -> Result<bool, Rejection> {
        let now = self.now();
        let contact = self.contact_mut(from).ok_or(Rejection::Stale)?;
        let is_newest = contact.note(postmark, now)?;
        match source {
            Hop::Direct(address) => {
                contact.direct_at = Some(now);
                if contact.address.as_ref() == Some(address) {
                    contact.settled_at = Some(now);
                }
            }
            &Hop::Via(forwarder) => contact.came_via = Some(forwarder),
        }
        Ok(is_newest)
    }

    /// Deals with a datagram that has another key or protocol.
    fn refuse(
        &mut self,
        source: &Hop,
        heading: Heading,
        datagram: &[u8],
    ) -> Result<Delivery, Rejection> {
        if heading.receiver == self.id && self.dialling.is_some() && datagram == rebuff(heading) {
            return Ok(Delivery::Rebuffed { protocol: heading.protocol });
        }
        if heading.receiver == PeerId::ANYONE && heading.sender != PeerId::ANYONE {
            self.outgoing = rebuff(Heading::new(PeerId::ANYONE, heading.sender));
            self.answer_stranger(source, datagram.len());
        }
        Err(Rejection::Unauthentic)
    }
}
