//! Pulses, which show who reaches whom, and forwarding between two peers that both reach a third.

use std::time::Duration;

use super::{Endpoint, Hop};
use crate::net::transport::{Address, MAX_DATAGRAM_BYTES, Route};
use crate::net::wire::contact::{Contact, QUIET, Tie};
use crate::net::wire::envelope::{Heading, PeerId};
use crate::net::wire::message::{Message, Pulse, Rejection, Verdict, require};

const PULSE_INTERVAL: Duration = Duration::from_millis(200);
/// More than a room has members.
const MAX_MESH: usize = 40;
/// As many of the longest as fit a forwarded datagram.
const MAX_ADDRESSES: usize = 12;

impl Endpoint {
    /// How what we send to `id` travels.
    pub(crate) fn route(&self, id: PeerId) -> Route {
        match self.contact(id).and_then(|contact| self.first_hop(contact)) {
            Some(Hop::Direct(address)) => self.transport.route(&address),
            _ => Route::Forwarded,
        }
    }

    pub(super) fn first_hop(&self, to: &Contact) -> Option<Hop> {
        let direct = || to.address.clone().map(Hop::Direct);
        let is_untried =
            to.first_sent_at.is_none() || self.clock.is_recent(to.first_sent_at, QUIET);
        if to.is_direct(&self.clock) || (is_untried && to.address.is_some()) {
            return direct();
        }
        let mut helpers = self.contacts.iter().filter(|helper| helper.is_direct(&self.clock));
        let listing = helpers.clone().filter(|helper| helper.reaches.contains(&to.id));
        // The nearest, in steps that are too coarse for jitter to change the choice.
        let nearest =
            listing.min_by_key(|helper| helper.vitals.ping().map(|ping| ping.as_millis() / 50));
        let is_heard =
            self.clock.is_recent(to.heard_at, QUIET) && !self.clock.is_recent(to.direct_at, QUIET);
        let helper =
            nearest.or_else(|| helpers.find(|helper| is_heard && Some(helper.id) == to.came_via));
        helper.map(|helper| Hop::Via(helper.id)).or_else(direct)
    }

    /// Sends the pulses that are due.
    pub(crate) fn pulse(&mut self) {
        let clock = self.clock;
        for index in 0..self.contacts.len() {
            let contact = &mut self.contacts[index];
            let Some(tie) = contact.tie(&clock) else { continue };
            if !clock.is_due(&mut contact.pulsed_at, PULSE_INTERVAL) {
                continue;
            }
            let (id, mut pulse) = (contact.id, contact.vitals.pulse(&clock));
            if tie == Tie::Mesh {
                let reached = self.mesh().filter(|other| other.id != id && other.is_direct(&clock));
                pulse.reaches.extend(reached.map(|other| other.id));
            }
            let pulse = Message::Pulse(pulse);
            // Trying the direct path all the while is how we learn that it works again.
            self.send_directly(id, &pulse);
            if let Some(hop @ Hop::Via(_)) = self.first_hop(&self.contacts[index]) {
                self.send_by(&hop, id, &pulse);
            }
        }
    }

    pub(super) fn take_pulse(&mut self, from: PeerId, pulse: Pulse) -> Verdict {
        require(pulse.reaches.len() <= MAX_MESH)?;
        let clock = self.clock;
        let contact = self.contact_mut(from).ok_or(Rejection::Stale)?;
        if contact.vitals.is_new() {
            contact.pulsed_at = None;
        }
        contact.vitals.take(&pulse, &clock);
        let is_meshed = contact.tie(&clock) == Some(Tie::Mesh);
        // It may only lack an address, and must have that before we are gone.
        let is_missed = |other: &Contact| other.id != from && !pulse.reaches.contains(&other.id);
        if is_meshed && self.mesh().any(|other| other.is_direct(&clock) && is_missed(other)) {
            self.share_addresses(from);
        }
        self.contact_mut(from).ok_or(Rejection::Stale)?.reaches = pulse.reaches;
        Ok(())
    }

    /// Tells `to` where the others are, unless it has just been told.
    pub(crate) fn share_addresses(&mut self, to: PeerId) {
        let clock = self.clock;
        if !self
            .contact_mut(to)
            .is_some_and(|to| clock.is_due(&mut to.addresses_at, PULSE_INTERVAL))
        {
            return;
        }
        let others = self.mesh().filter(|other| other.id != to);
        let addresses: Vec<_> =
            others.filter_map(|it| Some((it.id, it.address.clone()?))).collect();
        for some in addresses.chunks(MAX_ADDRESSES) {
            self.send(to, &Message::Addresses(some.to_vec()));
        }
    }

    pub(super) fn take_addresses(&mut self, addresses: Vec<(PeerId, Address)>) -> Verdict {
        require(addresses.len() <= MAX_ADDRESSES)?;
        self.learn(addresses);
        Ok(())
    }

    /// Takes a contact's word for where peers are, unless we know better.
    pub(crate) fn learn(&mut self, addresses: Vec<(PeerId, Address)>) {
        let clock = self.clock;
        for (id, address) in addresses {
            let Some(contact) = self.contact_or_new(id) else { continue };
            contact.wanted_at = clock.now;
            if contact.settled_at.is_none() {
                contact.address = Some(address);
            } else if !clock.is_recent(contact.settled_at, QUIET) {
                self.check_address(id, &address, MAX_DATAGRAM_BYTES);
            }
        }
    }

    /// Passes on a datagram that `from` has sealed for another of our contacts.
    pub(super) fn forward(&mut self, from: PeerId, datagram: Vec<u8>) -> Verdict {
        let heading = Heading::read(&datagram).ok_or(Rejection::Malformed)?;
        let to = heading.receiver;
        require(heading.sender == from && to != from && self.key.open(&datagram).is_some())?;
        let is_known = self.contact(to).is_some_and(|to| to.settled_at.is_some());
        if !is_known || !self.forwarded_bytes.spend(datagram.len() as u64, 0, self.now()) {
            return Err(Rejection::Stale);
        }
        self.traffic.forwarded_bytes += datagram.len() as u64;
        self.send_directly(to, &Message::Forwarded(datagram));
        // If they have only lost each other's addresses, this mends it.
        self.share_addresses(to);
        Ok(())
    }

    fn mesh(&self) -> impl Iterator<Item = &Contact> {
        let is_meshed = |contact: &&Contact| contact.tie(&self.clock) == Some(Tie::Mesh);
        self.contacts.iter().filter(is_meshed).take(MAX_MESH)
    }
}
