//! One module for each group of commands.

mod bench;
mod completions;
mod levels;
mod netplay;
mod pictures;
mod profiles;
mod replays;

use crate::Answer;
use crate::game::Tools;
use crate::output::Output;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    #[command(flatten)]
    Replays(replays::Command),
    #[command(flatten)]
    Netplay(netplay::Command),
    #[command(flatten)]
    Levels(levels::Command),
    #[command(flatten)]
    Pictures(pictures::Command),
    /// Measure what a level or a replay costs on this machine
    #[command(after_help = bench::EXAMPLES)]
    Bench(bench::Args),
    /// Print a script that makes a shell complete these commands
    #[command(after_help = completions::EXAMPLES)]
    Completions {
        /// Your shell
        shell: clap_complete::Shell,
    },
}

impl Command {
    pub(crate) fn run<T: Tools>(
        self,
        program: impl FnOnce() -> clap::Command,
        output: Output,
    ) -> miette::Result<Answer> {
        match self {
            Self::Replays(command) => command.run::<T>(output),
            Self::Netplay(command) => command.run::<T>(output),
            Self::Levels(command) => command.run::<T>(output),
            Self::Pictures(command) => command.run::<T>(output),
            Self::Bench(args) => bench::run::<T>(&args, output),
            Self::Completions { shell } => completions::run(shell, program()),
        }
    }
}
