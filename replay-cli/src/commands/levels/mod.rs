//! The commands for levels.

mod check;

use super::Answer;
use crate::output::Output;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Validate a level, and warn of design slips
    #[command(after_help = "Example:\n  foothold check gauntlet")]
    Check(check::Args),
}

impl Command {
    pub(crate) fn run(self, output: Output) -> miette::Result<Answer> {
        match self {
            Self::Check(args) => check::run(&args, output),
        }
    }
}

/// "1 spawn", "2 spawns".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    match (count, noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{count} {stem}ies"),
        (_, None) => format!("{count} {noun}s"),
    }
}
