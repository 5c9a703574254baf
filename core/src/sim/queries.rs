//! What is along a line or in a box.

use super::body::{WORLD, is_body_size, is_in_world};
use super::price;
use super::{BodyId, BoxHit, PlatformId, RayHit, View, ZoneId};
use crate::game::work::spend_on;
use crate::level::{Role, ZoneKind, halvable};
use crate::math::{Fx, Rect, Vec2};

impl<'a> View<'a> {
    /// The first solid on the way from `from` to `to`. A ray along an edge meets it; one that starts
    /// inside a solid passes out of it. A one-way platform stops a ray on its top and on its grapple
    /// sides. A ray with an end outside the world meets nothing.
    pub fn cast_ray(&self, from: Vec2, to: Vec2) -> Option<RayHit> {
        is_in_world(Rect::between(from, to)).then(|| self.scene().cast(from, to - from).0)?
    }

    /// The first solid that a box meets as it moves straight by `by`. One that slides along an edge
    /// does not meet it, and one that starts inside a solid passes out of it. A one-way floor stops it
    /// only from above. A box that no body could have, or that leaves the world, meets nothing.
    pub fn cast_box(&self, rect: Rect, by: Vec2) -> Option<BoxHit> {
        let is_sound = is_in_world(rect) && is_in_world(rect.shifted(by));
        (is_sound && is_body_size(halvable(rect.size()), self.level))
            .then(|| self.scene().cast_box(rect, by))?
    }

    /// Whether `rect` is partly inside a solid. Nothing is ever inside a one-way platform.
    pub fn is_blocked(&self, rect: Rect) -> bool {
        self.scene().is_blocked(self.clipped(rect))
    }

    /// Whether `rect` overlaps a zone or tile of this kind.
    pub fn is_in_zone(&self, rect: Rect, kind: ZoneKind) -> bool {
        let rect = self.clipped(rect);
        self.scene()
            .any(rect, |_, piece| piece.role == Role::Zone(kind) && piece.rect.overlaps(rect))
    }

    /// Replaces the contents of `found` with the platforms that overlap `rect`, solid or not, in the
    /// level's order.
    pub fn platforms_in(&self, rect: Rect, found: &mut Vec<PlatformId>) {
        let scene = self.scene();
        self.collect(rect, found, |index| scene.platform(index));
    }

    /// Replaces the contents of `found` with the `[[zone]]`s that overlap `rect`, in the level's order.
    pub fn zones_in(&self, rect: Rect, found: &mut Vec<ZoneId>) {
        let scene = self.scene();
        self.collect(rect, found, |index| scene.zone(index));
    }

    /// The living bodies that overlap `rect`.
    pub fn bodies_in(&self, rect: Rect) -> impl Iterator<Item = BodyId> + use<'a> {
        let (level, may_search) = (self.level, spend_on(self.state.extras.len(), price::TEST));
        let bodies = self.state.bodies().take_while(move |_| may_search);
        bodies.filter(move |(_, body)| level.meet(rect, body.rect)).map(|(id, _)| id)
    }

    fn collect<T: Ord>(&self, rect: Rect, found: &mut Vec<T>, id: impl Fn(u32) -> Option<T>) {
        let (scene, rect) = (self.scene(), self.clipped(rect));
        found.clear();
        scene.visit(rect, |index, piece| {
            found.extend(
                id(index).filter(|_| scene.rect_at(index, piece, scene.tick).overlaps(rect)),
            );
        });
        found.sort_unstable();
        found.dedup();
    }

    /// The part of a caller's box in which there can be anything, and anything new if the level wraps.
    fn clipped(&self, rect: Rect) -> Rect {
        let clip = |corner: Vec2| corner.max(WORLD.min).min(WORLD.max);
        let (min, max) = (clip(rect.min), clip(rect.max));
        let widest =
            self.level.wrap().map(|it| if it > Fx::ZERO { it * 2 } else { WORLD.size().x });
        Rect { min: min.min(max + widest), max: max.min(min + widest) }
    }
}
