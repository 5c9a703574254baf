//! Ray casts, in exact fractions.

use std::cmp::Ordering;

use super::PlatformId;
use super::price;
use super::scene::Scene;
use crate::game::work::spend;
use crate::level::{Piece, Role, Shape, Side};
use crate::math::{Fx, Rect, Vec2};

/// A ray is searched in stretches of this length, so that a long one stops at its first hit.
pub(super) const STRETCH: Fx = Fx::int(96);

/// Where a ray met a solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RayHit {
    /// The point on the solid's edge.
    pub point: Vec2,
    /// The side of the solid; a slope's face is its top.
    pub side: Side,
    /// The platform, or `None` for a tile.
    pub platform: Option<PlatformId>,
    /// Whether a hook would catch here.
    pub takes_hook: bool,
}

/// A share of the ray's length. `whole` is positive.
#[derive(Clone, Copy, Debug)]
pub(super) struct Share {
    pub(super) part: i64,
    pub(super) whole: i64,
}

impl Share {
    pub(super) fn compare(self, other: Self) -> Ordering {
        let cross = |a: Self, b: Self| i128::from(a.part) * i128::from(b.whole);
        cross(self, other).cmp(&cross(other, self))
    }
}

#[derive(Clone, Copy)]
struct Entry {
    share: Share,
    side: Side,
    on_corner: bool,
}

impl Scene<'_> {
    /// The first solid on the way from `origin` by `delta`, and how many pieces were looked at.
    pub(super) fn cast(&self, origin: Vec2, delta: Vec2) -> (Option<RayHit>, usize) {
        let stretches = delta.longest().to_bits() / STRETCH.to_bits() + 1;
        let point = |share: Share| origin + delta.scale(share.part.into(), share.whole.into());
        let (mut best, mut tests): (Option<(Entry, bool, u32)>, _) = (None, 0);
        for part in (0..stretches).take_while(|_| spend(price::SEARCH)) {
            let [from, to] = [part, part + 1].map(|part| Share { part, whole: stretches });
            let area = Rect::between(point(from), point(to)).grown(Fx::EPSILON);
            tests += self.visit(area, |index, piece| {
                if let Some((entry, takes_hook)) = self.meet(index, piece, origin, delta) {
                    let hit = (entry, takes_hook, index);
                    best = Some(best.map_or(hit, |best| std::cmp::min_by(best, hit, precedence)));
                }
            });
            if best.is_some_and(|(entry, ..)| entry.share.compare(to).is_le()) {
                break;
            }
        }
        let hit = best.map(|(Entry { share, side, .. }, takes_hook, index)| RayHit {
            point: point(share),
            side,
            platform: self.platform(index),
            takes_hook,
        });
        (hit, tests)
    }

    fn meet(&self, index: u32, piece: &Piece, origin: Vec2, delta: Vec2) -> Option<(Entry, bool)> {
        let Role::Solid(shape) = piece.role else { return None };
        if shape == Shape::Cap || !self.is_solid(index, piece) {
            return None;
        }
        let entry = enter(shape, self.rect_at(index, piece, self.start_tick()), origin, delta)?;
        let def = self.level.def();
        let takes_hook = match def.platforms.get(index as usize) {
            Some(platform) => platform.grapple_sides.contains(entry.side),
            None => def.grapple_tiles && !shape.is_one_way(),
        };
        (!shape.is_one_way() || entry.side == Side::Top || takes_hook)
            .then_some((entry, takes_hook))
    }
}

/// The nearer hit. At a seam, a face comes before a corner, and one that takes a hook first.
fn precedence(a: &(Entry, bool, u32), b: &(Entry, bool, u32)) -> Ordering {
    let rank = |&(entry, takes_hook, index): &(Entry, bool, u32)| {
        (entry.on_corner, !takes_hook, matches!(entry.side, Side::Left | Side::Right), index)
    };
    a.0.share.compare(b.0.share).then(rank(a).cmp(&rank(b)))
}

/// Clips the ray to each edge of the shape. Edges count as inside, or a ray could slip along a seam.
fn enter(shape: Shape, rect: Rect, origin: Vec2, delta: Vec2) -> Option<Entry> {
    let (min, max) = (rect.min - origin, rect.max - origin);
    // For each edge: how far inside it the ray starts, and how fast it goes outwards.
    let run = shape.run();
    let top = match shape.rises() {
        1 => (-(min.x + max.y * run), -(delta.x + delta.y * run)),
        -1 => (max.x - max.y * run, delta.x - delta.y * run),
        _ => (-min.y, -delta.y),
    };
    let edges = [
        (Side::Top, top),
        (Side::Bottom, (max.y, delta.y)),
        (Side::Left, (-min.x, -delta.x)),
        (Side::Right, (max.x, delta.x)),
    ];
    let (mut entry, mut exit): (Option<Entry>, _) = (None, Share { part: 1, whole: 1 });
    for (side, (inside, outwards)) in edges {
        let (part, whole) = (inside.to_bits(), outwards.to_bits());
        match whole.cmp(&0) {
            Ordering::Equal if part < 0 => return None,
            Ordering::Equal => {}
            Ordering::Greater => {
                exit = std::cmp::min_by(exit, Share { part, whole }, |a, b| a.compare(*b));
            }
            Ordering::Less => {
                let share = Share { part: -part, whole: -whole };
                match entry.as_mut().map(|entry| (share.compare(entry.share), entry)) {
                    Some((Ordering::Less, _)) => {}
                    Some((Ordering::Equal, entry)) => entry.on_corner = true,
                    _ => entry = Some(Entry { share, side, on_corner: false }),
                }
            }
        }
    }
    entry.filter(|entry| entry.share.part >= 0 && entry.share.compare(exit).is_le())
}
