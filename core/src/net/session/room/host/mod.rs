//! The member that hosts: it keeps the sheet, and sees that everyone has it.

pub(crate) mod seating;
mod starting;

use std::time::Duration;

use super::circle::Circle;
use super::sheet::MAX_ROOM_MEMBERS;
use crate::codec::value;
use crate::game::Game;
use crate::net::session::peer::Match;
use crate::net::wire::endpoint::Endpoint;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::{
    Authority, Blob, Message, Presence, RoomMessage, RoomStage, Row, Sheet,
};
use crate::net::wire::transfer::Extent;

const BEACON_INTERVAL: Duration = Duration::from_millis(200);
const PUSH_INTERVAL: Duration = Duration::from_millis(60);
/// Pings and our claim go out this often.
const REFRESH_INTERVAL: Duration = Duration::from_secs(1);

pub(crate) struct Host {
    pub(crate) authority: Authority,
    /// The host has said to start.
    pub(crate) is_starting: bool,
    callers: Vec<Caller>,
    /// Those on the sheet that we took over have from then on to call.
    since: Duration,
    /// When the stage began.
    staged_at: Duration,
    /// The sheet as it was last given a version, and its encoding.
    published: (Option<Sheet>, Vec<u8>),
    beacon_at: Option<Duration>,
    refreshed_at: Option<Duration>,
}

pub(crate) struct Caller {
    pub(crate) id: PeerId,
    pub(crate) presence: Presence,
    pub(crate) is_plain: bool,
    pub(crate) first_at: Duration,
    pub(crate) heard_at: Duration,
    pushed_at: Option<Duration>,
}

impl Host {
    pub(crate) fn new(authority: Authority, now: Duration) -> Self {
        let (callers, published, beacon_at, refreshed_at) = Default::default();
        Self {
            authority,
            is_starting: false,
            callers,
            since: now,
            staged_at: now,
            published,
            beacon_at,
            refreshed_at,
        }
    }

    pub(crate) fn take_presence(
        &mut self,
        id: PeerId,
        presence: Presence,
        is_plain: bool,
        now: Duration,
    ) {
        if !self.authority.is_followed && id != self.authority.id {
            self.authority =
                Authority { term: self.authority.term + 1, is_followed: true, ..self.authority };
        }
        let has_room = self.callers.len() < 2 * MAX_ROOM_MEMBERS;
        match self.callers.iter_mut().find(|caller| caller.id == id) {
            Some(caller) if presence.serial < caller.presence.serial => {}
            Some(caller) => (caller.presence, caller.heard_at) = (presence, now),
            None if has_room => {
                self.callers.push(Caller {
                    id,
                    presence,
                    is_plain,
                    first_at: now,
                    heard_at: now,
                    pushed_at: None,
                });
            }
            None => {}
        }
    }

    pub(crate) fn dismiss(&mut self, id: PeerId, sheet: &mut Sheet) {
        self.callers.retain(|caller| caller.id != id);
        sheet.rows.retain(|row| row.id != id);
    }

    /// Brings the sheet up to date with the callers and with `peer`, the host's own match.
    pub(crate) fn update<G: Game>(
        &mut self,
        sheet: &mut Sheet,
        circle: &mut Circle,
        peer: &mut Match<G>,
    ) {
        let seats = |sheet: &Sheet| -> Vec<_> {
            sheet.seated().map(|row| Row { ping_ms: 0, ..row.clone() }).collect()
        };
        let before = (!matches!(sheet.stage, RoomStage::Playing(..))).then(|| seats(sheet));
        self.drop_silent(sheet, &peer.local);
        self.admit(sheet, peer);
        self.seat(sheet, peer);
        let has_changed = before.is_some_and(|before| before != seats(sheet));
        self.move_stage(sheet, has_changed, peer);
        circle.update(sheet, &mut peer.local.endpoint);
        sheet.addresses = circle.addresses(&peer.local.endpoint);
        self.publish(sheet, &mut peer.local.endpoint);
    }

    /// Tells those who may have lost us who hosts.
    pub(crate) fn beacon(&mut self, circle: &Circle, endpoint: &mut Endpoint) {
        if endpoint.clock.is_due(&mut self.beacon_at, BEACON_INTERVAL) {
            let is_calling = |id| {
                self.caller(id).is_some_and(|it| endpoint.now() < it.heard_at + 2 * BEACON_INTERVAL)
            };
            let lost: Vec<_> = circle
                .ids()
                .filter(|&id| !is_calling(id) || self.since + REFRESH_INTERVAL > endpoint.now())
                .collect();
            lost.into_iter().for_each(|id| {
                endpoint.send(id, &Message::Room(RoomMessage::Host(self.authority)));
            });
        }
    }

    fn caller(&self, id: PeerId) -> Option<&Caller> {
        self.callers.iter().find(|caller| caller.id == id)
    }

    fn publish(&mut self, sheet: &mut Sheet, endpoint: &mut Endpoint) {
        let clock = endpoint.clock;
        let is_refreshing = clock.is_due(&mut self.refreshed_at, REFRESH_INTERVAL);
        for row in sheet.rows.iter_mut().filter(|row| is_refreshing || row.ping_ms == 0) {
            let ping_ms = endpoint.ping(row.id).unwrap_or_default().as_millis() as u16;
            // A version for each wobble would keep everyone acknowledging.
            if ping_ms.abs_diff(row.ping_ms) > row.ping_ms / 8 {
                row.ping_ms = ping_ms;
            }
        }
        if self.published.0.as_ref() != Some(sheet) {
            sheet.version += 1;
            self.published = (Some(sheet.clone()), Vec::new());
            value::write(sheet, &mut self.published.1);
            self.callers.iter_mut().for_each(|caller| caller.pushed_at = None);
        }
        let is_member = |caller: &&mut Caller| !caller.is_plain && sheet.row(caller.id).is_some();
        for caller in self.callers.iter_mut().filter(is_member) {
            let is_due = caller.presence.version != sheet.version
                && clock.is_due(&mut caller.pushed_at, PUSH_INTERVAL);
            if is_due || is_refreshing {
                endpoint.send(caller.id, &Message::Room(RoomMessage::Host(self.authority)));
            }
            for piece in Extent::whole(&self.published.1).pieces(Blob::Sheet).take_while(|_| is_due)
            {
                endpoint.send(
                    caller.id,
                    &Message::Room(RoomMessage::Sheet { version: sheet.version, piece }),
                );
            }
        }
    }
}
