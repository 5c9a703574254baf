//! Ctrl-C as a flag, so that a match can finish its replay before it stops.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use miette::{Context, IntoDiagnostic, Result};

/// Whether the user has pressed Ctrl-C, or the system has asked us to stop.
pub(crate) struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub(crate) fn watch() -> Result<Self> {
        let flag = Arc::new(AtomicBool::new(false));
        let raised = Arc::clone(&flag);
        ctrlc::set_handler(move || raised.store(true, Ordering::Relaxed))
            .into_diagnostic()
            .wrap_err("cannot watch for Ctrl-C")?;
        Ok(Self(flag))
    }

    pub(crate) fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
