//! One player's part of a tick.

use super::{Life, Player};
use crate::game::Tick;
use crate::level::TickTuning;
use crate::math::{Fx, Vec2};
use crate::sim::collide::{Motion, Swept};
use crate::sim::mover::{Arrival, Mover};
use crate::sim::{BodyId, Event, EventKind, Input, PlatformId};

pub(super) struct Turn<'a, 'b> {
    pub(super) mover: &'a mut Mover<'b>,
    pub(super) player: &'a mut Player,
    pub(super) tuning: &'a TickTuning,
    pub(super) id: BodyId,
    pub(super) input: Input,
    /// How the floor will move the player, for as long as the player stays on it.
    pub(super) carry: Vec2,
    /// One-way floors higher than this let the player through.
    pub(super) one_ways_from: Option<Fx>,
}

impl Mover<'_> {
    /// `tick` is the match's.
    pub(in crate::sim) fn move_players(
        &mut self,
        players: &mut [Player],
        inputs: &[Option<Input>],
        tick: Tick,
    ) {
        for (slot, (player, input)) in players.iter_mut().zip(inputs).enumerate() {
            if let (true, &Some(input)) = (player.is_alive(), input) {
                let (id, tuning) = (BodyId::Player(slot), self.scene.level.tuning(player.profile));
                let (carry, one_ways_from) = (Vec2::ZERO, None);
                Turn { mover: self, player, tuning, id, input, carry, one_ways_from }.play(tick);
            }
        }
    }
}

impl Turn<'_, '_> {
    #[inline(always)]
    fn play(&mut self, tick: Tick) {
        let Player { body, rope, climbing, .. } = &*self.player;
        // Only platforms, ladders, drops and the hook make the controller need its surroundings.
        let looks = self.input.holds_any(Input::UP | Input::DOWN | Input::GRAPPLE)
            | body.ground.is_some()
            | rope.is_some()
            | climbing;
        let has_lost_its_floor = looks && self.look_around();
        self.steer();
        if has_lost_its_floor {
            self.leave_the_floor();
        }
        let motion = self.motion();
        if self.player.rope.is_none()
            && self.mover.glide(self.id, &mut self.player.body, &motion, looks)
        {
            self.react_to_contacts(Fx::ZERO);
        } else {
            self.travel(tick);
        }
    }

    /// Finds what carries the player, and works the hook. Returns whether the platform underfoot
    /// has just vanished.
    #[inline(never)]
    fn look_around(&mut self) -> bool {
        let (body, scene) = (&self.player.body, self.mover.scene);
        self.mover.look_around(body);
        let footing = self.mover.nearby.footing(body);
        let vanished = body.ground.filter(|_| footing.is_none());
        let corner =
            |platform: PlatformId, tick| scene.level.platform_rect(platform.index(), tick).min;
        self.carry = match vanished {
            Some(platform) => corner(platform, scene.tick) - corner(platform, scene.start_tick()),
            None => footing.unwrap_or_default().delta,
        };
        if self.player.rope.is_some() | self.input.holds(Input::GRAPPLE) {
            self.work_the_hook();
        }
        vanished.is_some()
    }

    #[inline(never)]
    fn travel(&mut self, tick: Tick) {
        let swept =
            if self.player.rope.is_some() { self.sweep_on_rope() } else { self.sweep_freely() };
        let arrival = self.mover.arrive(self.id, &mut self.player.body, swept, true);
        self.take_goal_and_checkpoint(&arrival, tick);
        if arrival.died {
            self.die(swept, &arrival);
        } else {
            self.react_to_contacts(arrival.floor_dx);
        }
    }

    #[inline]
    pub(super) fn motion(&self) -> Motion {
        let motion = Motion::new(self.player.body.velocity, self.player.body.is_grounded());
        Motion {
            follows_slopes_down: self.tuning.slope_snap,
            rides: motion.rides & self.one_ways_from.is_none(),
            one_ways_from: self.one_ways_from.unwrap_or(motion.one_ways_from),
            ..motion
        }
    }

    #[inline]
    pub(super) fn sweep(&mut self, motion: &Motion) -> Option<Swept> {
        self.mover.nearby.sweep(&self.mover.scene, self.player.body.rect, motion)
    }

    #[inline]
    fn sweep_freely(&mut self) -> Option<Swept> {
        let motion = self.motion();
        let swept = self.sweep(&motion)?;
        if motion.rides && !swept.floored && self.carry.y < Fx::ZERO {
            // Stepping off a rising lift goes on up at once, with no tick of standing still.
            let by = motion.by + Vec2::new(self.carry.x, self.momentum().y);
            return self.sweep(&Motion { by, rides: false, ..motion });
        }
        // How much of a rise a ceiling took away.
        let lost = swept.rect.min.y - (self.player.body.rect.min.y + motion.by.y);
        if (motion.by.y < Fx::ZERO) & (lost > Fx::ZERO) {
            return self.round_the_corner(&motion, swept, lost);
        }
        Some(swept)
    }

    /// Tries the move again with a nudge that clears the ceiling, but never against the motion.
    #[cold]
    fn round_the_corner(&mut self, motion: &Motion, bumped: Swept, lost: Fx) -> Option<Swept> {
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

    #[inline]
    fn take_goal_and_checkpoint(&mut self, arrival: &Arrival, tick: Tick) {
        let scene = self.mover.scene;
        if let Some(piece) = arrival.crossings.checkpoint {
            let feet = Some(scene.level.piece(piece).rect.feet());
            if std::mem::replace(&mut self.player.checkpoint, feet) != feet {
                self.emit(|id| {
                    Event::of(EventKind::CheckpointReached, id).within(scene.zone(piece))
                });
            }
        }
        if let (Some(piece), None) = (arrival.crossings.goal, self.player.finished) {
            self.player.finished = Some(tick);
            self.emit(|id| Event::of(EventKind::Finished, id).within(scene.zone(piece)));
        }
    }

    #[cold]
    fn die(&mut self, swept: Option<Swept>, arrival: &Arrival) {
        self.player.let_go(self.id, self.mover.events);
        self.mover.announce_death(self.id, swept, arrival);
        self.player.retire(Life::Dead, self.tuning.respawn_ticks);
    }

    #[inline]
    pub(super) fn emit(&mut self, event: impl FnOnce(BodyId) -> Event) {
        self.mover.events.emit(event(self.id));
    }
}
