//! Running and falling: the parts of the controller that need nothing but the player.

use super::Player;
use crate::level::{Facing, TickTuning};
use crate::math::Fx;
use crate::sim::body::MAX_SPEED;

impl Player {
    /// Whether a jump from the ground or a ladder would work.
    #[inline(always)]
    pub(super) fn count_coyote_time(&mut self, tuning: &TickTuning) -> bool {
        let (body, left) = (&self.body, self.coyote_ticks);
        // A spring has launched a grounded player who is on the way up, and no jump adds to that.
        let stands = body.is_grounded() & (body.velocity.y >= Fx::ZERO) | self.climbing;
        let left = if body.is_grounded() { 0 } else { left };
        self.coyote_ticks = if stands { tuning.coyote_ticks } else { left.saturating_sub(1) };
        stands | (left > 0)
    }

    #[inline(always)]
    pub(super) fn face(&mut self, direction: i32) {
        if direction != 0 {
            self.facing = if direction < 0 { Facing::Left } else { Facing::Right };
        }
    }

    #[inline(always)]
    pub(super) fn run(&mut self, direction: i32, run_speed: Fx, traction: &[[Fx; 2]; 2]) {
        let traction = traction[usize::from(self.body.is_grounded())][usize::from(direction != 0)];
        let speed = &mut self.body.velocity.x;
        if self.coasting {
            let ahead = *speed * direction;
            self.coasting = ahead >= Fx::ZERO;
            if direction == 0 || ahead >= run_speed {
                return;
            }
        }
        *speed = speed.approach(run_speed * direction, traction);
    }

    #[inline(always)]
    pub(super) fn fall(&mut self, direction: i32, tuning: &TickTuning) {
        let mut speed = self.body.velocity.y;
        if self.jumping & !self.jump_held {
            self.jumping = false;
            // Speed beyond a jump's is a lift's, and stays.
            let own = -speed - self.knacks.lift.get();
            let rise = own.clamp(Fx::ZERO, tuning.jump_speed.max(tuning.wall_jump_speed.y));
            speed += rise - rise * tuning.jump_cut;
        }
        if self.rope.is_some() {
            // Any help here would pump the swing, and a top speed would flatten it.
            self.body.velocity.y = (speed + tuning.gravity).min(MAX_SPEED);
            return;
        }
        let near_apex = self.jumping && speed.abs() < tuning.apex_speed;
        let gravity = if near_apex { tuning.apex_gravity } else { tuning.gravity };
        speed = speed.approach(tuning.max_fall_speed, gravity);
        if speed > tuning.wall_slide_speed && self.body.touches_wall(direction) {
            speed = tuning.wall_slide_speed;
        }
        self.body.velocity.y = speed;
    }

    /// On a floor.
    #[inline(always)]
    pub(super) fn end_flight(&mut self) {
        (self.jumping, self.climbing, self.wall_jump_lock_ticks) = (false, false, 0);
        self.knacks.end_flight();
    }
}
