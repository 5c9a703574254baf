//! `foothold info`.

use std::path::PathBuf;

use foothold::game::Digest;
use foothold::level::RULES;
use foothold::present::Presentable;
use foothold::replay::Info;
use miette::Result;
use serde::Serialize;

use super::limits::LimitArgs;
use crate::Answer;
use crate::game::Tools;
use crate::load;
use crate::output::{Output, plain};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A replay of any game
    file: PathBuf,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Serialize)]
struct Described<'a> {
    #[serde(flatten)]
    info: &'a Info,
    /// The version of Foothold's own rules, if the game uses them.
    rules: Option<u32>,
    /// The first level's name, if this build can load it.
    level: Option<&'a str>,
    level_digest: Digest,
}

pub(super) fn run<T: Tools>(args: &Args, output: Output) -> Result<Answer> {
    let info = Info::read(load::open(&args.file)?, args.limits.into())
        .map_err(|error| load::replay_fault(&args.file, &error))?;
    let game = info.manifest.load::<T::Game>().ok();
    let level = game
        .as_ref()
        .and_then(Presentable::platformer)
        .map(|game| game.stages()[0].def().name.as_str());
    let rules = info.manifest.version(RULES.name());
    let described = Described { info: &info, rules, level, level_digest: info.manifest.digest() };
    let name = level.filter(|name| !name.is_empty());
    let heading = name.map(|name| format!("level     {}\n", plain(name))).unwrap_or_default();
    output.result(&described, format_args!("{heading}{info}"))?;
    Ok(info.problem.is_none().into())
}
