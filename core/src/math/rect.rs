use serde::{Deserialize, Serialize};

use super::{Axis, Fx, Vec2};

/// An upright box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rect {
    /// The top-left corner.
    pub min: Vec2,
    /// The bottom-right corner.
    pub max: Vec2,
}

impl Rect {
    /// The box with its top-left corner `at`.
    #[inline]
    pub fn new(at: Vec2, size: Vec2) -> Self {
        Self { min: at, max: at + size }
    }

    /// The box with its middle at `centre`.
    pub fn centred(centre: Vec2, size: Vec2) -> Self {
        Self { min: centre - size / 2, max: centre + size / 2 }
    }

    /// The box that stands on `feet`, the middle of its bottom edge.
    pub fn standing_on(feet: Vec2, size: Vec2) -> Self {
        Self::new(feet - Vec2::new(size.x / 2, size.y), size)
    }

    /// The box with opposite corners `a` and `b`.
    #[inline]
    pub(crate) fn between(a: Vec2, b: Vec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    #[inline]
    pub fn centre(self) -> Vec2 {
        self.min + self.size() / 2
    }

    /// The middle of the bottom edge.
    #[inline]
    pub fn feet(self) -> Vec2 {
        Vec2::new(self.centre().x, self.max.y)
    }

    /// Whether the two share some area. Boxes that only touch do not.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.overlaps_on(Axis::X, other) & self.overlaps_on(Axis::Y, other)
    }

    #[inline]
    pub(crate) fn overlaps_on(self, axis: Axis, other: Self) -> bool {
        (axis.of(self.min) < axis.of(other.max)) & (axis.of(other.min) < axis.of(self.max))
    }

    /// How far apart the two are on the axis where that is the most. It is negative if they overlap.
    #[inline]
    pub(crate) fn gap_to(self, other: Self) -> Fx {
        let Vec2 { x, y } = (self.min - other.max).max(other.min - self.max);
        x.max(y)
    }

    /// Whether the two overlap or share some length of an edge. A shared corner is not enough.
    #[inline]
    pub(crate) fn touches(self, other: Self) -> bool {
        self.grown(Fx::EPSILON).overlaps(other)
            && (self.overlaps_on(Axis::X, other) || self.overlaps_on(Axis::Y, other))
    }

    /// Whether all of `other` lies within this box.
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        (self.min.x <= other.min.x)
            & (self.min.y <= other.min.y)
            & (other.max.x <= self.max.x)
            & (other.max.y <= self.max.y)
    }

    /// Whether `point` is inside or on the edge.
    #[inline]
    pub fn contains_point(self, point: Vec2) -> bool {
        self.contains(Self { min: point, max: point })
    }

    /// The area that the two share, if they [overlap](Self::overlaps).
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        self.overlaps(other).then_some(shared)
    }

    /// The smallest box around both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The same box, moved.
    #[inline]
    #[must_use]
    pub fn shifted(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// The smallest box around this one and where it would be after moving.
    #[inline]
    pub(crate) fn swept(self, by: Vec2) -> Self {
        Self { min: self.min + by.min(Vec2::ZERO), max: self.max + by.max(Vec2::ZERO) }
    }

    /// The same box with a margin on every side.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: Fx) -> Self {
        let margin = Vec2::new(margin, margin);
        Self { min: self.min - margin, max: self.max + margin }
    }
}
