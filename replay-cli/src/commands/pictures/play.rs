//! `foothold play`.

use std::path::PathBuf;

use crate::artist::art;
use crate::game::{Foothold, Tools};

#[derive(Debug, clap::Args)]
#[cfg_attr(not(feature = "window"), allow(dead_code, reason = "parsed, then refused"))]
pub(crate) struct Args {
    /// A level file, a Tiled map, an LDtk project, or a built-in level's name
    #[arg(default_value = Foothold::FIRST_LEVEL)]
    level: String,
    /// How many share the keyboard: 1 or 2
    #[arg(long = "players", value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=2))]
    people: u8,
    /// How many bots play with them [default: as few as the game needs]
    #[arg(long, value_name = "N")]
    bots: Option<u8>,
    /// The seed of the match and its bots
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// One of the level's profiles for all players, or one for each, such as `heavy,-` (- is none)
    #[arg(long, value_name = "NAME", value_delimiter = ',', allow_hyphen_values = true)]
    profile: Vec<String>,
    /// Start again with the new level whenever one of its files is saved
    #[arg(long)]
    watch: bool,
    /// The replay of the first attempt; later ones get numbers [default: LEVEL-1.fhr, or the next
    /// free number]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Write no replay
    #[arg(long, conflicts_with = "output")]
    no_record: bool,
    #[command(flatten)]
    look: art::Args,
}

#[cfg(feature = "window")]
pub(super) fn run<T: Tools>(
    args: Args,
    output: crate::output::Output,
) -> miette::Result<crate::Answer> {
    use foothold::present::Presentable;
    use miette::ensure;

    use crate::commands::profiles;
    use crate::game::{Request, usual_players};
    use crate::output::plain;
    use crate::save::spare;
    use crate::window::{self, Play, Takes, Watcher};

    let Args { level: name, people, bots, seed, profile, watch, output: out, no_record, look } =
        args;
    let people = usize::from(people);
    let players =
        bots.map_or(usual_players::<T>(people).max(people), |it| people + usize::from(it));
    let setup = profiles::setup(players, seed, &profile)?;
    let mut request = Request::new(&name, setup.clone());
    let game = request.build::<T>()?;
    let files = request.files();
    ensure!(!watch || !files.is_empty(), "`{}` is built in: it has no file to watch", plain(&name));
    let warnings = request.warn().len();

    let look = look.look();
    let art = art::Stages::new(game.platformer(), request.loaded(), look);

    let takes = match out {
        Some(path) => spare(files, &path).map(|()| Takes::named(path, output))?,
        None => {
            let pattern = std::path::Path::new(&name).file_name().filter(|_| !no_record);
            Takes::numbered(pattern.map(PathBuf::from), output)
        }
    };
    let watcher = watch.then(|| Watcher::new(&name, setup, files, warnings));
    let instead = format!(
        "`{0} record` plays a script or bots, and `{0} render` draws, without one",
        T::NAME
    );
    window::show::<T, _>(&name.clone(), &instead, move || {
        Ok(Play::<T>::new(name, game, people, takes, watcher)?.with_art(art, look))
    })?
    .finish()?;
    Ok(crate::Answer::Yes)
}
