//! What a member, and the host, can do in a room. Each takes effect with the next updates.

use super::Room;
use super::host::Host;
use super::host::seating::refusal;
use super::news::{MemberId, RoomError, RoomEvent};
use super::settings::RoomSettings;
use super::sheet::MAX_BANNED;
use super::succession::Role;
use crate::game::{Game, Tick};
use crate::net::session::local::Seating;
use crate::net::session::options::StartError;
use crate::net::wire::envelope::{MatchId, PeerId};
use crate::net::wire::message::{
    Denial, Entrant, MAX_CHOICE_BYTES, MAX_NAME_BYTES, Message, Parcel, RoomMessage, RoomStage,
    Sheet,
};

impl<G: Game> Room<G> {
    /// Says whether this program's players are ready for the next match. A match that starts clears
    /// it, and so does a new game or new settings.
    pub fn set_ready(&mut self, is_ready: bool) {
        self.wishes.is_ready = is_ready;
    }

    /// Renames a local `player`, counted from 0. A match records the name that its player came with.
    ///
    /// # Errors
    ///
    /// If there is no such player, or the name has more than [`MAX_NAME_BYTES`].
    pub fn set_name(&mut self, player: usize, name: &str) -> Result<(), RoomError> {
        RoomError::check_size("name", name.len(), MAX_NAME_BYTES)?;
        let options = &mut self.matches.current.local.options;
        options.names.resize(options.choices.len(), String::new());
        name.clone_into(options.names.get_mut(player).ok_or(RoomError::NoSuchPlayer { player })?);
        Ok(())
    }

    /// Changes a local `player`'s choice, for when they next take a seat in a match.
    ///
    /// # Errors
    ///
    /// If there is no such player, the choice has more than [`MAX_CHOICE_BYTES`], or the game
    /// [refuses](Game::check_choice) it.
    pub fn set_choice(
        &mut self,
        player: usize,
        choice: impl Into<Vec<u8>>,
    ) -> Result<(), RoomError> {
        let entrant = Entrant { name: String::new(), choice: choice.into() };
        RoomError::check_size("choice", entrant.choice.len(), MAX_CHOICE_BYTES)?;
        if let Some(reason) = self.current().game().and_then(|game| refusal(game, &entrant)) {
            return Err(RoomError::Choice { reason });
        }
        let choices = &mut self.matches.current.local.options.choices;
        *choices.get_mut(player).ok_or(RoomError::NoSuchPlayer { player })? = entrant.choice;
        Ok(())
    }

    /// Asks for a seat for each local player, now or once there are enough free, in a match too.
    pub fn take_seat(&mut self) {
        self.wishes.wants_seat = true;
        if self.sheet.is_none() && self.matches.current.local.seating == Seating::Watch {
            self.matches.current.local.seating = Seating::Any;
        }
    }

    /// Gives up our seats, and watches.
    pub fn step_down(&mut self) {
        self.wishes.wants_seat = false;
        self.matches.current.local.seating = Seating::Watch;
    }

    /// Leaves the match that is under way, and stays in the room for the next.
    pub fn leave_match(&mut self) {
        if self.matches.has_begun {
            self.matches.current.leave();
        }
    }

    /// See [`Match::pause`](crate::net::Match::pause).
    pub fn pause(&mut self) -> bool {
        self.matches.current.pause()
    }

    /// See [`Match::resume`](crate::net::Match::resume).
    pub fn resume(&mut self) {
        self.matches.current.resume();
    }

    /// See [`Match::set_input_delay`](crate::net::Match::set_input_delay). It lasts for later matches.
    ///
    /// # Errors
    ///
    /// If it is out of range.
    pub fn set_input_delay(&mut self, ticks: Tick) -> Result<(), StartError> {
        self.matches.current.set_input_delay(ticks)
    }

    /// See [`Match::set_auto_input_delay`](crate::net::Match::set_auto_input_delay). It lasts for later matches.
    pub fn set_auto_input_delay(&mut self) {
        self.matches.current.set_auto_input_delay();
    }

    /// Sends `bytes` to one other member. A member's messages arrive once each, and in order.
    ///
    /// # Errors
    ///
    /// If there is no such member, or past [`MAX_MESSAGE_BYTES`](crate::net::MAX_MESSAGE_BYTES) or
    /// [`MAX_MESSAGES_PER_SECOND`](crate::net::MAX_MESSAGES_PER_SECOND).
    pub fn send(&mut self, to: MemberId, bytes: impl Into<Vec<u8>>) -> Result<(), RoomError> {
        let to = self.circle.ids().find(|id| id.0 == to.0).ok_or(RoomError::NoSuchMember)?;
        let (parcel, now) =
            (Parcel { is_private: true, bytes: bytes.into() }, self.current().local.now());
        self.post.send(&[to], &[], &parcel, now)
    }

    /// Sends `bytes` to everyone who is in the room now, us included.
    ///
    /// # Errors
    ///
    /// Past the limits of [`send`](Self::send).
    pub fn send_to_all(&mut self, bytes: impl Into<Vec<u8>>) -> Result<(), RoomError> {
        let is_present =
            |id: &PeerId| self.sheet.as_ref().is_some_and(|sheet| sheet.row(*id).is_some());
        let (present, absent): (Vec<_>, Vec<_>) = self.circle.ids().partition(is_present);
        let (parcel, local) =
            (Parcel { is_private: false, bytes: bytes.into() }, &self.matches.current.local);
        self.post.send(&present, &absent, &parcel, local.now())?;
        let (from, name) = (self.me(), local.options.names.first().cloned().unwrap_or_default());
        self.own_events.push(RoomEvent::Message {
            from,
            name,
            bytes: parcel.bytes,
            is_private: false,
        });
        Ok(())
    }

    /// Starts a match with those who have a seat, ready or not, once each has the game and has
    /// shown that it is still there.
    ///
    /// # Errors
    ///
    /// If we do not host, a match is under way, or too few have a seat.
    pub fn start(&mut self) -> Result<(), RoomError> {
        let (host, sheet) = self.lobby()?;
        let (seated, needs) = (sheet.taken().len(), sheet.needed_players());
        host.is_starting = seated >= needs;
        if host.is_starting { Ok(()) } else { Err(RoomError::TooFewPlayers { seated, needs }) }
    }

    /// Changes the game of the next match, such as its level or seed, and clears readiness. Players
    /// whose slots it lacks get others, or watch.
    ///
    /// # Errors
    ///
    /// If we do not host, or a match is under way.
    pub fn set_game(&mut self, game: G) -> Result<(), RoomError> {
        self.set_settings(self.settings().unwrap_or_default())?;
        let game = self.matches.set_game(game);
        let (_, sheet) = self.lobby()?;
        sheet.set_game(game);
        sheet.match_id = MatchId(sheet.setup);
        Ok(())
    }

    /// Changes the settings, and clears readiness.
    ///
    /// # Errors
    ///
    /// If we do not host, or a match is under way.
    pub fn set_settings(&mut self, settings: RoomSettings) -> Result<(), RoomError> {
        let fresh = self.current().local.endpoint.fresh_number();
        let (host, sheet) = self.lobby()?;
        host.is_starting = false;
        sheet.setup = if fresh == sheet.setup { fresh.wrapping_add(1).max(2) } else { fresh };
        (sheet.rules, sheet.stage) = (settings.0, RoomStage::Lobby);
        sheet.rows.iter_mut().for_each(|row| row.is_ready = false);
        // So that the host can say at once that it is ready for these.
        (self.wishes.setup, self.wishes.is_ready) = (Some(sheet.setup), false);
        Ok(())
    }

    /// Puts another member out of the room and of its match. It is told so, and that program cannot
    /// come back. A person who has the key can start another, unless the room is
    /// [locked](Self::set_locked).
    ///
    /// # Errors
    ///
    /// If we do not host, or there is no such member.
    pub fn kick(&mut self, member: MemberId) -> Result<(), RoomError> {
        let (host, sheet) = self.hosting()?;
        let id = PeerId(member.0);
        sheet.row(id).filter(|_| id != host.authority.id).ok_or(RoomError::NoSuchMember)?;
        host.dismiss(id, sheet);
        sheet.banned.truncate(MAX_BANNED - 1);
        sheet.banned.insert(0, id);
        let endpoint = &mut self.matches.current.local.endpoint;
        endpoint.send(id, &Message::Room(RoomMessage::Refused(Denial::Kicked)));
        Ok(())
    }

    /// Refuses newcomers, or lets them in again. A member that only lost contact can come back.
    ///
    /// # Errors
    ///
    /// If we do not host.
    pub fn set_locked(&mut self, is_locked: bool) -> Result<(), RoomError> {
        self.hosting()?.1.is_locked = is_locked;
        Ok(())
    }

    fn hosting(&mut self) -> Result<(&mut Host, &mut Sheet), RoomError> {
        match (&mut self.role, &mut self.sheet, &self.leaving) {
            (Role::Host(host), Some(sheet), None) => Ok((host, sheet)),
            _ => Err(RoomError::NotHost),
        }
    }

    fn lobby(&mut self) -> Result<(&mut Host, &mut Sheet), RoomError> {
        let has_begun = self.matches.has_begun;
        let (host, sheet) = self.hosting()?;
        if has_begun || sheet.is_playing() { Err(RoomError::InMatch) } else { Ok((host, sheet)) }
    }
}
