//! `foothold record`.

use std::path::PathBuf;

use foothold::Tick;
use foothold::game::MAX_PLAYERS;
use foothold::present::Presentable;
use foothold::replay::{self, Limits, RecordOptions, Recording};
use foothold::sim::Script;
use miette::{IntoDiagnostic, Result, ensure};

use crate::Answer;
use crate::commands::profiles;
use crate::game::{Foothold, Request, StateOf, Tools, bots};
use crate::load;
use crate::output::{Output, counted, note, plain};
use crate::save::{Destination, announce, spare};

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("players").required(true))]
pub(crate) struct Args {
    /// A level file, or a built-in level's name
    #[arg(default_value = Foothold::DEFAULT_LEVEL)]
    level: String,
    /// Play this input script
    #[arg(long, value_name = "FILE", group = "players")]
    script: Option<PathBuf>,
    /// Let this many bots play
    #[arg(long, value_name = "N", group = "players", requires = "ticks")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=MAX_PLAYERS as i64))]
    bots: Option<u8>,
    /// How long the bots play, unless the match is over sooner
    #[arg(long, value_name = "T", conflicts_with = "script")]
    ticks: Option<Tick>,
    /// The seed of the match and its bots
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// One of the level's profiles for all players, or one for each, such as `heavy,-` (- is none)
    #[arg(long, value_name = "NAME", value_delimiter = ',', allow_hyphen_values = true)]
    profile: Vec<String>,
    /// A note to keep in the replay, such as a name or a date; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    meta: Vec<(String, String)>,
    /// The replay to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

pub(super) fn run<T: Tools>(args: &Args, output: Output) -> Result<Answer> {
    let words: Vec<_> = T::BUTTONS.iter().map(|button| (button.word, button.press)).collect();
    let script =
        args.script.as_deref().map(|path| load::script(path, &words, T::Game::pad)).transpose()?;
    let players = script.as_ref().map_or(args.bots.unwrap_or(1).into(), Script::players);
    let setup = profiles::setup(players, args.seed, &args.profile)?;
    let planned_ticks = script.as_ref().map_or(args.ticks.unwrap_or(0), Script::ticks);
    let game = Request::new(&args.level, setup).game::<T>(Some(&args.output))?;
    let options = options(&args.meta)?;
    spare(&args.script, &args.output)?;

    let mut out = Destination::create(&args.output)?;
    out.warn();
    let played = match &script {
        Some(script) => replay::record(&game, &mut out, &options, planned_ticks, scripted(script)),
        None => {
            let mut bot = bots::<T>(args.seed);
            let input = |state: &StateOf<T>, slot| Some(bot(&game, state, slot));
            replay::record(&game, &mut out, &options, planned_ticks, input)
        }
    };
    out.finish(played.as_ref().map(drop))?;
    let Recording { ticks, state, ending, .. } = played.into_diagnostic()?;

    if ticks < planned_ticks {
        let left = counted((planned_ticks - ticks) as usize, "tick");
        note(format_args!("note: the match was over at tick {ticks}; {left} not played"));
    }
    if ticks > Limits::default().max_ticks {
        note(format_args!("warning: a replay this long is read only with --max-ticks {ticks}"));
    }
    announce(&args.output, &game, (ticks, &state), ending, output)?;
    Ok(Answer::Yes)
}

fn scripted<S, I: Copy + Default>(script: &Script<I>) -> impl FnMut(&S, usize) -> Option<I> {
    let mut inputs = script.inputs().flatten().copied();
    move |_, _| inputs.next()
}

fn options(meta: &[(String, String)]) -> Result<RecordOptions> {
    let mut options = RecordOptions::default();
    for (key, value) in meta {
        let earlier = options.metadata.insert(key.clone(), value.clone());
        ensure!(earlier.is_none(), "--meta sets `{}` twice", plain(key));
    }
    Ok(options)
}

fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) =
        text.split_once('=').filter(|(key, _)| !key.is_empty()).ok_or("write it as KEY=VALUE")?;
    Ok((key.to_owned(), value.to_owned()))
}
