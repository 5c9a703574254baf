//! The commands for netplay.

mod live;
mod netsim;
mod online;
mod synctest;

use std::path::Path;

use foothold::Tick;
use foothold::game::MAX_PLAYERS;
use foothold::net::{MAX_INPUT_DELAY, MAX_PREDICTION_WINDOW, MatchOptions};
use foothold::replay::{DesyncReport, Limits};
use miette::{IntoDiagnostic, Result};

use super::Answer;
use crate::game::Tools;
use crate::output::{Output, write_file};

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Let bots play a rollback match over a lagging, lossy link, and check that they agree
    #[command(after_help = "Example:\n  \
        foothold netsim --players 4 --rtt 150 --loss 10 --leave 2@600 --rejoin 2@1200 --out match")]
    Netsim(netsim::Args),
    /// Roll back on every tick, and check that each comes out as it first did
    #[command(after_help = "Example:\n  foothold synctest lifts --players 4")]
    Synctest(synctest::Args),
    /// Host a match, over UDP or in a room of a server
    #[command(after_help = "Example:\n  \
        foothold host arena --listen 0.0.0.0:7777 --players 2 --key \"a long secret\" -o match.fhr\n  \
        foothold host arena --server ws://127.0.0.1:7878")]
    Host(live::HostArgs),
    /// Join a match, or rejoin one that is under way
    #[command(
        after_help = "Example:\n  foothold join 192.168.1.20:7777 --key \"a long secret\"\n  \
        foothold join K7QM2X --server ws://127.0.0.1:7878"
    )]
    Join(live::JoinArgs),
    /// Watch a match
    #[command(after_help = "Example:\n  foothold watch 192.168.1.20:7777 --key \"a long secret\"")]
    Watch(live::WatchArgs),
    /// Run a room server, through which players meet by a code
    #[command(after_help = "Example:\n  foothold serve --listen 0.0.0.0:7878 --web site")]
    Serve(online::ServeArgs),
}

impl Command {
    pub(crate) fn run<T: Tools>(self, output: Output) -> Result<Answer> {
        match self {
            Self::Netsim(args) => netsim::run::<T>(&args, output),
            Self::Synctest(args) => synctest::run::<T>(&args, output),
            Self::Host(args) => live::run::<T>(args.open::<T>()?, output),
            Self::Join(args) => live::run::<T>(args.open::<T>()?, output),
            Self::Watch(args) => live::run::<T>(args.open::<T>()?, output),
            Self::Serve(args) => online::serve(&args, output),
        }
    }
}

#[derive(Clone, Copy, Debug, clap::Args)]
struct RollbackArgs {
    /// Ticks before a local input takes effect [default: 2]
    #[arg(long, value_name = "TICKS")]
    #[arg(value_parser = clap::value_parser!(Tick).range(..=i64::from(MAX_INPUT_DELAY)))]
    input_delay: Option<Tick>,
    /// Ticks that a peer may predict before it stalls; 0 is lockstep [default: 12]
    #[arg(long, value_name = "TICKS")]
    #[arg(value_parser = clap::value_parser!(Tick).range(..=i64::from(MAX_PREDICTION_WINDOW)))]
    prediction: Option<Tick>,
}

impl RollbackArgs {
    fn options(self) -> MatchOptions {
        let options = self
            .input_delay
            .into_iter()
            .fold(MatchOptions::default(), MatchOptions::with_input_delay);
        self.prediction.into_iter().fold(options, MatchOptions::with_prediction_window)
    }
}

fn player_count() -> impl clap::builder::TypedValueParser<Value = usize> {
    clap::builder::RangedU64ValueParser::new().range(1..=MAX_PLAYERS as u64)
}

/// No more ticks than a replay is read with.
fn tick_count() -> impl clap::builder::TypedValueParser<Value = Tick> {
    clap::value_parser!(Tick).range(1..=i64::from(Limits::default().max_ticks))
}

fn write_desync(report: &DesyncReport, path: &Path) -> Result<()> {
    let mut json = Vec::new();
    report.write(&mut json).into_diagnostic()?;
    write_file(path, &json)
}
