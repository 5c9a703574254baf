//! Running and falling: the parts of the controller that need nothing but the player.

use std::hint::select_unpredictable as select;

use super::Player;
use crate::level::Facing::{self, Left, Right};
use crate::level::{Side, Sides, TickTuning};
use crate::math::Fx;
use crate::sim::Input;
use crate::sim::body::MAX_SPEED;

/// What left and right ask for. It is looked up, since a branch on them is often guessed wrong.
pub(super) struct Heading {
    pub(super) sign: i32,
    is_held: bool,
    /// The side that is pressed against a wall, if one is there.
    leans_on: Sides,
    /// By the way that the player faced before.
    faces: [Facing; 2],
}

impl Heading {
    const NONE: Self =
        Self { sign: 0, is_held: false, leans_on: Sides::NONE, faces: [Left, Right] };
    const LEFT: Self =
        Self { sign: -1, is_held: true, leans_on: Sides::NONE.with(Side::Left), faces: [Left; 2] };
    const RIGHT: Self =
        Self { sign: 1, is_held: true, leans_on: Sides::NONE.with(Side::Right), faces: [Right; 2] };

    #[inline(always)]
    pub(super) fn of(input: Input) -> &'static Self {
        static ALL: [Heading; 4] = [Heading::NONE, Heading::LEFT, Heading::RIGHT, Heading::NONE];
        &ALL[usize::from(input.holds(Input::LEFT)) + 2 * usize::from(input.holds(Input::RIGHT))]
    }
}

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
    pub(super) fn turn_to(&mut self, heading: &Heading) {
        self.facing = heading.faces[self.facing as usize];
    }

    #[inline(always)]
    pub(super) fn face(&mut self, direction: i32) {
        if direction != 0 {
            self.facing = if direction < 0 { Facing::Left } else { Facing::Right };
        }
    }

    #[inline(always)]
    pub(super) fn run(&mut self, heading: &Heading, run_speed: Fx, traction: &[[Fx; 2]; 2]) {
        let direction = heading.sign;
        let traction = traction[usize::from(self.body.is_grounded())][usize::from(heading.is_held)];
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
    pub(super) fn fall(&mut self, heading: &Heading, tuning: &TickTuning) {
        let mut speed = self.body.velocity.y;
        // Jumping, with the button up. Either by itself is a branch that is often guessed wrong.
        if i8::from(self.jumping) - i8::from(self.jump_held) == 1 {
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
        let near_apex = self.jumping & (speed.abs() < tuning.apex_speed);
        let gravity = select(near_apex, tuning.apex_gravity, tuning.gravity);
        speed = speed.approach(tuning.max_fall_speed, gravity);
        let slides = self.body.contacts.meets(heading.leans_on);
        self.body.velocity.y = speed.min(tuning.slide_limits[usize::from(slides)]);
    }

    /// On a floor.
    #[inline(always)]
    pub(super) fn end_flight(&mut self) {
        (self.jumping, self.climbing, self.wall_jump_lock_ticks) = (false, false, 0);
        self.knacks.end_flight();
    }
}
