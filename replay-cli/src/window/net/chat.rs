//! What is said in a room, and the line that is being typed.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use foothold::Game;
use foothold::net::{Room, RoomEvent};
use foothold_draw::palette::{GROUND_TOP, HAZARD, HOOK, PANEL, TEXT};
use foothold_draw::{Area, Font, Point, Scene};
use miniquad::KeyCode;

use crate::output::plain;
use crate::window::controls::Action;
use crate::window::hud::{MARGIN_PX, Words};

const LINES: usize = 6;
const SHOWN_FOR: Duration = Duration::from_secs(12);
const MAX_TYPED_CHARS: usize = 100;

#[derive(Default)]
pub(super) struct Chat {
    lines: VecDeque<(Words, Instant)>,
    pub(super) typing: Option<String>,
}

impl Chat {
    pub(super) fn take(&mut self, event: &RoomEvent) {
        match event {
            RoomEvent::Joined { name, .. } => {
                self.add((format!("{} is here", called(name)), GROUND_TOP));
            }
            RoomEvent::Left { name, .. } => {
                self.add((format!("{} has gone", called(name)), GROUND_TOP));
            }
            RoomEvent::Message { name, bytes, .. } => {
                self.add((
                    format!("{}: {}", called(name), plain(String::from_utf8_lossy(bytes))),
                    TEXT,
                ));
            }
            RoomEvent::ChoiceRefused { reason, .. } => self.warn(reason),
            _ => {}
        }
    }

    pub(super) fn warn(&mut self, text: impl std::fmt::Display) {
        self.add((plain(text), HAZARD));
    }

    fn add(&mut self, words: Words) {
        self.lines.truncate(LINES - 1);
        self.lines.push_front((words, Instant::now()));
    }

    /// Takes a key into the line that is being typed, and sends that on Enter.
    pub(super) fn type_into<G: Game>(&mut self, room: &mut Room<G>, action: &Action) {
        let Some(line) = &mut self.typing else { return };
        match *action {
            Action::Type(character) if line.chars().count() < MAX_TYPED_CHARS => {
                line.push(character);
            }
            Action::Press(KeyCode::Backspace, _) => _ = line.pop(),
            Action::Press(KeyCode::Enter | KeyCode::KpEnter, _) => {
                let line = self.typing.take().filter(|line| !line.trim().is_empty());
                if let Some(Err(error)) = line.map(|line| room.send_to_all(line)) {
                    self.warn(error);
                }
            }
            _ => {}
        }
    }

    /// In the bottom left corner, newest last.
    pub(super) fn draw(&self, scene: &mut Scene, viewport: Area) {
        let font = Font::Body;
        let typed = self.typing.iter().map(|line| (format!("> {line}_"), HOOK));
        let said = self
            .lines
            .iter()
            .filter(|(_, at)| at.elapsed() < SHOWN_FOR)
            .map(|(words, _)| words.clone());
        let columns = ((viewport.width() - 3.0 * MARGIN_PX) / font.cell().x) as usize;
        for (row, (text, colour)) in (1..).zip(typed.chain(said)) {
            let text: String = text.chars().take(columns).collect();
            let at = viewport.at(0.0, 1.0)
                + Point::new(MARGIN_PX, -f64::from(row) * (font.cell().y + 6.0) - 4.0);
            scene.rounded(
                Area::new(at.x, at.y, font.width(&text), font.cell().y).grown(3.0),
                4.0,
                PANEL.faded(0.85),
            );
            scene.text(at, font, &text, colour);
        }
    }
}

/// A name, as text that is safe to show.
pub(super) fn called(name: &str) -> String {
    if name.is_empty() { "Someone".to_owned() } else { plain(name) }
}
