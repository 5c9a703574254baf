//! The grapple.
//!
//! The rope changes a move to the nearest one within its reach, and that move becomes the velocity.
//! On a still anchor this cannot add energy, and the move is swept like any other, so it cannot end
//! in a solid.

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

        let unpulled_speed = self.player.body.velocity.x.abs();
        let motion = self.pull(&rope, start);
        let mut swept = self.sweep(&motion)?;
        let mut end = swept.rect.centre() - anchor;
        let fell_short = swept.floored || end.y - start.y < motion.by.y;
        if !rope.reaches(end) {
            // A solid took away one part of the move, so the rope allows less of the other. It may
            // only shorten it: making up for a blocked pull would fling the player along the solid.
            let carried = if motion.rides { self.carry.x } else { Fx::ZERO };
            let axis = if end.x - start.x == motion.by.x + carried { Axis::X } else { Axis::Y };
            let (along, across, tried) = (axis.of(end), axis.other().of(end), axis.of(motion.by));
            let allowed = tried + along.limit(half_chord(rope.length, across)) - along;
            let allowed = allowed.clamp(tried.min(Fx::ZERO), tried.max(Fx::ZERO));
            if allowed != tried {
                let by = axis.vector(allowed, axis.other().of(motion.by));
                swept = self.sweep(&Motion { by, ..motion })?;
                self.player.body.velocity = axis.vector(allowed, Fx::ZERO);
                end = swept.rect.centre() - anchor;
            }
        }
        if fell_short && rope.reaches(start) {
            // A swing gets its speed from falling, and a floor has stopped the fall.
            let Vec2 { x, y } = self.player.body.velocity;
            self.player.body.velocity = Vec2::new(x.limit(unpulled_speed), y.min(Fx::ZERO));
        }
        if !rope.reaches(end) {
            self.pay_out(distance(end));
        }
        Some(swept)
    }

    /// Sets the velocity that the rope allows from `start`, which is relative to the anchor.
    fn pull(&mut self, rope: &Rope, start: Vec2) -> Motion {
        let free = self.motion();
        let carry = if free.rides { self.carry } else { Vec2::ZERO };
        // Drifting up a slope would be height for nothing.
        let is_hauled = self.input.horizontal() != 0 || !rope.reaches(start);
        let free = Motion { climbs_slopes: free.rides && is_hauled, ..free };
        let falling = start + carry + free.by;
        let stray = if free.rides { falling - Vec2::new(Fx::ZERO, free.by.y) } else { falling };
        if rope.reaches(stray) {
            return free;
        }
        // Lifted by a shallow rope, a player would skip along the floor instead of being dragged.
        let is_shallow = stray.y.abs() <= (stray.x.abs() * 2).min(rope.length);
        let end = if free.rides && is_shallow {
            Vec2::new(stray.x.limit(half_chord(rope.length, stray.y)), falling.y)
        } else if rope.reaches(falling) {
            falling
        } else {
            falling.scale(rope.length.to_bits().into(), distance(falling).to_bits().into())
        };
        let rides = free.rides && end.y - start.y >= carry.y;
        if free.rides && !rides {
            self.carry = Vec2::ZERO;
        }
        self.player.body.set_velocity(end - start - if rides { carry } else { Vec2::ZERO });
        Motion { by: self.player.body.velocity, rides, climbs_slopes: rides && is_hauled, ..free }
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
