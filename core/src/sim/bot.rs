//! A player that needs no hands, for tests, benchmarks and soaks.

use super::{Input, PlatformId, Player, View};
use crate::level::{Side, ZoneKind};
use crate::math::{Angle, Fx, Random, Rect, Vec2};

/// Wanders from platform to platform: it jumps gaps and walls, rides, climbs, swings and rests on
/// switches. It is no
/// racer, and does not look for the goal.
///
/// A bot is not part of the state. The same seed and the same states give the same inputs.
#[derive(Clone, Debug)]
pub struct Bot {
    slot: usize,
    random: Random,
    /// The platform that it is trying to stand on.
    target: Option<PlatformId>,
    /// Where it runs when it has no target.
    heading: i32,
    plan: Countdown,
    rest: Countdown,
    jump: Countdown,
    swing: Countdown,
    aim: Angle,
    seen: Vec<PlatformId>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Countdown(u32);

impl Countdown {
    /// Whether it was still running.
    fn tick(&mut self) -> bool {
        let running = self.0 > 0;
        self.0 = self.0.saturating_sub(1);
        running
    }
}

impl Bot {
    /// A bot for the player in `slot`. Bots with one seed and different slots play differently.
    pub fn new(slot: usize, seed: u64) -> Self {
        let random =
            Random::new(Random::new(seed).next_u64() ^ Random::new(!(slot as u64)).next_u64());
        let idle = Countdown::default();
        let (plan, rest, jump, swing) = (idle, idle, idle, idle);
        Self {
            slot,
            random,
            target: None,
            heading: 1,
            plan,
            rest,
            jump,
            swing,
            aim: Angle::default(),
            seen: Vec::new(),
        }
    }

    /// What it holds on the tick after this state.
    pub fn input(&mut self, view: View<'_>) -> Input {
        let Some(player) = view.state.players.get(self.slot).filter(|player| player.is_alive())
        else {
            return Input::NONE;
        };
        if !self.plan.tick() {
            self.choose_target(view, player);
        }
        let goal = self.target.and_then(|id| view.platform(id)).filter(|it| it.state.is_solid());
        if goal.is_some() && player.body.ground == self.target {
            self.rest = self.wait(view, 10, 70);
            (self.target, self.plan) = (None, self.rest);
        }
        if self.rest.0 == 0 && is_on_a_switch(view, player) && self.random.chance(1, 20) {
            self.rest = self.wait(view, 40, 120);
        }
        if self.rest.tick() && player.body.is_grounded() {
            return Input::NONE;
        }
        // Where the level wraps, the nearest image of it.
        let here = player.body.rect.centre();
        let nearest =
            |it: Rect| it.shifted(here + view.level.offset(here, it.centre()) - it.centre());
        let goal = goal.map(|platform| nearest(platform.rect));
        let direction = self.direction(player, goal);
        let run = [Input::LEFT, Input::NONE, Input::RIGHT][(direction + 1) as usize];
        run | self.climb(view, player, goal)
            | self.jump(view, player, direction, goal)
            | self.swing(view, player)
    }

    /// From `least` to `most` 60ths of a second.
    fn wait(&mut self, view: View<'_>, least: u32, most: u32) -> Countdown {
        let sixtieths = least + self.random.below(most - least);
        Countdown((sixtieths * view.level.def().tick_rate).div_ceil(60))
    }

    fn choose_target(&mut self, view: View<'_>, player: &Player) {
        let (feet, height) = (player.body.rect.feet(), player.body.rect.size().y);
        let (from, size) = (
            Vec2::new(height * -8, -jump_height(view, player)),
            Vec2::new(height * 16, height * 8),
        );
        let within_reach = Rect::new(feet + from, size);
        view.platforms_in(within_reach, &mut self.seen);
        self.seen.retain(|&id| {
            Some(id) != player.body.ground
                && view.platform(id).is_some_and(|it| it.rect.min.y >= within_reach.min.y)
        });
        // Mostly onwards, or it would never leave its first corner.
        if self.random.chance(1, 5) {
            self.heading = -self.heading;
        }
        let pick = self.random.below(self.seen.len() as u32 + 1);
        self.target = self.seen.get(pick as usize).copied();
        self.plan = self.wait(view, 60, 180);
    }

    fn direction(&mut self, player: &Player, goal: Option<Rect>) -> i32 {
        let body = player.body;
        let Some(goal) = goal else {
            if body.touches_wall(self.heading) && self.random.chance(1, 30) {
                self.heading = -self.heading;
            }
            return self.heading;
        };
        let offset = goal.centre().x - body.rect.centre().x;
        if offset.abs() <= goal.size().x / 4 { 0 } else { offset.signum() }
    }

    fn climb(&self, view: View<'_>, player: &Player, goal: Option<Rect>) -> Input {
        let body = player.body.rect;
        match goal {
            Some(goal) if goal.min.y > body.max.y && player.body.is_grounded() => Input::DOWN,
            None if view.is_in_zone(body, ZoneKind::Ladder) => Input::UP,
            _ => Input::NONE,
        }
    }

    fn jump(
        &mut self,
        view: View<'_>,
        player: &Player,
        direction: i32,
        goal: Option<Rect>,
    ) -> Input {
        if self.jump.tick() {
            return Input::JUMP;
        }
        let body = player.body;
        let blocked = body.touches_wall(direction) && body.velocity.y >= Fx::ZERO;
        let has_an_air_jump = player.knacks.air_jumps < view.level.tuning(player.profile).air_jumps;
        let falls_short =
            body.velocity.y > Fx::ZERO && goal.is_some_and(|it| it.min.y < body.rect.max.y);
        if !player.jump_held && has_an_air_jump && falls_short {
            self.jump = self.wait(view, 10, 30);
            return Input::JUMP;
        }
        if player.jump_held || !(body.is_grounded() || blocked) {
            return Input::NONE;
        }
        let size = body.rect.size();
        let toes = body.rect.feet() + Vec2::new(size.x * direction, -size.y / 2);
        let gap = view.cast_ray(toes, toes + Vec2::new(Fx::ZERO, size.y * 2)).is_none();
        let danger = view
            .is_in_zone(body.rect.swept(Vec2::new(size.x * direction, Fx::ONE)), ZoneKind::Hazard);
        let below_goal = goal.is_some_and(|goal| {
            goal.min.y < body.rect.max.y
                && (goal.centre().x - toes.x).abs() < goal.size().x / 2 + size.y * 2
        });
        if blocked || gap || danger || below_goal && !body.touches(Side::Top) {
            self.jump = self.wait(view, 20, 30);
        } else if self.random.chance(1, view.level.def().tick_rate) {
            self.jump = self.wait(view, 4, 24);
        } else {
            return Input::NONE;
        }
        Input::JUMP
    }

    fn swing(&mut self, view: View<'_>, player: &Player) -> Input {
        if self.swing.tick() && player.rope.is_some() {
            return Input::grapple(self.aim);
        }
        let falling = player.body.velocity.y > Fx::ZERO;
        if player.rope.is_some()
            || !falling
            || !view.level.takes_hooks()
            || !self.random.chance(1, 4)
        {
            return Input::NONE;
        }
        let tilt = Fx::int(self.random.below(55) as i32 * player.facing.sign());
        self.aim = Input::grapple(Angle::from_degrees(Fx::int(90) - tilt)).aim();
        let (hand, range) =
            (player.body.rect.centre(), view.level.tuning(player.profile).grapple_range);
        if !view.cast_ray(hand, hand + self.aim.vector(range)).is_some_and(|hit| hit.takes_hook) {
            return Input::NONE;
        }
        self.swing = self.wait(view, 25, 60);
        Input::grapple(self.aim)
    }
}

fn is_on_a_switch(view: View<'_>, player: &Player) -> bool {
    let mut pressed =
        view.state.changes.pressed.iter().map(|&at| &view.level.def().zones[at as usize]);
    pressed.any(|zone| zone.rect().overlaps(player.body.rect))
}

fn jump_height(view: View<'_>, player: &Player) -> Fx {
    let tuning = view.level.tuning(player.profile);
    tuning.jump_speed * tuning.jump_speed / (tuning.gravity * 2)
}
