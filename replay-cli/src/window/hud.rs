//! What surrounds the level: a status bar, the keys, and messages.

use foothold::present::{Frame, Presentable};
use foothold::sim::{Player, State};
use foothold::{Game, Tick};
use foothold_draw::Font;
use foothold_draw::palette::{self, Colour, GROUND, GROUND_TOP, PANEL, TEXT};
use foothold_draw::{Area, Point, Scene};

use crate::game::{StateOf, Tools};

pub(super) const MARGIN_PX: f64 = 14.0;
const BAR_PX: f64 = 36.0;
const ROW_PX: f64 = 28.0;
const CAP_PADDING_PX: f64 = 6.0;

/// Some words in a colour.
pub(super) type Words = (String, Colour);

/// A key and what it does.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hint {
    pub(super) keys: &'static str,
    pub(super) action: &'static str,
    pub(super) colour: Colour,
}

impl Hint {
    pub(super) const fn new(keys: &'static str, action: &'static str) -> Self {
        Self { keys, action, colour: TEXT }
    }

    fn cap_width(self) -> f64 {
        Font::Small.width(self.keys) + 2.0 * CAP_PADDING_PX
    }

    fn width(self) -> f64 {
        self.cap_width() + CAP_PADDING_PX + Font::Small.width(self.action)
    }
}

/// Shown where a map has art.
pub(super) const LOOK_HINT: Hint = Hint::new("F2", "shapes");

/// The bars at the top and the bottom of the window.
pub(super) struct Hud {
    /// What is left between them.
    pub(super) viewport: Area,
    /// From the corner of the bottom bar.
    hints: Vec<(Point, Hint)>,
}

impl Hud {
    /// The hints take as many rows as they need.
    pub(super) fn new(screen: Area, hints: impl IntoIterator<Item = Hint>) -> Self {
        let (mut at, mut placed) = (Point::new(MARGIN_PX, (BAR_PX - ROW_PX) / 2.0), Vec::new());
        for hint in hints {
            if at.x > MARGIN_PX && at.x + hint.width() > screen.width() {
                at = Point::new(MARGIN_PX, at.y + ROW_PX);
            }
            placed.push((at, hint));
            at.x += hint.width() + 1.25 * MARGIN_PX;
        }
        let height = screen.height() - BAR_PX - (at.y + (BAR_PX + ROW_PX) / 2.0);
        Self { viewport: Area::new(0.0, BAR_PX, screen.width(), height.max(1.0)), hints: placed }
    }

    /// Draws over the level, with `status` from the right.
    pub(super) fn draw(&self, scene: &mut Scene, title: &str, status: &[Words]) {
        let (screen, font) = (scene.screen(), Font::Body);
        let bottom = screen.bottom(screen.max.y - self.viewport.max.y);
        scene.rect(screen.top(BAR_PX), PANEL);
        scene.rect(bottom, PANEL);

        let mut at = Point::new(screen.max.x + MARGIN_PX, (BAR_PX - font.cell().y) / 2.0);
        for (words, colour) in status.iter().rev() {
            at.x -= font.width(words) + 2.0 * MARGIN_PX;
            scene.text(at, font, words, *colour);
        }
        let fitting = (at.x - 2.0 * MARGIN_PX) / font.cell().x;
        let title: String = title.chars().take(fitting as usize).collect();
        scene.text(Point::new(MARGIN_PX, at.y), font, &title, TEXT);

        for &(at, hint) in &self.hints {
            let cap =
                Area::new(at.x, at.y + 3.0, hint.cap_width(), ROW_PX - 6.0).shifted(bottom.min);
            scene.rounded(cap, 4.0, GROUND);
            scene.centred_text(cap.centre(), Font::Small, hint.keys, hint.colour);
            let beside = cap.at(1.0, 0.5) + Point::new(CAP_PADDING_PX, -Font::Small.cell().y / 2.0);
            scene.text(beside, Font::Small, hint.action, GROUND_TOP);
        }
    }
}

/// A card near the top of the viewport. Long lines wrap, and those that do not fit are cut.
pub(super) fn message(
    scene: &mut Scene,
    viewport: Area,
    (title, colour): (&str, Colour),
    text: &str,
) {
    let (font, padding) = (Font::Body, 1.5 * MARGIN_PX);
    let heading = Font::Title.cell().y + MARGIN_PX / 2.0;
    let room = viewport.grown(-2.0 * padding).size() - Point::new(0.0, heading);
    let mut lines = wrapped(text, (room.x / font.cell().x) as usize);
    lines.truncate((room.y / font.cell().y) as usize);

    let widths = lines.iter().map(|line| font.width(line));
    let width = widths.fold(Font::Title.width(title), f64::max);
    let height = heading + lines.len() as f64 * font.cell().y;
    let corner = viewport.at(0.5, 0.0)
        + Point::new(-width / 2.0, 2.0 * padding + (room.y + heading - height).max(0.0) / 6.0);
    let card = Area::new(corner.x, corner.y, width, height).grown(padding);
    scene.rounded(card.grown(1.0), 9.0, GROUND);
    scene.rounded(card, 8.0, PANEL);
    scene.text(corner, Font::Title, title, colour);
    for (row, line) in lines.iter().enumerate() {
        let down = Point::new(0.0, heading + row as f64 * font.cell().y);
        scene.text(corner + down, font, line, TEXT);
    }
}

/// Breaks lines at a space where it can.
fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for mut rest in text.lines() {
        while let Some((limit, _)) = rest.char_indices().nth(columns.max(1)) {
            let (line, more) = rest.split_at(rest[..limit].rfind(' ').map_or(limit, |at| at + 1));
            lines.push(line.to_owned());
            rest = more;
        }
        lines.push(rest.to_owned());
    }
    lines
}

/// A tick as minutes and seconds.
pub(super) fn clock(game: &impl Game, tick: Tick) -> String {
    let hundredths = u64::from(tick) * 100 / u64::from(game.tick_rate());
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

/// The game's own status, and the time of each player who has reached the goal.
pub(super) fn standings<T: Tools>(game: &T::Game, state: &StateOf<T>) -> Vec<Words> {
    let finish = |(slot, player): (usize, &Player)| {
        let time = clock(game, player.finished()?);
        Some((format!("Player {slot}  {time}"), palette::player(slot)))
    };
    let players = T::Game::world(state).map_or(&[][..], State::players);
    let own = Some(T::status(game, state)).filter(|it| !it.is_empty()).map(|it| (it, TEXT));
    own.into_iter().chain(players.iter().enumerate().filter_map(finish)).collect()
}

/// The name of the stage that is being played, or else `fallback`.
pub(super) fn level_name<'a, G: Presentable>(frame: &Frame<'a, G>, fallback: &'a str) -> &'a str {
    let name = frame.picture().map(|picture| &*picture.view().level().def().name);
    name.filter(|it| !it.is_empty()).unwrap_or(fallback)
}
