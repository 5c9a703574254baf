//! What is drawn over a room's match: names, the status bar, and a card for when play stands still.

use std::time::Duration;

use foothold::net::{End, RoomPhase, Route, Status};
use foothold::sim::BodyId;
use foothold_draw::palette::{self, GOAL, GROUND_TOP, HAZARD, HOOK, TEXT};
use foothold_draw::{Camera, Font, Point, Scene};

use super::{Netplay, chat, lobby};
use crate::game::Tools;
use crate::output::plain;
use crate::room::Steward;
use crate::window::hud::{self, Hud, Words};

/// A shorter stall is not worth covering the game for.
const NOTICEABLE_STALL: Duration = Duration::from_millis(500);
/// How long the depth of a rollback stays on the screen.
const ROLLBACK_SHOWN: Duration = Duration::from_secs(1);
const LABEL_COLUMNS: usize = 16;

impl<T: Tools, S: Steward<T>> Netplay<T, S> {
    /// Over each player: the name, and for another machine's the quality of our link to it.
    pub(super) fn draw_names(&self, scene: &mut Scene, camera: &Camera) -> Option<()> {
        let (picture, peer) = (self.session.picture()?, self.room().current());
        for (slot, name) in
            peer.names().iter().enumerate().filter(|_| self.room().phase() == RoomPhase::Playing)
        {
            let Some(body) = picture.body(BodyId::Player(slot)) else { continue };
            let body = foothold_draw::Area::from(body);
            let (name, font) = (lobby::fit(&plain(name), LABEL_COLUMNS), Font::Small);
            let at = camera.project(body.at(0.5, 0.0)) - Point::new(0.0, 1.75 * font.cell().y);
            scene.centred_text(at, font, &name, palette::player(slot));
            if let Some(link) = peer.stats().links.iter().find(|link| link.slots.contains(&slot)) {
                let beside = if name.is_empty() { 0.0 } else { font.width(&name) / 2.0 + 7.0 };
                scene.disc(at + Point::new(beside, 0.0), 3.0, lobby::quality(link.ping));
            }
        }
        Some(())
    }

    pub(super) fn status(&self) -> Vec<Words> {
        let (Some(frame), peer) = (self.session.frame(), self.room().current()) else {
            return vec![];
        };
        let (stats, mut status) = (peer.stats(), hud::standings::<T>(frame.game, frame.state));
        if peer.no_majority_from().is_some() {
            status.push(("no majority".into(), HAZARD));
        }
        if peer.local_slots().is_empty() && self.room().phase() == RoomPhase::Playing {
            status.push(("watching".into(), GROUND_TOP));
        } else if !stats.links.is_empty() {
            let is_recent = self.last_rollback.elapsed() < ROLLBACK_SHOWN;
            let depth = if is_recent { stats.last_rollback_depth } else { 0 };
            let is_indirect = stats.links.iter().any(|link| link.route != Route::Direct);
            let how = if is_indirect { ", relayed" } else { "" };
            status.push((
                format!("ping {:3} ms{how}", stats.ping().as_millis()),
                lobby::quality(stats.ping()),
            ));
            status.push((format!("delay {}", stats.input_delay), GROUND_TOP));
            status.push((format!("rollback {depth:2}"), if depth > 0 { HOOK } else { GROUND_TOP }));
        }
        status.push((hud::clock(frame.game, self.session.tick()), TEXT));
        status
    }

    pub(super) fn draw_card(&self, scene: &mut Scene, hud: &Hud) {
        let (room, status) = (self.room(), self.room().current().status());
        let title = match (room.end(), room.phase(), status) {
            (Some(End::Finished), ..) => ("Match over", GOAL),
            (Some(End::Left | End::Abandoned), ..) => ("Match over", TEXT),
            (Some(_), ..) if room.match_count() == 0 => ("No match", HAZARD),
            (Some(_), ..) => ("Match stopped", HAZARD),
            (_, RoomPhase::Lobby | RoomPhase::Starting { .. }, _) if room.settings().is_some() => {
                return lobby::draw::<T>(
                    scene,
                    hud.viewport,
                    room,
                    self.code.as_deref(),
                    self.selected,
                );
            }
            (.., Status::Playing | Status::CarryingOn | Status::Watching) => return,
            (.., Status::Stalled) if self.last_advance.elapsed() < NOTICEABLE_STALL => return,
            (.., Status::Paused { .. }) => ("Paused", HOOK),
            (.., Status::TooSlow) => ("Too slow", HAZARD),
            (.., Status::Waiting { .. }) => ("Lobby", TEXT),
            _ => ("One moment", TEXT),
        };
        let text = match (room.end(), status) {
            (Some(end), _) => format!("{end}\n{}\nEsc closes the window.", self.standings()),
            (_, Status::Paused { by, left, .. }) => self.describe_pause(by, left),
            _ => status.to_string(),
        };
        hud::message(scene, hud.viewport, title, &text);
    }

    fn standings(&self) -> String {
        let standings =
            self.session.frame().map(|frame| hud::standings::<T>(frame.game, frame.state));
        standings.into_iter().flatten().map(|(words, _)| words + "\n").collect()
    }

    fn describe_pause(&self, slot: usize, left: Option<Duration>) -> String {
        let name = self.room().current().names().get(slot).filter(|name| !name.is_empty());
        let mut text = format!("by {}", name.map_or(format!("player {slot}"), plain));
        text.extend(left.map(|left| format!(", for up to {} more seconds", left.as_secs() + 1)));
        let selected =
            self.room().members().into_iter().find(|member| Some(member.id) == self.selected);
        text.extend(selected.map(|member| format!("\nDel kicks {}", chat::called(&member.name))));
        text
    }
}
