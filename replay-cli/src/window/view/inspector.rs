//! Inputs, state and events as text.

use foothold::game::{Checksum, Stamped};

use foothold::Game;
use foothold::sim::{Event, Input, Player, View};
use serde_json::Value;

use super::Recording;
use crate::draw::font::Font;
use crate::draw::palette::{self, GROUND_TOP, PANEL, TEXT};
use crate::draw::{Area, Point, Scene};
use crate::window::hud::{MARGIN_PX, Words};

const RECENT_EVENTS: usize = 8;
const LINE_PX: f64 = 18.0;

/// It has a heading, a line for each player, and one for events.
pub(super) fn height_px(recordings: &[Recording]) -> f64 {
    let players = recordings.iter().map(|recording| recording.replay.game().players()).max();
    (players.unwrap_or(0) + 2) as f64 * LINE_PX + MARGIN_PX / 2.0
}

/// A column for each replay, and under them the first one's latest events.
pub(super) fn draw(scene: &mut Scene, area: Area, recordings: &[Recording]) {
    scene.rect(area, PANEL);
    let mut corner = area.min + Point::new(MARGIN_PX, MARGIN_PX / 2.0);
    for column in recordings.iter().enumerate().map(state) {
        let mut right = area.centre().x;
        for (row, (line, colour)) in column.iter().enumerate() {
            let at = corner + Point::new(0.0, row as f64 * LINE_PX);
            right = right.max(scene.text(at, Font::Small, line, *colour).x);
        }
        corner.x = right + MARGIN_PX;
    }
    let mut at = area.at(0.0, 1.0) + Point::new(MARGIN_PX, -LINE_PX);
    for (words, colour) in recent_events(&recordings[0]) {
        if at.x + Font::Small.width(&words) > area.max.x {
            break;
        }
        at = scene.text(at, Font::Small, &words, colour) + Point::new(2.0 * MARGIN_PX, 0.0);
    }
}

fn state((place, recording): (usize, &Recording)) -> Vec<Words> {
    let (game, state) = (recording.replay.game(), recording.reel.state());
    let name = if place == 0 { String::new() } else { format!("ghost {}, ", recording.name) };
    let heading = format!("{name}tick {}, checksum {}", state.tick(), Checksum::of(game, state));
    let inputs = recording.replay.inputs(state.tick());
    let players = state.players().iter().enumerate().map(|(slot, player)| {
        let input = inputs.get(slot).copied().flatten().unwrap_or_default();
        (format!("player {slot}  {}", row(game.view(state), player, input)), palette::player(slot))
    });
    [(heading, GROUND_TOP)].into_iter().chain(players).collect()
}

fn row(view: View<'_>, player: &Player, input: Input) -> String {
    let doing = [
        (!player.is_present(), "absent"),
        (!player.is_alive(), "dead"),
        (player.rope().is_some(), "hooked"),
        (player.is_climbing(), "climbing"),
        (player.body().is_grounded(), "grounded"),
    ];
    let doing = doing.into_iter().find(|it| it.0).map_or("airborne", |it| it.1);
    let Point { x, y } = player.body().rect().min.into();
    let Point { x: vx, y: vy } =
        Point::from(player.body().velocity()) * f64::from(view.level().def().tick_rate);
    format!("x {x:<8.2} y {y:<8.2} vx {vx:<6.1} vy {vy:<6.1}  {doing:8}  {input}")
}

/// The latest first, and those of this very tick bright.
fn recent_events(recording: &Recording) -> Vec<Words> {
    let (events, tick) = (recording.replay.events(), recording.reel.state().tick());
    let past = &events[..events.partition_point(|event| event.tick <= tick)];
    let line = |stamped: &Stamped<Event>| {
        let described =
            serde_json::to_value(recording.replay.game().describe_event(&stamped.event));
        let described = described.unwrap_or_default();
        let words = ["kind", "player", "platform", "zone"].map(|key| match &described[key] {
            Value::Null => String::new(),
            Value::String(word) => format!(" {word}"),
            other => format!(" {key} {other}"),
        });
        let colour = if stamped.tick == tick { TEXT } else { GROUND_TOP };
        (format!("{}:{}", stamped.tick, words.concat()), colour)
    };
    past.iter().rev().take(RECENT_EVENTS).map(line).collect()
}
