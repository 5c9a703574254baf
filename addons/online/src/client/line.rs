//! The connection to the server, which mends itself.

use std::task::Poll;
use std::time::Duration;

use super::dial::Dial;
use super::platform::{Message, Platform, Socket};
use crate::protocol::{Entry, Parcel, Reply, Request, Ticket, Welcome, to_json};

const PING_AFTER: Duration = Duration::from_millis(250);
/// The least and the most that the answer to a ping may take.
const PONG_PATIENCE: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(5)];
const REDIAL_PATIENCE: Duration = Duration::from_secs(5);
const REDIAL_PAUSES: [Duration; 2] = [Duration::from_millis(100), Duration::from_secs(1)];

pub(super) struct Line {
    /// The room as the server last described it.
    pub(super) room: Welcome,
    url: String,
    ticket: Ticket,
    connection: Option<Connection>,
    /// It runs beside a silent connection, which may only be slow.
    redial: Option<Dial>,
    redial_at: Duration,
    redial_pause: Duration,
}

/// After a change of address, TCP would take minutes to tell that it is dead.
struct Connection {
    socket: Box<dyn Socket>,
    heard_at: Duration,
    pinged_at: Option<Duration>,
    patience: Duration,
}

impl Line {
    pub(super) fn new(dial: Dial, room: Welcome, now: Duration) -> Self {
        Self {
            room,
            url: dial.url.clone(),
            ticket: dial.ticket,
            connection: Some(Connection::new(dial, now)),
            redial: None,
            redial_at: now,
            redial_pause: REDIAL_PAUSES[0],
        }
    }

    pub(super) fn is_up(&self, now: Duration) -> bool {
        self.connection.as_ref().is_some_and(|connection| !connection.is_silent(now))
    }

    pub(super) fn send(&mut self, parcel: Parcel) {
        let bytes = parcel.to_bytes();
        // The server hangs up on a message that is too long.
        if let (Some(connection), Some(_)) = (&mut self.connection, Parcel::read(&bytes)) {
            connection.socket.send(Message::Binary(bytes));
        }
    }

    /// The bytes of the next parcel.
    pub(super) fn receive(&mut self, now: Duration) -> Option<Vec<u8>> {
        loop {
            let connection = self.connection.as_mut()?;
            let Ok(message) = connection.socket.poll() else {
                self.connection = None;
                return None;
            };
            let message = message?;
            (connection.heard_at, connection.pinged_at) = (now, None);
            match message {
                Message::Binary(bytes) => return Some(bytes),
                Message::Text(text) => match serde_json::from_str(&text) {
                    Ok(Reply::Members(members)) => self.room.members = members,
                    Ok(Reply::Ice(ice)) => self.room.ice = ice,
                    _ => {}
                },
            }
        }
    }

    pub(super) fn maintain(&mut self, platform: &dyn Platform, now: Duration) {
        if let Some(connection) = &mut self.connection {
            connection.ping_if_quiet(now);
        }
        if self.redial.is_none() && !self.is_up(now) && now >= self.redial_at {
            let entry = Entry::Return { room: self.room.room, rank: self.room.rank };
            self.redial = Some(Dial::new(platform, &self.url, self.ticket, entry, now));
        }
        let Some(mut dial) = self.redial.take() else { return };
        match dial.poll(now, REDIAL_PATIENCE) {
            Poll::Pending => self.redial = Some(dial),
            Poll::Ready(Ok(room)) => *self = Self::new(dial, room, now),
            Poll::Ready(Err(_)) => {
                self.redial_at = now + self.redial_pause;
                self.redial_pause = (2 * self.redial_pause).min(REDIAL_PAUSES[1]);
            }
        }
    }
}

impl Connection {
    fn new(dial: Dial, now: Duration) -> Self {
        // Entering took three round trips or more, which gives a slow link its due.
        let patience = (now - dial.began_at).clamp(PONG_PATIENCE[0], PONG_PATIENCE[1]);
        Self { socket: dial.socket, heard_at: now, pinged_at: None, patience }
    }

    fn is_silent(&self, now: Duration) -> bool {
        self.pinged_at.is_some_and(|at| now >= at + self.patience)
    }

    fn ping_if_quiet(&mut self, now: Duration) {
        if self.pinged_at.is_none() && now >= self.heard_at + PING_AFTER {
            self.socket.send(Message::Text(to_json(&Request::Ping)));
            self.pinged_at = Some(now);
        }
    }
}
