//! What the commands for replays share.

use std::fmt::Display;
use std::fs::File;
use std::path::Path;

use foothold::Tick;
use foothold::replay::{Limits, ReadError, Replay, Status};
use foothold::sim::{Platformer, Setup};
use miette::{IntoDiagnostic, Report, Result, miette};

use crate::commands::Answer;
use crate::load;
use crate::output::{note, plain};

#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub(super) struct LimitArgs {
    /// Refuse a replay that goes past this tick
    #[arg(long, value_name = "T", default_value_t = Limits::default().max_ticks)]
    max_ticks: Tick,
    /// Refuse a replay whose level, or any other part, is larger than this
    #[arg(long, value_name = "BYTES", default_value_t = Limits::default().max_chunk_bytes)]
    max_chunk_bytes: u32,
}

impl From<LimitArgs> for Limits {
    fn from(args: LimitArgs) -> Self {
        let mut limits = Self::default();
        (limits.max_ticks, limits.max_chunk_bytes) = (args.max_ticks, args.max_chunk_bytes);
        limits
    }
}

pub(super) fn open(path: &Path) -> Result<File> {
    File::open(path).map_err(|error| cannot_read(path, error))
}

pub(super) fn cannot_read(path: &Path, cause: impl Display) -> Report {
    miette!("cannot read {}: {cause}", plain(path.display()))
}

/// Damage is an answer. Anything else means that the command could not run.
pub(super) fn refuse(path: &Path, error: &ReadError) -> Result<Answer> {
    if !matches!(error, ReadError::Corrupt(_)) {
        return Err(cannot_read(path, error));
    }
    note(format_args!("{}: corrupt: {error}", plain(path.display())));
    Ok(Answer::No)
}

/// Warns of a replay that is not ok, and says whether what it has can be trusted.
pub(super) fn warn_unless_ok(path: &Path, replay: &Replay<Platformer>) -> bool {
    let verdict = replay.verdict();
    if !verdict.is_ok() {
        note(format_args!("warning: {}: {verdict}", plain(path.display())));
    }
    matches!(verdict.status, Status::Ok | Status::Unfinished | Status::Partial)
}

/// A match with one stage for each of these levels.
pub(super) fn game(levels: &[String], setup: Setup) -> Result<Platformer> {
    let stages = levels.iter().map(|name| load::level(name)).collect::<Result<_>>()?;
    Platformer::with_stages(stages, setup).into_diagnostic()
}
