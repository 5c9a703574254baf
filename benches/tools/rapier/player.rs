//! A player on Rapier's character controller, with the level's tuning.
//!
//! Players pass through each other, so they need no body or collider, which spares Rapier work.

use foothold::level::Tuning;
use foothold::sim::Input;
use rapier2d::control::{CharacterCollision, KinematicCharacterController};
use rapier2d::prelude::*;
use serde::Serialize;

use crate::physics::{cuboid, metres};

const TICK_SECONDS: f32 = 1.0 / 60.0;
/// The controller names the floor only to a player who is pressed onto it.
const PRESS_METRES_PER_SECOND: f32 = 3.0;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Player {
    pub(crate) centre: [f32; 2],
    pub(crate) velocity: [f32; 2],
    pub(crate) grounded: bool,
    /// The handle of the lift that the player stands on.
    pub(crate) lift: Option<(u32, u32)>,
    /// -1 or 1 for the side on which the last move met a wall.
    wall: f32,
    jump_held: bool,
    jumping: bool,
    coyote_seconds: f32,
    jump_buffer_seconds: f32,
    wall_jump_lock_seconds: f32,
}

/// What a player did in a tick.
pub(crate) struct Turn {
    pub(crate) jumped: bool,
    pub(crate) floor: Option<ColliderHandle>,
}

pub(crate) struct Controller {
    inner: KinematicCharacterController,
    shape: SharedShape,
    tuning: Tuning,
    no_bodies: RigidBodySet,
}

impl Player {
    pub(crate) fn at(centre: Vector) -> Self {
        Self { centre: centre.into(), ..Self::default() }
    }
}

impl Controller {
    pub(crate) fn new(tuning: &Tuning) -> Self {
        // The scenes have no slopes or stairs, so snapping and stepping would only cost time.
        let inner = KinematicCharacterController {
            up: Vector::NEG_Y,
            snap_to_ground: None,
            autostep: None,
            ..Default::default()
        };
        Self {
            inner,
            shape: cuboid(tuning.size),
            tuning: tuning.clone(),
            no_bodies: RigidBodySet::new(),
        }
    }

    pub(crate) fn play(&self, player: &mut Player, input: Input, queries: &QueryPipeline) -> Turn {
        if let Some((index, generation)) = player.lift {
            let lift = &queries.bodies[RigidBodyHandle::from_raw_parts(index, generation)];
            player.centre = (Vector::from(player.centre) + lift.linvel() * TICK_SECONDS).into();
        }
        self.run(player, input);
        self.fall(player, input);
        let jumped = self.jump(player, input);
        Turn { jumped, floor: self.slide(player, queries) }
    }

    fn run(&self, player: &mut Player, input: Input) {
        if count_down(&mut player.wall_jump_lock_seconds) {
            return;
        }
        let (tuning, direction) = (&self.tuning, input.horizontal());
        let traction = if direction == 0 { tuning.deceleration } else { tuning.acceleration };
        let grip = if player.grounded { 1.0 } else { tuning.air_control.to_f32() };
        let step = metres(traction) * grip * TICK_SECONDS;
        let speed = &mut player.velocity[0];
        *speed += (metres(tuning.run_speed * direction) - *speed).clamp(-step, step);
    }

    fn fall(&self, player: &mut Player, input: Input) {
        let (tuning, speed) = (&self.tuning, &mut player.velocity[1]);
        if player.jumping && !input.holds(Input::JUMP) {
            player.jumping = false;
            *speed = speed.max(*speed * tuning.jump_cut.to_f32());
        }
        let near_apex = player.jumping && speed.abs() < metres(tuning.apex_speed);
        let gravity = if near_apex { tuning.gravity * tuning.apex_gravity } else { tuning.gravity };
        let on_wall = player.wall * input.horizontal() as f32 > 0.0;
        let top_speed = if on_wall { tuning.wall_slide_speed } else { tuning.max_fall_speed };
        *speed = (*speed + metres(gravity) * TICK_SECONDS).min(metres(top_speed));
    }

    fn jump(&self, player: &mut Player, input: Input) -> bool {
        let (tuning, held) = (&self.tuning, input.holds(Input::JUMP));
        if held & !std::mem::replace(&mut player.jump_held, held) {
            player.jump_buffer_seconds = tuning.jump_buffer.as_secs_f32();
        }
        if player.grounded {
            player.coyote_seconds = tuning.coyote_time.as_secs_f32();
        }
        let may_jump = count_down(&mut player.coyote_seconds);
        if !count_down(&mut player.jump_buffer_seconds) {
            return false;
        } else if may_jump {
            player.velocity[1] = -metres(tuning.jump_speed);
        } else if player.wall != 0.0 {
            let speed = tuning.wall_jump_speed;
            player.velocity = [-player.wall * metres(speed.x), -metres(speed.y)];
            player.wall_jump_lock_seconds = tuning.wall_jump_lock.as_secs_f32();
        } else {
            return false;
        }
        (player.jumping, player.grounded) = (true, false);
        (player.coyote_seconds, player.jump_buffer_seconds) = (0.0, 0.0);
        true
    }

    fn slide(&self, player: &mut Player, queries: &QueryPipeline) -> Option<ColliderHandle> {
        let press = if player.grounded { PRESS_METRES_PER_SECOND } else { 0.0 };
        let wanted = (Vector::from(player.velocity) + Vector::Y * press) * TICK_SECONDS;
        let from = Pose::from_translation(player.centre.into());
        let mut floor = None;
        player.wall = 0.0;
        let on_hit = |collision: CharacterCollision| match collision.hit.normal1 {
            normal if normal.y < -0.7 => floor = Some(collision.handle),
            normal if normal.y > 0.7 => player.velocity[1] = player.velocity[1].max(0.0),
            normal => (player.wall, player.velocity[0]) = (-normal.x.signum(), 0.0),
        };
        // Without bodies the controller does no carrying of its own, which on a slanted path leaves
        // riders behind or holds them fast. `play` has carried the rider already.
        let solids = QueryPipeline { bodies: &self.no_bodies, ..*queries };
        let moved =
            self.inner.move_shape(TICK_SECONDS, &solids, &*self.shape, &from, wanted, on_hit);
        player.centre = (from.translation + moved.translation).into();
        player.grounded = moved.grounded && player.velocity[1] >= 0.0;
        if player.grounded {
            (player.velocity[1], player.jumping) = (0.0, false);
        }
        let lift = floor.and_then(|floor| queries.colliders[floor].parent());
        player.lift = lift.map(|lift| lift.into_raw_parts());
        floor
    }
}

/// Whether it was still running.
fn count_down(seconds: &mut f32) -> bool {
    let running = *seconds > 0.0;
    *seconds = (*seconds - TICK_SECONDS).max(0.0);
    running
}
