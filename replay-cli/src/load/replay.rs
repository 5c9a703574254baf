//! The replays that commands are given.

use std::fs::File;
use std::path::Path;

use foothold::replay::{Info, Limits, ReadError, Replay, Status, Verdict};
use foothold::{Game, Tick};
use miette::{Report, Result, ensure};
use serde::Serialize;

use super::file::{cannot_read, open};
use crate::output::{note, plain};

/// A replay that is too damaged for the command. That is an answer, not a failure to run.
#[derive(Debug, Serialize, thiserror::Error, miette::Diagnostic)]
#[error("{}: {status}: {reason}", plain(file))]
pub(crate) struct Damaged {
    file: String,
    status: Status,
    reason: String,
}

/// Opens as much of a replay as can be read, with a warning unless it is ok. One that is not
/// `usable` is [`Damaged`].
pub(crate) fn replay_if<G: Game>(
    path: &Path,
    limits: Limits,
    usable: fn(&Replay<G>) -> bool,
) -> Result<Replay<G>> {
    let replay = Replay::open(open(path)?, limits).map_err(|error| replay_fault(path, &error))?;
    let verdict = replay.verdict();
    if !usable(&replay) {
        return Err(damaged(path, verdict.status, verdict.reason.clone().unwrap_or_default()));
    }
    warn_unless_ok(path, verdict);
    Ok(replay)
}

pub(crate) fn warn_unless_ok(path: &Path, verdict: &Verdict<impl Serialize>) {
    if !verdict.is_ok() {
        note(format_args!("warning: {}: {verdict}", plain(path.display())));
    }
}

pub(crate) fn replay_fault(path: &Path, error: &ReadError) -> Report {
    match error {
        ReadError::Corrupt(fault) => damaged(path, Status::Corrupt, fault.to_string()),
        _ => cannot_read(path, error),
    }
}

fn damaged(path: &Path, status: Status, reason: String) -> Report {
    Damaged { file: path.display().to_string(), status, reason }.into()
}

/// By its name, so that a damaged replay is called one, or else by what is in it.
pub(crate) fn is_replay(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("fhr"))
        || path.is_file()
            && File::open(path).is_ok_and(|file| Info::read(file, Limits::default()).is_ok())
}

/// Whether the ticks that a replay has are those that were played.
pub(crate) fn is_sound<G: Game>(replay: &Replay<G>) -> bool {
    vouches_for_ticks(replay.verdict().status)
}

pub(crate) fn vouches_for_ticks(status: Status) -> bool {
    matches!(status, Status::Ok | Status::Unfinished | Status::Partial)
}

/// Refuses a tick that the replay lacks.
pub(crate) fn require_tick<G: Game>(replay: &Replay<G>, tick: Tick) -> Result<()> {
    let (first, last) = (replay.info().first_tick, replay.info().ticks);
    ensure!(
        (first..=last).contains(&tick),
        "the replay has ticks {first} to {last}, and not {tick}"
    );
    Ok(())
}
