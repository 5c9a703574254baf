//! The commands for levels.

mod check;
mod import;

use crate::Answer;
use crate::game::Tools;
use crate::output::Output;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Validate a level, and warn of design slips
    #[command(after_help = "Example:\n  foothold check gauntlet")]
    Check(check::Args),
    /// Turn a Tiled map or an LDtk level into a level file
    #[command(after_help = "Example:\n  foothold import world.ldtk --level Cave -o cave.toml")]
    Import(import::Args),
}

impl Command {
    pub(crate) fn run<T: Tools>(self, output: Output) -> miette::Result<Answer> {
        match self {
            Self::Check(args) => check::run::<T>(&args, output),
            Self::Import(args) => import::run(&args, output),
        }
    }
}
