//! What the user did with the keyboard and the mouse, in order.
//!
//! Asking once a frame which keys are down is not enough. A slow frame can hold several presses, and
//! a modifier or the mouse may have moved on by its end.

use foothold_draw::Point;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{KeyCode, MouseButton};
use macroquad::miniquad::{EventHandler, KeyMods};
use macroquad::window::screen_dpi_scale;

pub(crate) struct Controls {
    subscriber: usize,
    held: Held,
    is_dragging: bool,
    actions: Vec<Action>,
}

pub(super) enum Action {
    /// A key went down, and these were down then, itself included.
    Press(KeyCode, Held),
    /// A key that went down stands for this.
    Type(char),
    /// The left button went down here.
    Click(Point),
    /// The mouse came here with the left button down.
    Drag(Point),
}

/// The keys that are down at one moment.
#[derive(Clone, Default)]
pub(super) struct Held(Vec<KeyCode>);

impl Held {
    pub(super) fn any(&self, keys: &[KeyCode]) -> bool {
        keys.iter().any(|key| self.0.contains(key))
    }
}

impl Controls {
    pub(super) fn new() -> Self {
        let subscriber = register_input_subscriber();
        Self { subscriber, held: Held::default(), is_dragging: false, actions: Vec::new() }
    }

    /// Forgets the last frame's actions, and takes in this one's.
    pub(super) fn read(&mut self) {
        self.actions.clear();
        repeat_all_miniquad_input(self, self.subscriber);
    }

    pub(super) fn actions(&self) -> &[Action] {
        &self.actions
    }

    pub(super) fn presses(&self) -> impl Iterator<Item = (KeyCode, &Held)> {
        self.actions.iter().filter_map(|action| match action {
            Action::Press(key, held) => Some((*key, held)),
            Action::Type(_) | Action::Click(_) | Action::Drag(_) => None,
        })
    }

    /// The keys that are down after those actions.
    pub(super) fn held(&self) -> &Held {
        &self.held
    }
}

impl EventHandler for Controls {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, _: KeyMods, is_repeat: bool) {
        if !self.held.any(&[key]) {
            self.held.0.push(key);
        }
        if !is_repeat {
            self.actions.push(Action::Press(key, self.held.clone()));
        }
    }

    fn char_event(&mut self, character: char, _: KeyMods, _: bool) {
        self.actions.extend(Some(character).filter(|it| !it.is_control()).map(Action::Type));
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.held.0.retain(|&held| held != key);
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.is_dragging = true;
            self.actions.push(Action::Click(point(x, y)));
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        if self.is_dragging {
            self.actions.push(Action::Drag(point(x, y)));
        }
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        self.is_dragging &= button != MouseButton::Left;
    }

    /// Also sent on losing the focus, after which another window hears of the releases.
    fn window_minimized_event(&mut self) {
        (self.held, self.is_dragging) = (Held::default(), false);
    }
}

/// Events come in the display's pixels, and scenes are in the window's.
fn point(x: f32, y: f32) -> Point {
    let scale = screen_dpi_scale();
    Point::new((x / scale).into(), (y / scale).into())
}
