//! `foothold diff`.

use std::path::{Path, PathBuf};

use foothold::replay::{self, DiffError, ReadError};
use miette::{Report, Result};

use super::limits::LimitArgs;
use crate::Answer;
use crate::game::Tools;
use crate::load;
use crate::output::Output;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A replay, a trace or a desync report
    a: PathBuf,
    /// Another, of any of those kinds
    b: PathBuf,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run<T: Tools>(args: &Args, output: Output) -> Result<Answer> {
    let (a, b) = (load::open(&args.a)?, load::open(&args.b)?);
    let diff = replay::diff::<T::Game>(a, b, args.limits.into()).map_err(|error| match error {
        DiffError::A(error) => fault(&args.a, &error),
        DiffError::B(error) => fault(&args.b, &error),
        other => Report::from_err(other),
    })?;
    output.result(&diff, &diff)?;
    Ok(diff.same.into())
}

/// A damaged replay is an answer, as in other commands. A file of no known kind is not.
fn fault(path: &Path, error: &ReadError) -> Report {
    if load::is_replay(path) {
        load::replay_fault(path, error)
    } else {
        load::cannot_read(path, error)
    }
}
