//! Ctrl-C, a closed terminal or a request to stop, as a flag, so that a match can say goodbye and
//! finish its replay first.
//!
//! The crates for this undo `nohup`, and let Windows end the process as soon as its console closes.

#![allow(unsafe_code, reason = "a handler can only be set by a call into the system")]

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use miette::{Context, IntoDiagnostic, Result};

static IS_RAISED: AtomicBool = AtomicBool::new(false);

/// Whether the user has pressed Ctrl-C, or the system has asked us to stop.
pub(crate) struct Interrupt(());

impl Interrupt {
    pub(crate) fn watch() -> Result<Self> {
        IS_RAISED.store(false, Ordering::Relaxed);
        set_handler().into_diagnostic().wrap_err("cannot watch for Ctrl-C")?;
        Ok(Self(()))
    }

    pub(crate) fn is_raised(&self) -> bool {
        IS_RAISED.load(Ordering::Relaxed)
    }
}

#[cfg(unix)]
fn set_handler() -> io::Result<()> {
    use libc::{SIG_ERR, SIG_IGN, SIGHUP, SIGINT, SIGTERM, c_int, sighandler_t};

    extern "C" fn raise(_: c_int) {
        IS_RAISED.store(true, Ordering::Relaxed);
    }

    // SAFETY: the handler is `SIG_IGN` or `raise`, whose atomic store is allowed in a signal.
    let replace = |signal, handler| match unsafe { libc::signal(signal, handler) } {
        SIG_ERR => Err(io::Error::last_os_error()),
        previous => Ok(previous),
    };
    let handler = raise as extern "C" fn(c_int) as sighandler_t;
    replace(SIGINT, handler)?;
    replace(SIGTERM, handler)?;
    let is_under_nohup = replace(SIGHUP, SIG_IGN)? == SIG_IGN;
    if !is_under_nohup {
        replace(SIGHUP, handler)?;
    }
    Ok(())
}

#[cfg(windows)]
fn set_handler() -> io::Result<()> {
    use windows_sys::Win32::Foundation::{FALSE, TRUE};
    use windows_sys::Win32::System::Console::{
        CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler,
    };

    extern "system" fn raise(event: u32) -> windows_sys::core::BOOL {
        IS_RAISED.store(true, Ordering::Relaxed);
        if matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) {
            return TRUE;
        }
        // The console is closing. Windows ends the process when this returns, or after 5 seconds.
        loop {
            std::thread::sleep(std::time::Duration::from_secs(1));
        }
    }

    // SAFETY: `raise` has the signature of a handler, and Windows runs it on a thread of its own.
    match unsafe { SetConsoleCtrlHandler(Some(raise), TRUE) } {
        FALSE => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
