//! A swept move between two steps.

use crate::game::work::spend;
use crate::level::Shape;
use crate::math::{Fx, Rect, Vec2};
use crate::sim::body::MAX_SPEED;
use crate::sim::collide::{Motion, Solid};
use crate::sim::player::Turn;
use crate::sim::price;
use crate::sim::{BodyId, Event, Input, Refused, World};

impl<E: From<Event>> World<'_, E> {
    /// Moves a body now by up to 1,024 px on each axis, as knockback or wind does, and returns how
    /// far it got. Solids stop it, and so do solid bodies if it is one. It meets the zones on the way,
    /// and keeps its velocity. A projectile comes loose, and hits nothing.
    ///
    /// # Errors
    ///
    /// If the body is not alive.
    pub fn push(&mut self, id: BodyId, by: Vec2) -> Result<Vec2, Refused> {
        let before = *self.state.body(id).ok_or(Refused::Unknown)?;
        let motion = Motion::new(by.map(|part| part.limit(MAX_SPEED)), before.is_grounded());
        // A floor holds a body that is pushed along it, but not one that is pushed down or up.
        let motion = Motion { rides: motion.rides && by.y == Fx::ZERO, ..motion };
        if self.view().is_solid(id) {
            self.list_bodies_in_the_way(id, before.rect, &motion);
        }
        let (tick, is_first) = (self.state.tick, self.state.tick == 0);
        let (at, mut unheard) =
            (self.state.extras.binary_search_by_key(&id, |it| it.id()), Vec::<Event>::new());
        let (mut mover, players, extras) = self.mover(false);
        if is_first {
            // Nobody is in a zone until the first step.
            mover.events = &mut unheard;
        }
        mover.scene.plain &= mover.nearby.bodies.is_empty();
        mover.nearby.gather(&mover.scene, before.rect.grown(Fx::EPSILON));
        let swept = mover.nearby.sweep(&mover.scene, before.rect, &motion);
        if let BodyId::Player(slot) = id {
            let mut turn = Turn::new(&mut mover, slot, &mut players[slot], Input::NONE);
            turn.arrive(swept, tick);
            turn.slacken();
        } else if let Ok(at) = at {
            extras[at].wake().host = None;
            if !mover.place_extra(&mut extras[at], swept) {
                extras.remove(at);
            }
        }
        // Only a step works platforms, and nothing may wait outside the state for the next.
        mover.pending.triggered.clear();
        mover.pending.blocked.clear();
        mover.nearby.bodies.clear();
        self.tidy_bends();
        self.note_place(id);
        self.adjust_velocity(id, before.velocity);
        Ok(swept.map_or(Vec2::ZERO, |swept| swept.rect.min - before.rect.min))
    }

    fn list_bodies_in_the_way(&mut self, id: BodyId, own: Rect, motion: &Motion) {
        let (level, mut listed) =
            (self.level(), std::mem::take(&mut self.state.scratch.get().nearby.bodies));
        // A slope can take it as far up or down as it goes along.
        let way = own.swept(motion.by).grown(motion.by.x.abs() + Fx::EPSILON);
        self.visit_bodies(way, |world, other, body| {
            let images = level.images(body.rect, way).map(|shift| body.rect.shifted(shift));
            let is_solid = || other != id && world.view().is_solid(other);
            let met = images.filter(|at| at.overlaps(way) && !at.overlaps(own) && is_solid());
            listed.extend(
                met.take_while(|_| spend(price::FIND)).map(|at| Solid::body(at, at, Shape::Box)),
            );
        });
        self.state.scratch.get().nearby.bodies = listed;
    }
}
