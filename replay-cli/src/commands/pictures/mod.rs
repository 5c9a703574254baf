//! The commands for pictures.

mod play;
mod render;
mod view;

use crate::Answer;
use crate::game::Tools;
use crate::output::Output;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Play a level in a window, and record it
    #[command(after_help = "Example:\n  foothold play gauntlet -o run.fhr")]
    Play(play::Args),
    /// Watch a replay in a window, with a second as a ghost
    #[command(after_help = "Example:\n  foothold view run.fhr best.fhr")]
    View(view::Args),
    /// Draw a level or a replay as a PNG or a GIF, with no display
    #[command(after_help = "Example:\n  foothold render run.fhr --from 60 --to 360 -o run.gif")]
    Render(render::Args),
}

impl Command {
    pub(crate) fn run<T: Tools>(self, output: Output) -> miette::Result<Answer> {
        match self {
            #[cfg(feature = "window")]
            Self::Play(args) => play::run::<T>(args, output),
            #[cfg(feature = "window")]
            Self::View(args) => view::run::<T>(&args, output),
            #[cfg(not(feature = "window"))]
            Self::Play(_) | Self::View(_) => Err(miette::miette!(
                help = "`render` needs none; for a window, build with the default features",
                "this build of {} has no window",
                T::NAME
            )),
            Self::Render(args) => render::run::<T>(&args, output),
        }
    }
}
