//! What a member tells its host.

use std::time::Duration;

use super::Room;
use super::succession::Role;
use crate::game::Game;
use crate::net::session::peer::MatchPhase;
use crate::net::wire::contact::Tie;
use crate::net::wire::message::{Build, Message, Presence, RoomMessage};

/// Our presence is repeated this often, and less so in a match.
const LOBBY_INTERVAL: Duration = Duration::from_millis(60);
const MATCH_INTERVAL: Duration = Duration::from_millis(200);

impl<G: Game> Room<G> {
    /// Our presence as it is now. Its serial rises if it has changed.
    pub(super) fn presence(&mut self) -> Presence {
        let (wishes, peer) = (&self.wishes, &self.matches.current);
        let mut presence = Presence {
            serial: self.presence.as_ref().map_or(0, |last| last.serial),
            build: Build::of::<G>(),
            rank: wishes.rank,
            slots: wishes.slots,
            players: peer.local.options.players(),
            wants_seat: wishes.wants_seat,
            first_slot: peer.local.options.first_slot(),
            ready_for: wishes.setup.filter(|_| wishes.is_ready),
            loaded: peer.history.is_some().then(|| self.matches.id()),
            is_playing: matches!(peer.phase, MatchPhase::Player(_)),
            version: match &self.role {
                Role::Follower(following) => following.version,
                _ => self.sheet.as_ref().map_or(0, |sheet| sheet.version),
            },
        };
        if self.presence.as_ref() != Some(&presence) {
            presence.serial += 1;
            (self.presence, self.presence_at) = (Some(presence.clone()), None);
        }
        presence
    }

    pub(super) fn report_presence(&mut self) {
        let called = match &self.matches.current.phase {
            MatchPhase::Guest(guest) => guest.server(),
            _ => None,
        };
        let to: Vec<_> = match (&self.role, self.role.live_authority()) {
            (Role::Host(_), _) => return,
            // A plain match has begun with us, so there is no room to call.
            (Role::Caller, _) if self.matches.has_begun => return,
            (_, Some(host)) => vec![host.id],
            // Whoever hosts next may not know of us.
            (_, None) => self
                .circle
                .ids()
                .chain(called.filter(|&id| self.circle.name(id).is_none()))
                .collect(),
        };
        let presence = Message::Room(RoomMessage::Presence(self.presence()));
        let interval =
            if self.matches.has_begun || to.len() > 1 { MATCH_INTERVAL } else { LOBBY_INTERVAL };
        let endpoint = &mut self.matches.current.local.endpoint;
        let is_due = endpoint.clock.is_due(&mut self.presence_at, interval);
        for id in to.into_iter().filter(|_| is_due) {
            endpoint.keep_in_touch(id, Tie::Mesh);
            endpoint.send(id, &presence);
        }
    }
}
