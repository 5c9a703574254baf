//! Points and boxes, in pixels.

use foothold::level::limits::MAX_COORDINATE_PX;

pub(crate) type Point = [f64; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Area {
    pub(crate) at: Point,
    pub(crate) size: Point,
}

impl Area {
    pub(crate) fn standing_on([x, y]: Point, size: Point) -> Self {
        Self { at: [x - size[0] / 2.0, y - size[1]], size }
    }

    pub(crate) fn feet(self) -> Point {
        [self.at[0] + self.size[0] / 2.0, self.at[1] + self.size[1]]
    }

    pub(crate) fn centre(self) -> Point {
        add(self.at, self.size.map(|side| side / 2.0))
    }

    pub(crate) fn end(self) -> Point {
        add(self.at, self.size)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.size[0] <= 0.0 || self.size[1] <= 0.0
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        (0..2).all(|axis| self.at[axis] < other.end()[axis] && other.at[axis] < self.end()[axis])
    }

    pub(crate) fn is_within_limits(self) -> bool {
        self.at.iter().chain(&self.size).all(|part| part.abs() <= f64::from(MAX_COORDINATE_PX))
    }

    pub(crate) fn around(points: &[Point]) -> Self {
        let extreme = |pick: fn(f64, f64) -> f64| {
            [0, 1].map(|axis| points.iter().map(|it| it[axis]).reduce(pick).unwrap_or_default())
        };
        Self { at: extreme(f64::min), size: subtract(extreme(f64::max), extreme(f64::min)) }
    }

    pub(crate) fn corners(self) -> Vec<Point> {
        let ([left, top], [right, bottom]) = (self.at, self.end());
        vec![[left, top], [right, top], [right, bottom], [left, bottom]]
    }
}

pub(crate) fn add(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}

pub(crate) fn subtract(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

/// To a 256th of a pixel, which a level holds exactly. It also hides the last bits of a sine, which
/// differ between machines.
pub(crate) fn snapped(px: f64) -> f64 {
    (px * 256.0).round() / 256.0
}
