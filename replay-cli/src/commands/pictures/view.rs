//! `foothold view`.

use std::path::PathBuf;

use foothold::Tick;

use crate::artist::art;

#[derive(Debug, clap::Args)]
#[cfg_attr(not(feature = "window"), allow(dead_code, reason = "parsed, then refused"))]
pub(crate) struct Args {
    /// A replay
    file: PathBuf,
    /// Another replay, whose players are drawn as ghosts
    ghost: Option<PathBuf>,
    /// Start paused at this tick
    #[arg(long, value_name = "T")]
    tick: Option<Tick>,
    /// The map that a replay was played on, to draw it with that map's images; once for each stage
    #[arg(long, value_name = "MAP")]
    map: Vec<String>,
    #[command(flatten)]
    look: art::Args,
}

#[cfg(feature = "window")]
pub(super) fn run<T: crate::game::Tools>(
    args: &Args,
    output: crate::output::Output,
) -> miette::Result<crate::Answer> {
    use foothold::present::Presentable;

    use crate::load;
    use crate::load::Playback;
    use crate::window::{self, Viewer};

    let (name, start) = (args.file.display().to_string(), args.tick);
    let mut playbacks = vec![Playback::<T::Game>::open(&args.file)?];
    start.map(|tick| load::require_tick(playbacks[0].replay(), tick)).transpose()?;
    playbacks.extend(args.ghost.as_deref().map(Playback::open).transpose()?);
    let are_sound = playbacks.iter().all(|playback| load::is_sound(playback.replay()));
    let diff = args.ghost.as_ref().and_then(|ghost| compare::<T::Game>(&args.file, ghost));

    let (game, look) = (playbacks[0].replay().game().platformer(), args.look.look());
    let art = art::Stages::of_maps(game, &args.map, look, &mut Vec::new())?;
    let instead = format!("`{} render FILE -o OUT.gif` draws a replay without one", T::NAME);
    let tick = window::show::<T, _>(&name, &instead, move || {
        Ok(Viewer::<T>::new(playbacks, diff, start).with_art(art, look))
    })?
    .tick();
    output.result(&serde_json::json!({ "tick": tick }), format_args!("closed at tick {tick}"))?;
    Ok(are_sound.into())
}

/// Replays that cannot be compared, as when one is damaged, can still be watched.
#[cfg(feature = "window")]
fn compare<G: foothold::Game>(
    a: &std::path::Path,
    b: &std::path::Path,
) -> Option<foothold::replay::Diff> {
    use std::fs::File;

    use foothold::replay::{self, Limits};

    use crate::output::note;

    let (a, b) = File::open(a).ok().zip(File::open(b).ok())?;
    let diff = replay::diff::<G>(a, b, Limits::default())
        .inspect_err(|error| note(format_args!("warning: the replays are not compared: {error}")))
        .ok()?;
    diff.notes.iter().for_each(|remark| note(format_args!("note: {remark}")));
    Some(diff)
}
