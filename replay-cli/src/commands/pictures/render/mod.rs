//! `foothold render`.

mod framing;
mod source;

use std::path::PathBuf;

use foothold::{Game, Tick};
use foothold_draw::{Animation, Image, Look, Scene};
use indicatif::{ProgressBar, ProgressStyle};
use miette::{IntoDiagnostic, Result, bail, ensure};
use serde::Serialize;

use crate::Answer;
use crate::artist::{Artist, art};
use crate::game::{Foothold, Tools};
use crate::output::{Output, counted, plain};
use crate::save::{cannot_write, check_writable, spare, write_file};
use framing::Framing;
use source::Source;

/// Ten minutes at the usual rate.
const MAX_FRAMES: u64 = 15_000;
const DEFAULT_FPS: u8 = 25;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A replay; or a level file, a Tiled map, an LDtk project or a built-in level's name
    #[arg(value_name = "LEVEL|FILE", default_value = Foothold::DEFAULT_LEVEL)]
    source: String,
    /// The picture to write: OUT.png or OUT.gif
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The tick of a PNG [default: a level's start, or a replay's end]
    #[arg(long, value_name = "T", conflicts_with_all = ["from", "to", "fps"])]
    tick: Option<Tick>,
    /// The first tick of a GIF [default: the start]
    #[arg(long, value_name = "T")]
    from: Option<Tick>,
    /// The last tick of a GIF [default: a replay's end, or 5 seconds of a level]
    #[arg(long, value_name = "T")]
    to: Option<Tick>,
    /// A GIF's frames in a second, up to 50 [default: 25]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=50))]
    fps: Option<u8>,
    /// The map that a replay was played on, to draw it with that map's images; once for each stage
    #[arg(long, value_name = "MAP")]
    map: Vec<String>,
    #[command(flatten)]
    look: art::Args,
    #[command(flatten)]
    framing: framing::Args,
}

#[derive(Serialize)]
struct Rendered {
    file: String,
    width: u16,
    height: u16,
    frames: u64,
    bytes: usize,
}

/// All that it takes to draw a frame.
struct Studio<T: Tools> {
    source: Source<T>,
    artist: Artist<T>,
    framing: Framing,
}

pub(super) fn run<T: Tools>(args: &Args, output: Output) -> Result<Answer> {
    let is_gif = is_gif(args)?;
    let mut read = Vec::new();
    let look = args.look.look();
    let (mut source, art) = Source::<T>::open(&args.source, &args.map, look, &mut read)?;
    let has_art = !art.is_empty() && look != Look::Plain;
    spare(&read, &args.output)?;
    check_writable(&args.output)?;

    let (from, to) = match args.tick {
        None if is_gif => source.span(args.from, args.to)?,
        tick => source.still(tick).map(|tick| (tick, tick))?,
    };
    source.go_to(from.into());
    let framing = Framing::new(&args.framing, &source, is_gif)?;
    let (width, height) = framing.size;
    let mut studio =
        Studio { artist: Artist::new(source.game()).with_art(art, look), source, framing };
    let (bytes, frames) = if is_gif {
        studio.film(from, to, args.fps.unwrap_or(DEFAULT_FPS).into(), has_art)?
    } else {
        (studio.shoot(from.into(), 0.0)?.to_png().into_diagnostic()?, 1)
    };
    write_file(&args.output, &bytes)?;

    let (file, bytes) = (args.output.display().to_string(), bytes.len());
    let (count, kilobytes) = (counted(frames as usize, "frame"), bytes.div_ceil(1000));
    let text = format!("{}: {width}x{height}, {count}, {kilobytes} kB", plain(&file));
    output.result(&Rendered { file, width, height, frames, bytes }, text)?;
    Ok(studio.source.is_sound().into())
}

fn is_gif(args: &Args) -> Result<bool> {
    let extension = args.output.extension().unwrap_or_default().to_ascii_lowercase();
    let wants_motion = args.from.is_some() || args.to.is_some() || args.fps.is_some();
    match extension.to_str() {
        Some("gif") => Ok(true),
        Some("png") if wants_motion => {
            bail!("--from, --to and --fps are for a GIF; a PNG takes --tick")
        }
        Some("png") => Ok(false),
        _ => Err(cannot_write(&args.output, "its name must end in .png or .gif")),
    }
}

impl<T: Tools> Studio<T> {
    /// The picture at a time in ticks, `seconds` after the last one.
    fn shoot(&mut self, time: f64, seconds: f64) -> Result<Image> {
        self.source.go_to(time);
        let (frame, mut scene) = (self.source.frame(), Scene::new(self.framing.screen().size()));
        let camera = self.framing.camera::<T>(&frame, seconds);
        self.artist.draw(&mut scene, &camera, &frame);
        if let Some(picture) = frame.picture().filter(|_| self.source.is_level()) {
            scene.spawns(&camera, picture.view().level());
        }
        Image::of(&scene).into_diagnostic()
    }

    /// A GIF that plays at the game's speed, and the number of frames drawn for it.
    fn film(&mut self, from: Tick, to: Tick, fps: u64, has_art: bool) -> Result<(Vec<u8>, u64)> {
        let tick_rate = u64::from(self.source.game().tick_rate());
        let frames = (u64::from(to - from) * fps).div_ceil(tick_rate) + 1;
        ensure!(
            frames <= MAX_FRAMES,
            help = "choose a part with --from and --to, or lower --fps",
            "ticks {from} to {to} make {frames} frames, and a GIF may have {MAX_FRAMES}"
        );
        let style = ProgressStyle::with_template("rendering {wide_bar} {pos}/{len}, {eta} left");
        let progress = ProgressBar::new(frames).with_style(style.into_diagnostic()?);
        let (width, height) = self.framing.size;
        let animation = if has_art {
            Animation::with_colours_of(width, height, &self.shoot(from.into(), 0.0)?)
        } else {
            Animation::new(width, height)
        };
        let mut animation = animation.into_diagnostic()?;
        for frame in progress.wrap_iter(0..frames) {
            let time = f64::from(from) + (frame * tick_rate) as f64 / fps as f64;
            let image = self.shoot(time.min(to.into()), (fps as f64).recip())?;
            // Rounded from the start, so that the error does not add up.
            let centiseconds = (frame + 1) * 100 / fps - frame * 100 / fps;
            animation.add(&image, centiseconds as u16).into_diagnostic()?;
        }
        progress.finish_and_clear();
        Ok((animation.finish().into_diagnostic()?, frames))
    }
}
