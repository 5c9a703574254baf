//! Firing the grapple, reeling and letting go.

use super::tether::distance;
use super::turn::Turn;
use super::{Player, Rope};
use crate::game::Tick;
use crate::level::{CrumbleTrigger, Level};
use crate::math::{Fx, Vec2};
use crate::sim::event::Events;
use crate::sim::scene::Scene;
use crate::sim::{BodyId, Event, EventKind, Input};

impl Rope {
    pub(in crate::sim) fn anchor(&self, level: &Level, tick: Tick) -> Vec2 {
        let corner = self.platform.map(|platform| level.platform_rect(platform.index(), tick).min);
        corner.unwrap_or(Vec2::ZERO) + self.offset
    }

    pub(in crate::sim) fn has_hold(&self, scene: &Scene<'_>) -> bool {
        self.platform.is_none_or(|id| scene.is_solid(id.index, scene.level.piece(id.index)))
    }
}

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
        let scene = self.mover.scene;
        let Some(rope) = &mut self.player.rope else { return self.fire() };
        if !self.input.holds(Input::GRAPPLE) || !rope.has_hold(&scene) {
            return self.player.let_go(self.id, self.mover.events);
        }
        let tuning = self.tuning;
        if self.input.vertical() > 0 {
            rope.length = (rope.length + tuning.reel_speed).min(tuning.grapple_range);
        } else if self.input.vertical() < 0 && tuning.reel_speed > Fx::ZERO {
            let anchor = rope.anchor(scene.level, scene.start_tick());
            let taut = distance(self.player.body.rect.centre() - anchor).min(rope.length);
            rope.length = (taut - tuning.reel_speed).max(tuning.min_rope_length.min(rope.length));
        }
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
        rope.offset = hit.point - rope.anchor(scene.level, scene.start_tick());
        (self.player.rope, self.player.coasting) = (Some(rope), false);
        self.emit(|id| Event::of(EventKind::Hooked, id).on(hit.platform));
        let touched =
            |&index: &u32| scene.level.piece(index).trigger == Some(CrumbleTrigger::Touch);
        self.mover.pending.triggered.extend(hit.platform.map(|id| id.index).filter(touched));
    }
}
