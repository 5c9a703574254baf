//! One round's ggrs `P2PSession`, which predicts inputs, finds wrong predictions and orders
//! rollbacks.
//!
//! Its socket ends here. ggrs can be made to panic or abort by a packet, retries on a real-time
//! clock and stops acknowledging under loss in lockstep. So inputs cross the network in our own
//! reports, and ggrs receives only packets that this module builds from inputs that passed the
//! guard. That takes a copy of its private wire layout, which is why its version is pinned.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use ggrs::{GgrsRequest, NonBlockingSocket, P2PSession, PlayerType, SessionBuilder, SessionState};
use serde::{Deserialize, Serialize};

use super::lane::Lane;
use crate::codec::value;
use crate::game::{Game, GameInput, MAX_PLAYERS, Tick};
use crate::net::wire::message::Roster;
use crate::rollback::ggrs::{GameConfig, WireInput};
use crate::rollback::timeline::Timeline;

/// ggrs must never disconnect anyone, and `Duration::MAX` overflows its clock.
const NEVER: Duration = Duration::from_secs(365 * 24 * 60 * 60);
/// More than the round trips of ggrs's handshake.
const HANDSHAKE_POLLS: usize = 8;
const MAGIC: u16 = 1;

/// Frame 0 repeats the round's starting tick without simulating it, which gives ggrs the inputs to
/// predict from. Frame `n` is that tick plus `n`.
pub(crate) struct Predictor<G: Game> {
    session: P2PSession<GameConfig<G, usize>>,
    socket: Socket,
    start: Tick,
    me: usize,
    /// The slot of each ggrs handle, and the member who has it.
    handles: Vec<(usize, usize)>,
    /// By member: the next tick to hand to ggrs, and the row before it.
    fed: Vec<(Tick, Vec<u8>)>,
}

impl<G: Game> Predictor<G> {
    pub(crate) fn new(roster: &Roster, me: usize, window: Tick, lanes: &[Lane]) -> Self {
        let members = roster.members.iter().enumerate();
        let handles: Vec<_> = members
            .flat_map(|(place, member)| member.slots.iter().map(move |slot| (slot, place)))
            .collect();
        let socket = Socket::default();
        let mut session = start_session(&handles, me, window, socket.clone())
            .expect("a valid roster makes a valid session");
        for _ in 0..HANDSHAKE_POLLS {
            session.poll_remote_clients();
        }
        assert_eq!(session.current_state(), SessionState::Running, "ggrs's handshake has changed");
        socket.mailbox().is_running = true;

        let start = roster.start;
        let fed = lanes.iter().map(|lane| (start, vec![0; lane.row(start).len()])).collect();
        let mut predictor = Self { session, socket, start, me, handles, fed };
        for request in predictor.requests(start, lanes) {
            if let GgrsRequest::SaveGameState { cell, frame } = request {
                cell.save(frame, None, None);
            }
        }
        predictor
    }

    /// The newest tick. It runs on past the end of the match, where the timeline stops.
    pub(crate) fn tick(&self) -> Tick {
        self.start + self.session.current_frame().unsigned_abs() - 1
    }

    /// The last tick that has been simulated with everyone's real inputs.
    pub(crate) fn complete(&self) -> Tick {
        (self.start + self.session.confirmed_frame().unsigned_abs()).min(self.tick())
    }

    /// Corrects wrong predictions and simulates the next tick, which must be within the prediction
    /// window. Returns the depth of the rollback.
    pub(crate) fn advance(&mut self, lanes: &[Lane], timeline: &mut Timeline<G>) -> Tick {
        let mut depth = 0;
        for request in self.requests(self.tick() + 1, lanes) {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, None, None),
                GgrsRequest::LoadGameState { frame, .. } => {
                    depth = timeline.rewind(self.start + frame.unsigned_abs() - 1);
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    let mut by_slot = [None; MAX_PLAYERS];
                    for (&(slot, _), (input, _)) in self.handles.iter().zip(inputs) {
                        by_slot[slot] = Some(input.get());
                    }
                    timeline.advance(&by_slot);
                }
            }
        }
        depth
    }

    fn requests(&mut self, tick: Tick, lanes: &[Lane]) -> Vec<GgrsRequest<GameConfig<G, usize>>> {
        for (place, lane) in lanes.iter().enumerate() {
            if place != self.me && self.fed[place].0 <= tick.min(lane.last()) {
                self.feed(place, lane, tick.min(lane.last()));
            }
        }
        let own = self.handles.iter().enumerate().filter(|(_, (_, place))| *place == self.me);
        for ((handle, _), bytes) in own.zip(lanes[self.me].row(tick).chunks(G::Input::BYTES)) {
            let input = WireInput::from_bytes(bytes);
            self.session.add_local_input(handle, input).expect("the handle is local");
        }
        self.session.advance_frame().expect("the session runs, and has every local input")
    }

    /// Hands ggrs the packet in which member `place` would have sent its inputs through `last`.
    fn feed(&mut self, place: usize, lane: &Lane, last: Tick) {
        let (next, previous) = &mut self.fed[place];
        let mut records = Vec::new();
        for row in (*next..=last).map(|tick| lane.row(tick)) {
            records.extend_from_slice(&(row.len() as u16).to_le_bytes());
            records.extend(row.iter().zip(&*previous).map(|(new, old)| new ^ old));
            previous.copy_from_slice(row);
        }
        let body = Body::Input {
            statuses: vec![(false, -1); self.handles.len()],
            disconnect: false,
            start_frame: (*next - self.start).cast_signed(),
            ack_frame: self.session.current_frame() - 1,
            bytes: one_literal(&records),
        };
        *next = last + 1;
        self.socket.mailbox().deliver(place, &body);
    }
}

fn start_session<G: Game>(
    handles: &[(usize, usize)],
    me: usize,
    window: Tick,
    socket: Socket,
) -> Result<P2PSession<GameConfig<G, usize>>, ggrs::GgrsError> {
    // Outside lockstep, ggrs predicts one frame fewer than its window.
    let window = if window == 0 { 0 } else { window as usize + 1 };
    let mut builder = SessionBuilder::new()
        .with_num_players(handles.len())?
        .with_max_prediction_window(window)
        .with_disconnect_timeout(NEVER)
        .with_disconnect_notify_delay(NEVER);
    for (handle, &(_, place)) in handles.iter().enumerate() {
        let kind = if place == me { PlayerType::Local } else { PlayerType::Remote(place) };
        builder = builder.add_player(kind, handle)?;
    }
    builder.start_p2p_session(socket)
}

/// ggrs's run-length coding of `bytes`, without runs: twice the length as LEB128, then the bytes.
fn one_literal(bytes: &[u8]) -> Vec<u8> {
    let (mut coded, mut head) = (Vec::with_capacity(bytes.len() + 3), bytes.len() << 1);
    while head >= 0x80 {
        coded.push(head as u8 | 0x80);
        head >>= 7;
    }
    coded.push(head as u8);
    coded.extend_from_slice(bytes);
    coded
}

/// The first variants of ggrs's private message body, which follows a magic number.
#[derive(Serialize, Deserialize)]
enum Body {
    SyncRequest(u32),
    SyncReply(u32),
    Input {
        statuses: Vec<(bool, i32)>,
        disconnect: bool,
        start_frame: i32,
        ack_frame: i32,
        bytes: Vec<u8>,
    },
}

#[derive(Clone, Default)]
struct Socket(Arc<Mutex<Mailbox>>);

#[derive(Default)]
struct Mailbox {
    waiting: Vec<(usize, ggrs::Message)>,
    is_running: bool,
    bytes: Vec<u8>,
}

impl Socket {
    fn mailbox(&self) -> MutexGuard<'_, Mailbox> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Mailbox {
    fn deliver(&mut self, from: usize, body: &Body) {
        self.bytes.clear();
        value::write(&(MAGIC, body), &mut self.bytes);
        let message = value::read(&self.bytes).expect("ggrs's wire layout has changed");
        self.waiting.push((from, message));
    }
}

impl NonBlockingSocket<usize> for Socket {
    fn send_to(&mut self, message: &ggrs::Message, &to: &usize) {
        let mut mailbox = self.mailbox();
        if mailbox.is_running {
            return;
        }
        mailbox.bytes.clear();
        value::write(message, &mut mailbox.bytes);
        if let Ok((_, Body::SyncRequest(nonce))) = value::read::<(u16, Body)>(&mailbox.bytes) {
            mailbox.deliver(to, &Body::SyncReply(nonce));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, ggrs::Message)> {
        std::mem::take(&mut self.mailbox().waiting)
    }
}
