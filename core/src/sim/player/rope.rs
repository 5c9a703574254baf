//! Moving on a rope.
//!
//! The rope changes a move to the nearest one within its reach, and that move becomes the velocity.
//! On a still anchor this cannot add energy, and the move is swept like any other, so it cannot end
//! in a solid.

use super::tether::{Tether, distance};
use super::turn::Turn;
use crate::level::Shape;
use crate::math::{Axis, Fx, Vec2};
use crate::sim::body::MAX_SPEED;
use crate::sim::collide::{Motion, Swept};

impl Turn<'_, '_> {
    #[inline(always)]
    pub(super) fn sweep_on_rope(&mut self) -> Option<Swept> {
        let (rope, scene) = (self.player.rope?, &self.mover.scene);
        let (anchor, wound) = scene.pivot(self.slot, &rope, scene.tick);
        let reels_out = self.input.vertical() > 0 && rope.length < self.tuning.grapple_range;
        let tether = Tether {
            anchor,
            anchor_moved: anchor - scene.pivot(self.slot, &rope, scene.start_tick()).0,
            length: (rope.length - wound).max(Fx::ZERO),
            given: if reels_out { self.tuning.reel_speed } else { Fx::ZERO },
            start: self.player.body.rect.centre() - anchor,
        };
        // Drifting up a slope would be height for nothing.
        let climbs_slopes = self.input.horizontal() != 0 || !tether.reaches(tether.start);
        let free = Motion { climbs_slopes, ..self.motion() };

        let walked = if free.rides { self.walk(&tether, &free) } else { None };
        let mut swept = match walked {
            Some(swept) => swept,
            None => self.swing(&tether, &free)?,
        };
        let rules = self.mover.scene.level.rules();
        if !rules.ropes_pile_up_speed() {
            self.take_back_gains(&tether, &free, swept);
        }
        if !rules.ropes_stretch() {
            swept = self.stay_in_reach(&tether, &free, swept);
        }
        let end = tether.end_of(swept);
        if !tether.reaches(end) {
            self.pay_out(wound + distance(end));
        }
        Some(swept)
    }

    /// Moves along the floor as far as the rope lets the player, unless it has to be a swing.
    #[inline(never)]
    fn walk(&mut self, tether: &Tether, free: &Motion) -> Option<Swept> {
        if let Some(swept) = self.step_within(tether, free, free.by.x) {
            return Some(swept);
        }
        let stray = tether.start + self.stance.carry + Vec2::new(free.by.x, Fx::ZERO);
        let (from, inwards) = (tether.start + self.stance.carry, -stray.x.signum());
        let heading = free.by.x.signum() * inwards;
        let (nearby, body) = (&*self.mover.nearby, self.player.body.rect);
        let looks_left = inwards == 0 && self.mover.scene.level.rules().plumb_ropes_look_left();
        let uphill = nearby
            .uphill(body, if looks_left { -1 } else { inwards })
            .filter(|_| stray.y > Fx::ZERO)
            .map(Shape::run);
        let is_falling_in = heading > 0 && tether.reaches(stray);
        let leans_on_slope = uphill.filter(|_| heading >= 0);
        if is_falling_in || tether.lifts(stray, self.tuning.standing_weight, leans_on_slope) {
            return None;
        } else if let Some(run) = uphill {
            let dx = tether.step_on_slope(from, free.by.x, -inwards, run);
            return self.step_within(tether, free, dx);
        }
        let level = free.by.x + tether.pull_along(Axis::X, stray);
        let run = self.mover.nearby.slopes_under(body).map(Shape::run).max().unwrap_or(1);
        let downhill =
            tether.step_on_slope(from, level, level.signum(), run).limit(level.abs() * 2);
        [level, downhill, Fx::ZERO].into_iter().find_map(|dx| self.step_within(tether, free, dx))
    }

    /// Takes a step of `dx`, if it ends in reach.
    fn step_within(&mut self, tether: &Tether, free: &Motion, dx: Fx) -> Option<Swept> {
        let motion = Motion { by: Vec2::new(dx.limit(MAX_SPEED), free.by.y), ..*free };
        let swept = self.sweep(&motion).filter(|&swept| tether.reaches(tether.end_of(swept)))?;
        self.player.body.set_velocity(motion.by);
        self.stop_at_a_slope(tether, &motion, swept);
        Some(swept)
    }

    #[inline(always)]
    fn swing(&mut self, tether: &Tether, free: &Motion) -> Option<Swept> {
        let carry = if free.rides { self.stance.carry } else { Vec2::ZERO };
        let unpulled = carry + free.by;
        let mut pulled = tether.nearest_to(tether.start + unpulled) - tether.start;
        if !self.mover.scene.level.rules().ropes_pile_up_speed() && tether.start.y <= Fx::ZERO {
            pulled = self.temper_pull(tether, unpulled, pulled);
        }
        // From here on the rise is the rope's, and letting go of jump does not cut it.
        self.player.jumping &= pulled == unpulled;
        let rides = free.rides && pulled.y >= carry.y;
        if free.rides && !rides {
            self.stance.carry = Vec2::ZERO;
        }
        self.player.body.set_velocity(pulled - if rides { carry } else { Vec2::ZERO });
        let by = self.player.body.velocity;
        // Only a rope that pulls downwards leaves the feet on a slope that falls away.
        let follows_slopes_down = free.follows_slopes_down && tether.start.y < Fx::ZERO;
        let motion = Motion { by, rides, follows_slopes_down, ..*free };

        let mut swept = self.usual_sweep(&motion)?;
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
            let keeps_pace = !self.mover.scene.level.rules().hooked_walls_flicker();
            let (pace, across) = (axis.other().of(tether.anchor_moved), axis.other().of(motion.by));
            let pace = pace.clamp(across.min(Fx::ZERO), across.max(Fx::ZERO));
            self.player.body.velocity =
                axis.vector(allowed, if keeps_pace { pace } else { Fx::ZERO });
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
        let carried = if motion.rides { self.stance.carry.x } else { Fx::ZERO };
        let went = (tether.end_of(swept).x - tether.start.x - carried) * speed.signum();
        *speed = speed.limit(went.max(Fx::ZERO));
    }
}
