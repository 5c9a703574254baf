//! A picture's size, and what its camera shows.

use foothold::Game;
use foothold::level::limits::MAX_COORDINATE_PX;
use foothold::present::Frame;
use foothold_draw::{Area, Camera, Follow, Point, unit_px};
use miette::{Result, ensure};

use super::source::Source;
use crate::artist::Artist;
use crate::game::Tools;
use crate::output::note;

/// The longest side that may be asked for.
const MAX_SIDE_PX: u16 = 8192;
/// The longest side that a PNG gets unasked. A GIF gets half of this.
const USUAL_MAX_SIDE_PX: f64 = 4096.0;
const LEAST_SIDE_PX: f64 = 32.0;
/// The sky around a whole level.
const MARGIN_UNITS: f64 = 32.0;
/// What a following camera's picture shows.
const FOLLOWING_UNITS: Point = Point::new(640.0, 360.0);

#[derive(Debug, clap::Args)]
#[group(id = "framing")]
#[command(next_help_heading = "Camera")]
pub(super) struct Args {
    /// The picture's size in pixels, such as 1280x720 [default: to suit what it shows]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(u16, u16)>,
    /// Show the whole level [the default for a level]
    #[arg(long, group = "camera")]
    whole: bool,
    /// Follow this player, or with no number all of them [the default for a replay]
    #[arg(long, value_name = "PLAYER", group = "camera", num_args = 0..=1)]
    follow: Option<Option<usize>>,
    /// Show this part of the level, in its own pixels
    #[arg(long, value_name = "X,Y,W,H", group = "camera", value_parser = area)]
    #[arg(allow_hyphen_values = true)]
    area: Option<Area>,
}

pub(super) struct Framing {
    pub(super) size: (u16, u16),
    aim: Aim,
}

enum Aim {
    Whole,
    Fixed(Area),
    Follow(Follow),
}

impl Framing {
    pub(super) fn new<T: Tools>(args: &Args, source: &Source<T>, is_gif: bool) -> Result<Self> {
        let (frame, players) = (source.frame(), source.game().players());
        let unit = frame.picture().map(|picture| unit_px(picture.view().level()));
        let slot = args.follow.flatten();
        if let Some(slot) = slot {
            ensure!(slot < players, "there is no player {slot}; the last is {}", players - 1);
        }
        let (aim, shown) = match args.area {
            Some(area) => (Aim::Fixed(area), area.size()),
            None if args.whole || unit.is_none() || source.is_level() && args.follow.is_none() => {
                (Aim::Whole, whole::<T>(&frame).size())
            }
            None => (Aim::Follow(Follow::only(slot)), FOLLOWING_UNITS * unit.unwrap_or(1.0)),
        };
        let density = if is_gif { 1.0 } else { 2.0 };
        let size = args.size.unwrap_or_else(|| {
            capped(shown * (density / unit.unwrap_or(1.0)), USUAL_MAX_SIDE_PX * density / 2.0)
        });
        Ok(Self { size, aim })
    }

    pub(super) fn screen(&self) -> Area {
        Area::new(0.0, 0.0, self.size.0.into(), self.size.1.into())
    }

    pub(super) fn camera<T: Tools>(&mut self, frame: &Frame<'_, T::Game>, seconds: f64) -> Camera {
        let screen = self.screen();
        match &mut self.aim {
            Aim::Whole => Camera::showing(whole::<T>(frame), screen),
            Aim::Fixed(area) => Camera::showing(*area, screen),
            Aim::Follow(follow) => Artist::<T>::camera(follow, frame, screen, seconds),
        }
    }
}

fn whole<T: Tools>(frame: &Frame<'_, T::Game>) -> Area {
    let Some(picture) = frame.picture() else { return T::field(frame.game) };
    let level = picture.view().level();
    Area::from(level.bounds()).grown(MARGIN_UNITS * unit_px(level))
}

fn capped(wanted: Point, longest_px: f64) -> (u16, u16) {
    let shrink = (longest_px / wanted.x.max(wanted.y)).min(1.0);
    let size = (wanted * shrink).rounded().max(Point::new(LEAST_SIDE_PX, LEAST_SIDE_PX));
    if shrink < 1.0 {
        note(format_args!(
            "note: shrunk from {:.0}x{:.0} to {}x{}; --area or --follow shows a part, and --size \
             allows up to {MAX_SIDE_PX} pixels a side",
            wanted.x, wanted.y, size.x, size.y
        ));
    }
    (size.x as u16, size.y as u16)
}

fn size(text: &str) -> Result<(u16, u16), String> {
    let side =
        |side: &str| side.trim().parse().ok().filter(|side| (1..=MAX_SIDE_PX).contains(side));
    let sides =
        text.split_once(['x', 'X']).and_then(|(width, height)| side(width).zip(side(height)));
    sides.ok_or(format!("expected a width and a height from 1 to {MAX_SIDE_PX}, such as 1280x720"))
}

fn area(text: &str) -> Result<Area, String> {
    let farthest = f64::from(MAX_COORDINATE_PX) * 4.0;
    let number = |part: &str| part.trim().parse().ok().filter(|it: &f64| it.abs() <= farthest);
    match text.split(',').map(number).collect::<Option<Vec<_>>>().as_deref() {
        Some(&[x, y, width, height]) if width.min(height) >= 1.0 => {
            Ok(Area::new(x, y, width, height))
        }
        _ => Err(format!(
            "expected a corner and a size of 1 or more, none past {farthest}, such as 0,0,640,360"
        )),
    }
}
