//! What the user did with the keyboard and the mouse, in order.
//!
//! Asking once a frame which keys are down is not enough. A slow frame can hold several presses, and
//! a modifier or the mouse may have moved on by its end.

use foothold_draw::Point;
use miniquad::KeyCode;

#[derive(Default)]
pub(crate) struct Controls {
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

    pub(super) fn forget_actions(&mut self) {
        self.actions.clear();
    }

    pub(super) fn key_down(&mut self, key: KeyCode, is_repeat: bool) {
        if !self.held.any(&[key]) {
            self.held.0.push(key);
        }
        if !is_repeat {
            self.actions.push(Action::Press(key, self.held.clone()));
        }
    }

    pub(super) fn key_up(&mut self, key: KeyCode) {
        self.held.0.retain(|&held| held != key);
    }

    pub(super) fn type_in(&mut self, character: char) {
        self.actions.extend(Some(character).filter(|it| !it.is_control()).map(Action::Type));
    }

    pub(super) fn mouse_down(&mut self, at: Point) {
        self.is_dragging = true;
        self.actions.push(Action::Click(at));
    }

    pub(super) fn mouse_moved(&mut self, to: Point) {
        if self.is_dragging {
            self.actions.push(Action::Drag(to));
        }
    }

    pub(super) fn mouse_up(&mut self) {
        self.is_dragging = false;
    }

    pub(super) fn release_all(&mut self) {
        (self.held, self.is_dragging) = (Held::default(), false);
    }
}
