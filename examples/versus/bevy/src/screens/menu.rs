//! The first screen: who is here, and where to play.

use bevy::input::keyboard::KeyboardInput;
use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use foothold_online::{Entering, RoomServer};
use versus::Character;

use crate::controls::{Action, Controls, Device};
use crate::launch::Launcher;
use crate::page::Page;

const ROWS: usize = 5;
const CODE_LENGTH: usize = 6;

#[derive(Resource, Default)]
pub(super) struct Menu {
    step: Step,
    row: usize,
    /// What went wrong last.
    notice: String,
}

#[derive(Default)]
enum Step {
    #[default]
    Choosing,
    Typing(String),
    Entering {
        room: SyncCell<Entering>,
        is_host: bool,
    },
}

pub(super) fn open_replay(mut menu: ResMut<Menu>, mut launcher: Launcher) {
    if let Err(error) = launcher.watch_replay() {
        menu.notice = headline(&error);
    }
}

pub(super) fn show(
    (mut menu, mut page): (ResMut<Menu>, ResMut<Page>),
    (controls, mut typed): (Controls, MessageReader<KeyboardInput>),
    mut launcher: Launcher,
    mut exit: MessageWriter<AppExit>,
) {
    let typed: Vec<_> = typed.read().filter(|key| key.state.is_pressed()).collect();
    if controls.confirms() || controls.backs_out() {
        menu.notice.clear();
    }
    if controls.backs_out() {
        menu.step = Step::Choosing;
    }
    page.title = "VERSUS".into();
    let Menu { step, row, notice } = &mut *menu;
    let next = match step {
        Step::Choosing if *row == ROWS - 1 && controls.confirms() => {
            exit.write(AppExit::Success);
            Ok(None)
        }
        Step::Choosing => choose(row, &controls, &mut launcher, &mut page),
        Step::Typing(code) => {
            typed.into_iter().for_each(|key| edit(code, key));
            page.body = format!("The room's code\n\n{code:_<CODE_LENGTH$}");
            page.hint = "Enter joins, Esc goes back".into();
            controls.confirms().then(|| join(code, &launcher)).transpose()
        }
        Step::Entering { room, is_host } => {
            page.body = "Calling the server...".into();
            room.get().poll().map_or(Ok(None), |transport| {
                launcher.enter_room(transport?, *is_host).map(|()| Some(Step::Choosing))
            })
        }
    };
    match next {
        Ok(Some(next)) => *step = next,
        Ok(None) => {}
        Err(error) => {
            *notice = headline(&error);
            if matches!(step, Step::Entering { .. }) {
                *step = Step::Choosing;
            }
        }
    }
    if !notice.is_empty() {
        page.hint.clone_from(notice);
    }
}

fn choose(
    row: &mut usize,
    controls: &Controls,
    launcher: &mut Launcher,
    page: &mut Page,
) -> Result<Option<Step>> {
    launcher.party.come_and_go(controls);
    launcher.party.pick_characters(controls);
    let [up, down] = [Action::Up, Action::Down].map(|it| usize::from(controls.anyone_tapped(it)));
    *row = (*row + ROWS + down - up) % ROWS;

    for (card, member) in page.cards.iter_mut().zip(launcher.party.iter()) {
        let knack = match member.character {
            Character::Fox => "FOX\nfast, 3 arrows",
            Character::Owl => "OWL\n2 jumps, 2 arrows",
        };
        let keys = match member.device {
            Device::Keyboard => "arrows + Z X C",
            Device::Wasd => "WASD + F G H",
            Device::Arrows => "arrows + , . /",
            Device::Gamepad(_) => "pad + A X B",
            Device::Bot => "bot",
        };
        *card = Some((member.character, format!("{knack}\n{keys}")));
    }
    let bots = format!("Bots: {}", launcher.party.bots());
    let labels = ["Play here", &bots, "Open a room", "Join a room", "Quit"].into_iter().enumerate();
    let lines = labels.map(|(at, it)| if at == *row { format!("> {it} <") } else { it.into() });
    page.body = lines.collect::<Vec<_>>().join("\n");
    page.hint =
        "The three keys jump, shoot and dodge. Hold shoot to aim. A dodge catches arrows.\n\
        Left and right pick a character, Enter chooses. Friends join with , or a pad's A."
            .into();

    match controls.confirms().then_some(*row) {
        Some(0) => launcher.play_here()?,
        Some(1) => launcher.party.cycle_bots(),
        Some(2) => return Ok(Some(entering(server(launcher)?.open_room(), true))),
        Some(3) => return server(launcher).map(|_| Some(Step::Typing(String::new()))),
        _ => {}
    }
    Ok(None)
}

fn edit(code: &mut String, key: &KeyboardInput) {
    if key.key_code == KeyCode::Backspace {
        code.pop();
    }
    let letters = key.text.iter().flat_map(|text| text.chars()).filter(char::is_ascii_alphanumeric);
    code.extend(letters.map(|letter| letter.to_ascii_uppercase()));
    code.truncate(CODE_LENGTH);
}

fn join(code: &str, launcher: &Launcher) -> Result<Step> {
    Ok(entering(server(launcher)?.join_room(code.parse()?), false))
}

fn entering(room: Entering, is_host: bool) -> Step {
    Step::Entering { room: SyncCell::new(room), is_host }
}

fn server<'a>(launcher: &'a Launcher) -> Result<&'a RoomServer> {
    Ok(launcher.options.server.as_ref().ok_or("Rooms need a server: start with --server URL")?)
}

/// An error as a line for the screen, without the backtrace that Bevy may add.
fn headline(error: &BevyError) -> String {
    error.to_string().lines().next().unwrap_or_default().into()
}
