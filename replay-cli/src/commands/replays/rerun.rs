//! `foothold rerun`.

use std::path::PathBuf;

use foothold::replay::{Replay, Status};
use foothold::sim::Platformer;
use miette::{Context, IntoDiagnostic, Result, ensure};

use super::limits::LimitArgs;
use crate::commands::Answer;
use crate::load;
use crate::output::{Output, counted, plain, write_file};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A replay that starts at tick 0
    file: PathBuf,
    /// The level to play its inputs on; repeat it for each stage of a longer match
    #[arg(long, required = true)]
    level: Vec<String>,
    /// Write the new run as a replay
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args, output: Output) -> Result<Answer> {
    // One that diverges still has its inputs, and a change to the game's code makes them all do so.
    let has_inputs = |replay: &Replay<_>| replay.verdict().status != Status::Corrupt;
    let replay = load::replay_if(&args.file, args.limits.into(), has_inputs)?;
    let cannot_rerun = || format!("cannot rerun {}", plain(args.file.display()));
    let game = changed_game(&replay, args).wrap_err_with(cannot_rerun)?;
    let mut bytes = Vec::new();
    let rerun = replay.rerun(&game, &mut bytes).into_diagnostic().wrap_err_with(cannot_rerun)?;
    if let Some(path) = &args.output {
        write_file(path, &bytes)?;
    }
    output.result(&rerun, &rerun)?;
    Ok(rerun.same_outcome.into())
}

fn changed_game(replay: &Replay<Platformer>, args: &Args) -> Result<Platformer> {
    ensure!(replay.info().problem.is_none(), "only a part of it can be read");
    let stages = replay.game().stages().len();
    ensure!(
        args.level.len() == stages,
        "it has {}; give a --level for each",
        counted(stages, "stage")
    );
    load::game(&args.level, replay.game().setup().clone(), args.output.as_deref())
}
