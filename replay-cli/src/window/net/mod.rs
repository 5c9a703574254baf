//! A room over the network: its lobby, its matches and their results.

mod chat;
mod commands;
mod lobby;

use std::time::{Duration, Instant};

use foothold::net::{End, MemberId, Room, RoomEvent, RoomPhase, Route, Status};
use foothold::session::Session;
use foothold::sim::BodyId;
use foothold_draw::palette::{self, GOAL, GROUND_TOP, HAZARD, HOOK, TEXT};
use foothold_draw::{Camera, Follow, Font, Point, Scene};
use miette::{Result, ensure};

use super::Screen;
use super::controls::{Action, Controls};
use super::hud::{self, Hint, Hud, Words};
use super::keys::Pad;
use crate::artist::Artist;
use crate::game::Tools;
use crate::output::plain;
use crate::room::Steward;
use chat::Chat;

/// A shorter stall is not worth covering the game for.
const NOTICEABLE_STALL: Duration = Duration::from_millis(500);
/// How long the depth of a rollback stays on the screen.
const ROLLBACK_SHOWN: Duration = Duration::from_secs(1);
const LABEL_COLUMNS: usize = 16;

/// Stays in a room until the user closes the window, and hands it back to be concluded.
pub(crate) fn show_room<T: Tools, S: Steward<T>>(
    room: Room<T::Game>,
    local_players: usize,
    code: Option<String>,
    steward: S,
) -> Result<(Room<T::Game>, S)> {
    let instead = "add --headless, which needs no window; a bot then plays";
    ensure!(local_players <= 2, help = instead, "a keyboard has keys for 2 players at most");
    let start = move || {
        let now = Instant::now();
        Ok(Netplay {
            session: Session::in_room(room),
            steward,
            code,
            pads: Pad::<T>::for_players(local_players),
            chat: Chat::default(),
            selected: None,
            artist: None,
            follow: Follow::default(),
            clock: now,
            last_advance: now,
            last_rollback: now,
        })
    };
    let netplay = super::show::<T, _>("Match", instead, start)?;
    Ok((netplay.session.into_room().expect(IS_A_ROOM), netplay.steward))
}

const IS_A_ROOM: &str = "the session is a room";

struct Netplay<T: Tools, S> {
    session: Session<T::Game>,
    steward: S,
    code: Option<String>,
    pads: Vec<Pad<T>>,
    chat: Chat,
    selected: Option<MemberId>,
    /// For the game that is shown, once it is known.
    artist: Option<Artist<T>>,
    follow: Follow,
    clock: Instant,
    last_advance: Instant,
    last_rollback: Instant,
}

impl<T: Tools, S: Steward<T>> Netplay<T, S> {
    fn room(&self) -> &Room<T::Game> {
        self.session.room().expect(IS_A_ROOM)
    }

    fn obey(&mut self, controls: &Controls) {
        let room = self.session.room_mut().expect(IS_A_ROOM);
        for action in controls.actions() {
            match *action {
                _ if self.chat.typing.is_some() => self.chat.type_into(room, action),
                // By its character, which follows the key's press and would otherwise be typed.
                Action::Type('t' | 'T') if commands::is_at_rest(room) => {
                    self.chat.typing = Some(String::new());
                }
                Action::Press(key, _) => {
                    commands::press(room, key, &mut self.selected)
                        .unwrap_or_else(|it| self.chat.warn(it));
                }
                _ => {}
            }
        }
    }

    fn update(&mut self, controls: &Controls) {
        let inputs: Vec<_> = self.pads.iter_mut().map(|pad| pad.poll(controls)).collect();
        let (rollbacks, had_game) =
            (self.room().current().stats().rollbacks, self.room().current().game().is_some());
        self.session
            .update(self.clock.elapsed(), if self.chat.typing.is_some() { &[] } else { &inputs });
        let room = self.session.room_mut().expect(IS_A_ROOM);
        room.events().iter().for_each(|event| self.chat.take(event));
        self.steward.attend(room).iter().for_each(|warning| self.chat.warn(warning));
        if room.events().contains(&RoomEvent::MatchStarted) {
            room.take_previous().into_iter().for_each(|played| self.steward.take(played));
            (self.artist, self.chat.typing, self.selected) = (None, None, None);
        } else if had_game != room.current().game().is_some() {
            self.artist = None;
        }
        if room.current().stats().rollbacks != rollbacks {
            self.last_rollback = Instant::now();
        }
        if room.current().status() != Status::Stalled {
            self.last_advance = Instant::now();
        }
    }

    fn draw_match(&mut self, scene: &mut Scene, hud: &Hud, seconds: f64) -> Option<()> {
        let (frame, slots) = (self.session.frame()?, self.session.local_slots());
        self.follow.favourite = slots.first().copied();
        let camera = Artist::<T>::camera(&mut self.follow, &frame, hud.viewport, seconds);
        self.artist.get_or_insert_with(|| Artist::new(frame.game)).draw(scene, &camera, &frame);
        for (pad, &slot) in self.pads.iter().zip(slots) {
            pad.draw_sight(scene, &camera, &frame, slot);
        }
        self.draw_names(scene, &camera)
    }

    /// Over each player: the name, and for another machine's the quality of our link to it.
    fn draw_names(&self, scene: &mut Scene, camera: &Camera) -> Option<()> {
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

    fn status(&self) -> Vec<Words> {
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

    fn draw_card(&self, scene: &mut Scene, hud: &Hud) {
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

impl<T: Tools, S: Steward<T>> Screen for Netplay<T, S> {
    fn frame(&mut self, scene: &mut Scene, controls: &Controls, seconds: f64) -> Result<()> {
        self.obey(controls);
        self.update(controls);
        let slots = self.session.local_slots();
        let pads = self.pads.iter().zip(slots).filter(|_| !commands::is_at_rest(self.room()));
        let hints =
            pads.flat_map(|(pad, &slot)| pad.hints(Some(slot))).chain(commands::hints(self.room()));
        let hud = Hud::new(scene.screen(), hints.chain([Hint::new("Esc", "leave")]));
        let seats: String = slots.iter().map(|slot| format!("  player {slot}")).collect();
        let name = self.session.frame().map_or("Match", |frame| hud::level_name(&frame, "Match"));
        let title = format!("{name}{seats}");

        self.draw_match(scene, &hud, seconds);
        hud.draw(scene, &title, &self.status());
        self.draw_card(scene, &hud);
        self.chat.draw(scene, hud.viewport);
        Ok(())
    }

    /// It says goodbye first, so that the others play on at once.
    fn may_close(&mut self) -> bool {
        self.session.leave();
        self.room().end().is_some()
    }
}
