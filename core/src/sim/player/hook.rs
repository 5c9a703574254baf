//! Firing the grapple, reeling and letting go.

use super::tether::distance;
use super::turn::Turn;
use super::{Player, Rope};
use crate::level::CrumbleTrigger;
use crate::math::{Fx, Vec2};
use crate::sim::body::MAX_SPEED;
use crate::sim::event::Events;
use crate::sim::{BodyId, Event, EventKind, Input};

impl Player {
    pub(in crate::sim) fn let_go(&mut self, id: BodyId, events: &mut dyn Events) {
        if let Some(rope) = self.rope.take() {
            self.coasting = !self.body.is_grounded();
            events.emit(Event::of(EventKind::Unhooked, id).on(rope.platform));
        }
    }
}

impl Turn<'_, '_> {
    /// Lets go, fires or reels.
    #[inline(never)]
    pub(super) fn work_the_hook(&mut self) {
        let scene = &self.mover.scene;
        let Some(rope) = &mut self.player.rope else { return self.fire() };
        if !self.input.holds(Input::GRAPPLE) || !scene.holds(rope.pin()) {
            return self.player.let_go(BodyId::Player(self.slot), self.mover.events);
        }
        let tuning = self.tuning;
        if self.input.vertical() > 0 {
            rope.length = (rope.length + tuning.reel_speed).min(tuning.grapple_range);
        } else if self.input.vertical() < 0 && tuning.reel_speed > Fx::ZERO {
            let (pivot, wound) = scene.pivot(self.slot, rope, scene.start_tick());
            let free = (rope.length - wound).max(Fx::ZERO);
            let taut = distance(self.player.body.rect.centre() - pivot).min(free);
            let free = (taut - tuning.reel_speed).max(tuning.min_rope_length.min(free));
            rope.length = rope.length.min(wound + free);
        }
    }

    /// Adds to a swing.
    #[inline(always)]
    pub(super) fn pump(&mut self, direction: i32) {
        let mut push = self.tuning.swing_acceleration;
        if !self.mover.scene.level.rules().ropes_pile_up_speed() {
            push = push.min(self.room_to_pump(direction)).max(Fx::ZERO);
        }
        let speed = &mut self.player.body.velocity.x;
        *speed = (*speed + push * direction).limit(MAX_SPEED);
    }

    /// How far the player is below the speed that would take them up to the pivot's height at a run.
    #[inline(never)]
    fn room_to_pump(&self, direction: i32) -> Fx {
        let (scene, tuning, body) = (&self.mover.scene, self.tuning, &self.player.body);
        let Some(rope) = self.player.rope.as_ref().filter(|_| direction != 0) else {
            return Fx::ZERO;
        };
        let [before, pivot] =
            [scene.start_tick(), scene.tick].map(|at| scene.pivot(self.slot, rope, at).0);
        let depth = (body.rect.centre().y - before.y).max(Fx::ZERO);
        let fastest = (tuning.run_speed * tuning.run_speed + tuning.gravity * depth * 2).sqrt();
        fastest - (body.velocity.x - (pivot.x - before.x)) * direction
    }

    fn fire(&mut self) {
        let (scene, range) = (self.mover.scene, self.tuning.grapple_range);
        if range == Fx::ZERO || !scene.level.takes_hooks() {
            return;
        }
        let hand = self.player.body.rect.centre();
        let (hit, tests) = scene.cast(hand, self.input.aim().vector(range));
        self.mover.nearby.tests += tests;
        let Some(hit) = hit.filter(|hit| hit.takes_hook) else { return };
        let length = distance(hit.point - hand).min(range);
        let mut rope = Rope { platform: hit.platform, offset: Vec2::ZERO, length };
        rope.offset = hit.point - scene.place_of(rope.pin(), scene.start_tick());
        (self.player.rope, self.player.coasting) = (Some(rope), false);
        self.emit(|id| Event::of(EventKind::Hooked, id).on(hit.platform));
        let touched =
            |&index: &u32| scene.level.piece(index).trigger == Some(CrumbleTrigger::Touch);
        self.mover.pending.triggered.extend(hit.platform.map(|id| id.index).filter(touched));
    }
}
