//! A Rapier world, tuned for rollback.

use std::fmt;

use foothold::math::{Fx, Rect, Vec2};
use rapier2d::prelude::*;

/// Rapier's tolerances are made for metres. A tile is one, and y runs down.
pub(crate) const PX_PER_METRE: f32 = 16.0;

pub(crate) fn metres(px: Fx) -> f32 {
    px.to_f32() / PX_PER_METRE
}

pub(crate) fn vector(px: Vec2) -> Vector {
    Vector::new(metres(px.x), metres(px.y))
}

pub(crate) fn cuboid(size: Vec2) -> SharedShape {
    SharedShape::cuboid(metres(size.x) / 2.0, metres(size.y) / 2.0)
}

pub(crate) struct Physics(pub(crate) PhysicsWorld);

impl Physics {
    /// All of `boxes` are one compound shape, which snapshots share and never copy.
    pub(crate) fn new(boxes: impl Iterator<Item = Rect>) -> Self {
        let mut world = PhysicsWorld::new();
        world.integration_parameters.num_solver_iterations = 1;
        world.integration_parameters.max_ccd_substeps = 0;
        let placed =
            |rect: Rect| (Pose::from_translation(vector(rect.centre())), cuboid(rect.size()));
        world
            .colliders
            .insert(without_contacts(ColliderBuilder::compound(boxes.map(placed).collect())));
        Self(world)
    }

    pub(crate) fn add_lift(&mut self, rect: Rect) -> RigidBodyHandle {
        let body = RigidBodyBuilder::kinematic_position_based().translation(vector(rect.centre()));
        self.0.insert(body, without_contacts(ColliderBuilder::new(cuboid(rect.size())))).0
    }

    /// A collider alone is less to copy than one with a body.
    pub(crate) fn add_still_platform(&mut self, rect: Rect) -> ColliderHandle {
        let collider = ColliderBuilder::new(cuboid(rect.size())).translation(vector(rect.centre()));
        self.0.colliders.insert(without_contacts(collider))
    }
}

/// Solids ignore each other. The character controller's queries still find them.
fn without_contacts(collider: ColliderBuilder) -> ColliderBuilder {
    collider.collision_groups(InteractionGroups::none())
}

impl Clone for Physics {
    fn clone(&self) -> Self {
        let mut copy = Self(PhysicsWorld::new());
        copy.clone_from(self);
        copy
    }

    /// The pipeline is working memory, which stays warm. The scenes have no joints or soft bodies.
    fn clone_from(&mut self, Self(from): &Self) {
        let to = &mut self.0;
        to.integration_parameters = from.integration_parameters;
        to.islands.clone_from(&from.islands);
        to.broad_phase.clone_from(&from.broad_phase);
        to.narrow_phase.clone_from(&from.narrow_phase);
        to.bodies.clone_from(&from.bodies);
        to.colliders.clone_from(&from.colliders);
    }
}

impl fmt::Debug for Physics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Physics").finish_non_exhaustive()
    }
}
