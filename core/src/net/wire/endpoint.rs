//! Turns datagrams into messages that are authentic, fresh and from a verified address.

use std::time::Duration;

use super::envelope::{Heading, Key, PROTOCOL, PeerId, rebuff};
use super::message::{Cookie, Message, Rejection};
use super::traffic::Traffic;
use crate::codec::value;
use crate::net::transport::{Address, MAX_DATAGRAM_BYTES, Route, Transport};

const MAX_CONTACTS: usize = 512;
/// How far datagrams may overtake each other.
const REPLAY_WINDOW: usize = 256;
/// A cookie is good for one or two of these.
const COOKIE_PERIOD: Duration = Duration::from_secs(10);
/// Challenges carry no sequence number, so one from a peer that has just answered is a replay.
const CHALLENGE_PAUSE: Duration = Duration::from_secs(1);

pub(crate) struct Endpoint {
    pub(crate) id: PeerId,
    pub(crate) now: Duration,
    pub(crate) traffic: Traffic,
    /// The address that we are calling, until someone answers there.
    pub(crate) dialling: Option<Address>,
    transport: Box<dyn Transport>,
    key: Key,
    cookie_key: Key,
    contacts: Vec<Contact>,
    outgoing: Vec<u8>,
}

/// A peer whose address is known to be its own. Replies go there, whatever a datagram's source.
pub(crate) struct Contact {
    id: PeerId,
    pub(crate) address: Address,
    /// What it wants to see in our hellos.
    pub(crate) cookie: Cookie,
    pub(crate) heard_at: Option<Duration>,
    pub(crate) bytes_sent: u64,
    added_at: Duration,
    last_sent: u32,
    newest_seen: u32,
    /// The highest sequence number seen with each remainder.
    seen: Box<[u32; REPLAY_WINDOW]>,
}

pub(crate) struct Letter {
    pub(crate) from: PeerId,
    pub(crate) message: Message,
    /// False if a later one has overtaken it.
    pub(crate) is_newest: bool,
}

pub(crate) enum Arrival {
    Letter(Letter),
    /// The address that we are calling has another key, or speaks this other protocol.
    Rebuffed {
        protocol: u8,
    },
    /// A step of the handshake, which is already dealt with.
    Handshake,
}

impl Endpoint {
    pub(crate) fn new(transport: Box<dyn Transport>, key: Key, entropy: [u8; 32]) -> Self {
        let cookie_key = Key::new(&entropy);
        Self {
            id: PeerId(first_eight(cookie_key.mac(b"id"))),
            now: Duration::ZERO,
            traffic: Traffic::default(),
            dialling: None,
            transport,
            key,
            cookie_key,
            contacts: Vec::new(),
            outgoing: Vec::new(),
        }
    }

    pub(crate) fn contact(&self, id: PeerId) -> Option<&Contact> {
        self.contacts.iter().find(|contact| contact.id == id)
    }

    pub(crate) fn route(&self, contact: &Contact) -> Route {
        self.transport.route(&contact.address)
    }

    pub(crate) fn heard_within(&self, id: PeerId, span: Duration) -> bool {
        self.contact(id).and_then(|contact| contact.heard_at).is_some_and(|at| self.now < at + span)
    }

    /// Adds a peer on the word of one that we trust, unless it is known.
    pub(crate) fn introduce(&mut self, id: PeerId, address: &Address) {
        if id != self.id && self.contact(id).is_none() && self.contacts.len() < MAX_CONTACTS {
            self.contacts.push(Contact {
                id,
                address: address.clone(),
                cookie: Cookie::default(),
                heard_at: None,
                bytes_sent: 0,
                added_at: self.now,
                // Above any number that it had from us before we forgot it.
                last_sent: self.traffic.datagrams_sent as u32,
                newest_seen: 0,
                seen: Box::new([0; REPLAY_WINDOW]),
            });
        }
    }

    /// Forgets who has long been silent, but not while a replayed hello could bring them back.
    pub(crate) fn forget_silent(&mut self, span: Duration) {
        let (now, span) = (self.now, span + 2 * COOKIE_PERIOD);
        self.contacts.retain(|contact| now < contact.heard_at.unwrap_or(contact.added_at) + span);
    }

    pub(crate) fn send(&mut self, to: PeerId, message: &Message) {
        let Some(index) = self.contacts.iter().position(|contact| contact.id == to) else { return };
        let sequence = self.contacts[index].last_sent.wrapping_add(1);
        self.seal(to, sequence, message);
        let contact = &mut self.contacts[index];
        contact.last_sent = sequence;
        contact.bytes_sent += self.outgoing.len() as u64;
        post(&mut *self.transport, &mut self.traffic, &contact.address, &self.outgoing);
    }

    /// Sends to whoever listens at the address that we are calling.
    pub(crate) fn dial(&mut self, message: &Message) {
        self.seal(PeerId::ANYONE, 0, message);
        if let Some(address) = &self.dialling {
            post(&mut *self.transport, &mut self.traffic, address, &self.outgoing);
        }
    }

    fn seal(&mut self, to: PeerId, sequence: u32, message: &Message) {
        self.outgoing.clear();
        Heading::new(self.id, to).write(&mut self.outgoing);
        self.outgoing.extend_from_slice(&sequence.to_le_bytes());
        value::write(message, &mut self.outgoing);
        self.key.seal(&mut self.outgoing);
    }

    /// The next datagram, or `None` if none is waiting.
    pub(crate) fn receive(&mut self) -> Option<Result<Arrival, Rejection>> {
        let mut buffer = [0; MAX_DATAGRAM_BYTES + 1];
        let (source, size) = self.transport.receive(&mut buffer)?;
        self.traffic.datagrams_received += 1;
        self.traffic.bytes_received += size as u64;
        let datagram = buffer[..MAX_DATAGRAM_BYTES].get(..size).ok_or(Rejection::Unauthentic);
        Some(datagram.and_then(|datagram| self.open(&source, datagram)))
    }

    fn open(&mut self, source: &Address, datagram: &[u8]) -> Result<Arrival, Rejection> {
        let heading = Heading::read(datagram).ok_or(Rejection::Unauthentic)?;
        let opened = self.key.open(datagram).filter(|_| heading.protocol == PROTOCOL);
        let Some((sequence, body)) = opened else { return self.refuse(source, heading, datagram) };
        let is_call = heading.receiver == PeerId::ANYONE;
        if heading.sender == self.id || !(is_call || heading.receiver == self.id) {
            return Err(Rejection::Stale);
        }
        let message = value::read(body).map_err(|_| Rejection::Malformed)?;
        match (&message, self.contact(heading.sender).is_some()) {
            (Message::Hello(hello), false) => {
                if is_call || !self.is_our_cookie(hello.cookie, source, heading.sender) {
                    return Ok(self.challenge(source, heading.sender, datagram.len()));
                }
                self.introduce(heading.sender, source);
                if let Some(contact) = self.contact_mut(heading.sender) {
                    contact.seen.fill(sequence.saturating_sub(1));
                }
            }
            _ if is_call => return Err(Rejection::Replayed),
            (&Message::Challenge(cookie), _) => return self.take_challenge(heading.sender, cookie),
            _ => {}
        }
        let now = self.now;
        let contact = self.contact_mut(heading.sender).ok_or(Rejection::Stale)?;
        let is_newest = contact.note(sequence, now)?;
        Ok(Arrival::Letter(Letter { from: heading.sender, message, is_newest }))
    }

    /// Deals with a datagram that has another key or protocol.
    fn refuse(
        &mut self,
        source: &Address,
        heading: Heading,
        datagram: &[u8],
    ) -> Result<Arrival, Rejection> {
        if heading.receiver == self.id && self.dialling.is_some() && datagram == rebuff(heading) {
            return Ok(Arrival::Rebuffed { protocol: heading.protocol });
        }
        if heading.receiver == PeerId::ANYONE && heading.sender != PeerId::ANYONE {
            self.outgoing = rebuff(Heading::new(PeerId::ANYONE, heading.sender));
            self.answer_stranger(source, datagram.len());
        }
        Err(Rejection::Unauthentic)
    }

    fn challenge(&mut self, source: &Address, caller: PeerId, received_bytes: usize) -> Arrival {
        self.seal(caller, 0, &Message::Challenge(self.cookie(source, caller, 0)));
        self.answer_stranger(source, received_bytes);
        Arrival::Handshake
    }

    /// The source may be forged, so it never gets more than was sent in its name.
    fn answer_stranger(&mut self, source: &Address, received_bytes: usize) {
        if self.outgoing.len() <= received_bytes {
            post(&mut *self.transport, &mut self.traffic, source, &self.outgoing);
        }
    }

    fn take_challenge(&mut self, from: PeerId, cookie: Cookie) -> Result<Arrival, Rejection> {
        if self.heard_within(from, CHALLENGE_PAUSE) {
            return Err(Rejection::Replayed);
        }
        if let Some(address) = self.dialling.take() {
            self.introduce(from, &address);
        }
        self.contact_mut(from).ok_or(Rejection::Stale)?.cookie = cookie;
        Ok(Arrival::Letter(Letter { from, message: Message::Challenge(cookie), is_newest: false }))
    }

    fn cookie(&self, source: &Address, caller: PeerId, periods_ago: u64) -> Cookie {
        let period = (self.now.as_secs() / COOKIE_PERIOD.as_secs()).wrapping_sub(periods_ago);
        let subject = [&period.to_le_bytes(), &caller.0, source.as_bytes()].concat();
        first_eight(self.cookie_key.mac(&subject))
    }

    fn is_our_cookie(&self, cookie: Cookie, source: &Address, caller: PeerId) -> bool {
        (0..2).any(|periods_ago| cookie == self.cookie(source, caller, periods_ago))
    }

    fn contact_mut(&mut self, id: PeerId) -> Option<&mut Contact> {
        self.contacts.iter_mut().find(|contact| contact.id == id)
    }
}

impl Contact {
    /// Takes each sequence number once, and tells whether it is the highest so far.
    fn note(&mut self, sequence: u32, now: Duration) -> Result<bool, Rejection> {
        let seen = &mut self.seen[sequence as usize % REPLAY_WINDOW];
        if sequence <= *seen {
            return Err(Rejection::Replayed);
        }
        *seen = sequence;
        self.heard_at = Some(now);
        self.newest_seen = self.newest_seen.max(sequence);
        Ok(sequence == self.newest_seen)
    }
}

fn post(transport: &mut dyn Transport, traffic: &mut Traffic, to: &Address, datagram: &[u8]) {
    traffic.datagrams_sent += 1;
    traffic.bytes_sent += datagram.len() as u64;
    transport.send(to, datagram);
}

fn first_eight(bytes: [u8; 16]) -> [u8; 8] {
    std::array::from_fn(|index| bytes[index])
}
