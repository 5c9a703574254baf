//! From a player's input to their velocity, with the assists that make that feel fair.

use super::gait::Heading;
use super::turn::Turn;
use crate::level::Side;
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
        let may_jump = self.player.count_coyote_time(self.tuning);
        if std::mem::take(&mut self.player.driven) {
            return;
        }
        if !self.climb() {
            let heading = Heading::of(self.input);
            self.run(heading, run_speed, traction);
            self.player.fall(heading, self.tuning);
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

    #[inline(always)]
    fn run(&mut self, heading: &Heading, run_speed: Fx, traction: &[[Fx; 2]; 2]) {
        if self.player.wall_jump_lock_ticks > 0 {
            self.player.wall_jump_lock_ticks -= 1;
            return;
        }
        self.player.turn_to(heading);
        if self.player.rope.is_some() & !self.player.body.is_grounded() {
            self.pump(heading.sign);
        } else {
            self.player.run(heading, run_speed, traction);
        }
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
            return player.end_flight();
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
