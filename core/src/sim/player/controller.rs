//! Running and jumping, and the assists that make them feel fair.

use super::turn::Turn;
use crate::level::{Facing, Side};
use crate::math::{Fx, Vec2};
use crate::sim::body::MAX_SPEED;
use crate::sim::collide::Wall;
use crate::sim::{Event, EventKind, Input};

impl Turn<'_, '_> {
    /// Sets the velocity for this tick.
    #[inline(always)]
    pub(super) fn steer(&mut self) {
        let was_held = self.player.jump_held;
        let wants_jump = self.read_jump_button();
        let may_jump = self.count_coyote_time();
        if std::mem::take(&mut self.player.driven) {
            return;
        }
        if !self.climb() {
            let direction = self.input.horizontal();
            self.run(direction);
            self.fall(direction);
        }
        if wants_jump {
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

    #[inline]
    fn run(&mut self, direction: i32) {
        if self.player.wall_jump_lock_ticks > 0 {
            self.player.wall_jump_lock_ticks -= 1;
            return;
        }
        self.face(direction);
        let (player, tuning) = (&mut *self.player, self.tuning);
        let (grounded, speed) = (player.body.is_grounded(), &mut player.body.velocity.x);
        if player.rope.is_some() & !grounded {
            *speed = (*speed + tuning.swing_acceleration * direction).limit(MAX_SPEED);
            return;
        }
        if player.coasting {
            let ahead = *speed * direction;
            player.coasting = ahead >= Fx::ZERO;
            if direction == 0 || ahead >= tuning.run_speed {
                return;
            }
        }
        let traction = tuning.traction[usize::from(grounded)][usize::from(direction != 0)];
        *speed = speed.approach(tuning.run_speed * direction, traction);
    }

    #[inline]
    pub(super) fn face(&mut self, direction: i32) {
        if direction != 0 {
            self.player.facing = if direction < 0 { Facing::Left } else { Facing::Right };
        }
    }

    #[inline]
    fn fall(&mut self, direction: i32) {
        let (player, tuning) = (&mut *self.player, self.tuning);
        let mut speed = player.body.velocity.y;
        if player.jumping & !player.jump_held {
            player.jumping = false;
            // Speed beyond a jump's is a lift's, and stays.
            let rise = (-speed).clamp(Fx::ZERO, tuning.jump_speed.max(tuning.wall_jump_speed.y));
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

    #[inline(never)]
    fn use_jump_button(&mut self, may_jump: bool, just_pressed: bool) {
        let body = &self.player.body;
        let down = self.input.vertical() > 0;
        let on_one_way = || self.mover.nearby.footing(body).is_some_and(|floor| floor.only_one_way);
        let ground = body.ground;
        let kind = if down && on_one_way() && self.tuning.drop_through {
            self.drop_through();
            EventKind::Dropped
        } else if may_jump || self.player.climbing {
            // In coyote time, what is left of a lift's momentum is still there to add to.
            let speed = &mut self.player.body.velocity.y;
            let rise = if self.player.climbing { Fx::ZERO } else { (*speed).min(Fx::ZERO) };
            *speed = rise - self.tuning.jump_speed;
            self.leave_the_floor();
            EventKind::Jumped
        } else if let Some(wall) = self.wall_to_jump_from(just_pressed) {
            self.jump_from(wall);
            EventKind::WallJumped
        } else {
            return;
        };
        let player = &mut *self.player;
        (player.jumping, player.climbing) = (kind != EventKind::Dropped, false);
        (player.jump_buffer_ticks, player.coyote_ticks) = (0, 0);
        self.emit(|id| Event::of(kind, id).on(ground));
    }

    fn drop_through(&mut self) {
        self.one_ways_from = Some(self.player.body.rect.max.y + Fx::EPSILON);
        // Without a sinking floor's speed the player would hang above it, and land again.
        let sinking = self.carry.y.max(Fx::ZERO);
        self.player.body.velocity.y = sinking + self.tuning.gravity;
        self.carry.y = Fx::ZERO;
        self.leave_the_floor();
    }

    /// One that the body touches, or has just steered away from. Between two, the one ahead.
    fn wall_to_jump_from(&mut self, just_pressed: bool) -> Option<Wall> {
        let (body, ahead) = (&self.player.body, self.player.facing.sign());
        let touched = [ahead, -ahead].into_iter().find(|&side| body.touches_wall(side));
        // Any other press near a wall is more likely meant for the floor, and is buffered.
        let behind = Some(-self.input.horizontal()).filter(|&side| just_pressed && side != 0);
        let side = touched.or(behind).filter(|_| self.tuning.wall_jump_speed != Vec2::ZERO)?;
        let (reach, nearby) = (self.tuning.wall_jump_reach, &mut *self.mover.nearby);
        nearby.gather(&self.mover.scene, body.rect.grown(reach + Fx::EPSILON));
        nearby.wall_towards(body.rect, side).filter(|wall| wall.gap <= reach)
    }

    fn jump_from(&mut self, wall: Wall) {
        let (Vec2 { x, y }, away) = (self.tuning.wall_jump_speed, -wall.direction);
        // Without the speed of a wall that advances, the player would never get clear of it.
        let push = wall.advance.clamp(Fx::ZERO, self.tuning.max_platform_momentum);
        self.player.body.set_velocity(Vec2::new((x + push) * away, -y));
        self.player.coasting |= push > Fx::ZERO;
        self.player.wall_jump_lock_ticks = self.tuning.wall_jump_lock_ticks;
        self.face(away);
    }

    /// What the player would inherit from the floor: capped, and never downward.
    pub(super) fn momentum(&self) -> Vec2 {
        let momentum = Vec2::new(self.carry.x, self.carry.y.min(Fx::ZERO));
        momentum.map(|part| part.limit(self.tuning.max_platform_momentum))
    }

    /// Turns the floor's motion into the player's own.
    #[inline(never)]
    pub(super) fn leave_the_floor(&mut self) {
        let momentum = self.momentum();
        self.carry = Vec2::ZERO;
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
            return;
        }
        player.jumping &= !player.body.touches(Side::Top);
        player.coasting &= player.body.velocity.x != Fx::ZERO;
        if self.carry != Vec2::ZERO && !player.climbing {
            self.leave_the_floor();
        }
    }
}
