//! One player's part of a tick.

use super::{Life, Player};
use crate::game::Tick;
use crate::level::TickTuning;
use crate::math::{Fx, Vec2};
use crate::sim::collide::{Motion, Swept, Zone};
use crate::sim::mover::{Arrival, Mover};
use crate::sim::{BodyId, Event, EventKind, Input};

pub(in crate::sim) struct Turn<'a, 'b> {
    pub(super) mover: &'a mut Mover<'b>,
    pub(super) player: &'a mut Player,
    pub(super) tuning: &'a TickTuning,
    pub(super) slot: usize,
    pub(super) input: Input,
    pub(in crate::sim) stance: Stance,
}

/// How a player stands to the floors during one turn.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::sim) struct Stance {
    /// How the floor will move the player, for as long as the player stays on it.
    pub(super) carry: Vec2,
    /// The part of that which is a belt's.
    pub(super) belt: Fx,
    /// One-way floors higher than this let the player through.
    pub(super) one_ways_from: Option<Fx>,
}

impl Player {
    /// Only platforms, ladders, drops and the hook make the controller need them.
    #[inline(always)]
    pub(super) fn needs_its_surroundings(&self, input: Input) -> bool {
        input.holds_any(Input::UP | Input::DOWN | Input::GRAPPLE)
            || self.body.ground.is_some()
            || self.rope.is_some()
            || self.climbing
    }
}

impl<'a, 'b> Turn<'a, 'b> {
    #[inline(always)]
    pub(in crate::sim) fn new(
        mover: &'a mut Mover<'b>,
        slot: usize,
        player: &'a mut Player,
        input: Input,
    ) -> Self {
        let tuning = mover.scene.level.tuning(player.profile);
        Self { mover, player, tuning, slot, input, stance: Stance::default() }
    }

    /// A solid player's comes later.
    #[inline(always)]
    pub(super) fn take(&mut self, tick: Tick) {
        if self.tuning.is_plain && !self.player.knacks.are_pending() {
            self.play(tick);
        } else if !self.tuning.solid {
            self.play_in_full(tick);
        }
    }

    /// A turn that needs no knack and no surface.
    #[inline(always)]
    fn play(&mut self, tick: Tick) {
        let looks = self.player.needs_its_surroundings(self.input);
        let has_lost_its_floor = looks && self.look_around();
        self.steer(self.tuning.run_speed, &self.tuning.traction, true);
        if !looks && self.mover.carry(self.id(), &mut self.player.body, self.slot) {
            self.react_to_contacts(Fx::ZERO);
        } else {
            self.go(has_lost_its_floor, looks, tick);
        }
    }

    #[inline(never)]
    fn play_in_full(&mut self, tick: Tick) {
        let has_lost_its_floor = self.look_around();
        self.steer_in_full();
        self.go(has_lost_its_floor, true, tick);
    }

    #[inline(always)]
    pub(super) fn go(&mut self, has_lost_its_floor: bool, looks: bool, tick: Tick) {
        if has_lost_its_floor {
            self.leave_the_floor();
        }
        if self.player.rope.is_some() {
            return self.travel(tick);
        }
        self.mover.look_ahead(&self.player.body, looks);
        let (id, motion, corner) = (self.id(), self.motion(), self.tuning.corner_correction);
        let body = &mut self.player.body;
        if let Some(arrival) = self.mover.meet_lone_solid(id, body, &motion, corner) {
            self.react_to(&arrival);
        } else if self.mover.glide(id, body, &motion) {
            self.react_to_contacts(Fx::ZERO);
        } else {
            self.travel(tick);
        }
    }

    /// The first half of a solid player's turn: where they would go if no other body were there.
    pub(in crate::sim) fn plan(&mut self) -> (Motion, Option<Swept>) {
        let has_lost_its_floor = self.look_around();
        self.steer_in_full();
        if has_lost_its_floor {
            self.leave_the_floor();
        }
        let swept = self.find_the_way();
        (self.motion(), swept)
    }

    #[inline(always)]
    pub(super) fn id(&self) -> BodyId {
        BodyId::Player(self.slot)
    }

    /// Finds what carries the player, and works the hook. Returns whether the platform underfoot
    /// has just vanished.
    #[inline(always)]
    fn look_around(&mut self) -> bool {
        let (body, mover) = (&self.player.body, &mut *self.mover);
        mover.look_around(body);
        let footing = self.mover.nearby.footing(body);
        let vanished = body.ground.filter(|_| footing.is_none());
        self.stance.carry = match vanished {
            Some(platform) => self.mover.scene.travel_of(platform),
            None => footing.unwrap_or_default().delta,
        };
        if self.player.rope.is_some() | self.input.holds(Input::GRAPPLE) {
            self.work_the_hook();
        }
        vanished.is_some()
    }

    #[inline(never)]
    fn travel(&mut self, tick: Tick) {
        let swept = self.find_the_way();
        self.finish(swept, tick);
    }

    #[inline(always)]
    fn find_the_way(&mut self) -> Option<Swept> {
        let swept =
            if self.player.rope.is_some() { self.sweep_on_rope() } else { self.sweep_freely() };
        if self.mover.scene.level.rules().corners_crush() {
            swept
        } else {
            self.slip_past_corners(swept)
        }
    }

    /// Ends the turn with the last sweep that was made for it.
    #[inline(always)]
    pub(in crate::sim) fn finish(&mut self, swept: Option<Swept>, tick: Tick) {
        let Some(arrival) = self.arrive(swept, tick) else { return };
        self.react_to(&arrival);
        if let Some(spring) = self.mover.spring_under(self.id(), &self.player.body) {
            self.bounce(spring, arrival.floor_dx);
        }
    }

    #[inline(always)]
    fn react_to(&mut self, &Arrival { landed, floor_dx, .. }: &Arrival) {
        if landed && !self.mover.scene.level.rules().hops_pile_up_speed() {
            self.shed_the_floors_share(floor_dx);
        }
        self.react_to_contacts(floor_dx);
    }

    /// Puts the player at the end of a sweep, with all that was met on the way, unless they die.
    #[inline(always)]
    pub(in crate::sim) fn arrive(&mut self, swept: Option<Swept>, tick: Tick) -> Option<Arrival> {
        let arrival = self.mover.arrive(self.id(), &mut self.player.body, swept, true);
        if arrival.crossings.checkpoint.is_some() | arrival.crossings.goal.is_some() {
            self.take_goal_and_checkpoint(&arrival, tick);
        }
        if arrival.died {
            self.die(swept, &arrival);
        }
        (!arrival.died).then_some(arrival)
    }

    #[inline]
    pub(super) fn motion(&self) -> Motion {
        let motion = Motion::new(self.player.body.velocity, self.player.body.is_grounded());
        Motion {
            follows_slopes_down: self.tuning.slope_snap,
            rides: motion.rides & self.stance.one_ways_from.is_none(),
            one_ways_from: self.stance.one_ways_from.unwrap_or(motion.one_ways_from),
            belt: self.stance.belt,
            ..motion
        }
    }

    #[inline(never)]
    pub(super) fn sweep(&mut self, motion: &Motion) -> Option<Swept> {
        self.usual_sweep(motion)
    }

    /// The same, for the two calls that make most sweeps, where it pays to keep all in registers.
    #[inline(always)]
    pub(super) fn usual_sweep(&mut self, motion: &Motion) -> Option<Swept> {
        self.mover.nearby.sweep(&self.mover.scene, self.player.body.rect, motion)
    }

    #[inline(always)]
    fn sweep_freely(&mut self) -> Option<Swept> {
        let motion = self.motion();
        let swept = self.usual_sweep(&motion)?;
        if motion.rides && !swept.floored && self.stance.carry.y < Fx::ZERO {
            // Stepping off a rising lift goes on up at once, with no tick of standing still.
            let by = motion.by + Vec2::new(self.stance.carry.x, self.momentum().y);
            return self.sweep(&Motion { by, rides: false, ..motion });
        }
        // How much of a rise a ceiling took away.
        let lost = swept.rect.min.y - (self.player.body.rect.min.y + motion.by.y);
        if (motion.by.y < Fx::ZERO) & (lost > Fx::ZERO) {
            return self.round_the_corner(&motion, swept, lost);
        }
        Some(swept)
    }

    #[inline(never)]
    fn take_goal_and_checkpoint(&mut self, arrival: &Arrival, tick: Tick) {
        let scene = self.mover.scene;
        if let Some(at) = arrival.crossings.checkpoint {
            let Zone { rect, piece, .. } = self.mover.nearby.zones[at as usize];
            // Every image of a zone is the same checkpoint.
            let own = scene.level.zone_of(piece).map(|_| scene.level.piece(piece).rect);
            let feet = Some(own.unwrap_or(rect.shifted(scene.level.way_onto_grid(rect))).feet());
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
        self.player.let_go(self.id(), self.mover.events);
        self.mover.announce_death(self.id(), swept, arrival);
        self.player.retire(Life::Dead, self.tuning.respawn_ticks);
    }

    #[inline]
    pub(super) fn emit(&mut self, event: impl FnOnce(BodyId) -> Event) {
        self.mover.events.emit(event(self.id()));
    }
}
