//! The forms of solids.

use crate::math::{Axis, Fx, Rect};

/// A slope is a triangle that fills half its box. A *ramp* is a one-way slope.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Box,
    SlopeUp,
    SlopeDown,
    GentleUp,
    GentleDown,
    RampUp,
    RampDown,
    GentleRampUp,
    GentleRampDown,
    OneWay,
    /// A one-way floor that rays pass: the top of a ladder, or the peak where ramps end.
    Cap,
    /// The top of a solid body, as one that stands on it sees it: one-way, but not to drop through.
    Head,
}

impl Shape {
    /// The slope that rises in `direction` by 1 in `run`, which is 1 or 2.
    pub(super) fn slope(direction: i32, run: i32, one_way: bool) -> Self {
        let [up, down] = match (one_way, run) {
            (false, 1) => [Self::SlopeUp, Self::SlopeDown],
            (false, _) => [Self::GentleUp, Self::GentleDown],
            (true, 1) => [Self::RampUp, Self::RampDown],
            (true, _) => [Self::GentleRampUp, Self::GentleRampDown],
        };
        if direction > 0 { up } else { down }
    }

    #[inline]
    pub(crate) fn is_one_way(self) -> bool {
        self as u8 >= Self::RampUp as u8
    }

    #[inline]
    pub(crate) fn is_slope(self) -> bool {
        (Self::SlopeUp as u8..=Self::GentleRampDown as u8).contains(&(self as u8))
    }

    #[inline]
    pub(crate) fn is_ramp(self) -> bool {
        self.is_slope() & self.is_one_way()
    }

    /// 1 for a slope that rises to the right, -1 for one that rises to the left, and otherwise 0.
    #[inline]
    pub(crate) fn rises(self) -> i32 {
        match self {
            Self::SlopeUp | Self::GentleUp | Self::RampUp | Self::GentleRampUp => 1,
            Self::SlopeDown | Self::GentleDown | Self::RampDown | Self::GentleRampDown => -1,
            _ => 0,
        }
    }

    /// How many pixels along a slope go with each pixel up.
    #[inline]
    pub(crate) fn run(self) -> i32 {
        match self {
            Self::GentleUp | Self::GentleDown | Self::GentleRampUp | Self::GentleRampDown => 2,
            _ => 1,
        }
    }

    /// How far the toes of `body` are short of the peak of a slope in `rect`.
    #[inline]
    pub(crate) fn way_to_peak(self, rect: Rect, body: Rect) -> Fx {
        if self.rises() > 0 { rect.max.x - body.max.x } else { body.min.x - rect.min.x }
    }

    /// How far a slope falls over a distance, rounded down.
    #[inline]
    pub(crate) fn fall(self, distance: Fx) -> Fx {
        Fx::from_bits(distance.to_bits() >> (self.run() - 1))
    }

    /// The highest point of the shape in `rect` that lies under or over `body`.
    #[inline]
    pub(crate) fn top_under(self, rect: Rect, body: Rect) -> Fx {
        if self.is_slope() { self.top_of_slope(rect, body) } else { rect.min.y }
    }

    fn top_of_slope(self, rect: Rect, body: Rect) -> Fx {
        let way = self.way_to_peak(rect, body);
        if way < Fx::ZERO && self.is_one_way() {
            // Only toes rest on a ramp, or a row of them would be stairs to a body that is within it.
            return Fx::int(i32::MIN);
        }
        rect.min.y + self.fall(way.max(Fx::ZERO))
    }

    /// Whether `body` is partly inside the shape in `rect`. Nothing is ever inside a one-way floor.
    #[inline]
    pub(crate) fn encloses_part_of(self, rect: Rect, body: Rect) -> bool {
        !self.is_one_way() && rect.overlaps(body) && body.max.y > self.top_under(rect, body)
    }

    /// Whether `body` stands on the shape in `rect`.
    #[inline]
    pub(crate) fn bears(self, rect: Rect, body: Rect) -> bool {
        rect.overlaps_on(Axis::X, body) & (self.top_under(rect, body) == body.max.y)
    }
}
