//! Two sets of keys and any number of gamepads, as the same seven buttons.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use foothold::sim::Input as Pad;
use versus::{Hands, Input};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Device {
    /// Both sets, for one who has the keyboard alone.
    Keyboard,
    Wasd,
    Arrows,
    Gamepad(Entity),
    Bot,
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Left,
    Right,
    Up,
    Down,
    Jump,
    Shoot,
    Dodge,
}

impl Action {
    fn keys(self, device: Device) -> Vec<KeyCode> {
        use KeyCode::*;
        let (wasd, arrows, alone): (_, _, &[_]) = match self {
            Self::Left => (KeyA, ArrowLeft, &[]),
            Self::Right => (KeyD, ArrowRight, &[]),
            Self::Up => (KeyW, ArrowUp, &[]),
            Self::Down => (KeyS, ArrowDown, &[]),
            Self::Jump => (KeyF, Comma, &[KeyZ, KeyJ, Space]),
            Self::Shoot => (KeyG, Period, &[KeyX, KeyK]),
            Self::Dodge => (KeyH, Slash, &[KeyC, KeyL]),
        };
        match device {
            Device::Keyboard => [&[wasd, arrows], alone].concat(),
            Device::Wasd => vec![wasd],
            Device::Arrows => vec![arrows],
            Device::Gamepad(_) | Device::Bot => Vec::new(),
        }
    }

    /// Its button, and the way that the stick points for it.
    fn on_gamepad(self) -> (GamepadButton, Vec2) {
        match self {
            Self::Left => (GamepadButton::DPadLeft, Vec2::NEG_X),
            Self::Right => (GamepadButton::DPadRight, Vec2::X),
            Self::Up => (GamepadButton::DPadUp, Vec2::Y),
            Self::Down => (GamepadButton::DPadDown, Vec2::NEG_Y),
            Self::Jump => (GamepadButton::South, Vec2::ZERO),
            Self::Shoot => (GamepadButton::West, Vec2::ZERO),
            Self::Dodge => (GamepadButton::East, Vec2::ZERO),
        }
    }
}

#[derive(SystemParam)]
pub(crate) struct Controls<'w, 's> {
    keys: Res<'w, ButtonInput<KeyCode>>,
    gamepads: Query<'w, 's, (Entity, &'static Gamepad)>,
}

impl Controls<'_, '_> {
    pub(crate) fn gamepads(&self) -> impl Iterator<Item = Device> {
        self.gamepads.iter().map(|(entity, _)| Device::Gamepad(entity))
    }

    fn gamepad(&self, device: Device) -> Option<&Gamepad> {
        let Device::Gamepad(entity) = device else { return None };
        Some(self.gamepads.get(entity).ok()?.1)
    }

    pub(crate) fn tapped(&self, device: Device, action: Action) -> bool {
        self.keys.any_just_pressed(action.keys(device))
            || self.gamepad(device).is_some_and(|it| it.just_pressed(action.on_gamepad().0))
    }

    pub(crate) fn anyone_tapped(&self, action: Action) -> bool {
        self.gamepads().chain([Device::Keyboard]).any(|device| self.tapped(device, action))
    }

    pub(crate) fn confirms(&self) -> bool {
        self.is_asked(KeyCode::Enter, GamepadButton::Start)
    }

    pub(crate) fn backs_out(&self) -> bool {
        self.is_asked(KeyCode::Escape, GamepadButton::Select)
    }

    fn is_asked(&self, key: KeyCode, button: GamepadButton) -> bool {
        self.keys.just_pressed(key) || self.gamepads.iter().any(|(_, it)| it.just_pressed(button))
    }

    pub(crate) fn input(&self, device: Device) -> Input {
        let holds = |action: Action| {
            let (button, way) = action.on_gamepad();
            let on_gamepad = |it: &Gamepad| it.pressed(button) || it.left_stick().dot(way) > 0.45;
            // A tap can begin and end within one frame.
            self.tapped(device, action)
                || self.keys.any_pressed(action.keys(device))
                || self.gamepad(device).is_some_and(on_gamepad)
        };
        let pad = [
            (Action::Left, Pad::LEFT),
            (Action::Right, Pad::RIGHT),
            (Action::Up, Pad::UP),
            (Action::Down, Pad::DOWN),
            (Action::Jump, Pad::JUMP),
        ];
        let pad = pad.into_iter().filter(|it| holds(it.0)).fold(Pad::NONE, |pad, it| pad | it.1);
        Input { pad, own: Hands { shoot: holds(Action::Shoot), dodge: holds(Action::Dodge) } }
    }
}
