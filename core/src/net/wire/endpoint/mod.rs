//! Turns datagrams into messages that are authentic and fresh, and finds a path for each answer.

mod forwarding;
mod handshake;
mod inbound;

use std::time::Duration;

use super::clock::{Allowance, Clock};
use super::contact::{Contact, QUIET, Tie};
use super::envelope::{Heading, Key, MatchId, PeerId, Postmark};
use super::message::Message;
use super::traffic::Traffic;
use crate::codec::value;
use crate::net::transport::{Address, MAX_DATAGRAM_BYTES, Transport};

const MAX_CONTACTS: usize = 512;
/// A cookie is good for one or two of these.
pub(crate) const COOKIE_PERIOD: Duration = Duration::from_secs(10);
/// More than seven players send each other through an eighth.
const FORWARDED_BYTES: Allowance = Allowance::new(1 << 20, 128 << 10);

pub(crate) struct Endpoint {
    pub(crate) id: PeerId,
    /// What our datagrams are marked with.
    pub(crate) match_id: MatchId,
    pub(crate) clock: Clock,
    pub(crate) traffic: Traffic,
    /// The address that we are calling, until someone answers there.
    pub(crate) dialling: Option<Address>,
    transport: Box<dyn Transport>,
    key: Key,
    cookie_key: Key,
    contacts: Vec<Contact>,
    forwarded_bytes: Allowance,
    outgoing: Vec<u8>,
}

/// Where a datagram comes from, or goes next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Hop {
    Direct(Address),
    Via(PeerId),
}

pub(crate) struct Letter {
    pub(crate) from: PeerId,
    pub(crate) match_id: MatchId,
    pub(crate) message: Message,
    /// False if a later one has overtaken it.
    pub(crate) is_newest: bool,
}

pub(crate) enum Delivery {
    Letter(Letter),
    /// This peer did not know us, and does now: what it missed can be said again.
    Met(PeerId),
    /// The address that we are calling has another key, or speaks this other protocol.
    Rebuffed {
        protocol: u8,
    },
    /// The endpoint's own business, which is already dealt with.
    Handled,
}

impl Endpoint {
    pub(crate) fn new(transport: Box<dyn Transport>, key: Key, entropy: [u8; 32]) -> Self {
        let cookie_key = Key::new(&entropy);
        Self {
            id: PeerId(first_eight(cookie_key.mac(b"id"))),
            match_id: MatchId::ANY,
            clock: Clock::default(),
            traffic: Traffic::default(),
            dialling: None,
            transport,
            key,
            cookie_key,
            contacts: Vec::new(),
            forwarded_bytes: FORWARDED_BYTES,
            outgoing: Vec::new(),
        }
    }

    /// Takes the transport and the contacts, and leaves an endpoint that reaches nobody.
    pub(crate) fn detach(&mut self) -> Self {
        let stub = Self {
            id: self.id,
            clock: self.clock,
            ..Self::new(Box::new(Unplugged), self.key.clone(), [0; 32])
        };
        std::mem::replace(self, stub)
    }

    pub(crate) fn now(&self) -> Duration {
        self.clock.now
    }

    /// A number that no other peer or moment has, bar chance, and that is neither 0 nor 1.
    pub(crate) fn fresh_number(&self) -> u32 {
        let subject =
            (self.now().as_nanos() as u64 ^ (self.traffic.bytes_sent << 32)).to_le_bytes();
        (u64::from_le_bytes(first_eight(self.cookie_key.mac(&subject))) as u32).max(2)
    }

    pub(crate) fn contact(&self, id: PeerId) -> Option<&Contact> {
        self.contacts.iter().find(|contact| contact.id == id)
    }

    pub(crate) fn address_of(&self, id: PeerId) -> Option<&Address> {
        self.contact(id)?.address.as_ref()
    }

    pub(crate) fn heard_within(&self, id: PeerId, span: Duration) -> bool {
        self.contact(id).is_some_and(|contact| self.clock.is_recent(contact.heard_at, span))
    }

    pub(crate) fn ping(&self, id: PeerId) -> Option<Duration> {
        self.contact(id)?.vitals.ping()
    }

    /// The ping, or a cautious guess before it is known.
    pub(crate) fn likely_ping(&self, id: PeerId) -> Duration {
        self.ping(id).unwrap_or(Duration::from_millis(200))
    }

    /// Sends pulses to `id` for the next second.
    pub(crate) fn keep_in_touch(&mut self, id: PeerId, tie: Tie) {
        let now = self.now();
        self.contact_or_new(id).into_iter().for_each(|contact| contact.renew(tie, now));
    }

    /// Forgets who has long been silent, but not while a replayed proof could bring them back.
    pub(crate) fn forget_silent(&mut self, span: Duration) {
        let (now, span) = (self.now(), span + 2 * COOKIE_PERIOD);
        self.contacts.retain(|contact| now < contact.wanted_at + span);
    }

    pub(crate) fn send(&mut self, to: PeerId, message: &Message) {
        if let Some(hop) = self.contact(to).and_then(|contact| self.first_hop(contact)) {
            self.send_by(&hop, to, message);
        }
    }

    /// Sends to whoever listens at the address that we are calling.
    pub(crate) fn dial(&mut self, message: &Message) {
        self.seal_unnumbered(PeerId::ANYONE, message);
        if let Some(address) = self.dialling.clone() {
            self.post(&Hop::Direct(address));
        }
    }

    fn send_by(&mut self, hop: &Hop, to: PeerId, message: &Message) {
        let (clock, match_id) = (self.clock, self.match_id);
        let Some(contact) = self.contact_mut(to) else { return };
        contact.first_sent_at.get_or_insert(clock.now);
        let hears_you = clock.is_recent(contact.direct_at, QUIET);
        let postmark = Postmark { sequence: contact.next_sequence(), match_id, hears_you };
        self.seal(to, postmark, message);
        let size = self.outgoing.len() as u64;
        self.contact_mut(to).into_iter().for_each(|contact| contact.bytes_sent += size);
        self.post(hop);
    }

    fn seal_unnumbered(&mut self, to: PeerId, message: &Message) {
        self.seal(to, Postmark { sequence: 0, match_id: MatchId::ANY, hears_you: false }, message);
    }

    fn seal(&mut self, to: PeerId, postmark: Postmark, message: &Message) {
        self.outgoing.clear();
        Heading::new(self.id, to).write(&mut self.outgoing);
        postmark.write(&mut self.outgoing);
        value::write(message, &mut self.outgoing);
        self.key.seal(&mut self.outgoing);
    }

    /// Sends what was sealed last. What a forger made us repeat may be too large, and is lost.
    fn post(&mut self, hop: &Hop) {
        match hop {
            Hop::Direct(address) if self.outgoing.len() <= MAX_DATAGRAM_BYTES => {
                self.traffic.datagrams_sent += 1;
                self.traffic.bytes_sent += self.outgoing.len() as u64;
                self.transport.send(address, &self.outgoing);
            }
            Hop::Direct(_) => {}
            &Hop::Via(forwarder) => {
                self.send_directly(forwarder, &Message::Forward(self.outgoing.clone()));
            }
        }
    }

    fn send_directly(&mut self, to: PeerId, message: &Message) {
        if let Some(address) = self.address_of(to).cloned() {
            self.send_by(&Hop::Direct(address), to, message);
        }
    }

    fn contact_mut(&mut self, id: PeerId) -> Option<&mut Contact> {
        self.contacts.iter_mut().find(|contact| contact.id == id)
    }

    fn contact_or_new(&mut self, id: PeerId) -> Option<&mut Contact> {
        let is_other = id != self.id && id != PeerId::ANYONE;
        if is_other && self.contact(id).is_none() && self.contacts.len() < MAX_CONTACTS {
            self.contacts.push(Contact::new(id, self.traffic.datagrams_sent as u32, self.now()));
        }
        self.contact_mut(id)
    }
}

struct Unplugged;

impl Transport for Unplugged {
    fn send(&mut self, _: &Address, _: &[u8]) {}

    fn receive(&mut self, _: &mut [u8]) -> Option<(Address, usize)> {
        None
    }
}

pub(crate) fn first_eight(bytes: [u8; 16]) -> [u8; 8] {
    std::array::from_fn(|index| bytes[index])
}
