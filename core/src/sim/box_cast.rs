//! Where a box that moves in a straight line first meets a solid, in exact fractions.

use std::cmp::Ordering;

use super::Obstacle;
use super::collide::Solid;
use super::price;
use super::ray::{STRETCH, Share};
use super::scene::Scene;
use crate::game::work::spend;
use crate::level::{Role, Shape, Side};
use crate::math::{Fx, Rect, Vec2};

/// Where a box met a solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoxHit {
    /// The box, where it touches.
    pub rect: Rect,
    /// The side of the solid; a slope's face is its top.
    pub side: Side,
    /// The tile or platform.
    pub obstacle: Obstacle,
}

/// A meeting of a box and a solid that both move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub(super) share: Share,
    pub(super) side: Side,
    on_corner: bool,
    /// Where the box ends the tick, if it stays on the solid.
    pub(super) rect: Rect,
    /// The point of the solid that is nearest to the middle of the box.
    nearest: Vec2,
    piece: u32,
}

impl Contact {
    /// A box that starts inside passes out, and one that slides along a side does not meet it.
    pub(super) fn between(body: Rect, by: Vec2, solid: &Solid) -> Option<Self> {
        let (Solid { shape, rect, .. }, by) = (*solid, by - solid.delta);
        let (run, depth) = (shape.run(), body.max.y - rect.min.y);
        // For each edge: how far past it the box starts, and how fast it goes further.
        let face = (depth * run - shape.way_to_peak(rect, body), by.y * run + by.x * shape.rises());
        let edges = [
            (Side::Top, if shape.is_slope() { face } else { (depth, by.y) }),
            (Side::Top, (depth, by.y)),
            (Side::Bottom, (rect.max.y - body.min.y, -by.y)),
            (Side::Left, (body.max.x - rect.min.x, by.x)),
            (Side::Right, (rect.max.x - body.min.x, -by.x)),
        ];
        let (mut entry, mut exit) = (None::<(Share, usize, bool)>, Share { part: 2, whole: 1 });
        for (edge, &(_, (inside, inwards))) in edges.iter().enumerate() {
            let share = Share { part: -inside.to_bits(), whole: inwards.to_bits() };
            match (inwards.signum(), entry.as_mut()) {
                (0, _) if inside <= Fx::ZERO => return None,
                (0, _) => {}
                (-1, _) => {
                    let share = Share { part: -share.part, whole: -share.whole };
                    exit = std::cmp::min_by(exit, share, |a, b| a.compare(*b));
                }
                (_, Some((latest, ..))) if share.compare(*latest).is_lt() => {}
                (_, Some((latest, _, on_corner))) if share.compare(*latest).is_eq() => {
                    *on_corner |= edge > 1;
                }
                _ => entry = Some((share, edge, false)),
            }
        }
        let (share, edge, on_corner) = entry?;
        let is_stopped = shape != Shape::Cap && (edge == 0 || !shape.is_one_way());
        if !is_stopped || !(0..=share.whole).contains(&share.part) || share.compare(exit).is_ge() {
            return None;
        }
        let mut met = body.shifted(by.scale(share.part.into(), share.whole.into()));
        if edge == 0 && shape.is_slope() {
            // Rounding may have left it just inside the face.
            let top = rect.min.y + shape.fall(shape.way_to_peak(rect, met).max(Fx::ZERO));
            met = met.shifted(Vec2::new(Fx::ZERO, top - met.max.y));
        }
        let inside = rect.grown(-Fx::EPSILON);
        let nearest = met.centre().max(inside.min).min(inside.max) + solid.delta;
        let (side, rect, piece) = (edges[edge].0, met.shifted(solid.delta), solid.piece);
        Some(Self { share, side, on_corner, rect, nearest, piece })
    }

    /// The earlier. At a seam a face comes before a corner, and then the one that is met more fully.
    pub(super) fn precedence(&self, other: &Self) -> Ordering {
        let rank = |it: &Self| {
            let off_centre = (it.nearest - it.rect.centre()).length_squared_bits();
            (it.on_corner, matches!(it.side, Side::Left | Side::Right), off_centre, it.piece)
        };
        self.share.compare(other.share).then(rank(self).cmp(&rank(other)))
    }

    /// The platform or tile that was met.
    pub(super) fn obstacle(&self, scene: &Scene<'_>) -> Obstacle {
        let (column, row) = scene.level.cell_at(self.nearest).unwrap_or_default();
        scene.platform(self.piece).map_or(Obstacle::Tile { column, row }, Obstacle::Platform)
    }
}

impl Scene<'_> {
    pub(super) fn cast_box(&self, body: Rect, by: Vec2) -> Option<BoxHit> {
        let stretches = by.longest().to_bits() / STRETCH.to_bits() + 1;
        let mut first: Option<Contact> = None;
        for part in (0..stretches).take_while(|_| spend(price::SEARCH)) {
            let at = |part: i64| body.shifted(by.scale(part.into(), stretches.into()));
            self.visit(at(part).union(at(part + 1)).grown(Fx::EPSILON), |index, piece| {
                if let (Role::Solid(shape), true) = (piece.role, self.is_solid(index, piece)) {
                    let solid = Solid::still(self.rect_at(index, piece, self.tick), index, shape);
                    let met = Contact::between(body, by, &solid);
                    first = first.into_iter().chain(met).min_by(Contact::precedence);
                }
            });
            let searched = Share { part: part + 1, whole: stretches };
            if first.is_some_and(|contact| contact.share.compare(searched).is_le()) {
                break;
            }
        }
        first.map(|it| BoxHit { rect: it.rect, side: it.side, obstacle: it.obstacle(self) })
    }
}
