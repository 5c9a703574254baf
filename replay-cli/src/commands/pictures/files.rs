//! What the commands for pictures share.

use std::fs::File;
use std::path::Path;

use foothold::Tick;
use foothold::replay::{Limits, Replay};
use foothold::sim::Platformer;
use miette::{Context, IntoDiagnostic, Result, ensure};

use crate::output::{note, plain};

/// Opens as much of a replay as can be read, with a warning unless it is ok.
pub(super) fn replay(path: &Path) -> Result<Replay<Platformer>> {
    let name = plain(path.display());
    let replay = File::open(path)
        .into_diagnostic()
        .and_then(|file| Replay::open(file, Limits::default()).into_diagnostic())
        .wrap_err_with(|| format!("cannot read {name}"))?;
    if !replay.verdict().is_ok() {
        note(format_args!("warning: {name}: {}", replay.verdict()));
    }
    Ok(replay)
}

/// Refuses a tick that the replay lacks.
pub(super) fn require_tick(replay: &Replay<Platformer>, tick: Tick) -> Result<()> {
    let (first, last) = (replay.info().first_tick, replay.info().ticks);
    ensure!(
        (first..=last).contains(&tick),
        "the replay has ticks {first} to {last}, and not {tick}"
    );
    Ok(())
}
