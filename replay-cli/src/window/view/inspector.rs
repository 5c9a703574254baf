//! Inputs, state and events as text.

use foothold::Game;
use foothold::game::{Checksum, Stamped};
use foothold::present::{Frame, Presentable};
use foothold::sim::{Platformer, Player, View};
use foothold_draw::palette::{self, ENTITY, GROUND_TOP, PANEL, TEXT};
use foothold_draw::{Area, Font, Point, Scene};
use serde_json::Value;

use crate::game::{InputOf, Tools};
use crate::load::Playback;
use crate::window::hud::{MARGIN_PX, Words};

const RECENT_EVENTS: usize = 8;
const LINE_PX: f64 = 18.0;

/// It has a heading, a line for each player, one for events, and one for a game's own state.
pub(super) fn height_px<T: Tools>(playbacks: &[Playback<T::Game>]) -> f64 {
    let players = playbacks.iter().map(|playback| playback.replay().game().players()).max();
    (players.unwrap_or(0) + 2 + usize::from(has_own_state::<T>())) as f64 * LINE_PX
        + MARGIN_PX / 2.0
}

/// A column for each replay, and under them the first one's latest events.
pub(super) fn draw<T: Tools>(scene: &mut Scene, area: Area, playbacks: &[Playback<T::Game>]) {
    scene.rect(area, PANEL);
    let mut corner = area.min + Point::new(MARGIN_PX, MARGIN_PX / 2.0);
    let chars = (area.width() / Font::Small.cell().x) as usize / playbacks.len();
    for column in playbacks.iter().enumerate().map(|it| state::<T>(it, chars)) {
        let mut right = area.centre().x;
        for (row, (line, colour)) in column.iter().enumerate() {
            let at = corner + Point::new(0.0, row as f64 * LINE_PX);
            right = right.max(scene.text(at, Font::Small, line, *colour).x);
        }
        corner.x = right + MARGIN_PX;
    }
    let mut at = area.at(0.0, 1.0) + Point::new(MARGIN_PX, -LINE_PX);
    for (words, colour) in recent_events(&playbacks[0]) {
        if at.x + Font::Small.width(&words) > area.max.x {
            break;
        }
        at = scene.text(at, Font::Small, &words, colour) + Point::new(2.0 * MARGIN_PX, 0.0);
    }
}

fn state<T: Tools>((place, playback): (usize, &Playback<T::Game>), chars: usize) -> Vec<Words> {
    let (frame, tick) = (playback.frame(), playback.tick());
    let name = if place == 0 { String::new() } else { format!("ghost {}, ", playback.name) };
    let heading = format!("{name}tick {tick}, checksum {}", Checksum::of(frame.game, frame.state));
    let (inputs, view) = (playback.replay().inputs(tick), frame.picture().map(|it| it.view()));
    let players = (0..frame.game.players()).map(|slot| {
        let input = words::<T>(inputs.get(slot).copied().flatten().unwrap_or_default());
        let body = view.and_then(|view| Some(row(view, view.players().get(slot)?)));
        (format!("player {slot}  {}{input}", body.unwrap_or_default()), palette::player(slot))
    });
    let own = has_own_state::<T>().then(|| (own_state(&frame, chars), ENTITY));
    [(heading, GROUND_TOP)].into_iter().chain(players).chain(own).collect()
}

fn has_own_state<T: Tools>() -> bool {
    T::Game::ID != Platformer::ID
}

/// The first `chars` of what a trace has besides the platformer's state.
fn own_state<G: Presentable>(frame: &Frame<'_, G>, chars: usize) -> String {
    let mut own = serde_json::to_value(frame.game.describe_state(frame.state)).unwrap_or_default();
    let ours = frame.game.platformer().zip(G::world(frame.state));
    let ours = ours.and_then(|(game, state)| serde_json::to_value(game.describe_state(state)).ok());
    if let Some((fields, ours)) = own.as_object_mut().zip(ours) {
        fields.retain(|key, _| ours.get(key).is_none());
    }
    own.to_string().chars().filter(|&it| it != '"').take(chars).collect()
}

/// As a script has it.
fn words<T: Tools>(input: InputOf<T>) -> String {
    let pad = T::Game::pad(&mut { input }).map(|pad| pad.to_string());
    let held = T::BUTTONS.iter().filter(|button| {
        let mut pressed = input;
        (button.press)(&mut pressed);
        pressed == input
    });
    pad.as_deref().into_iter().chain(held.map(|button| button.word)).collect::<Vec<_>>().join(" ")
}

fn row(view: View<'_>, player: &Player) -> String {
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
    format!("x {x:<8.2} y {y:<8.2} vx {vx:<6.1} vy {vy:<6.1}  {doing:8}  ")
}

/// The latest first, and those of this very tick bright.
fn recent_events<G: Presentable>(playback: &Playback<G>) -> Vec<Words> {
    let (events, tick) = (playback.replay().events(), playback.tick());
    let past = &events[..events.partition_point(|event| event.tick <= tick)];
    let line = |stamped: &Stamped<G::Event>| {
        let described =
            serde_json::to_value(playback.replay().game().describe_event(&stamped.event));
        let described = described.unwrap_or_default();
        let words = ["kind", "player", "platform", "zone"].map(|key| match &described[key] {
            Value::Null => String::new(),
            Value::String(word) => format!(" {word}"),
            other => format!(" {key} {other}"),
        });
        let is_ours = G::world_event(&stamped.event).is_some();
        let words = if is_ours { words.concat() } else { format!(" {described}").replace('"', "") };
        let colour = if stamped.tick == tick { TEXT } else { GROUND_TOP };
        (format!("{}:{words}", stamped.tick), colour)
    };
    past.iter().rev().take(RECENT_EVENTS).map(line).collect()
}
