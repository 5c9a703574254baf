//! Points and boxes. They are `f64`, because an `f32` cannot place a pixel at a level's far end.

use std::ops;

use foothold::math::{Rect, Vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub(crate) x: f64,
    pub(crate) y: f64,
}

impl Point {
    pub(crate) const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The point at distance 1 in this direction, clockwise from the right.
    pub(crate) fn around(turns: f64) -> Self {
        let (y, x) = (turns * std::f64::consts::TAU).sin_cos();
        Self { x, y }
    }

    pub(crate) fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    pub(crate) fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    pub(crate) fn rounded(self) -> Self {
        Self::new(self.x.round(), self.y.round())
    }

    pub(crate) fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y))
    }

    pub(crate) fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }
}

impl From<Vec2> for Point {
    fn from(point: Vec2) -> Self {
        Self::new(point.x.to_f64(), point.y.to_f64())
    }
}

impl ops::Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl ops::Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl ops::Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Area {
    pub(crate) min: Point,
    pub(crate) max: Point,
}

impl Area {
    pub(crate) fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { min: Point::new(x, y), max: Point::new(x + width, y + height) }
    }

    pub(crate) fn centred(centre: Point, size: Point) -> Self {
        Self { min: centre - size * 0.5, max: centre + size * 0.5 }
    }

    /// The smallest box that holds all the points.
    pub(crate) fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    pub(crate) fn size(self) -> Point {
        self.max - self.min
    }

    pub(crate) fn width(self) -> f64 {
        self.size().x
    }

    pub(crate) fn height(self) -> f64 {
        self.size().y
    }

    pub(crate) fn centre(self) -> Point {
        self.min.towards(self.max, 0.5)
    }

    /// The point at these shares of the width and the height.
    pub(crate) fn at(self, across: f64, down: f64) -> Point {
        self.min + Point::new(self.width() * across, self.height() * down)
    }

    pub(crate) fn shifted(self, by: Point) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub(crate) fn grown(self, margin: f64) -> Self {
        let margin = Point::new(margin, margin);
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// What the two share. Boxes that only touch share a line.
    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        (min.x <= max.x && min.y <= max.y).then_some(Self { min, max })
    }

    pub(crate) fn touches(self, other: Self) -> bool {
        self.intersection(other).is_some()
    }

    /// The point of the box that is nearest to `point`.
    pub(crate) fn nearest(self, point: Point) -> Point {
        point.max(self.min).min(self.max)
    }

    pub(crate) fn contains(self, point: Point) -> bool {
        self.nearest(point) == point
    }

    pub(crate) fn top(self, depth: f64) -> Self {
        Self { max: Point::new(self.max.x, self.max.y.min(self.min.y + depth)), ..self }
    }

    pub(crate) fn bottom(self, depth: f64) -> Self {
        Self { min: Point::new(self.min.x, self.min.y.max(self.max.y - depth)), ..self }
    }

    pub(crate) fn left(self, depth: f64) -> Self {
        Self { max: Point::new(self.max.x.min(self.min.x + depth), self.max.y), ..self }
    }

    pub(crate) fn right(self, depth: f64) -> Self {
        Self { min: Point::new(self.min.x.max(self.max.x - depth), self.min.y), ..self }
    }
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        Self { min: rect.min.into(), max: rect.max.into() }
    }
}
