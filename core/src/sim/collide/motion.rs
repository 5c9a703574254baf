use crate::math::{Fx, Rect, Vec2};

/// Further than anything.
pub(in crate::sim) const FAR: Fx = Fx::int(i32::MAX);

/// How a body wants to move in a tick.
#[derive(Clone, Copy, Debug)]
pub(in crate::sim) struct Motion {
    pub(in crate::sim) by: Vec2,
    /// Whether it stands on something and stays there, to be carried.
    pub(in crate::sim) rides: bool,
    pub(in crate::sim) climbs_slopes: bool,
    pub(in crate::sim) follows_slopes_down: bool,
    /// One-way floors higher than this let it through.
    pub(in crate::sim) one_ways_from: Fx,
    /// What a belt adds along x, while it rides.
    pub(in crate::sim) belt: Fx,
}

impl Motion {
    #[inline]
    pub(in crate::sim) fn new(by: Vec2, grounded: bool) -> Self {
        let rides = grounded & (by.y >= Fx::ZERO);
        Self {
            by,
            rides,
            climbs_slopes: true,
            follows_slopes_down: true,
            one_ways_from: -FAR,
            belt: Fx::ZERO,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(in crate::sim) struct Swept {
    pub(in crate::sim) rect: Rect,
    /// Whether a floor stopped it.
    pub(in crate::sim) floored: bool,
}
