//! The commands for replays.

mod diff;
mod info;
mod limits;
mod record;
mod rerun;
mod trace;
mod verify;

use crate::Answer;
use crate::game::Tools;
use crate::output::Output;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Play an input script or bots on a level, and write the replay
    #[command(after_help = "Example:\n  foothold record arena --bots 2 --ticks 3600 -o match.fhr")]
    Record(record::Args),
    /// Simulate replays again, and check all that they claim
    #[command(after_help = "Example:\n  foothold verify replays/ --level arena")]
    Verify(verify::Args),
    /// Play a replay's inputs on a changed level, and compare the outcome and the events
    #[command(after_help = "Example:\n  foothold rerun match.fhr --level changed.toml")]
    Rerun(rerun::Args),
    /// Show what a replay says of itself, without simulating it
    #[command(after_help = "Example:\n  foothold info match.fhr")]
    Info(info::Args),
    /// Print a replay's state, events and inputs as a line of JSON for each tick
    #[command(after_help = "Example:\n  foothold trace match.fhr --from 30 --to 40")]
    Trace(trace::Args),
    /// Find the first difference between two replays, traces or desync reports
    #[command(after_help = "Example:\n  foothold diff peer-0.fhr peer-1.fhr")]
    Diff(diff::Args),
}

impl Command {
    pub(crate) fn run<T: Tools>(self, output: Output) -> miette::Result<Answer> {
        match self {
            Self::Record(args) => record::run::<T>(&args, output),
            Self::Verify(args) => verify::run::<T>(&args, output),
            Self::Rerun(args) => rerun::run::<T>(&args, output),
            Self::Info(args) => info::run::<T>(&args, output),
            Self::Trace(args) => trace::run::<T>(&args),
            Self::Diff(args) => diff::run::<T>(&args, output),
        }
    }
}
