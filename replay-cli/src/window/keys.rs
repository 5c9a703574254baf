//! The keyboard as one or two players' inputs.

use foothold::game::GameInput;
use foothold::math::{Angle, Fx};
use foothold::sim::Input;
use macroquad::input::KeyCode;

use super::controls::{Controls, Held};
use super::hud::Hint;
use crate::draw::palette::{self, GROUND_TOP};
use crate::draw::{Camera, Moment, Scene};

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
#[derive(Debug)]
pub(super) struct Pad {
    layout: &'static Layout,
    held: Input,
    /// Presses that no tick has used.
    taps: Input,
}

impl Pad {
    /// The pads of up to two players.
    pub(super) fn for_players(players: usize) -> Vec<Self> {
        let layouts: &[Layout] = if players == 1 { &[ALONE] } else { &SIDE_BY_SIDE };
        let pad = |layout| Self { layout, held: Input::NONE, taps: Input::NONE };
        layouts.iter().take(players).map(pad).collect()
    }

    /// Call it on every frame, because many have no tick.
    pub(super) fn poll(&mut self, controls: &Controls) {
        for (key, held) in controls.presses() {
            if self.layout.keys.iter().any(|keys| keys.contains(&key)) {
                self.taps = self.read(held).latch(self.taps);
            }
        }
        self.held = self.read(controls.held());
    }

    /// The input for a tick: what is held, and what was tapped since the last.
    pub(super) fn take(&mut self) -> Input {
        self.held.latch(std::mem::take(&mut self.taps))
    }

    fn read(&self, held: &Held) -> Input {
        let on = BUTTONS.into_iter().zip(self.layout.keys).filter(|(_, keys)| held.any(keys));
        let input = on.fold(Input::NONE, |input, (button, _)| input | button);
        if input.holds(Input::GRAPPLE) { input | Input::grapple(aim(input)) } else { input }
    }

    /// Marks where this player's hook would catch if it were fired now.
    pub(super) fn draw_sight(
        &self,
        scene: &mut Scene,
        camera: &Camera,
        moment: &Moment<'_>,
        slot: usize,
    ) {
        let player = moment.view.state().players().get(slot);
        let Some(player) = player.filter(|it| it.is_alive() && it.rope().is_none()) else { return };
        let hand = player.body().rect().centre();
        let reach = aim(self.held).vector(moment.tuning(player).grapple_range);
        if let Some(hit) = moment.view.cast_ray(hand, hand + reach).filter(|hit| hit.takes_hook) {
            scene.sight(camera, slot, hit.point.into());
        }
    }

    /// Its keys, in the colour of its player's slot if that is known.
    pub(super) fn hints(&self, slot: Option<usize>) -> impl Iterator<Item = Hint> + use<> {
        let colour = slot.map_or(GROUND_TOP, palette::player);
        let actions = self.layout.names.into_iter().zip(["move", "jump", "hook"]);
        actions.map(move |(keys, action)| Hint { keys, action, colour })
    }
}

/// Left or right alone aims up and ahead, which is where a running player wants the hook.
fn aim(held: Input) -> Angle {
    let from_upright_degrees = match (held.horizontal(), held.vertical()) {
        (0, 1) => 180,
        (side, -1) => side * 15,
        (side, 0) => side * 30,
        (side, _) => side * 90,
    };
    Angle::from_degrees(Fx::int(90 - from_upright_degrees))
}
