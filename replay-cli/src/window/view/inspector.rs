//! Inputs, state and events as text.

use foothold::game::{Checksum, Stamped};
use foothold::replay::Diff;
use foothold::sim::{Event, Input, Player, View};
use foothold::{Game, Tick};
use serde_json::Value;

use super::Recording;
use crate::draw::font::Font;
use crate::draw::palette::{self, GROUND_TOP, HAZARD, PANEL, TEXT};
use crate::draw::{Area, Point, Scene};
use crate::window::hud::{MARGIN_PX, Words};

const RECENT_EVENTS: usize = 4;
const MOST_DIFF_LINES: usize = 8;
const LINE_PX: f64 = 18.0;

pub(super) fn draw(
    scene: &mut Scene,
    viewport: Area,
    recordings: &[Recording],
    diff: Option<&Diff>,
    tick: Tick,
) {
    let mut lines: Vec<Words> = recordings.iter().enumerate().flat_map(state).collect();
    if let Some(diff) = diff {
        // The fields are those of one tick, so elsewhere they would mislead.
        let shown = if diff.tick == Some(tick) { MOST_DIFF_LINES } else { 1 };
        let colour = if diff.same { GROUND_TOP } else { HAZARD };
        lines.extend(diff.to_string().lines().take(shown).map(|line| (line.to_owned(), colour)));
    }
    let inside = viewport.grown(-1.5 * MARGIN_PX);
    let width = panel(scene, inside.min, 0.0, &lines);
    let events = recent_events(&recordings[0], tick);
    if events
        .iter()
        .all(|(line, _)| width + Font::Small.width(line) < inside.width() - 2.0 * MARGIN_PX)
    {
        panel(scene, inside.at(1.0, 0.0), 1.0, &events);
    }
}

/// `at` is this share of the way along its top. Returns its width.
fn panel(scene: &mut Scene, at: Point, share: f64, lines: &[Words]) -> f64 {
    let width = lines.iter().map(|(line, _)| Font::Small.width(line)).fold(0.0, f64::max);
    let area = Area::new(at.x - share * width, at.y, width, lines.len() as f64 * LINE_PX);
    if !lines.is_empty() {
        scene.rounded(area.grown(MARGIN_PX * 0.7), 6.0, PANEL.faded(0.88));
    }
    for (row, (line, colour)) in lines.iter().enumerate() {
        scene.text(area.min + Point::new(0.0, row as f64 * LINE_PX), Font::Small, line, *colour);
    }
    width
}

fn state((place, recording): (usize, &Recording)) -> Vec<Words> {
    let (game, state) = (recording.replay.game(), recording.reel.state());
    let name = if place == 0 { String::new() } else { format!("ghost {}, ", recording.name) };
    let heading = format!("{name}tick {}, checksum {}", state.tick(), Checksum::of(game, state));
    let inputs = recording.replay.inputs(state.tick());
    let players = state.players().iter().enumerate().map(|(slot, player)| {
        let input = inputs.get(slot).copied().flatten().unwrap_or_default();
        (format!("{slot} {}", row(game.view(state), player, input)), palette::player(slot))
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
    format!("x{x:8.2}  y{y:8.2}  vx{vx:6.1}  vy{vy:7.1}  {doing:8}  {input:18}")
}

/// The latest last, and those of this very tick bright.
fn recent_events(recording: &Recording, tick: Tick) -> Vec<Words> {
    let events = recording.replay.events();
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
        (format!("{:>5} {:30}", stamped.tick, words.concat()), colour)
    };
    past[past.len().saturating_sub(RECENT_EVENTS)..].iter().map(line).collect()
}
