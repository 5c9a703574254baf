//! What a press of jump does.

use super::knacks::Short;
use super::turn::Turn;
use crate::math::{Fx, Vec2};
use crate::sim::body::MAX_SPEED;
use crate::sim::collide::{Coat, Wall};
use crate::sim::{Event, EventKind, PlatformId};

impl Turn<'_, '_> {
    #[inline(never)]
    pub(super) fn use_jump_button(&mut self, may_jump: bool, just_pressed: bool) {
        let body = &self.player.body;
        let down = self.input.vertical() > 0;
        let on_one_way = || self.mover.nearby.footing(body).is_some_and(|floor| floor.only_one_way);
        let ground = body.ground;
        let can_let_go = !self.mover.scene.level.rules().ladders_never_let_go();
        let kind = if down && on_one_way() && self.tuning.drop_through {
            self.drop_through();
            EventKind::Dropped
        } else if down && self.player.climbing && can_let_go {
            EventKind::Dropped
        } else if may_jump || self.player.climbing {
            // In coyote time, what is left of a lift's momentum is still there to add to.
            let speed = self.player.body.velocity.y;
            let lift = if self.player.climbing { Fx::ZERO } else { (-speed).max(Fx::ZERO) };
            self.jump(self.tuning.jump_speed, lift);
            EventKind::Jumped
        } else if let Some(wall) = self.wall_to_jump_from(just_pressed) {
            self.jump_from(wall);
            EventKind::WallJumped
        } else if just_pressed && self.has_an_air_jump() {
            self.player.knacks.air_jumps += 1;
            self.jump_afresh(self.tuning.jump_speed);
            EventKind::Jumped
        } else {
            return;
        };
        self.player.knacks.shuns_ladders = kind == EventKind::Dropped && can_let_go;
        self.begin_flight(kind, ground);
    }

    pub(super) fn begin_flight(&mut self, kind: EventKind, ground: Option<PlatformId>) {
        let player = &mut *self.player;
        (player.jumping, player.climbing) = (kind != EventKind::Dropped, false);
        (player.jump_buffer_ticks, player.coyote_ticks) = (0, 0);
        self.emit(|id| Event::of(kind, id).on(ground));
    }

    /// Rises at `speed` more than `lift` and the floor do.
    fn jump(&mut self, speed: Fx, lift: Fx) {
        self.player.body.velocity.y = -(speed + lift);
        self.leave_the_floor();
        if !self.mover.scene.level.rules().jump_cut_takes_the_lifts_share() {
            self.player.knacks.lift =
                Short::new((-self.player.body.velocity.y - speed).max(Fx::ZERO));
        }
    }

    /// A jump that replaces any rise or fall.
    pub(super) fn jump_afresh(&mut self, speed: Fx) {
        self.jump(speed, Fx::ZERO);
    }

    /// One that would only slow the rise is not spent.
    fn has_an_air_jump(&self) -> bool {
        self.player.knacks.air_jumps < self.tuning.air_jumps
            && self.player.body.velocity.y > -self.tuning.jump_speed
    }

    /// Leaves a spring that the player has just landed on.
    #[cold]
    pub(super) fn bounce(&mut self, spring: Coat, floor_dx: Fx) {
        self.player.body.take_off(spring.bounce);
        self.player.coyote_ticks = 0;
        self.stance.carry = Vec2::new(floor_dx, spring.floor_dy);
        self.leave_the_floor();
    }

    fn drop_through(&mut self) {
        self.stance.one_ways_from = Some(self.player.body.rect.max.y + Fx::EPSILON);
        // Without a sinking floor's speed the player would hang above it, and land again.
        let sinking = self.stance.carry.y.max(Fx::ZERO);
        // The same goes for a ramp that falls away ahead.
        let (body, heading) = (&mut self.player.body, self.input.horizontal());
        let ways = [heading, body.velocity.x.signum()];
        let downhill =
            self.mover.nearby.slopes_under(body.rect).any(|it| ways.contains(&-it.rises()));
        let pace = body.velocity.x.abs().max(self.tuning.run_speed);
        let sinking = if downhill { (sinking + pace).min(MAX_SPEED) } else { sinking };
        body.velocity.y = sinking + self.tuning.gravity;
        self.stance.carry.y = Fx::ZERO;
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
        let wall = nearby.wall_towards(body.rect, side).filter(|wall| wall.gap <= reach);
        // Anything else that a solid player touches is another body.
        let other = Wall { direction: side, gap: Fx::ZERO, advance: Fx::ZERO };
        wall.or(touched.filter(|_| self.tuning.solid).map(|_| other))
    }

    fn jump_from(&mut self, wall: Wall) {
        let (Vec2 { x, y }, away) = (self.tuning.wall_jump_speed, -wall.direction);
        // Without the speed of a wall that advances, the player would never get clear of it.
        let push = wall.advance.clamp(Fx::ZERO, self.tuning.max_platform_momentum);
        self.player.body.set_velocity(Vec2::new((x + push) * away, -y));
        self.player.coasting |= push > Fx::ZERO;
        self.player.wall_jump_lock_ticks = self.tuning.wall_jump_lock_ticks;
        self.player.knacks.lift = Short::default();
        self.player.face(away);
    }
}
