//! The [`Transport`] of one member of a room.

use std::collections::{BTreeMap, VecDeque};
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use foothold::game::LONGEST_FRAME;
use foothold::net::{Address, Route, Transport};

use super::dial::Dial;
use super::line::Line;
use super::link::{Link, Output, Surroundings};
use super::platform::Platform;
use crate::RoomCode;
use crate::protocol::{MemberId, Parcel, ParcelKind, Welcome, to_json};

/// Carries a match's datagrams to the other members of a room: through the server at once, and
/// directly whenever that works. A [`RoomServer`](crate::RoomServer) makes it.
///
/// It does its upkeep when it is asked to receive, as a match does on every update. It mends a lost
/// connection by itself. Dropping it waits up to half a second, on the desktop, for its last
/// datagrams to leave.
pub struct OnlineTransport {
    id: MemberId,
    contact: MemberId,
    is_relay_only: bool,
    line: Line,
    links: BTreeMap<MemberId, Link>,
    inbox: VecDeque<(MemberId, Vec<u8>)>,
    status: ServerStatus,
    /// The platform's time at the last call, and how much of it was lost in hitches.
    called_at: Duration,
    time_lost: Duration,
    /// Last, so that it is dropped after the sockets that it runs.
    platform: Box<dyn Platform>,
}

/// Tells whether a transport has its server, after a match has taken the transport.
#[derive(Clone, Debug)]
pub struct ServerStatus(Arc<AtomicBool>);

impl ServerStatus {
    /// While it has not, nobody can join, and only direct links carry datagrams.
    pub fn is_connected(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

impl OnlineTransport {
    pub(super) fn new(
        platform: Box<dyn Platform>,
        dial: Dial,
        room: Welcome,
        is_relay_only: bool,
    ) -> Self {
        let id = dial.ticket.member();
        Self {
            id,
            contact: room.members.iter().copied().find(|&member| member != id).unwrap_or(id),
            is_relay_only,
            line: Line::new(dial, room, platform.now()),
            links: BTreeMap::new(),
            inbox: VecDeque::new(),
            status: ServerStatus(Arc::new(true.into())),
            called_at: platform.now(),
            time_lost: Duration::ZERO,
            platform,
        }
    }

    /// The room's code, to give to the others.
    pub fn code(&self) -> RoomCode {
        self.line.room.room
    }

    /// Whom to call, to join or watch: the member that had been in the room longest when this one
    /// entered. For the first in a room, that is itself.
    pub fn contact(&self) -> Address {
        self.contact.address()
    }

    /// Where the others reach this member.
    pub fn address(&self) -> Address {
        self.id.address()
    }

    /// A handle that follows the connection to the server.
    pub fn server_status(&self) -> ServerStatus {
        ServerStatus(self.status.0.clone())
    }

    fn now(&mut self) -> Duration {
        let before = std::mem::replace(&mut self.called_at, self.platform.now());
        self.time_lost += self.called_at.saturating_sub(before + LONGEST_FRAME);
        self.called_at - self.time_lost
    }

    fn link(&mut self, member: MemberId, now: Duration) -> Option<&mut Link> {
        if member != self.id && self.line.room.members.contains(&member) {
            let offers = self.id < member;
            return Some(self.links.entry(member).or_insert_with(|| Link::new(offers, now)));
        }
        self.links.get_mut(&member)
    }

    fn update(&mut self) {
        let now = self.now();
        while let Some(bytes) = self.line.receive(now) {
            Parcel::read(&bytes).into_iter().for_each(|parcel| self.unwrap(parcel, now));
        }
        self.line.maintain(&*self.platform, now);
        self.status.0.store(self.line.is_up(now), Ordering::Relaxed);
        self.update_links(now);
    }

    fn unwrap(&mut self, Parcel { kind, member, contents }: Parcel, now: Duration) {
        match (kind, self.link(member, now)) {
            (ParcelKind::Datagram, link) => {
                link.into_iter().for_each(Link::note_relayed_datagram);
                self.inbox.push_back((member, contents.to_vec()));
            }
            (ParcelKind::Signal, Some(link)) => {
                serde_json::from_slice(contents).into_iter().for_each(|it| link.take_signal(it));
            }
            (ParcelKind::Signal, None) => {}
        }
    }

    fn update_links(&mut self, now: Duration) {
        let mut outputs = Vec::new();
        for (&member, link) in &mut self.links {
            let room = &self.line.room;
            let has_relay = self.line.is_up(now) && room.members.contains(&member);
            let around = Surroundings { platform: &*self.platform, ice: &room.ice, now, has_relay };
            link.update(&around, &mut outputs);
            for output in outputs.drain(..) {
                match output {
                    Output::Datagram(datagram) => self.inbox.push_back((member, datagram)),
                    Output::Signal(signal) => {
                        let contents = to_json(&signal).into_bytes();
                        let kind = ParcelKind::Signal;
                        self.line.send(Parcel { kind, member, contents: &contents });
                    }
                }
            }
        }
        self.links.retain(|_, link| !link.is_forgotten(now));
    }
}

impl Transport for OnlineTransport {
    fn send(&mut self, to: &Address, datagram: &[u8]) {
        let Some(member) = MemberId::at(to) else { return };
        let (now, may_go_direct) = (self.now(), !self.is_relay_only);
        if let Some(link) = self.link(member, now).filter(|_| may_go_direct) {
            if !is_first_contact(datagram) {
                link.trust();
            }
            if link.send_directly(datagram, now) {
                return;
            }
        }
        self.line.send(Parcel { kind: ParcelKind::Datagram, member, contents: datagram });
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(Address, usize)> {
        if self.inbox.is_empty() {
            self.update();
        }
        let (sender, datagram) = self.inbox.pop_front()?;
        let size = datagram.len().min(buffer.len());
        buffer[..size].copy_from_slice(&datagram[..size]);
        Some((sender.address(), size))
    }

    fn route(&self, to: &Address) -> Route {
        let link = MemberId::at(to).and_then(|member| self.links.get(&member));
        link.map_or(Route::Relayed, Link::route)
    }
}

/// A call has no receiver's id, and its refusal no sender's. A match sends anything else only to a
/// peer that has shown the key. The ids lie here in every version of its protocol.
fn is_first_contact(datagram: &[u8]) -> bool {
    let ids = datagram.strip_prefix(b"FH").and_then(|rest| rest.get(1..17));
    ids.is_some_and(|ids| ids.chunks(8).any(|id| id == [0; 8]))
}

impl fmt::Debug for OnlineTransport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OnlineTransport")
            .field("code", &self.code())
            .field("members", &self.line.room.members.len())
            .field("is_connected", &self.status.is_connected())
            .finish_non_exhaustive()
    }
}
