//! What a game reads from a room.

use std::time::Duration;

use super::Room;
use super::news::{MemberId, RoomEvent, RoomMember, RoomPhase, Seat};
use super::settings::RoomSettings;
use super::succession::Role;
use crate::game::Game;
use crate::net::session::end::End;
use crate::net::session::peer::Match;
use crate::net::session::status::Status;
use crate::net::transport::Route;
use crate::net::wire::message::{Entrant, RoomStage, Row, Sheet};

impl<G: Game> Room<G> {
    /// What it is doing.
    pub fn phase(&self) -> RoomPhase {
        let stage = self.sheet.as_ref().map(|sheet| (&sheet.stage, RoomSettings(sheet.rules)));
        match (stage, self.countdown) {
            _ if self.end.is_some() => RoomPhase::Ended,
            _ if self.matches.has_begun => RoomPhase::Playing,
            (Some((RoomStage::Countdown(_), settings)), Some((_, since))) => RoomPhase::Starting {
                left: (since + settings.countdown()).saturating_sub(self.current().local.now()),
            },
            (Some((RoomStage::RollCall(_), _)), _) => RoomPhase::Starting { left: Duration::ZERO },
            (None, _) if self.current().status() == Status::Connecting => RoomPhase::Connecting,
            _ => RoomPhase::Lobby,
        }
    }

    /// Why the room ended for this program, once it has. After its last match, it is that match's.
    pub fn end(&self) -> Option<&End> {
        self.end.as_ref()
    }

    /// The match that is under way, or else the next, whose game can be drawn once it is known.
    pub fn current(&self) -> &Match<G> {
        &self.matches.current
    }

    /// The last match that has ended, for its outcome and statistics.
    pub fn previous(&self) -> Option<&Match<G>> {
        self.matches.previous.as_ref()
    }

    /// Hands that match over, to keep or to [finish](Match::finish).
    pub fn take_previous(&mut self) -> Option<Match<G>> {
        self.matches.previous.take()
    }

    /// How many matches this program has played or watched, with the one that is under way.
    pub fn match_count(&self) -> u32 {
        self.matches.count
    }

    /// What happened in the last update. The game's own events are the [current](Self::current)
    /// match's.
    pub fn events(&self) -> &[RoomEvent] {
        &self.events
    }

    /// This program.
    pub fn me(&self) -> MemberId {
        MemberId(self.current().local.endpoint.id.0)
    }

    /// Whether this program hosts.
    pub fn is_host(&self) -> bool {
        matches!(self.role, Role::Host(_))
    }

    /// Whether this program has said that it is ready.
    pub fn is_ready(&self) -> bool {
        self.wishes.is_ready
    }

    /// Whether newcomers are refused.
    pub fn is_locked(&self) -> bool {
        self.sheet.as_ref().is_some_and(|sheet| sheet.is_locked)
    }

    /// The host's settings, once we are in.
    pub fn settings(&self) -> Option<RoomSettings> {
        self.sheet.as_ref().map(|sheet| RoomSettings(sheet.rules))
    }

    /// How many more players must take a seat before the settings let a match start.
    pub fn missing_players(&self) -> usize {
        self.sheet.as_ref().map_or(0, Sheet::missing_players)
    }

    /// Everyone in the room, in the order in which they came.
    pub fn members(&self) -> Vec<RoomMember> {
        let (endpoint, host) = (&self.current().local.endpoint, self.role.authority());
        let member = |row: &Row| RoomMember {
            id: MemberId(row.id.0),
            name: row.name(),
            slots: row.slots.iter().collect(),
            is_host: host.is_some_and(|host| host.id == row.id),
            is_me: row.id == endpoint.id,
            is_ready: row.is_ready,
            ping: Duration::from_millis(row.ping_ms.into()),
            route: if row.id == endpoint.id { Route::Direct } else { endpoint.route(row.id) },
        };
        self.sheet.iter().flat_map(|sheet| &sheet.rows).map(member).collect()
    }

    /// An entry for each slot of the game, once we are in.
    pub fn seats(&self) -> Vec<Option<Seat>> {
        let Some(sheet) = &self.sheet else { return Vec::new() };
        let mut seats = vec![None; sheet.slots.into()];
        for (row, member) in sheet.rows.iter().zip(self.members()) {
            let RoomMember { id, is_ready, is_host, is_me, ping, .. } = member;
            for (slot, Entrant { name, choice }) in
                row.slots.iter().zip(row.players.iter().cloned())
            {
                if let Some(seat) = seats.get_mut(slot) {
                    *seat = Some(Seat {
                        slot,
                        member: id,
                        name,
                        choice,
                        is_ready,
                        is_host,
                        is_me,
                        ping,
                    });
                }
            }
        }
        seats
    }
}
