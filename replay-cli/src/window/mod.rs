//! The window. Each kind of [`Screen`] reads the keys and fills a scene; this module paints it.

mod controls;
mod hud;
mod keys;
mod net;
mod painter;
mod play;
mod sprites;
mod view;

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use foothold_draw::{Point, Scene};
use macroquad::input::{self, KeyCode};
use macroquad::window::{Conf, next_frame, screen_height, screen_width};
use miette::{Result, miette};

use crate::game::Tools;
use crate::interrupt::Interrupt;
use controls::Controls;
pub(crate) use net::show_room;
use painter::Painter;
pub(crate) use play::{Play, Takes, Watcher};
pub(crate) use view::Viewer;

const SIZE_PX: (i32, i32) = (1280, 720);
/// Keeps a display that does not pace frames from taking a whole core.
const SHORTEST_FRAME: Duration = Duration::from_millis(2);
/// A longer frame counts as this long, so that a hitch does not throw the player ahead.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// What fills the window.
pub(crate) trait Screen: 'static {
    /// Moves on by `seconds`, and draws.
    fn frame(&mut self, scene: &mut Scene, controls: &Controls, seconds: f64) -> Result<()>;

    /// Called on every frame from when the user asks to quit, until it says yes.
    fn may_close(&mut self) -> bool {
        true
    }
}

/// Opens the window, and only then calls `start`, so that without a display no file is touched.
/// Returns the screen once the user has quit. `instead` says what to do if there is no display.
pub(crate) fn show<T: Tools, S: Screen>(
    title: &str,
    instead: &str,
    start: impl FnOnce() -> Result<S> + 'static,
) -> Result<S> {
    let (has_opened, interrupt) = (Arc::new(AtomicBool::new(false)), Interrupt::watch()?);
    let result = Rc::new(Cell::new(None));
    let frames = {
        let (has_opened, result) = (Arc::clone(&has_opened), Rc::clone(&result));
        async move {
            has_opened.store(true, Ordering::Relaxed);
            result.set(Some(run(start, &interrupt).await));
        }
    };

    // macroquad has no way to say that it cannot open a window, but to panic.
    let (report, is_ours) = (panic::take_hook(), Arc::clone(&has_opened));
    panic::set_hook(Box::new(move |panic| {
        if is_ours.load(Ordering::Relaxed) {
            report(panic);
        }
    }));
    let open = || macroquad::Window::from_config(settings(title, T::NAME), frames);
    if let Err(panic) = panic::catch_unwind(AssertUnwindSafe(open))
        && has_opened.swap(true, Ordering::Relaxed)
    {
        panic::resume_unwind(panic);
    }
    result.take().unwrap_or_else(|| {
        Err(miette!(
            help = instead,
            "cannot open a window: there is no display, or it lacks OpenGL"
        ))
    })
}

async fn run<S: Screen>(start: impl FnOnce() -> Result<S>, interrupt: &Interrupt) -> Result<S> {
    input::prevent_quit();
    let mut controls = Controls::new();
    let (mut screen, mut painter) = (start()?, Painter::default());
    let (mut last_frame, mut is_closing) = (Instant::now(), false);
    loop {
        std::thread::sleep(SHORTEST_FRAME.saturating_sub(last_frame.elapsed()));
        let now = Instant::now();
        let seconds = (now - std::mem::replace(&mut last_frame, now)).min(LONGEST_FRAME);
        let mut scene = Scene::new(Point::new(screen_width().into(), screen_height().into()));
        controls.read();
        screen.frame(&mut scene, &controls, seconds.as_secs_f64())?;
        is_closing |= wants_to_quit(&controls) || interrupt.is_raised();
        if is_closing && screen.may_close() {
            return Ok(screen);
        }
        painter.paint(&scene);
        next_frame().await;
    }
}

fn wants_to_quit(controls: &Controls) -> bool {
    input::is_quit_requested()
        || controls.presses().any(|(key, held)| {
            key == KeyCode::Escape
                || key == KeyCode::C && held.any(&[KeyCode::LeftControl, KeyCode::RightControl])
        })
}

fn settings(title: &str, program: &str) -> Conf {
    let (initial, rest) = program.split_at_checked(1).unwrap_or(("", program));
    Conf {
        window_title: format!("{} - {}{rest}", crate::output::plain(title), initial.to_uppercase()),
        window_width: SIZE_PX.0,
        window_height: SIZE_PX.1,
        high_dpi: true,
        sample_count: 4,
        icon: None,
        ..Conf::default()
    }
}
