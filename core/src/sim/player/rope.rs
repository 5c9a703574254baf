//! The grapple.
//!
//! The rope only ever shortens a move, to the nearest point within its reach, and the shortened move
//! becomes the velocity. That cannot add energy, and the move is swept like any other, so it cannot
//! end in a solid.

use super::turn::Turn;
use super::{Player, Rope};
use crate::game::Tick;
use crate::level::{CrumbleTrigger, Level};
use crate::math::{Axis, Fx, Vec2};
use crate::sim::collide::{Motion, Swept};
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

    fn reaches(&self, from_anchor: Vec2) -> bool {
        from_anchor.length_squared_bits() <= Vec2::new(self.length, Fx::ZERO).length_squared_bits()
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

    #[inline(never)]
    pub(super) fn sweep_on_rope(&mut self) -> Option<Swept> {
        let (rope, scene) = (self.player.rope?, self.mover.scene);
        let anchor = rope.anchor(scene.level, scene.tick);
        let start = self.player.body.rect.centre() - anchor;

        let free = self.motion();
        let carry = if free.rides { self.carry } else { Vec2::ZERO };
        let mut wanted = if free.rides { Vec2::new(free.by.x, Fx::ZERO) + carry } else { free.by };
        // Swinging up a slope would be height for nothing.
        let mut motion = Motion { climbs_slopes: free.rides, ..free };
        if !rope.reaches(start + wanted) {
            let stray = start + wanted;
            wanted =
                stray.scale(rope.length.to_bits().into(), distance(stray).to_bits().into()) - start;
            self.player.body.set_velocity(wanted - carry);
            let lifts = wanted.y < carry.y;
            if lifts {
                self.player.body.set_velocity(wanted);
                self.carry = Vec2::ZERO;
            }
            motion =
                Motion { by: self.player.body.velocity, rides: free.rides && !lifts, ..motion };
        }

        let mut swept = self.sweep(&motion)?;
        let mut end = swept.rect.centre() - anchor;
        if !rope.reaches(end) {
            // A solid took away one part of the move, so the rope allows less of the other.
            let axis = if end.x - start.x == wanted.x { Axis::X } else { Axis::Y };
            let across = axis.other().of(end);
            let along = axis.of(end).limit(half_chord(rope.length, across));
            let by = axis.vector(along, across) - start;
            let retry = Motion { by, rides: false, ..motion };
            let tighter =
                self.sweep(&retry).filter(|swept| rope.reaches(swept.rect.centre() - anchor));
            if let Some(tighter) = tighter {
                let kept = axis.other().of(self.player.body.velocity);
                self.player.body.set_velocity(axis.vector(axis.of(by), kept));
                swept = tighter;
            } else {
                swept = self.sweep(&motion)?;
            }
            end = swept.rect.centre() - anchor;
        }
        if !rope.reaches(end) {
            self.pay_out(distance(end));
        }
        Some(swept)
    }

    /// The solids hold the player further away than the rope is long.
    fn pay_out(&mut self, length: Fx) {
        match &mut self.player.rope {
            Some(rope) if length <= self.tuning.grapple_range => rope.length = length,
            _ => self.player.let_go(self.id, self.mover.events),
        }
    }
}

/// The length, rounded up.
fn distance(vector: Vec2) -> Fx {
    let square = vector.length_squared_bits();
    Fx::from_bits(square.checked_sub(1).map_or(0, |below| root(below) + 1))
}

/// How far a circle reaches along a line that passes `across` from its centre, rounded down.
fn half_chord(radius: Fx, across: Fx) -> Fx {
    let square = |value| Vec2::new(value, Fx::ZERO).length_squared_bits();
    Fx::from_bits(root(square(radius).saturating_sub(square(across))))
}

fn root(square: u128) -> i64 {
    // A rope fits 64 bits, where the root is several times cheaper.
    u64::try_from(square).map_or_else(|_| square.isqrt() as i64, |small| small.isqrt() as i64)
}
