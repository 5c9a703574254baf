//! Which part of the level is on the screen.

use foothold::level::Level;

use super::{Area, Point};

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
    pub(super) centre: Point,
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
    pub(super) fn keep_within(&mut self, area: Area) {
        let slack = (area.size() - self.reach() * 2.0).max(Point::default());
        self.centre = Area::centred(area.centre(), slack).nearest(self.centre);
    }

    /// Moves and widens as little as it can to show all of `area`.
    pub(super) fn include(&mut self, area: Area) {
        self.zoom = self.zoom.min(zoom_to_fit(area.size(), self.viewport));
        let slack = (self.reach() * 2.0 - area.size()).max(Point::default());
        self.centre = Area::centred(area.centre(), slack).nearest(self.centre);
    }
}

pub(super) fn zoom_to_fit(size: Point, viewport: Area) -> f64 {
    (viewport.width().max(1.0) / size.x).min(viewport.height().max(1.0) / size.y)
}
