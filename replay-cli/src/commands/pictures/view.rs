//! `foothold view`.

use std::path::PathBuf;

use foothold::Tick;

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
}

#[cfg(feature = "window")]
pub(super) fn run(args: &Args, output: crate::output::Output) -> miette::Result<super::Answer> {
    use foothold::replay::Limits;

    use crate::load;
    use crate::window::{self, Recording, Viewer};

    let (name, start) = (args.file.display().to_string(), args.tick);
    let replay = load::replay(&args.file, Limits::default())?;
    start.map(|tick| load::require_tick(&replay, tick)).transpose()?;
    let mut are_sound = load::is_sound(&replay);
    let mut recordings = vec![Recording::new(name.clone(), replay)];
    if let Some(ghost) = &args.ghost {
        let replay = load::replay(ghost, Limits::default())?;
        are_sound &= load::is_sound(&replay);
        recordings.push(Recording::new(ghost.display().to_string(), replay));
    }
    let diff = args.ghost.as_ref().and_then(|ghost| compare(&args.file, ghost));

    let instead = "`foothold render FILE -o OUT.gif` draws a replay without one";
    let tick =
        window::show(&name, instead, move || Ok(Viewer::new(recordings, diff, start)))?.tick();
    output.result(&serde_json::json!({ "tick": tick }), format_args!("closed at tick {tick}"))?;
    Ok(are_sound.into())
}

/// Replays that cannot be compared, as when one is damaged, can still be watched.
#[cfg(feature = "window")]
fn compare(a: &std::path::Path, b: &std::path::Path) -> Option<foothold::replay::Diff> {
    use std::fs::File;

    use foothold::replay::{self, Limits};

    use crate::output::note;

    let (a, b) = File::open(a).ok().zip(File::open(b).ok())?;
    let diff = replay::diff::<foothold::sim::Platformer>(a, b, Limits::default())
        .inspect_err(|error| note(format_args!("warning: the replays are not compared: {error}")))
        .ok()?;
    diff.notes.iter().for_each(|remark| note(format_args!("note: {remark}")));
    Some(diff)
}
