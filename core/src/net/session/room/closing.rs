//! How a member leaves a room.

use std::time::Duration;

use super::Room;
use crate::game::Game;
use crate::net::session::end::End;
use crate::net::session::local::GOODBYE_COPIES;
use crate::net::wire::contact::QUIET;
use crate::net::wire::message::{Message, RoomMessage};

/// How long a member that leaves waits for its last messages to be delivered.
const LAST_MAIL: Duration = Duration::from_secs(1);

impl<G: Game> Room<G> {
    pub(super) fn leave_with(&mut self, end: End) {
        self.leaving.get_or_insert((end, self.matches.current.local.now()));
        if self.matches.has_begun {
            self.matches.current.leave();
        }
    }

    /// Ends, once our match has and our messages are delivered.
    pub(super) fn close(&mut self) {
        let Some((end, since)) = self.leaving.clone().filter(|_| !self.matches.has_begun) else {
            return;
        };
        let endpoint = &self.matches.current.local.endpoint;
        if self.post.has_delivered(|id| endpoint.heard_within(id, QUIET))
            || endpoint.now() > since + LAST_MAIL
        {
            self.matches.current.end_now();
            self.say_farewell();
            self.end = Some(end);
        }
    }

    pub(super) fn say_farewell(&mut self) {
        let host =
            self.role.authority().map(|host| host.id).filter(|&id| self.circle.name(id).is_none());
        for id in self.circle.ids().chain(host) {
            for _ in 0..GOODBYE_COPIES {
                self.matches.current.local.endpoint.send(id, &Message::Room(RoomMessage::Farewell));
            }
        }
    }
}
