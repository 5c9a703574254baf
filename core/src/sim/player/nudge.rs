//! Corner correction: a small step aside from a corner that only just catches a player.

use super::turn::Turn;
use crate::game::work::spend_on;
use crate::math::{Fx, Vec2};
use crate::sim::collide::{Motion, Swept};
use crate::sim::price;

impl Turn<'_, '_> {
    /// Tries the move again with a nudge that clears the ceiling, but never against the motion.
    #[cold]
    pub(super) fn round_the_corner(
        &mut self,
        motion: &Motion,
        bumped: Swept,
        lost: Fx,
    ) -> Option<Swept> {
        let mut nudges = self.mover.nearby.ways_round_ceiling(bumped.rect, lost);
        nudges.sort_unstable_by_key(|&nudge| (nudge.abs(), nudge * -self.player.facing.sign()));
        let reach = Fx::EPSILON..=self.tuning.corner_correction;
        let allowed =
            |nudge: &Fx| reach.contains(&nudge.abs()) && motion.by.x * nudge.signum() >= Fx::ZERO;
        if !nudges.iter().any(allowed) {
            return Some(bumped);
        }
        for nudge in nudges.into_iter().filter(allowed) {
            let goal = bumped.rect.shifted(Vec2::new(nudge, -lost));
            let swept = self.sweep(&Motion { by: goal.min - self.player.body.rect.min, ..*motion });
            if swept.is_some_and(|swept| swept.rect == goal) {
                return swept;
            }
        }
        // Zones must see the way that was really taken.
        self.sweep(motion)
    }

    /// Saves a player whom a corner would crush, or scrape off a one-way lift.
    #[inline]
    pub(super) fn slip_past_corners(&mut self, swept: Option<Swept>) -> Option<Swept> {
        let (body, lift) = (&self.player.body, self.stance.carry.y);
        match swept {
            Some(Swept { rect, .. })
                if lift >= Fx::ZERO || rect.min.y <= body.rect.min.y + lift =>
            {
                swept
            }
            _ => self.slip_out(swept),
        }
    }

    #[cold]
    fn slip_out(&mut self, caught: Option<Swept>) -> Option<Swept> {
        let (motion, start) = (self.motion(), self.player.body.rect);
        let carry = if motion.rides { self.stance.carry } else { Vec2::ZERO };
        let (carried, reach) = (start.shifted(carry), self.tuning.corner_correction);
        // The shortest first; of two as short, sideways and then ahead.
        let ahead = self.player.facing.sign();
        let rank = |nudge: Vec2| (nudge.longest(), nudge.y.abs(), nudge.y, nudge.x * -ahead);
        let mut tried = None;
        while spend_on(self.mover.nearby.solids.len(), price::SWEEP) {
            let nudges = self.mover.nearby.ways_out(carried, caught.is_none());
            let untried = nudges.filter(|&it| it.longest() <= reach && Some(rank(it)) > tried);
            let Some(nudge) = untried.min_by_key(|&nudge| rank(nudge)) else { break };
            tried = Some(rank(nudge));
            let swept = self.sweep(&match nudge.y == Fx::ZERO {
                true => Motion { by: Vec2::new(nudge.x, motion.by.y), ..motion },
                false => Motion { by: carry + nudge, rides: false, ..motion },
            });
            if swept.is_some_and(|it| caught.is_none() || it.rect.min.y == carried.min.y) {
                return swept;
            }
        }
        if tried.is_some() {
            // Zones must not see a way that was not taken.
            self.mover.nearby.lay_straight_trail(start, caught.map_or(start, |it| it.rect));
        }
        caught
    }
}
