//! `foothold trace`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use foothold::Tick;
use foothold::replay::Scan;
use miette::{Result, ensure};

use super::limits::LimitArgs;
use crate::Answer;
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
    let (path, name) = (&args.file, plain(args.file.display()));
    let mut scan = Scan::<T::Game, _>::open(load::open(path)?, args.limits.into())
        .map_err(|error| load::replay_fault(path, &error))?;
    let first = scan.tick();
    ensure!(to >= first, "{name} starts at tick {first}");

    let unreadable = |error| load::cannot_read(path, &error);
    let (mut out, mut written) = (BufWriter::new(io::stdout().lock()), Ok(()));
    loop {
        if scan.tick() >= from {
            written = scan.trace(&mut out);
        }
        if written.is_err() || scan.tick() == to || !scan.advance().map_err(unreadable)? {
            break;
        }
    }
    printed(written.and_then(|()| out.flush()))?;

    let (last, verdict) = (scan.tick(), scan.finish().map_err(unreadable)?);
    load::warn_unless_ok(path, &verdict);
    ensure!(from <= last, "{name} has only ticks {first} to {last}");
    Ok(load::vouches_for_ticks(verdict.status).into())
}
