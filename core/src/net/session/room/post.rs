//! Messages between members: reliable, in order, and rationed.

use std::collections::VecDeque;
use std::time::Duration;

use super::news::RoomError;
use crate::net::wire::clock::Allowance;
use crate::net::wire::endpoint::Endpoint;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::{Mail, Message, Parcel, Rejection, RoomMessage, require};

/// The size of the largest message in a [`Room`](super::Room).
pub const MAX_MESSAGE_BYTES: usize = 512;
/// How many messages a member may send in a second. Twice as many can be saved up.
pub const MAX_MESSAGES_PER_SECOND: u32 = 10;

const RATE: u64 = MAX_MESSAGES_PER_SECOND as u64;
const MAX_QUEUED: usize = 64;
/// Leaves room for the rest of a forwarded datagram.
const MAX_MAIL_BYTES: usize = 1000;
const MAX_IN_FLIGHT: usize = 16;
const RETRY_MARGIN: Duration = Duration::from_millis(60);

pub(crate) struct Post {
    boxes: Vec<Mailbox>,
    allowance: Allowance,
    /// How many we have sent. A new mailbox numbers its own from here, so a member that remembers
    /// an older one takes none for a repeat.
    sent: u32,
}

struct Mailbox {
    id: PeerId,
    /// What it has not acknowledged, and the number of the first.
    outgoing: VecDeque<Parcel>,
    first: u32,
    /// How many of them are on their way, and since when none has been acknowledged.
    in_flight: usize,
    sent_at: Option<Duration>,
    received: u32,
    owes_receipt: bool,
    /// More than an honest sender has, whose messages may also come in a heap.
    allowance: Allowance,
}

impl Post {
    pub(crate) fn new() -> Self {
        Self { boxes: Vec::new(), allowance: Allowance::new(RATE, 2 * RATE), sent: 0 }
    }

    /// Queues it for all who are `present`, or for none. Those who are `absent` get it if they come
    /// back before their queue is full.
    pub(crate) fn send(
        &mut self,
        present: &[PeerId],
        absent: &[PeerId],
        parcel: &Parcel,
        now: Duration,
    ) -> Result<(), RoomError> {
        RoomError::check_size("message", parcel.bytes.len(), MAX_MESSAGE_BYTES)?;
        let is_full = |it: &Mailbox| it.outgoing.len() == MAX_QUEUED && present.contains(&it.id);
        if self.boxes.iter().any(is_full) || !self.allowance.spend(1, 0, now) {
            return Err(RoomError::TooManyMessages);
        }
        for &id in present.iter().chain(absent) {
            let mailbox = self.mailbox(id);
            if mailbox.outgoing.len() < MAX_QUEUED {
                mailbox.outgoing.push_back(parcel.clone());
            }
        }
        self.sent += 1;
        Ok(())
    }

    /// Returns what is new in `mail`.
    pub(crate) fn take(
        &mut self,
        from: PeerId,
        mail: Mail,
        now: Duration,
    ) -> Result<Vec<Parcel>, Rejection> {
        require(mail.parcels.iter().all(|parcel| parcel.bytes.len() <= MAX_MESSAGE_BYTES))?;
        require(mail.parcels.len() <= MAX_QUEUED && mail.first < 1 << 31)?;
        let mailbox = self.mailbox(from);
        let delivered =
            (mail.received.saturating_sub(mailbox.first) as usize).min(mailbox.outgoing.len());
        if delivered > 0 {
            mailbox.outgoing.drain(..delivered);
            mailbox.first += delivered as u32;
            (mailbox.in_flight, mailbox.sent_at) =
                (mailbox.in_flight.saturating_sub(delivered), Some(now));
        }
        if mail.parcels.is_empty() {
            return Ok(Vec::new());
        }
        (mailbox.received, mailbox.owes_receipt) = (mailbox.received.max(mail.first), true);
        let Some(known) = (mailbox.received - mail.first).checked_sub(mail.skipped.into()) else {
            return Ok(Vec::new());
        };
        let fresh = mail.parcels.into_iter().skip(known as usize);
        let fresh: Vec<_> = fresh.take_while(|_| mailbox.allowance.spend(1, 0, now)).collect();
        mailbox.received += fresh.len() as u32;
        Ok(fresh)
    }

    /// Sends what is due to those who are `known`. What another has had is remembered while it could
    /// still send a copy.
    pub(crate) fn update(&mut self, endpoint: &mut Endpoint, is_known: impl Fn(PeerId) -> bool) {
        self.boxes.retain(|mailbox| endpoint.contact(mailbox.id).is_some());
        for mailbox in self.boxes.iter_mut().filter(|mailbox| is_known(mailbox.id)) {
            let retry = endpoint.ping(mailbox.id).unwrap_or_default() * 5 / 4 + RETRY_MARGIN;
            if mailbox.in_flight == 0 || !endpoint.clock.is_recent(mailbox.sent_at, retry) {
                (mailbox.in_flight, mailbox.sent_at) = (0, Some(endpoint.now()));
            }
            // One datagram an update spreads a heap out.
            let mut bytes = 0;
            let fits = |parcel: &&Parcel| {
                bytes += parcel.bytes.len() + 4;
                bytes <= MAX_MAIL_BYTES
            };
            let unsent = mailbox.outgoing.iter().take(MAX_IN_FLIGHT).skip(mailbox.in_flight);
            let parcels: Vec<_> = unsent.take_while(fits).cloned().collect();
            if std::mem::take(&mut mailbox.owes_receipt) || !parcels.is_empty() {
                let (received, first, skipped) =
                    (mailbox.received, mailbox.first, mailbox.in_flight as u8);
                mailbox.in_flight += parcels.len();
                let mail = Mail { received, first, skipped, parcels };
                endpoint.send(mailbox.id, &Message::Room(RoomMessage::Mail(mail)));
            }
        }
    }

    pub(crate) fn has_delivered(&self, to: impl Fn(PeerId) -> bool) -> bool {
        self.boxes.iter().all(|mailbox| mailbox.outgoing.is_empty() || !to(mailbox.id))
    }

    fn mailbox(&mut self, id: PeerId) -> &mut Mailbox {
        let index = self.boxes.iter().position(|mailbox| mailbox.id == id).unwrap_or_else(|| {
            let (outgoing, first, allowance) =
                (VecDeque::new(), self.sent, Allowance::new(2 * RATE, MAX_QUEUED as u64));
            self.boxes.push(Mailbox {
                id,
                outgoing,
                first,
                in_flight: 0,
                sent_at: None,
                received: 0,
                owes_receipt: false,
                allowance,
            });
            self.boxes.len() - 1
        });
        &mut self.boxes[index]
    }
}
