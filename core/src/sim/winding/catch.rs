//! Which corner a straight stretch of rope meets as it moves.

use std::cmp::Reverse;

use crate::game::work::spend;
use crate::level::limits::MAX_ROPE_PX;
use crate::level::{Piece, Role, Shape};
use crate::math::{Axis, Fx, Rect, Vec2};
use crate::sim::pin::Pin;
use crate::sim::price;
use crate::sim::scene::Scene;

/// A box up to this long is searched whole.
const LONGEST_PART: Fx = Fx::int(192);

/// Each point is given before the move and after it.
pub(super) struct Stretch {
    from: [Vec2; 2],
    to: [Vec2; 2],
    /// Whether it snaps in at one moment, and so meets only what is in the triangle of its points.
    snaps: bool,
}

#[derive(Clone, Copy)]
struct Corner {
    /// From the start of the stretch.
    ray: Vec2,
    piece: u32,
}

impl Stretch {
    pub(super) fn moving(from: [Vec2; 2], to: [Vec2; 2]) -> Self {
        Self { from, to, snaps: false }
    }

    pub(super) fn snapping(from: Vec2, by_way_of: Vec2, to: Vec2) -> Self {
        Self { from: [from; 2], to: [by_way_of, to], snaps: true }
    }

    fn area(&self) -> Rect {
        let [before, after] = [0, 1].map(|at| Rect::between(self.from[at], self.to[at]));
        before.union(after).grown(Fx::EPSILON)
    }

    /// The corner, and the way that the rope turns there.
    pub(super) fn first_corner(&self, scene: &Scene<'_>) -> Option<(Pin, i8)> {
        self.first_corner_in_parts(scene, LONGEST_PART)
    }

    fn first_corner_in_parts(&self, scene: &Scene<'_>, longest: Fx) -> Option<(Pin, i8)> {
        let area = self.area();
        if area.size().longest() > Fx::int(2 * MAX_ROPE_PX) {
            return None;
        }
        // For each way of turning.
        let mut firsts: [Option<Corner>; 2] = [None; 2];
        self.visit(scene, area, longest, &mut |index, piece| {
            for (corner, way) in self.corners_met(scene, index, piece) {
                let first = &mut firsts[usize::from(way > 0)];
                if first.is_none_or(|first| corner.comes_before(first, way)) {
                    *first = Some(corner);
                }
            }
        });
        let (corner, way) = match firsts {
            [Some(a), Some(b)] if a.reach() == b.reach() => return None,
            [Some(a), Some(b)] if b.reach() < a.reach() => (b, 1),
            [Some(a), _] => (a, -1),
            [None, b] => (b?, 1),
        };
        let mut pin = Pin { platform: scene.platform(corner.piece), offset: Vec2::ZERO };
        pin.offset = self.from[1] + corner.ray - scene.place_of(pin, scene.tick);
        Some((pin, way))
    }

    /// Halves `area` until it is no longer than `longest`, and searches the parts that the stretch
    /// can cross. A long one at a slant crosses little of its box.
    fn visit(
        &self,
        scene: &Scene<'_>,
        area: Rect,
        longest: Fx,
        found: &mut impl FnMut(u32, &Piece),
    ) {
        let size = area.size();
        if size.longest() <= longest {
            scene.visit(area, found);
            return;
        }
        let axis = if size.x > size.y { Axis::X } else { Axis::Y };
        let half = axis.vector(axis.of(size) / 2, Fx::ZERO);
        for part in [Rect { max: area.max - half, ..area }, Rect { min: area.min + half, ..area }] {
            if spend(price::FIND) && !self.misses(part.grown(scene.level.longest_stride())) {
                self.visit(scene, part, longest, found);
            }
        }
    }

    /// Whether all of `rect` is on one side of the stretch, before its move and after it.
    fn misses(&self, rect: Rect) -> bool {
        let sides = [0, 1].map(|at| {
            let (from, along) = (self.from[at], self.to[at] - self.from[at]);
            outline(Shape::Box, rect).0.map(|corner| turn(corner - from, along))
        });
        sides == [[1; 4]; 2] || sides == [[-1; 4]; 2]
    }

    fn corners_met(
        &self,
        scene: &Scene<'_>,
        index: u32,
        piece: &Piece,
    ) -> impl Iterator<Item = (Corner, i8)> {
        let rect = scene.rect_at(index, piece, scene.tick);
        let earlier = if self.snaps { scene.tick } else { scene.start_tick() };
        let moved = rect.min - scene.rect_at(index, piece, earlier).min;
        let (points, count) = match piece.role {
            Role::Solid(shape) if scene.is_solid(index, piece) => outline(shape, rect),
            _ => Default::default(),
        };
        (0..count).filter_map(move |at| {
            let (point, ray) = (points[at], points[at] - self.from[1]);
            // A rope can only lie on a corner that has both its edges to one side.
            let edges = [1, count - 1].map(|step| turn(ray, points[(at + step) % count] - point));
            let way = (edges[0] + edges[1]).signum();
            let (was, is) = (self.to[0] - self.from[0], self.to[1] - self.from[1]);
            let crossed = turn(ray, is) == way && turn(point - moved - self.from[0], was) != way;
            let hand_was = self.to[0] + moved;
            let side_of_hand = turn(self.to[1] - hand_was, point - hand_was);
            let is_passed = points_along(ray, is - ray);
            let is_nearer =
                [was, is].iter().any(|it| ray.length_squared_bits() < it.length_squared_bits());
            let within = (side_of_hand == way && is_nearer || is_passed && !self.snaps)
                && Rect::between(point, point - moved).overlaps(self.area());
            let ahead = points_along(ray, is);
            let is_met = way != 0 && crossed && within && ahead;
            let is_box_of_tiles = count == 4 && !scene.level.is_platform(index);
            (is_met && !(is_box_of_tiles && is_seam(scene, point)))
                .then_some((Corner { ray, piece: index }, way))
        })
    }
}

impl Corner {
    fn reach(self) -> u128 {
        self.ray.length_squared_bits()
    }

    /// Whether a rope that sweeps the way of `way` meets it first. Of two in line, the further.
    fn comes_before(self, other: Self, way: i8) -> bool {
        let rank = |corner: Self| (corner.reach(), Reverse(corner.piece));
        match turn(self.ray, other.ray) {
            0 => rank(self) > rank(other),
            side => side == way,
        }
    }
}

/// Whether other tiles adjoin a corner of some, so that it only shows how they were divided.
fn is_seam(scene: &Scene<'_>, corner: Vec2) -> bool {
    let quarters = [(-1, -1), (-1, 1), (1, -1), (1, 1)].map(|(x, y)| Vec2::int(x, y) / 64);
    let filled =
        quarters.into_iter().filter(|&to| scene.has_tiles_in(Rect::between(corner, corner + to)));
    filled.count() > 1
}

/// The corners of a hard shape, in order round it, and how many they are.
fn outline(shape: Shape, Rect { min, max }: Rect) -> ([Vec2; 4], usize) {
    let (top_right, bottom_left) = (Vec2::new(max.x, min.y), Vec2::new(min.x, max.y));
    match shape.rises() {
        _ if shape.is_one_way() => Default::default(),
        0 => ([min, top_right, max, bottom_left], 4),
        1 => ([top_right, max, bottom_left, min], 3),
        _ => ([min, max, bottom_left, top_right], 3),
    }
}

/// 1 if `b` points clockwise of `a` as seen on screen, -1 if the other way, and 0 if in line.
pub(super) fn turn(a: Vec2, b: Vec2) -> i8 {
    let product = |x: Fx, y: Fx| i128::from(x.to_bits()) * i128::from(y.to_bits());
    product(a.x, b.y).cmp(&product(a.y, b.x)) as i8
}

/// Whether `b` is within a quarter turn of `a`.
fn points_along(a: Vec2, b: Vec2) -> bool {
    turn(a, Vec2::new(-b.y, b.x)) > 0
}

#[cfg(test)]
mod tests;
