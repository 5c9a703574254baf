//! Where a rope lets a player be.

use crate::math::{Axis, Fx, Vec2};
use crate::sim::collide::Swept;

/// The rope during one move. `start`, and every point that it is asked about, is relative to the
/// anchor.
pub(super) struct Tether {
    /// Where the anchor is at the end of the tick.
    pub(super) anchor: Vec2,
    /// How the anchor got there.
    pub(super) anchor_moved: Vec2,
    pub(super) length: Fx,
    /// How much of the length has just been reeled out.
    pub(super) given: Fx,
    pub(super) start: Vec2,
}

impl Tether {
    pub(super) fn reaches(&self, point: Vec2) -> bool {
        point.length_squared_bits() <= self.length.squared_bits()
    }

    pub(super) fn end_of(&self, swept: Swept) -> Vec2 {
        swept.rect.centre() - self.anchor
    }

    pub(super) fn nearest_to(&self, point: Vec2) -> Vec2 {
        if self.reaches(point) {
            return point;
        }
        // This is its `distance`, which is seldom much more than the length.
        let below = Fx::from_squared_bits_near(point.length_squared_bits() - 1, self.length);
        point.scale(self.length.to_bits().into(), (below + Fx::EPSILON).to_bits().into())
    }

    /// How far a player who wants to go to `stray` must be moved along `axis` to stay in reach.
    pub(super) fn pull_along(&self, axis: Axis, stray: Vec2) -> Fx {
        let along = axis.of(stray);
        along.limit(half_chord(self.length, axis.other().of(stray))) - along
    }

    /// What a step of `dx` from `from` must become to end in reach, on a floor that drops by
    /// `drop`, which is 1 or -1, for each `run` pixels to the right.
    pub(super) fn step_on_slope(&self, from: Vec2, dx: Fx, drop: i32, run: i32) -> Fx {
        // Turned, and stretched by the root of this, the slope is level.
        let stretch = run * run + 1;
        let along = from.x * run + from.y * drop + dx * stretch / run;
        let across = from.x - from.y * drop * run;
        let square = stretch as u128 * self.length.squared_bits();
        let most = Fx::from_squared_bits(square.saturating_sub(across.squared_bits())).to_bits();
        // A few bits to spare cover the division.
        let most = Fx::from_bits((most - 2 * i64::from(run * run)).max(0));
        dx + (along.limit(most) - along) * run / stretch
    }

    /// Whether a standing player who strays this way is pulled off the floor, and not along it.
    /// `uphill` is the run of a floor that rises towards the anchor.
    pub(super) fn lifts(&self, stray: Vec2, weight: Fx, uphill: Option<i32>) -> bool {
        let (x, y) = (stray.x.abs(), stray.y);
        if y <= Fx::ZERO {
            // Dragging towards a point that is nearly underfoot would be a catapult.
            return -y > x.min(self.length);
        } else if y > self.length && uphill.is_none() {
            return true;
        }
        let reach = distance(stray);
        let tug = reach - distance(self.start + self.anchor_moved).min(self.length) - self.given;
        // Square to the floor: the tug, against what a swing leaves of the weight.
        let (off, along) = uphill.map_or((y, x), |run| (y * run - x, y + x * run));
        let product =
            |parts: [Fx; 3]| parts.map(|part| i128::from(part.to_bits())).iter().product::<i128>();
        tug > Fx::ZERO && product([tug, off, reach]) > product([weight, x, along])
    }
}

/// The length, rounded up.
pub(in crate::sim) fn distance(vector: Vec2) -> Fx {
    let square = vector.length_squared_bits();
    square.checked_sub(1).map_or(Fx::ZERO, |below| Fx::from_squared_bits(below) + Fx::EPSILON)
}

/// How far a circle reaches along a line that passes `across` from its centre, rounded down.
fn half_chord(radius: Fx, across: Fx) -> Fx {
    Fx::from_squared_bits(radius.squared_bits().saturating_sub(across.squared_bits()))
}
