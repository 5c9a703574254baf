//! The keyboard as one or two players' inputs.

use std::ops::Range;

use foothold::game::GameInput;
use foothold::present::{Frame, Presentable};
use foothold::sim::Input;
use foothold_draw::palette::{self, GROUND_TOP};
use foothold_draw::{Camera, Scene};
use miniquad::KeyCode;

use super::controls::{Controls, Held};
use super::hud::Hint;
use crate::game::{InputOf, Key, Tools};

/// The buttons that a [`Layout`] has keys for, in its order.
const BUTTONS: [Input; 6] =
    [Input::LEFT, Input::RIGHT, Input::UP, Input::DOWN, Input::JUMP, Input::GRAPPLE];

#[derive(Debug)]
struct Layout {
    keys: [&'static [KeyCode]; 6],
    /// Of the keys that move, jump and grapple.
    names: [&'static str; 3],
}

const ALONE: Layout = Layout {
    keys: [
        &[KeyCode::Left, KeyCode::A],
        &[KeyCode::Right, KeyCode::D],
        &[KeyCode::Up, KeyCode::W],
        &[KeyCode::Down, KeyCode::S],
        &[KeyCode::Space, KeyCode::Z],
        &[KeyCode::LeftShift, KeyCode::RightShift, KeyCode::X],
    ],
    names: ["Arrows/WASD", "Space/Z", "Shift/X"],
};

const SIDE_BY_SIDE: [Layout; 2] = [
    Layout {
        keys: [
            &[KeyCode::A],
            &[KeyCode::D],
            &[KeyCode::W],
            &[KeyCode::S],
            &[KeyCode::Space],
            &[KeyCode::LeftShift],
        ],
        names: ["WASD", "Space", "L Shift"],
    },
    Layout {
        keys: [
            &[KeyCode::Left],
            &[KeyCode::Right],
            &[KeyCode::Up],
            &[KeyCode::Down],
            &[KeyCode::Enter, KeyCode::KpEnter],
            &[KeyCode::RightShift],
        ],
        names: ["Arrows", "Enter", "R Shift"],
    },
];

/// One player's part of the keyboard.
pub(super) struct Pad<T: Tools> {
    layout: &'static Layout,
    /// Which of a game's button's two keys are this player's.
    sides: Range<usize>,
    held: InputOf<T>,
}

impl<T: Tools> Pad<T> {
    /// The pads of up to two players.
    pub(super) fn for_players(players: usize) -> Vec<Self> {
        let pad = |layout, sides| Self { layout, sides, held: Default::default() };
        if players == 1 {
            return vec![pad(&ALONE, 0..2)];
        }
        SIDE_BY_SIDE.iter().zip([0..1, 1..2]).take(players).map(|it| pad(it.0, it.1)).collect()
    }

    /// This frame's input: what is held, and what was tapped during it.
    pub(super) fn poll(&mut self, controls: &Controls) -> InputOf<T> {
        self.held = self.read(controls.held());
        let presses = controls.presses().map(|(_, held)| self.read(held));
        self.held.latch(presses.fold(Default::default(), |taps, press| press.latch(taps)))
    }

    fn read(&self, held: &Held) -> InputOf<T> {
        let mut input = InputOf::<T>::default();
        if let Some(pad) = T::Game::pad(&mut input) {
            let on = BUTTONS.into_iter().zip(self.layout.keys).filter(|(_, keys)| held.any(keys));
            *pad = on.fold(Input::NONE, |input, (button, _)| input | button).aimed();
        }
        for button in T::BUTTONS {
            if button.keys.is_some_and(|keys| held.any(&keys.map(Key::code)[self.sides.clone()])) {
                (button.press)(&mut input);
            }
        }
        input
    }

    fn held_pad(&self) -> Option<Input> {
        T::Game::pad(&mut { self.held }).copied()
    }

    /// Marks where this player's hook would catch if it were fired now.
    pub(super) fn draw_sight(
        &self,
        scene: &mut Scene,
        camera: &Camera,
        frame: &Frame<'_, T::Game>,
        slot: usize,
    ) {
        if let Some((picture, held)) = frame.picture().zip(self.held_pad()) {
            scene.sight(camera, picture, slot, held);
        }
    }

    /// Its keys, in the colour of its player's slot if that is known.
    pub(super) fn hints(&self, slot: Option<usize>) -> impl Iterator<Item = Hint> + use<T> {
        let (colour, side) = (slot.map_or(GROUND_TOP, palette::player), self.sides.start);
        let ours =
            self.held_pad().map(|_| self.layout.names.into_iter().zip(["move", "jump", "hook"]));
        let own = T::BUTTONS.iter().filter_map(move |it| Some((it.keys?[side].name(), it.word)));
        ours.into_iter().flatten().chain(own).map(move |(keys, action)| Hint {
            keys,
            action,
            colour,
        })
    }
}
