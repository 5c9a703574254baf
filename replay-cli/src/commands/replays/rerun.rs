//! `foothold rerun`.

use std::path::PathBuf;

use foothold::game::Manifest;
use foothold::present::Presentable;
use foothold::replay::{Replay, Status};
use miette::{Context, IntoDiagnostic, Result, ensure};

use super::limits::LimitArgs;
use crate::Answer;
use crate::game::{Request, Tools};
use crate::load;
use crate::output::{Output, counted, plain};
use crate::save::Destination;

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

pub(super) fn run<T: Tools>(args: &Args, output: Output) -> Result<Answer> {
    // One that diverges still has its inputs, and a change to the game's code makes them all do so.
    let has_inputs = |replay: &Replay<T::Game>| replay.verdict().status != Status::Corrupt;
    let replay = load::replay_if(&args.file, args.limits.into(), has_inputs)?;
    let cannot_rerun = || format!("cannot rerun {}", plain(args.file.display()));
    let game = changed_game::<T>(&replay, args).wrap_err_with(cannot_rerun)?;
    let mut bytes = Vec::new();
    let rerun = replay.rerun(&game, &mut bytes).into_diagnostic().wrap_err_with(cannot_rerun)?;
    if let Some(path) = &args.output {
        Destination::save(path, &bytes)?;
    }
    output.result(&rerun, &rerun)?;
    Ok(rerun.same_outcome.into())
}

fn changed_game<T: Tools>(replay: &Replay<T::Game>, args: &Args) -> Result<T::Game> {
    ensure!(replay.info().problem.is_none(), "only a part of it can be read");
    let mut request = Request::of_stages(args.level.clone(), replay.game().setup());
    let changed = request.game::<T>(args.output.as_deref())?;
    let stages = |game: &T::Game| game.platformer().map_or(1, |it| it.stages().len());
    ensure!(
        stages(&changed) == stages(replay.game()),
        "it has {}; give a --level for each",
        counted(stages(replay.game()), "stage")
    );
    // The stored setup may hold more than a request can ask for.
    Manifest::of(&changed).with_setup_of(&replay.info().manifest).load().into_diagnostic()
}
