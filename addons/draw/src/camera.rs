//! Which part of the level is on the screen.

use foothold::level::Level;

use super::{Area, Moment, Point};

/// What a following camera shows at least, in [units](unit_px).
const VIEW_UNITS: Point = Point::new(640.0, 300.0);
/// How many times as much it shows, at most, to keep players who are apart in view.
const MAX_WIDENING: f64 = 3.0;
/// The room that it tries to leave around players.
const ROOM_UNITS: f64 = 56.0;
/// The room that it leaves even while it is catching up.
const LEAST_ROOM_UNITS: f64 = 12.0;
/// In this time it makes up about two thirds of the way to its target.
const EASING_SECONDS: f64 = 0.22;

/// No shift, and then the shifts to the copies that lie round a level whose edges meet.
pub(super) fn images(level: &Level) -> impl Iterator<Item = Point> + use<> {
    let period = Point::from(level.wrap());
    let shifts =
        |period: f64| [0.0, -period, period].into_iter().take(if period > 0.0 { 3 } else { 1 });
    shifts(period.y).flat_map(move |y| shifts(period.x).map(move |x| Point::new(x, y)))
}

/// A 24th of the player's size, in level pixels. Views and details are measured in it, so that a
/// level with 128 px tiles looks like one with 16 px tiles.
pub fn unit_px(level: &Level) -> f64 {
    let size = Point::from(level.def().player.size);
    size.x.max(size.y) / 24.0
}

/// Maps the level onto a part of the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the level that is in the middle of `viewport`.
    centre: Point,
    /// Screen pixels for one of the level's.
    pub(super) zoom: f64,
    pub(super) viewport: Area,
}

impl Camera {
    /// Shows all of `area`, as large as fits.
    pub fn showing(area: Area, viewport: Area) -> Self {
        Self { centre: area.centre(), zoom: zoom_to_fit(area.size(), viewport), viewport }
    }

    /// Where a point of the level is on the screen.
    pub fn project(&self, point: Point) -> Point {
        point * self.zoom + self.origin()
    }

    /// Which point of the level is at a point of the screen.
    pub fn unproject(&self, point: Point) -> Point {
        (point - self.origin()) * self.zoom.recip()
    }

    /// The camera in which the level appears moved by `shift`.
    pub(super) fn shifted(&self, shift: Point) -> Self {
        Self { centre: self.centre - shift, ..*self }
    }

    /// On a whole pixel, or edges would crawl as the camera moves.
    fn origin(&self) -> Point {
        (self.viewport.centre() - self.centre * self.zoom).rounded()
    }

    /// Half of what it shows, in level pixels.
    fn reach(&self) -> Point {
        self.viewport.size() * (0.5 / self.zoom)
    }

    /// Moves as little as it can to show nothing outside `area`, or to centre one that is too small.
    fn keep_within(&mut self, area: Area) {
        let slack = (area.size() - self.reach() * 2.0).max(Point::default());
        self.centre = Area::centred(area.centre(), slack).nearest(self.centre);
    }

    /// Moves and widens as little as it can to show all of `area`.
    fn include(&mut self, area: Area) {
        self.zoom = self.zoom.min(zoom_to_fit(area.size(), self.viewport));
        let slack = (self.reach() * 2.0 - area.size()).max(Point::default());
        self.centre = Area::centred(area.centre(), slack).nearest(self.centre);
    }
}

fn zoom_to_fit(size: Point, viewport: Area) -> f64 {
    (viewport.width().max(1.0) / size.x).min(viewport.height().max(1.0) / size.y)
}

/// A level that nearly fits is shown whole, so that the camera can stand still, and a small one is
/// enlarged.
fn usual_zoom(level: &Level, viewport: Area) -> f64 {
    const NEARLY: f64 = 0.7;
    const MOST_ENLARGED: f64 = 1.5;
    let usual = zoom_to_fit(VIEW_UNITS * unit_px(level), viewport);
    let bounds = Area::from(level.bounds());
    let whole = zoom_to_fit(bounds.size(), viewport);
    let roomy = zoom_to_fit(bounds.grown(ROOM_UNITS * unit_px(level)).size(), viewport);
    if whole < usual * NEARLY {
        usual
    } else {
        roomy.clamp(usual, usual * MOST_ENLARGED).min(whole)
    }
}

/// A camera that glides after the players.
#[derive(Clone, Debug, Default)]
pub struct Follow {
    /// Who stays in view when not all can. Otherwise it is the first who is present.
    pub favourite: Option<usize>,
    /// Whether it ignores all but the favourite.
    pub exclusive: bool,
    /// The stage, and the camera of the last frame.
    last: Option<(usize, Camera)>,
}

impl Follow {
    /// Follows this player alone, or else everyone.
    pub fn only(slot: Option<usize>) -> Self {
        Self { favourite: slot, exclusive: slot.is_some(), last: None }
    }

    /// Makes the next frame jump to the players, and not glide.
    pub fn cut(&mut self) {
        self.last = None;
    }

    /// The camera for a frame that comes `seconds` after the last.
    pub fn camera(&mut self, moment: &Moment<'_>, viewport: Area, seconds: f64) -> Camera {
        let (unit, stage) = (unit_px(moment.level()), moment.view.state().stage());
        let usual_zoom = usual_zoom(moment.level(), viewport);
        let room = viewport.size() * (MAX_WIDENING / usual_zoom);
        let players = self.subjects(moment, room - Point::new(2.0, 2.0) * (ROOM_UNITS * unit));
        let needed = players.grown(LEAST_ROOM_UNITS * unit);

        let mut camera = Camera::showing(players.grown(ROOM_UNITS * unit), viewport);
        let mut bounds = Area::from(moment.level().bounds());
        if zoom_to_fit(bounds.size(), viewport) < usual_zoom {
            // A level's bounds end at its highest floor, and players jump from that.
            bounds = bounds.union(players.shifted(Point::new(0.0, -ROOM_UNITS * unit)));
        }
        bounds = bounds.union(needed);
        // Room beyond the level's ends is not worth widening for.
        camera.zoom = camera.zoom.max(zoom_to_fit(bounds.size(), viewport)).min(usual_zoom);
        camera.keep_within(bounds);

        if let Some((_, last)) = self.last.filter(|it| (it.0, it.1.viewport) == (stage, viewport)) {
            let share = 1.0 - (-seconds / EASING_SECONDS).exp();
            camera.centre = last.centre.towards(camera.centre, share);
            camera.zoom = last.zoom + (camera.zoom - last.zoom) * share;
            camera.include(needed);
        }
        self.last = Some((stage, camera));
        camera
    }

    /// The box around the favourite and as many others as fit in `most`.
    fn subjects(&self, moment: &Moment<'_>, most: Point) -> Area {
        let bounds = Area::from(moment.level().bounds());
        let mut players: Vec<_> = moment.players().filter(|it| it.1.is_present()).collect();
        players.sort_by_key(|&(slot, _)| Some(slot) != self.favourite);
        players.truncate(if self.exclusive { 1 } else { usize::MAX });
        let areas = players.into_iter().map(|(slot, player)| {
            let area = moment.player(slot, player);
            // There is nothing to see under the level, so the camera lets a player fall out of view.
            let fallen = if player.rope().is_some() { 0.0 } else { area.max.y - bounds.max.y };
            area.shifted(Point::new(0.0, -fallen.max(0.0)))
        });
        let together = areas.reduce(|group, area| {
            let wider = group.union(area);
            if wider.width() <= most.x && wider.height() <= most.y { wider } else { group }
        });
        together.unwrap_or_else(|| {
            Area::centred(moment.level().spawns()[0].feet.into(), Point::default())
        })
    }
}
