//! `foothold diff`.

use std::path::PathBuf;

use foothold::replay::{self, DiffError};
use foothold::sim::Platformer;
use miette::{Report, Result};

use super::files::{self, LimitArgs, cannot_read};
use crate::commands::Answer;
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
    let diff =
        replay::diff::<Platformer>(a, b, args.limits.into()).map_err(|error| match error {
            DiffError::A(error) => cannot_read(&args.a, error),
            DiffError::B(error) => cannot_read(&args.b, error),
            other => Report::from_err(other),
        })?;
    output.result(&diff, &diff)?;
    Ok(diff.same.into())
}
