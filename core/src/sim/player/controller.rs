//! Running and falling, and the assists that make them feel fair.

use super::turn::Turn;
use crate::level::{Facing, Side};
use crate::math::{Fx, Vec2};
use crate::sim::body::MAX_SPEED;
use crate::sim::{EventKind, Input};

impl Turn<'_, '_> {
    /// Like [`Self::steer`], with the surface underfoot and what the game has asked.
    pub(super) fn steer_in_full(&mut self) {
        self.track_ladders();
        let mut traction = self.tuning.traction;
        if let Some(coat) = self.mover.coat_under(&self.player.body, false) {
            (self.stance.belt, self.stance.carry.x) = (coat.belt, self.stance.carry.x + coat.belt);
            // An instant change counts as a tick's, or ice would do nothing to it.
            let usual = |it: Fx| if it > MAX_SPEED { self.tuning.run_speed } else { it };
            if coat.friction != Fx::ONE {
                traction[1] = traction[1].map(|it| usual(it) * coat.friction);
            }
        }
        let knacks = &mut self.player.knacks;
        let (asked_jump, scale) = (knacks.asked_jump.take(), Fx::ONE - knacks.slowdown.take());
        let (is_asked, ground) = (asked_jump > Fx::ZERO, self.player.body.ground);
        self.steer((self.tuning.run_speed * scale).min(MAX_SPEED), &traction, !is_asked);
        if is_asked {
            self.jump_afresh(asked_jump);
            self.begin_flight(EventKind::Jumped, ground);
        }
    }

    /// Sets the velocity for this tick.
    #[inline(always)]
    pub(super) fn steer(&mut self, run_speed: Fx, traction: &[[Fx; 2]; 2], heeds_jump: bool) {
        let was_held = self.player.jump_held;
        let wants_jump = self.read_jump_button();
        let may_jump = self.count_coyote_time();
        if std::mem::take(&mut self.player.driven) {
            return;
        }
        if !self.climb() {
            let direction = self.input.horizontal();
            self.run(direction, run_speed, traction);
            self.fall(direction);
        }
        if wants_jump & heeds_jump {
            self.use_jump_button(may_jump, self.player.jump_held && !was_held);
        }
    }

    #[inline]
    fn read_jump_button(&mut self) -> bool {
        let player = &mut *self.player;
        let held = self.input.holds(Input::JUMP);
        let pressed = held & !std::mem::replace(&mut player.jump_held, held);
        let buffered = player.jump_buffer_ticks;
        player.jump_buffer_ticks =
            if pressed { self.tuning.jump_buffer_ticks } else { buffered.saturating_sub(1) };
        pressed | (buffered > 0)
    }

    /// Whether a jump from the ground or a ladder would work.
    #[inline]
    fn count_coyote_time(&mut self) -> bool {
        let (body, left) = (&self.player.body, self.player.coyote_ticks);
        // A spring has launched a grounded player who is on the way up, and no jump adds to that.
        let stands = body.is_grounded() & (body.velocity.y >= Fx::ZERO) | self.player.climbing;
        let left = if body.is_grounded() { 0 } else { left };
        self.player.coyote_ticks =
            if stands { self.tuning.coyote_ticks } else { left.saturating_sub(1) };
        stands | (left > 0)
    }

    #[inline(always)]
    fn run(&mut self, direction: i32, run_speed: Fx, traction: &[[Fx; 2]; 2]) {
        if self.player.wall_jump_lock_ticks > 0 {
            self.player.wall_jump_lock_ticks -= 1;
            return;
        }
        self.face(direction);
        let grounded = self.player.body.is_grounded();
        if self.player.rope.is_some() & !grounded {
            return self.pump(direction);
        }
        let player = &mut *self.player;
        let speed = &mut player.body.velocity.x;
        if player.coasting {
            let ahead = *speed * direction;
            player.coasting = ahead >= Fx::ZERO;
            if direction == 0 || ahead >= run_speed {
                return;
            }
        }
        let traction = traction[usize::from(grounded)][usize::from(direction != 0)];
        *speed = speed.approach(run_speed * direction, traction);
    }

    #[inline]
    pub(super) fn face(&mut self, direction: i32) {
        if direction != 0 {
            self.player.facing = if direction < 0 { Facing::Left } else { Facing::Right };
        }
    }

    #[inline(always)]
    fn fall(&mut self, direction: i32) {
        let (player, tuning) = (&mut *self.player, self.tuning);
        let mut speed = player.body.velocity.y;
        if player.jumping & !player.jump_held {
            player.jumping = false;
            // Speed beyond a jump's is a lift's, and stays.
            let own = -speed - player.knacks.lift.get();
            let rise = own.clamp(Fx::ZERO, tuning.jump_speed.max(tuning.wall_jump_speed.y));
            speed += rise - rise * tuning.jump_cut;
        }
        if player.rope.is_some() {
            // Any help here would pump the swing, and a top speed would flatten it.
            player.body.velocity.y = (speed + tuning.gravity).min(MAX_SPEED);
            return;
        }
        let near_apex = player.jumping && speed.abs() < tuning.apex_speed;
        let gravity = if near_apex { tuning.apex_gravity } else { tuning.gravity };
        speed = speed.approach(tuning.max_fall_speed, gravity);
        if speed > tuning.wall_slide_speed && player.body.touches_wall(direction) {
            speed = tuning.wall_slide_speed;
        }
        player.body.velocity.y = speed;
    }

    /// What the player would inherit from the floor: capped, and never downward.
    pub(super) fn momentum(&self) -> Vec2 {
        let momentum = Vec2::new(self.stance.carry.x, self.stance.carry.y.min(Fx::ZERO));
        momentum.map(|part| part.limit(self.tuning.max_platform_momentum))
    }

    /// Turns the floor's motion into the player's own.
    #[inline(never)]
    pub(super) fn leave_the_floor(&mut self) {
        let mut momentum = self.momentum();
        if !self.mover.scene.level.rules().hops_pile_up_speed() {
            // What the player has beyond a run may be this floor's already.
            let ahead = self.player.body.velocity.x * momentum.x.signum();
            let spare = (ahead - self.tuning.run_speed).max(Fx::ZERO);
            self.player.coasting |= momentum.x != Fx::ZERO;
            momentum.x = momentum.x.approach(Fx::ZERO, spare);
        }
        self.stance.carry = Vec2::ZERO;
        self.player.body.set_velocity(self.player.body.velocity + momentum);
        self.player.coasting |= momentum.x != Fx::ZERO;
    }

    #[inline(always)]
    pub(super) fn react_to_contacts(&mut self, floor_dx: Fx) {
        let player = &mut *self.player;
        if player.body.is_grounded() {
            if std::mem::take(&mut player.coasting) {
                // The floor now supplies its part of the speed again.
                let speed = &mut player.body.velocity.x;
                *speed = speed.approach(Fx::ZERO, (floor_dx * speed.signum()).max(Fx::ZERO));
            }
            (player.jumping, player.climbing, player.wall_jump_lock_ticks) = (false, false, 0);
            player.knacks.end_flight();
            return;
        }
        player.jumping &= !player.body.touches(Side::Top);
        player.coasting &= player.body.velocity.x != Fx::ZERO;
        if self.stance.carry != Vec2::ZERO && !player.climbing {
            self.leave_the_floor();
        }
    }

    /// Speed beyond a run may be that of the floor on which the player lands again, even if they
    /// have stopped coasting or the floor has turned round.
    pub(super) fn shed_the_floors_share(&mut self, floor_dx: Fx) {
        let speed = &mut self.player.body.velocity.x;
        let coasts_along = self.player.coasting && floor_dx.signum() == speed.signum();
        if !coasts_along {
            *speed = speed.approach(speed.limit(self.tuning.run_speed), floor_dx.abs());
        }
    }
}
