//! The commands for netplay.

mod live;
mod netsim;
mod online;
mod synctest;

use std::path::Path;
use std::time::Duration;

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
    Netsim(Box<netsim::Args>),
    /// Roll back on every tick, and check that each comes out as it first did
    #[command(after_help = "Example:\n  foothold synctest lifts --players 4")]
    Synctest(synctest::Args),
    /// Host a room and its matches, over UDP or on a server
    #[command(after_help = "Example:\n  \
        foothold host arena --listen 0.0.0.0:7777 --players 2 --key \"a long secret\" -o match.fhr\n  \
        foothold host arena --server ws://127.0.0.1:7878")]
    Host(Box<live::HostArgs>),
    /// Join a room, or a match that is under way
    #[command(
        after_help = "Example:\n  foothold join 192.168.1.20:7777 --key \"a long secret\"\n  \
        foothold join K7QM2X --server ws://127.0.0.1:7878"
    )]
    Join(Box<live::JoinArgs>),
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
    /// Ticks before a local input takes effect, or `auto` to follow the ping [default: 2]
    #[arg(long, value_name = "TICKS|auto", value_parser = input_delay)]
    input_delay: Option<InputDelay>,
    /// Ticks that a peer may predict before it stalls; 0 is lockstep [default: 12]
    #[arg(long, value_name = "TICKS")]
    #[arg(value_parser = clap::value_parser!(Tick).range(..=i64::from(MAX_PREDICTION_WINDOW)))]
    prediction: Option<Tick>,
    /// Play on without a majority of the players; the replay says so
    #[arg(long)]
    carry_on: bool,
}

#[derive(Clone, Copy, Debug)]
enum InputDelay {
    Ticks(Tick),
    Auto,
}

impl RollbackArgs {
    fn options(self) -> MatchOptions {
        let options = MatchOptions::default().with_carry_on(self.carry_on);
        let options = match self.input_delay {
            Some(InputDelay::Ticks(ticks)) => options.with_input_delay(ticks),
            Some(InputDelay::Auto) => options.with_auto_input_delay(),
            None => options,
        };
        self.prediction.into_iter().fold(options, MatchOptions::with_prediction_window)
    }
}

fn input_delay(text: &str) -> Result<InputDelay, String> {
    match text.parse() {
        Ok(ticks @ ..=MAX_INPUT_DELAY) => Ok(InputDelay::Ticks(ticks)),
        _ if text.eq_ignore_ascii_case("auto") => Ok(InputDelay::Auto),
        _ => Err(format!("write a number of ticks in 0..={MAX_INPUT_DELAY}, or auto")),
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|it| it.as_secs() <= 3600).ok_or("write a number of seconds from 0 to 3600")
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
