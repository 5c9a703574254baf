//! Points and boxes. They are `f64`, because an `f32` cannot place a pixel at a level's far end.

use std::ops;

use foothold::math::{Rect, Vec2};
use foothold::present::Bounds;

/// A point, size or displacement.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Rightwards.
    pub x: f64,
    /// Downwards.
    pub y: f64,
}

impl Point {
    /// (x, y).
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The point at distance 1 in this direction, clockwise from the right.
    pub(crate) fn around(turns: f64) -> Self {
        let (y, x) = (turns * std::f64::consts::TAU).sin_cos();
        Self { x, y }
    }

    /// The distance from (0, 0).
    pub fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    /// This `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    /// The nearest whole pixel.
    pub fn rounded(self) -> Self {
        Self::new(self.x.round(), self.y.round())
    }

    /// The lesser of each part.
    pub fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y))
    }

    /// The greater of each part.
    pub fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }
}

impl From<Vec2> for Point {
    fn from(point: Vec2) -> Self {
        Self::new(point.x.to_f64(), point.y.to_f64())
    }
}

impl From<[f64; 2]> for Point {
    fn from([x, y]: [f64; 2]) -> Self {
        Self::new(x, y)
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

/// An upright box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    /// The top-left corner.
    pub min: Point,
    /// The bottom-right corner.
    pub max: Point,
}

impl Area {
    /// The box with its top-left corner at (x, y).
    pub fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { min: Point::new(x, y), max: Point::new(x + width, y + height) }
    }

    /// The box of this size around a point.
    pub fn centred(centre: Point, size: Point) -> Self {
        Self { min: centre - size * 0.5, max: centre + size * 0.5 }
    }

    /// The smallest box that holds all the points.
    pub(crate) fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    /// Width and height.
    pub fn size(self) -> Point {
        self.max - self.min
    }

    /// The width.
    pub fn width(self) -> f64 {
        self.size().x
    }

    /// The height.
    pub fn height(self) -> f64 {
        self.size().y
    }

    /// The middle.
    pub fn centre(self) -> Point {
        self.min.towards(self.max, 0.5)
    }

    /// The point at these shares of the width and the height.
    pub fn at(self, across: f64, down: f64) -> Point {
        self.min + Point::new(self.width() * across, self.height() * down)
    }

    /// The same box, moved.
    pub fn shifted(self, by: Point) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// The same box with a margin on every side.
    pub fn grown(self, margin: f64) -> Self {
        let margin = Point::new(margin, margin);
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The smallest box around both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// What the two share. Boxes that only touch share a line.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        (min.x <= max.x && min.y <= max.y).then_some(Self { min, max })
    }

    /// Whether the two overlap or meet.
    pub fn touches(self, other: Self) -> bool {
        self.intersection(other).is_some()
    }

    /// The point of the box that is nearest to `point`.
    pub(crate) fn nearest(self, point: Point) -> Point {
        point.max(self.min).min(self.max)
    }

    /// Whether the point is inside or on the edge.
    pub fn contains(self, point: Point) -> bool {
        self.nearest(point) == point
    }

    /// The strip along its top.
    pub fn top(self, depth: f64) -> Self {
        Self { max: Point::new(self.max.x, self.max.y.min(self.min.y + depth)), ..self }
    }

    /// The strip along its bottom.
    pub fn bottom(self, depth: f64) -> Self {
        Self { min: Point::new(self.min.x, self.min.y.max(self.max.y - depth)), ..self }
    }

    /// The strip along its left side.
    pub fn left(self, depth: f64) -> Self {
        Self { max: Point::new(self.max.x.min(self.min.x + depth), self.max.y), ..self }
    }

    /// The strip along its right side.
    pub fn right(self, depth: f64) -> Self {
        Self { min: Point::new(self.min.x.max(self.max.x - depth), self.min.y), ..self }
    }
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        Self { min: rect.min.into(), max: rect.max.into() }
    }
}

impl From<Bounds> for Area {
    fn from(Bounds { min: [x, y], size: [width, height] }: Bounds) -> Self {
        Self::new(x, y, width, height)
    }
}
