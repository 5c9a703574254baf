//! A platform with a clock that the test moves, a server that only relays, and channels to cut.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use crate::client::platform::{Channel, ChannelEvent, Message, Negotiation, Platform, Socket};
use crate::protocol::{IceServer, MemberId, Parcel, Reply, Request, Welcome, to_json};

#[derive(Default)]
pub(super) struct World {
    pub(super) now: Duration,
    pub(super) is_server_down: bool,
    /// By side: its frames are lost.
    pub(super) is_cut: [bool; 2],
    pub(super) sockets: Vec<Wire>,
    pub(super) ends: Vec<End>,
    seats: BTreeMap<MemberId, usize>,
}

#[derive(Default)]
pub(super) struct Wire {
    /// It loses everything, and never says so.
    pub(super) is_dead: bool,
    is_closed: bool,
    messages: VecDeque<Message>,
}

#[derive(Default)]
pub(super) struct End {
    pub(super) is_dead: bool,
    is_open: bool,
    other: Option<usize>,
    events: VecDeque<ChannelEvent>,
}

impl World {
    pub(super) fn kill_server(&mut self) {
        self.is_server_down = true;
        self.seats.clear();
        self.sockets.iter_mut().for_each(|wire| wire.is_closed = true);
    }

    fn post(&mut self, to: MemberId, message: Message) {
        if let Some(wire) = self.seats.get(&to).map(|&socket| &mut self.sockets[socket])
            && !wire.is_dead
        {
            wire.messages.push_back(message);
        }
    }

    fn seat(&mut self, member: MemberId, socket: usize) {
        self.seats.insert(member, socket);
        let members: Vec<_> = self.seats.keys().copied().collect();
        let room = "ABCDEF".parse().unwrap();
        let welcome = Welcome { room, rank: 0, members: members.clone(), ice: Vec::new() };
        self.post(member, Message::Text(to_json(&Reply::Welcome(welcome))));
        for &to in &members {
            self.post(to, Message::Text(to_json(&Reply::Members(members.clone()))));
        }
    }
}

/// A side's platform, and with an `index` one of its sockets or channels.
#[derive(Clone)]
pub(super) struct Handle {
    world: Arc<Mutex<World>>,
    side: usize,
    index: usize,
}

impl Handle {
    pub(super) fn pair() -> [Self; 2] {
        let world = Arc::<Mutex<World>>::default();
        [0, 1].map(|side| Self { world: world.clone(), side, index: 0 })
    }

    pub(super) fn world(&self) -> MutexGuard<'_, World> {
        self.world.lock().unwrap()
    }
}

impl Platform for Handle {
    fn now(&self) -> Duration {
        self.world().now
    }

    fn open_socket(&self, _: &str, hello: String) -> Box<dyn Socket> {
        let Ok(Request::Hello { ticket, .. }) = serde_json::from_str(&hello) else { panic!() };
        let mut world = self.world();
        let (index, is_closed) = (world.sockets.len(), world.is_server_down);
        world.sockets.push(Wire { is_closed, ..Wire::default() });
        if !is_closed {
            world.seat(ticket.member(), index);
        }
        Box::new(Self { index, ..self.clone() })
    }

    fn open_channel(&self, _: &[IceServer], offer: Option<String>) -> Box<dyn Channel> {
        let mut world = self.world();
        let index = world.ends.len();
        let step = if offer.is_some() { Negotiation::Answer } else { Negotiation::Offer };
        let events = [ChannelEvent::Negotiate(step(index.to_string()))].into();
        world.ends.push(End {
            other: offer.map(|it| it.parse().unwrap()),
            events,
            ..End::default()
        });
        Box::new(Self { index, ..self.clone() })
    }
}

impl Socket for Handle {
    fn send(&mut self, message: Message) {
        let mut world = self.world();
        let seat = world.seats.iter().find(|(_, socket)| **socket == self.index);
        let Some((&member, _)) = seat.filter(|_| !world.sockets[self.index].is_dead) else {
            return;
        };
        match message {
            Message::Text(_) => world.post(member, Message::Text(to_json(&Reply::Pong))),
            Message::Binary(bytes) => {
                let parcel = Parcel::read(&bytes).unwrap();
                world.post(parcel.member, Message::Binary(Parcel { member, ..parcel }.to_bytes()));
            }
        }
    }

    fn poll(&mut self) -> Result<Option<Message>, String> {
        let wire = &mut self.world().sockets[self.index];
        if wire.is_closed { Err("closed".to_owned()) } else { Ok(wire.messages.pop_front()) }
    }
}

impl Channel for Handle {
    fn negotiate(&mut self, step: Negotiation) {
        if let Negotiation::Answer(other) = step {
            self.world().ends[self.index].other = other.parse().ok();
        }
    }

    fn send(&mut self, frame: Vec<u8>) {
        let mut world = self.world();
        let End { other, is_dead, .. } = world.ends[self.index];
        if !is_dead && !world.is_cut[self.side] {
            world.ends[other.unwrap()].events.push_back(ChannelEvent::Frame(frame));
        }
    }

    fn poll(&mut self) -> Option<ChannelEvent> {
        let mut world = self.world();
        let can_open = world.is_cut == [false; 2];
        let end = &mut world.ends[self.index];
        if can_open && end.other.is_some() && !end.is_open {
            end.is_open = true;
            end.events.push_back(ChannelEvent::Opened);
        }
        end.events.pop_front()
    }
}
