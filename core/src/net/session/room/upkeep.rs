//! The steps of a room's update.

use std::cmp::Reverse;
use std::time::Duration;

use super::Room;
use super::host::Host;
use super::news::{MemberId, RoomEvent};
use super::succession::Role;
use crate::game::Game;
use crate::net::session::local::{GOODBYE_COPIES, Seating};
use crate::net::session::peer::{Match, MatchPhase};
use crate::net::session::status::End;
use crate::net::wire::contact::{QUIET, Tie};
use crate::net::wire::envelope::MatchId;
use crate::net::wire::message::{Authority, Build, Message, Presence, RoomMessage, RoomStage};
use crate::net::wire::set::Set;

/// Our presence is repeated this often, and less so in a match.
const LOBBY_INTERVAL: Duration = Duration::from_millis(60);
const MATCH_INTERVAL: Duration = Duration::from_millis(200);
/// How long a member that leaves waits for its last messages to be delivered.
const LAST_MAIL: Duration = Duration::from_secs(1);

impl<G: Game> Room<G> {
    /// Deals with a match that ended in the last update, whose last events have now been seen.
    pub(super) fn retire_match(&mut self) {
        let Some(end) = self.matches.current.end().cloned() else { return };
        let is_fatal = match end {
            _ if self.matches.has_begun => self.matches.is_last,
            End::NoAnswer { .. } | End::Abandoned | End::Left => self.sheet.is_none(),
            _ => true,
        };
        if is_fatal {
            self.leave_with(end);
        }
        // One that never began stays, so that its end can be read.
        if (self.matches.has_begun || self.leaving.is_none()) && self.matches.retire() {
            self.events.push(RoomEvent::MatchEnded);
        }
    }

    /// Hosts, or takes over if it is time to.
    pub(super) fn mind_host(&mut self) {
        let local = &self.matches.current.local;
        if let Role::Follower(following) = &mut self.role
            && following.is_our_turn(self.sheet.as_ref(), &self.circle, local)
            && self.leaving.is_none()
        {
            let (lost, lost_at) = (following.host, following.lost_at.unwrap_or_default());
            self.take_over(lost, lost_at);
        }
        let presence = matches!(self.role, Role::Host(_)).then(|| self.presence());
        let (Role::Host(host), Some(sheet), Some(presence)) =
            (&mut self.role, &mut self.sheet, presence)
        else {
            return;
        };
        let peer = &mut self.matches.current;
        host.take_presence(host.authority.id, presence, false, peer.local.now());
        // A host that is going starts nothing, and leaves the sheet to the next.
        if self.leaving.is_none() {
            host.update(sheet, &mut self.circle, peer);
        }
        let missing = sheet.missing_players();
        if missing > 0
            && sheet.played == 0
            && !sheet.is_playing()
            && peer.local.now() > peer.local.options.lobby_timeout
        {
            self.leave_with(End::LobbyTimedOut { missing });
        }
    }

    fn take_over(&mut self, lost: Authority, lost_at: Duration) {
        let (Some(sheet), Some(rank), Some(game)) =
            (&mut self.sheet, self.wishes.rank, self.matches.known_game())
        else {
            // We have nothing to host with, so we can only wait for another.
            let local = &self.matches.current.local;
            if self.sheet.is_some() && local.now() > lost_at + local.options.patience {
                self.leave_with(End::Abandoned);
            }
            return;
        };
        let endpoint = &self.matches.current.local.endpoint;
        let mut host = Host::new(
            Authority { is_followed: false, rank: Reverse(rank), id: endpoint.id, ..lost },
            endpoint.now(),
        );
        host.dismiss(lost.id, sheet);
        if !sheet.is_playing() {
            // The old host may have started that match for some.
            (sheet.match_id, sheet.stage) = (MatchId(endpoint.fresh_number()), RoomStage::Lobby);
        }
        if sheet.game != game.0 && !sheet.is_playing() {
            sheet.set_game(game);
            sheet.setup = endpoint.fresh_number();
        }
        self.role = Role::Host(host);
    }

    /// Does what the sheet means for us.
    pub(super) fn follow_sheet(&mut self) {
        let (Some(sheet), Some(host)) = (&self.sheet, self.role.authority()) else { return };
        if self.leaving.is_some() {
            return;
        }
        if sheet.rules.matches.is_some_and(|matches| sheet.played >= matches)
            && !self.matches.has_begun
        {
            return self.leave_with(End::Finished);
        }
        let had_begun = self.matches.has_begun;
        self.matches.follow(sheet, host.id);
        let (wishes, is_current) = (&mut self.wishes, self.matches.id() == sheet.match_id);
        let is_beginning = !had_begun && self.matches.current.roster().is_some();
        let has_changed = wishes.setup.replace(sheet.setup).is_some_and(|old| old != sheet.setup);
        wishes.is_ready &= !is_beginning && !has_changed;
        let local = &mut self.matches.current.local;
        if let Some(row) = sheet.row(local.endpoint.id).filter(|_| is_current) {
            (wishes.rank, wishes.slots) = (Some(row.rank), row.slots);
            let is_seated = wishes.wants_seat && row.slots.len() == local.options.choices.len();
            local.seating = if is_seated { Seating::Exactly(row.slots) } else { Seating::Watch };
            if !had_begun || !is_seated {
                local.take_slots(if is_seated { row.slots } else { Set::EMPTY });
            }
        }
        if let RoomStage::Countdown(version) = sheet.stage
            && self.countdown.is_none_or(|(seen, _)| seen != version)
        {
            self.countdown = Some((version, local.now()));
        }
        self.check_choices();
        self.tell_of_members();
    }

    fn check_choices(&mut self) {
        let Match { history: Some(history), local, .. } = &mut self.matches.current else { return };
        for (player, choice) in
            local.options.choices.iter_mut().enumerate().filter(|it| !it.1.is_empty())
        {
            if let Err(reason) = history.game().check_choice(choice) {
                choice.clear();
                self.events.push(RoomEvent::ChoiceRefused { player, reason });
            }
        }
    }

    fn tell_of_members(&mut self) {
        let (Some(sheet), me) = (&self.sheet, self.matches.current.local.endpoint.id) else {
            return;
        };
        for (id, name) in self.told_of.extract_if(.., |(id, _)| sheet.row(*id).is_none()) {
            self.events.push(RoomEvent::Left { member: MemberId(id.0), name });
        }
        for row in sheet.rows.iter().filter(|row| row.id != me) {
            if self.told_of.iter().all(|(id, _)| *id != row.id) {
                self.told_of.push((row.id, row.name()));
                self.events
                    .push(RoomEvent::Joined { member: MemberId(row.id.0), name: row.name() });
            }
        }
    }

    /// Our presence as it is now. Its serial rises if it has changed.
    fn presence(&mut self) -> Presence {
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

    pub(super) fn keep_in_touch(&mut self) {
        let (Some(sheet), endpoint) = (&self.sheet, &mut self.matches.current.local.endpoint)
        else {
            return;
        };
        self.circle.update(sheet, endpoint);
        if let Role::Host(host) = &mut self.role {
            host.beacon(&self.circle, endpoint);
        }
        self.post.update(endpoint, |id| self.circle.name(id).is_some());
    }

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
