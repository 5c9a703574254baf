//! `foothold diff`.

use std::path::{Path, PathBuf};

use foothold::replay::{self, DiffError, ReadError};
use foothold::sim::Platformer;
use miette::{Report, Result};

use super::files::{self, LimitArgs, cannot_read};
use crate::commands::Answer;
use crate::load::is_replay;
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

pub(super) fn run(args: &Args, output: Output) -> Result<Answer> {
    let (a, b) = (files::open(&args.a)?, files::open(&args.b)?);
    let diff = match replay::diff::<Platformer>(a, b, args.limits.into()) {
        Ok(diff) => diff,
        Err(DiffError::A(error)) => return refuse(&args.a, &error),
        Err(DiffError::B(error)) => return refuse(&args.b, &error),
        Err(other) => return Err(Report::from_err(other)),
    };
    output.result(&diff, &diff)?;
    Ok(diff.same.into())
}

/// A damaged replay is an answer, as in other commands. A file of no known kind is not.
fn refuse(path: &Path, error: &ReadError) -> Result<Answer> {
    if is_replay(path) { files::refuse(path, error) } else { Err(cannot_read(path, error)) }
}
