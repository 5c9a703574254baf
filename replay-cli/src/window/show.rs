//! Opens the window.

use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use miette::{Result, miette};
use miniquad::conf::Conf;

use super::screen::Screen;
use super::stage::{Shown, Stage};
use crate::game::Tools;
use crate::interrupt::Interrupt;
use crate::output::plain;

const SIZE_PX: (i32, i32) = (1280, 720);

/// Opens the window, and only then calls `start`, so that without a display no file is touched.
/// Returns the screen once the user has quit. `instead` says what to do if there is no display.
pub(crate) fn show<T: Tools, S: Screen>(
    title: &str,
    instead: &str,
    start: impl FnOnce() -> Result<S> + 'static,
) -> Result<S> {
    let (has_opened, interrupt) = (Arc::new(AtomicBool::new(false)), Interrupt::watch()?);
    let shown = Shown::default();
    let stage = {
        let (has_opened, shown) = (Arc::clone(&has_opened), Rc::clone(&shown));
        move || {
            has_opened.store(true, Ordering::Relaxed);
            Box::new(Stage::new(start, shown, interrupt)) as _
        }
    };

    // miniquad has no way to say that it cannot open a window, but to panic.
    let (report, is_ours) = (panic::take_hook(), Arc::clone(&has_opened));
    panic::set_hook(Box::new(move |panic| {
        if is_ours.load(Ordering::Relaxed) {
            report(panic);
        }
    }));
    let open = || miniquad::start(settings(title, T::NAME), stage);
    if let Err(panic) = panic::catch_unwind(AssertUnwindSafe(open))
        && has_opened.swap(true, Ordering::Relaxed)
    {
        panic::resume_unwind(panic);
    }
    shown.take().unwrap_or_else(|| {
        Err(miette!(
            help = instead,
            "cannot open a window: there is no display, or it lacks OpenGL"
        ))
    })
}

fn settings(title: &str, program: &str) -> Conf {
    let (initial, rest) = program.split_at_checked(1).unwrap_or(("", program));
    Conf {
        window_title: format!("{} - {}{rest}", plain(title), initial.to_uppercase()),
        window_width: SIZE_PX.0,
        window_height: SIZE_PX.1,
        high_dpi: true,
        sample_count: 4,
        icon: None,
        ..Conf::default()
    }
}
