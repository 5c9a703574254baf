//! The card that shows a room between matches: the last result, the seats and the spectators.

use std::time::Duration;

use foothold::Game;
use foothold::net::{End, Match, MemberId, Room, RoomPhase, Seat, Start};
use foothold_draw::palette::{self, Colour, GOAL, GROUND, GROUND_TOP, HAZARD, HOOK, PANEL, TEXT};
use foothold_draw::{Area, Font, Point, Scene};

use super::chat::called;
use crate::game::Tools;
use crate::output::{counted, plain};
use crate::window::hud::{self, MARGIN_PX, Words};

const COLUMNS: usize = 66;
const NAME_COLUMNS: usize = 22;

/// A row of words, each in its colour.
type Line = Vec<Words>;

pub(super) fn draw<T: Tools>(
    scene: &mut Scene,
    viewport: Area,
    room: &Room<T::Game>,
    code: Option<&str>,
    selected: Option<MemberId>,
) {
    let mut lines = room.previous().map(results::<T>).unwrap_or_default();
    let seats = room.seats();
    lines.extend(
        seats.iter().enumerate().map(|(slot, seat)| seat_line(slot, seat.as_ref(), selected)),
    );
    for member in room.members().iter().filter(|member| member.slots.is_empty()) {
        let text = format!(
            "{}   {:NAME_COLUMNS$} watching",
            cursor(selected == Some(member.id)),
            fit(&called(&member.name), NAME_COLUMNS)
        );
        lines.push(vec![(text, GROUND_TOP), (marks(member.is_host, member.is_me), GROUND_TOP)]);
    }
    lines.extend([Vec::new(), vec![prospect(room, &seats)]]);
    let locked = if room.is_locked() { " (locked)" } else { "" };
    let title = code.map_or(format!("Lobby{locked}"), |code| format!("Room {code}{locked}"));
    card(scene, viewport, &title, &lines);
}

fn results<T: Tools>(played: &Match<T::Game>) -> Vec<Line> {
    let Some((game, state)) = played.game().zip(played.committed_state()) else {
        return Vec::new();
    };
    let end = played.end().map(End::to_string).unwrap_or_default();
    let colour = if matches!(played.end(), Some(End::Finished)) { GOAL } else { HOOK };
    let heading = format!(
        "After {}, {}",
        hud::clock(game, played.committed_tick()),
        end.lines().next().unwrap_or_default()
    );
    let standings = hud::standings::<T>(game, state).into_iter().map(|words| vec![words]);
    [vec![(heading, colour)]].into_iter().chain(standings).chain([Vec::new()]).collect()
}

fn seat_line(slot: usize, seat: Option<&Seat>, selected: Option<MemberId>) -> Line {
    let Some(seat) = seat else { return vec![(format!("  {slot} open"), GROUND_TOP)] };
    let name = if seat.name.is_empty() { format!("Player {slot}") } else { plain(&seat.name) };
    let choice = fit(&plain(String::from_utf8_lossy(&seat.choice)), 10);
    vec![
        (
            format!(
                "{} {slot} {:NAME_COLUMNS$} ",
                cursor(selected == Some(seat.member)),
                fit(&name, NAME_COLUMNS)
            ),
            palette::player(slot),
        ),
        (format!("{choice:10} "), TEXT),
        if seat.is_ready { ("ready     ".into(), GOAL) } else { ("not ready ".into(), GROUND_TOP) },
        (format!("{:3} ms", seat.ping.as_millis()), quality(seat.ping)),
        (marks(seat.is_host, seat.is_me), GROUND_TOP),
    ]
}

/// What the room is waiting for.
fn prospect<G: Game>(room: &Room<G>, seats: &[Option<Seat>]) -> Words {
    let (settings, mut seated) = (room.settings().unwrap_or_default(), seats.iter().flatten());
    match (room.phase(), room.missing_players()) {
        (RoomPhase::Starting { left, .. }, _) => {
            (format!("Starting in {}", left.as_secs() + 1), GOAL)
        }
        (_, missing @ 1..) => (format!("Waiting for {}", counted(missing, "more player")), TEXT),
        _ if settings.start() == Start::ByHost => ("Waiting for the host to start".into(), TEXT),
        _ if seated.any(|seat| seat.is_me && !seat.is_ready) => {
            ("Press R when you are ready".into(), HOOK)
        }
        _ => ("Waiting for the others".into(), TEXT),
    }
}

pub(super) fn quality(ping: Duration) -> Colour {
    match ping.as_millis() {
        ..120 => GOAL,
        120..250 => HOOK,
        _ => HAZARD,
    }
}

fn cursor(is_selected: bool) -> char {
    if is_selected { '>' } else { ' ' }
}

fn marks(is_host: bool, is_me: bool) -> String {
    [(is_host, "  host"), (is_me, "  you")]
        .iter()
        .filter(|mark| mark.0)
        .map(|mark| mark.1)
        .collect()
}

pub(super) fn fit(text: &str, columns: usize) -> String {
    text.chars().take(columns).collect()
}

fn card(scene: &mut Scene, viewport: Area, title: &str, lines: &[Line]) {
    let (font, padding) = (Font::Body, 1.5 * MARGIN_PX);
    let (heading, row) = (Font::Title.cell().y + MARGIN_PX, font.cell().y + 4.0);
    let fitting = ((viewport.height() - heading - 3.0 * padding) / row) as usize;
    let lines = &lines[..lines.len().min(fitting)];
    let size = Point::new(COLUMNS as f64 * font.cell().x, heading + lines.len() as f64 * row);
    let corner = viewport.at(0.5, 0.4) - Point::new(size.x / 2.0, size.y * 0.4);
    let area = Area::new(corner.x, corner.y, size.x, size.y).grown(padding);
    scene.rounded(area.grown(1.0), 9.0, GROUND);
    scene.rounded(area, 8.0, PANEL);
    scene.text(corner, Font::Title, title, TEXT);
    for (index, line) in lines.iter().enumerate() {
        let mut column = 0;
        for (words, colour) in line {
            let words = fit(words, COLUMNS - column);
            let at = Point::new(column as f64 * font.cell().x, heading + index as f64 * row);
            scene.text(corner + at, font, &words, *colour);
            column += words.chars().count();
        }
    }
}
