//! A room over the network: its lobby, its matches and their results.

mod chat;
mod commands;
mod lobby;
mod overlay;

use std::time::Instant;

use foothold::net::{MemberId, Room, RoomEvent, Status};
use foothold::session::Session;
use foothold_draw::{Follow, Scene};
use miette::{Result, ensure};

use super::controls::{Action, Controls};
use super::hud::{self, Hint, Hud};
use super::keys::Pad;
use super::screen::Screen;
use crate::artist::Artist;
use crate::game::Tools;
use crate::room::Steward;
use chat::Chat;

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
