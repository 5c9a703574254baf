//! `foothold trace`.

use std::io;
use std::path::PathBuf;

use foothold::Tick;
use miette::{Result, ensure};

use super::limits::LimitArgs;
use crate::commands::Answer;
use crate::game::Tools;
use crate::load;
use crate::output::{plain, printed};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A replay
    file: PathBuf,
    /// The first tick to print [default: the replay's first]
    #[arg(long, value_name = "T")]
    from: Option<Tick>,
    /// The last tick to print [default: the replay's last]
    #[arg(long, value_name = "T")]
    to: Option<Tick>,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run<T: Tools>(args: &Args) -> Result<Answer> {
    let (from, to) = (args.from.unwrap_or(0), args.to.unwrap_or(Tick::MAX));
    ensure!(from <= to, "--from {from} is after --to {to}");
    let replay = load::replay::<T::Game>(&args.file, args.limits.into())?;
    let (first, last) = (replay.info().first_tick, replay.info().ticks);
    let name = plain(args.file.display());
    ensure!(from <= last && to >= first, "{name} has only ticks {first} to {last}");
    printed(replay.trace(from..=to, io::stdout().lock()))?;
    Ok(load::is_sound(&replay).into())
}
