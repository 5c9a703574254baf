//! Moving on a rope.
//!
//! The rope changes a move to the nearest one within its reach, and that move becomes the velocity.
//! On a still anchor this cannot add energy, and the move is swept like any other, so it cannot end
//! in a solid.

use super::turn::Turn;
use crate::math::{Axis, Fx, Vec2};
use crate::sim::collide::{Motion, Swept};

/// The rope during one move. `start`, and every point that it is asked about, is relative to the
/// anchor.
struct Tether {
    /// Where the anchor is at the end of the tick.
    anchor: Vec2,
    /// How the anchor got there.
    anchor_moved: Vec2,
    length: Fx,
    start: Vec2,
}

impl Tether {
    fn reaches(&self, point: Vec2) -> bool {
        point.length_squared_bits() <= square(self.length)
    }

    fn end_of(&self, swept: Swept) -> Vec2 {
        swept.rect.centre() - self.anchor
    }

    fn nearest_to(&self, point: Vec2) -> Vec2 {
        if self.reaches(point) {
            return point;
        }
        point.scale(self.length.to_bits().into(), distance(point).to_bits().into())
    }

    /// How far a player who wants to go to `stray` must be moved along `axis` to stay in reach.
    fn pull_along(&self, axis: Axis, stray: Vec2) -> Fx {
        let along = axis.of(stray);
        along.limit(half_chord(self.length, axis.other().of(stray))) - along
    }

    /// What a step of `dx` from `from` must become to end in reach, if the floor drops as much.
    fn step_downhill(&self, from: Vec2, dx: Fx) -> Fx {
        let (ahead, step) = (from.x * dx.signum(), dx.abs());
        // Turned by 45° and stretched by √2, the slope is level.
        let (along, across) = (ahead + from.y + step * 2, ahead - from.y);
        let most = root((2 * square(self.length)).saturating_sub(square(across)));
        let most = Fx::from_bits((most - 2).max(0));
        (step + (along.limit(most) - along) / 2).clamp(Fx::ZERO, step * 2) * dx.signum()
    }

    /// Whether a standing player who strays this way is pulled off the floor, and not along it.
    fn lifts(&self, stray: Vec2, weight: Fx) -> bool {
        if stray.y.abs() > self.length {
            return true;
        } else if stray.y <= Fx::ZERO {
            // Dragging towards a point that is nearly underfoot would be a catapult.
            return -stray.y > stray.x.abs();
        }
        let reach = distance(stray);
        let tug = reach - distance(self.start + self.anchor_moved).min(self.length);
        // What is left of the tug, upwards, against what is left of the weight, in a swing.
        let [tug, weight, x, y, reach] =
            [tug, weight, stray.x, stray.y, reach].map(|value| i128::from(value.to_bits()));
        tug * y * reach > weight * x * x
    }
}

impl Turn<'_, '_> {
    #[inline(never)]
    pub(super) fn sweep_on_rope(&mut self) -> Option<Swept> {
        let (rope, scene) = (self.player.rope?, self.mover.scene);
        let anchor = rope.anchor(scene.level, scene.tick);
        let tether = Tether {
            anchor,
            anchor_moved: anchor - rope.anchor(scene.level, scene.start_tick()),
            length: rope.length,
            start: self.player.body.rect.centre() - anchor,
        };
        // Drifting up a slope would be height for nothing.
        let climbs_slopes = self.input.horizontal() != 0 || !tether.reaches(tether.start);
        let free = Motion { climbs_slopes, ..self.motion() };

        let walked = if free.rides { self.walk(&tether, &free) } else { None };
        let swept = walked.or_else(|| self.swing(&tether, &free))?;
        let end = tether.end_of(swept);
        if !tether.reaches(end) {
            self.pay_out(distance(end));
        }
        Some(swept)
    }

    /// Moves along the floor as far as the rope lets the player, unless it has to be a swing.
    fn walk(&mut self, tether: &Tether, free: &Motion) -> Option<Swept> {
        if let Some(swept) = self.step_within(tether, free, free.by.x) {
            return Some(swept);
        }
        let stray = tether.start + self.carry + Vec2::new(free.by.x, Fx::ZERO);
        let heads_in = free.by.x * stray.x.signum() < Fx::ZERO;
        if (heads_in && tether.reaches(stray)) || tether.lifts(stray, self.tuning.standing_weight) {
            return None;
        }
        let dragged = free.by.x + tether.pull_along(Axis::X, stray);
        let downhill = tether.step_downhill(tether.start + self.carry, dragged);
        [dragged, downhill, Fx::ZERO].into_iter().find_map(|dx| self.step_within(tether, free, dx))
    }

    /// Takes a step of `dx`, if it ends in reach.
    fn step_within(&mut self, tether: &Tether, free: &Motion, dx: Fx) -> Option<Swept> {
        let motion = Motion { by: Vec2::new(dx, free.by.y), ..*free };
        let swept = self.sweep(&motion).filter(|&swept| tether.reaches(tether.end_of(swept)))?;
        self.player.body.set_velocity(motion.by);
        self.stop_at_a_slope(tether, &motion, swept);
        Some(swept)
    }

    fn swing(&mut self, tether: &Tether, free: &Motion) -> Option<Swept> {
        let carry = if free.rides { self.carry } else { Vec2::ZERO };
        let unpulled = carry + free.by;
        let pulled = tether.nearest_to(tether.start + unpulled) - tether.start;
        // From here on the rise is the rope's, and letting go of jump does not cut it.
        self.player.jumping &= pulled == unpulled;
        let rides = free.rides && pulled.y >= carry.y;
        if free.rides && !rides {
            self.carry = Vec2::ZERO;
        }
        self.player.body.set_velocity(pulled - if rides { carry } else { Vec2::ZERO });
        let by = self.player.body.velocity;
        let motion = Motion { by, rides, follows_slopes_down: false, ..*free };

        let mut swept = self.sweep(&motion)?;
        let end = tether.end_of(swept);
        let fell_short = swept.floored || end.y - tether.start.y < by.y;
        if !tether.reaches(end) {
            swept = self.shorten(tether, &motion, swept, end.x - tether.start.x == pulled.x)?;
        }
        if fell_short && tether.reaches(tether.start) {
            // A swing gets its speed from falling, and a floor has stopped the fall.
            let Vec2 { x, y } = self.player.body.velocity;
            self.player.body.velocity = Vec2::new(x.limit(free.by.x.abs()), y.min(Fx::ZERO));
        }
        self.stop_at_a_slope(tether, &motion, swept);
        Some(swept)
    }

    /// A solid took away one part of a swing, so the rope allows less of the other. It may only
    /// shorten it: making up for a blocked pull would fling the player along the solid.
    #[cold]
    fn shorten(
        &mut self,
        tether: &Tether,
        motion: &Motion,
        mut swept: Swept,
        went_all_along: bool,
    ) -> Option<Swept> {
        let axis = if went_all_along { Axis::X } else { Axis::Y };
        let (tried, mut motion) = (axis.of(motion.by), *motion);
        let allowed = tried + tether.pull_along(axis, tether.end_of(swept));
        let allowed = allowed.clamp(tried.min(Fx::ZERO), tried.max(Fx::ZERO));
        if allowed != tried {
            motion.by = axis.vector(allowed, axis.other().of(motion.by));
            swept = self.sweep(&motion)?;
            self.player.body.velocity = axis.vector(allowed, Fx::ZERO);
        }
        if tether.reaches(tether.end_of(swept)) {
            return Some(swept);
        }
        // A slope can spoil both parts. The last sweep must be the one that counts, for the zones.
        self.step_within(tether, &motion, Fx::ZERO).or_else(|| self.sweep(&motion))
    }

    /// A slope that is not climbed stops a player like a wall, though it is no contact.
    fn stop_at_a_slope(&mut self, tether: &Tether, motion: &Motion, swept: Swept) {
        let speed = &mut self.player.body.velocity.x;
        let carried = if motion.rides { self.carry.x } else { Fx::ZERO };
        let went = (tether.end_of(swept).x - tether.start.x - carried) * speed.signum();
        *speed = speed.limit(went.max(Fx::ZERO));
    }

    /// The solids hold the player further away than the rope is long.
    fn pay_out(&mut self, length: Fx) {
        match &mut self.player.rope {
            Some(rope) if length <= self.tuning.grapple_range => rope.length = length,
            _ => self.player.let_go(self.id, self.mover.events),
        }
    }
}

/// The length, rounded up.
pub(super) fn distance(vector: Vec2) -> Fx {
    let square = vector.length_squared_bits();
    Fx::from_bits(square.checked_sub(1).map_or(0, |below| root(below) + 1))
}

/// How far a circle reaches along a line that passes `across` from its centre, rounded down.
fn half_chord(radius: Fx, across: Fx) -> Fx {
    Fx::from_bits(root(square(radius).saturating_sub(square(across))))
}

fn square(value: Fx) -> u128 {
    Vec2::new(value, Fx::ZERO).length_squared_bits()
}

fn root(square: u128) -> i64 {
    // A rope fits 64 bits, where the root is several times cheaper.
    u64::try_from(square).map_or_else(|_| square.isqrt() as i64, |small| small.isqrt() as i64)
}
