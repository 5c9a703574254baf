//! From the lobby to a match, and back.

use super::{Caller, Host};
use crate::game::Game;
use crate::net::membership::applicants::Applicant;
use crate::net::session::peer::{Match, MatchPhase};
use crate::net::session::room::settings::RoomSettings;
use crate::net::wire::envelope::MatchId;
use crate::net::wire::message::{RoomStage, Roster, Row, Sheet, Start, Terms};

impl Host {
    /// `has_changed` says that a seat has, which starts a countdown or a roll call afresh.
    pub(super) fn move_stage<G: Game>(
        &mut self,
        sheet: &mut Sheet,
        has_changed: bool,
        peer: &Match<G>,
    ) {
        let (now, version) = (peer.local.now(), sheet.version + 1);
        self.is_starting &= sheet.taken().len() >= sheet.needed_players();
        let is_due = self.is_starting || rule_says_start(sheet);
        let countdown = RoomSettings(sheet.rules).countdown();
        let is_counted =
            self.is_starting || sheet.rules.start != Start::WhenReady || countdown.is_zero();
        let stage = match sheet.stage {
            RoomStage::Playing(began, _) if self.is_match_over(sheet, began, peer) => {
                sheet.played += 1;
                sheet.rows.retain(|row| !row.is_plain);
                self.callers.retain(|caller| !caller.is_plain);
                sheet.match_id = MatchId(peer.local.endpoint.fresh_number());
                RoomStage::Lobby
            }
            RoomStage::Playing(..) => return,
            RoomStage::Lobby if !is_due => return,
            RoomStage::Countdown(_) | RoomStage::RollCall(_) if has_changed || !is_due => {
                RoomStage::Lobby
            }
            RoomStage::Lobby if !is_counted => RoomStage::Countdown(version),
            RoomStage::Countdown(_) if !is_counted && now < self.staged_at + countdown => return,
            RoomStage::Lobby | RoomStage::Countdown(_) => RoomStage::RollCall(version),
            RoomStage::RollCall(called)
                if sheet.seated().all(|row| self.has_answered(row, sheet, called)) =>
            {
                self.is_starting = false;
                RoomStage::Playing(version, self.first_roster(sheet))
            }
            RoomStage::RollCall(_) => return,
        };
        (sheet.stage, self.staged_at) = (stage, now);
    }

    fn has_answered(&self, row: &Row, sheet: &Sheet, version: u32) -> bool {
        self.caller(row.id).is_some_and(|Caller { presence, heard_at, is_plain, .. }| {
            let has_heard =
                if *is_plain { *heard_at > self.staged_at } else { presence.version >= version };
            has_heard && presence.loaded == Some(sheet.match_id)
        })
    }

    fn first_roster(&self, sheet: &Sheet) -> Roster {
        let applicant =
            |row: &Row| Applicant { id: row.id, slots: row.slots, players: row.players.clone() };
        let mut seated: Vec<_> = sheet.seated().map(applicant).collect();
        seated.sort_by_key(|it| (it.id != self.authority.id, it.slots.iter().next()));
        Roster::first(
            Terms { last_tick: sheet.last_tick, longest_pause_ms: sheet.rules.longest_pause_ms },
            &seated,
        )
    }

    /// Whether everyone has heard that it `began`, and nobody plays it any more, nor do we watch.
    fn is_match_over<G: Game>(&self, sheet: &Sheet, began: u32, peer: &Match<G>) -> bool {
        let is_out = |row: &Row| {
            row.is_plain
                || self.caller(row.id).is_some_and(|Caller { presence, .. }| {
                    presence.version >= began
                        && !(presence.is_playing && presence.loaded == Some(sheet.match_id))
                })
        };
        sheet.rows.iter().all(is_out)
            && peer.roster().is_none()
            && !matches!(peer.phase, MatchPhase::Finishing(_) | MatchPhase::Ended(_))
    }
}

fn rule_says_start(sheet: &Sheet) -> bool {
    let are_ready = sheet.seated().all(|row| row.is_ready);
    match sheet.rules.start {
        Start::WhenReady => are_ready && sheet.taken().len() >= sheet.needed_players(),
        Start::WhenFull => sheet.free().is_empty() && (are_ready || sheet.played == 0),
        Start::ByHost => false,
    }
}
