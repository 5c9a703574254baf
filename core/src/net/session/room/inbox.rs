//! What a room does with each message, and which it lets through to its match.

use super::Room;
use super::host::seating::turn_away;
use super::news::{MemberId, RoomEvent};
use super::succession::Role;
use crate::game::Game;
use crate::net::session::end::End;
use crate::net::session::peer::MatchPhase;
use crate::net::session::peer::phases::Intake;
use crate::net::session::refusal::Refusal;
use crate::net::wire::contact::Tie;
use crate::net::wire::endpoint::Letter;
use crate::net::wire::envelope::{MatchId, PeerId};
use crate::net::wire::message::{
    Authority, Blob, Build, Denial, Entrant, Hello, Message, Parcel, Presence, Rejection,
    RoomMessage, Verdict, require,
};
use crate::net::wire::set::Set;
use crate::net::wire::transfer::Extent;

impl<G: Game> Room<G> {
    pub(super) fn receive_all(&mut self) {
        let mut intake = Intake::default();
        while let Some(letter) = self.matches.current.next_letter(&mut intake) {
            let verdict = self.receive(letter);
            self.matches.current.count(verdict);
        }
    }

    fn receive(&mut self, letter: Letter) -> Verdict {
        let from = letter.from;
        let is_banned = self.sheet.as_ref().is_some_and(|sheet| sheet.banned.contains(&from));
        match letter.message {
            // Its match may go on to say goodbye.
            Message::Room(_) | Message::Hello(_) if is_banned => {
                self.reply(from, &Message::Room(RoomMessage::Refused(Denial::Kicked)));
                self.reply(from, &Message::Refused(Denial::Kicked));
                Ok(())
            }
            Message::Room(_) if self.circle.has_departed(from) => Err(Rejection::Stale),
            Message::Room(message) => self.take_room_message(from, message),
            Message::Hello(_) | Message::Fetch(_) | Message::Bye { .. } if self.sheet.is_some() => {
                self.take_guests(letter)
            }
            _ => self.matches.current.deliver(letter),
        }
    }

    fn take_room_message(&mut self, from: PeerId, message: RoomMessage) -> Verdict {
        let (me, now) = (self.matches.current.local.endpoint.id, self.matches.current.local.now());
        match (message, &mut self.role) {
            (RoomMessage::Presence(presence), _) => self.take_presence(from, presence, false)?,
            (RoomMessage::Host(claim), role) => {
                require(claim.term < u32::MAX)?;
                if claim.id != me && !self.circle.has_departed(claim.id) {
                    role.take_claim(from, claim, now);
                }
                // A host of the other half of a room that was split may not be known to ours.
                if let Some(better) =
                    role.live_authority().filter(|ours| claim.id == from && ours.id != from)
                {
                    self.point_to(better, from);
                }
            }
            (RoomMessage::Sheet { version, piece }, Role::Follower(following))
                if following.host.id == from =>
            {
                self.presence_at = None;
                let Some(sheet) = following.take_piece(version, piece)? else { return Ok(()) };
                self.matches.current.local.endpoint.learn(sheet.addresses.clone());
                if self.sheet.insert(sheet).banned.contains(&me) {
                    self.leave_with(End::Refused(Refusal::Kicked));
                }
            }
            (RoomMessage::Refused(denial), role) => {
                let is_kick = matches!(denial, Denial::Kicked) && self.circle.name(from).is_some();
                if !is_kick && role.authority().is_some_and(|host| host.id != from) {
                    return Err(Rejection::Stale);
                }
                self.leave_with(End::Refused(Refusal::of_denial::<G>(denial)));
            }
            (RoomMessage::Mail(mail), _) => {
                // It is sent again, until the sheet has told us of its sender.
                let name = self.circle.name(from).ok_or(Rejection::Stale)?;
                for Parcel { is_private, bytes } in self.post.take(from, mail, now)? {
                    let (from, name) = (MemberId(from.0), name.to_owned());
                    self.events.push(RoomEvent::Message { from, name, bytes, is_private });
                }
            }
            (RoomMessage::Farewell, role) => {
                self.circle.take_farewell(from);
                if let (Role::Host(host), Some(sheet)) = (role, &mut self.sheet) {
                    host.dismiss(from, sheet);
                }
            }
            (RoomMessage::Sheet { .. }, _) => return Err(Rejection::Stale),
        }
        Ok(())
    }

    fn take_presence(&mut self, from: PeerId, presence: Presence, is_plain: bool) -> Verdict {
        require(
            Entrant::are_valid(&presence.players)
                && presence.rank.is_none_or(|rank| rank < 1 << 30),
        )?;
        let endpoint = &mut self.matches.current.local.endpoint;
        if presence.build != Build::of::<G>() {
            endpoint.send(from, &Message::Refused(Denial::Build(Build::of::<G>())));
        } else if let Role::Host(host) = &mut self.role {
            host.take_presence(from, presence, is_plain, endpoint.now());
        } else if let Some(host) = self.role.live_authority() {
            self.point_to(host, from);
        }
        Ok(())
    }

    /// The host answers guests in the lobby. In a match the players do, for those that may come in.
    fn take_guests(&mut self, letter: Letter) -> Verdict {
        let (Some(sheet), peer, from) = (&mut self.sheet, &mut self.matches.current, letter.from)
        else {
            return Ok(());
        };
        let is_ours = [MatchId::ANY, peer.local.endpoint.match_id].contains(&letter.match_id);
        let is_member = sheet.row(from).is_some() || self.circle.name(from).is_some();
        let is_lobby = matches!(peer.phase, MatchPhase::Idle) && !sheet.is_playing() && is_ours;
        match (&letter.message, &mut self.role, &peer.history) {
            (Message::Hello(hello), Role::Host(_), Some(_)) if is_lobby => {
                let slots = sheet.row(from).map(|row| row.slots);
                let missing = sheet.free().len() as u8;
                if let Some(slots) = slots.filter(|slots| hello.wish.is_some() || slots.is_empty())
                {
                    peer.local
                        .endpoint
                        .send(from, &Message::Lobby { missing, slots, has_game: true });
                }
                if !hello.is_in_room {
                    let presence = plain_presence(hello, letter.match_id);
                    return self.take_presence(from, presence, true);
                }
                Ok(())
            }
            (Message::Fetch(fetch), Role::Host(_), Some(history))
                if is_lobby && is_member && fetch.blob == Blob::Header =>
            {
                Extent::whole(history.tape.header()).answer(
                    &mut peer.local.endpoint,
                    from,
                    fetch,
                    |_| true,
                )
            }
            (Message::Bye { .. }, Role::Host(host), _)
                if is_lobby && sheet.row(from).is_some_and(|row| row.is_plain) =>
            {
                host.dismiss(from, sheet);
                Ok(())
            }
            (Message::Hello(hello), _, Some(history)) if !is_member => {
                let players = hello.wish.as_ref().map_or(&[][..], |wish| &wish.players);
                match turn_away(sheet, history.game(), from, Some(players)) {
                    _ if hello.is_in_room => Ok(()),
                    Some(denial) => {
                        peer.local.endpoint.send(from, &Message::Refused(denial));
                        Ok(())
                    }
                    None => peer.deliver(letter),
                }
            }
            _ => peer.deliver(letter),
        }
    }

    fn point_to(&mut self, host: Authority, caller: PeerId) {
        let endpoint = &mut self.matches.current.local.endpoint;
        // If the caller cannot reach the host, it must be able to go through us.
        endpoint.keep_in_touch(caller, Tie::Mesh);
        endpoint.send(caller, &Message::Room(RoomMessage::Host(host)));
        endpoint.share_addresses(caller);
    }

    fn reply(&mut self, to: PeerId, message: &Message) {
        self.matches.current.local.endpoint.send(to, message);
    }
}

/// What a plain match's hello amounts to.
fn plain_presence(Hello { build, wish, .. }: &Hello, match_id: MatchId) -> Presence {
    Presence {
        serial: 0,
        build: build.clone(),
        rank: None,
        slots: Set::EMPTY,
        players: wish.as_ref().map_or(vec![Entrant::default()], |wish| wish.players.clone()),
        wants_seat: wish.is_some(),
        first_slot: wish.as_ref().and_then(|wish| wish.first_slot),
        ready_for: None,
        loaded: wish.as_ref().is_some_and(|wish| wish.has_game).then_some(match_id),
        is_playing: false,
        version: 0,
    }
}
