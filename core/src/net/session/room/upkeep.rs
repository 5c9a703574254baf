//! The steps of a room's update.

use std::cmp::Reverse;
use std::time::Duration;

use super::Room;
use super::host::Host;
use super::news::{MemberId, RoomEvent};
use super::succession::Role;
use crate::game::Game;
use crate::net::session::end::End;
use crate::net::session::local::Seating;
use crate::net::session::peer::Match;
use crate::net::wire::envelope::MatchId;
use crate::net::wire::message::{Authority, RoomStage};
use crate::net::wire::set::Set;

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
}
