//! The open window: it takes in events, and runs a screen's frames.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use foothold::game::LONGEST_FRAME;
use foothold_draw::{Point, Scene};
use miette::Result;
use miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, window};

use super::controls::Controls;
use super::painter::Painter;
use super::screen::Screen;
use crate::interrupt::Interrupt;

/// Keeps a display that does not pace frames from taking a whole core.
const SHORTEST_FRAME: Duration = Duration::from_millis(2);

/// The screen, or why it failed. It outlives the window, which never hands its handler back.
pub(super) type Shown<S> = Rc<RefCell<Option<Result<S>>>>;

pub(super) struct Stage<S> {
    shown: Shown<S>,
    /// `None` once the window is to close.
    painter: Option<Painter>,
    controls: Controls,
    interrupt: Interrupt,
    last_frame: Instant,
    is_closing: bool,
}

impl<S: Screen> Stage<S> {
    pub(super) fn new(
        start: impl FnOnce() -> Result<S>,
        shown: Shown<S>,
        interrupt: Interrupt,
    ) -> Self {
        let mut painter = None;
        shown.replace(Some(Painter::new().and_then(|made| {
            painter = Some(made);
            start()
        })));
        let (controls, last_frame) = (Controls::default(), Instant::now());
        Self { shown, painter, controls, interrupt, last_frame, is_closing: false }
    }

    /// Returns whether the window stays open.
    fn frame(&mut self) -> Result<bool> {
        let mut shown = self.shown.borrow_mut();
        let (Some(Ok(screen)), Some(painter)) = (&mut *shown, &mut self.painter) else {
            return Ok(false);
        };
        std::thread::sleep(SHORTEST_FRAME.saturating_sub(self.last_frame.elapsed()));
        let now = Instant::now();
        let elapsed = (now - std::mem::replace(&mut self.last_frame, now)).min(LONGEST_FRAME);
        let (width, height) = window::screen_size();
        let mut scene = Scene::new(point(width, height));
        screen.frame(&mut scene, &self.controls, elapsed.as_secs_f64())?;
        painter.paint(&scene);
        self.is_closing |= wants_to_quit(&self.controls) || self.interrupt.is_raised();
        self.controls.forget_actions();
        Ok(!(self.is_closing && screen.may_close()))
    }
}

impl<S: Screen> EventHandler for Stage<S> {
    fn update(&mut self) {}

    fn draw(&mut self) {
        match self.frame() {
            Ok(true) => return,
            Ok(false) => {}
            Err(error) => _ = self.shown.replace(Some(Err(error))),
        }
        self.painter = None;
        window::order_quit();
    }

    fn quit_requested_event(&mut self) {
        window::cancel_quit();
        self.is_closing = true;
    }

    fn key_down_event(&mut self, key: KeyCode, _: KeyMods, is_repeat: bool) {
        self.controls.key_down(key, is_repeat);
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.controls.key_up(key);
    }

    fn char_event(&mut self, character: char, _: KeyMods, _: bool) {
        self.controls.type_in(character);
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.controls.mouse_down(point(x, y));
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.controls.mouse_moved(point(x, y));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        if button == MouseButton::Left {
            self.controls.mouse_up();
        }
    }

    /// Also sent on losing the focus, after which another window hears of the releases.
    fn window_minimized_event(&mut self) {
        self.controls.release_all();
    }
}

fn wants_to_quit(controls: &Controls) -> bool {
    controls.presses().any(|(key, held)| {
        key == KeyCode::Escape
            || key == KeyCode::C && held.any(&[KeyCode::LeftControl, KeyCode::RightControl])
    })
}

/// Events come in the display's pixels, and scenes are in the window's.
fn point(x: f32, y: f32) -> Point {
    let scale = window::dpi_scale();
    Point::new((x / scale).into(), (y / scale).into())
}
