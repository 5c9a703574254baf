//! `foothold play`.

use std::path::PathBuf;

#[derive(Debug, clap::Args)]
#[cfg_attr(not(feature = "window"), allow(dead_code, reason = "parsed, then refused"))]
pub(crate) struct Args {
    /// A level file, a Tiled map, an LDtk project, or a built-in level's name
    #[arg(default_value = "first-steps")]
    level: String,
    /// How many share the keyboard: 1 or 2
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=2))]
    players: u8,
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
}

#[cfg(feature = "window")]
pub(super) fn run(args: Args, output: crate::output::Output) -> miette::Result<super::Answer> {
    use foothold::sim::{Platformer, Setup};
    use miette::{IntoDiagnostic, ensure};

    use crate::load::{self, Loaded};
    use crate::output::{note, plain, spare};
    use crate::window::{self, Play, Takes, Watcher};

    let Args { level: name, players, watch, output: out, no_record } = args;
    let mut files = Vec::new();
    let Loaded { level, warnings } = load::level_noting_files(&name, &mut files)?;
    ensure!(!watch || !files.is_empty(), "`{}` is built in: it has no file to watch", plain(&name));
    warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
    let game = Platformer::new(level, Setup::new(players.into())).into_diagnostic()?;

    let takes = match out {
        Some(path) => spare(&files, &path).map(|()| Takes::named(path, output))?,
        None => {
            let pattern = std::path::Path::new(&name).file_name().filter(|_| !no_record);
            Takes::numbered(pattern.map(PathBuf::from), output)
        }
    };
    let watcher = watch.then(|| Watcher::new(&name, files, warnings.len()));
    let instead =
        "`foothold record` plays a script or bots, and `foothold render` draws, without one";
    window::show(&name.clone(), instead, move || Play::new(name, game, takes, watcher))?
        .finish()?;
    Ok(super::Answer::Yes)
}
