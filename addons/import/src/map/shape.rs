//! The shapes that editors draw.

use std::f64::consts::TAU;

use super::area::{Area, Point, add, snapped, subtract};
use crate::art::Flip;

/// The most corners of a polygon.
pub(crate) const MAX_CORNERS: usize = 4096;
const ELLIPSE_CORNERS: u32 = 16;

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    /// A point is a box of no size.
    Box(Area),
    Polygon(Vec<Point>),
    Line(Vec<Point>),
}

impl Shape {
    pub(crate) fn ellipse(Area { at, size }: Area) -> Self {
        let corner = |index| {
            let (sin, cos) = (TAU * f64::from(index) / f64::from(ELLIPSE_CORNERS)).sin_cos();
            add(at, [size[0] * (1.0 + cos) / 2.0, size[1] * (1.0 + sin) / 2.0])
        };
        Self::Polygon((0..ELLIPSE_CORNERS).map(corner).collect())
    }

    /// A box whose shorter sides are half circles.
    pub(crate) fn capsule(area: Area) -> Self {
        let radius = area.size[0].min(area.size[1]) / 2.0;
        let steps = ELLIPSE_CORNERS / 4;
        let quarters = [[1.0, 1.0], [0.0, 1.0], [0.0, 0.0], [1.0, 0.0]].into_iter().zip(0..);
        let corners = quarters.flat_map(|(side, quarter): (Point, u32)| {
            let inset = [0, 1].map(|axis| radius + side[axis] * (area.size[axis] - 2.0 * radius));
            (quarter * steps..=(quarter + 1) * steps).map(move |index| {
                let (sin, cos) = (TAU * f64::from(index) / f64::from(ELLIPSE_CORNERS)).sin_cos();
                add(add(area.at, inset), [radius * cos, radius * sin])
            })
        });
        Self::Polygon(corners.collect())
    }

    pub(crate) fn corners(&self) -> Vec<Point> {
        match self {
            Self::Box(area) => area.corners(),
            Self::Polygon(points) | Self::Line(points) => points.clone(),
        }
    }

    pub(crate) fn bounds(&self) -> Area {
        Area::around(&self.corners())
    }

    pub(crate) fn is_point(&self) -> bool {
        self.bounds().size == [0.0; 2]
    }

    /// Whether every edge is level or upright.
    pub(crate) fn is_upright(&self) -> bool {
        let mut corners = self.corners();
        if !matches!(self, Self::Line(_)) {
            corners.extend(corners.first().copied());
        }
        corners.windows(2).all(|ends| (0..2).any(|axis| ends[0][axis] == ends[1][axis]))
    }

    /// Moves every corner. A box that is still upright stays a box.
    pub(crate) fn mapped(&self, place: impl Fn(Point) -> Point) -> Self {
        let points: Vec<_> = self.corners().into_iter().map(|it| place(it).map(snapped)).collect();
        let bounds = Area::around(&points);
        let is_box = points.len() == 4 && bounds.corners().iter().all(|it| points.contains(it));
        match self {
            Self::Line(_) => Self::Line(points),
            _ if is_box => Self::Box(bounds),
            _ => Self::Polygon(points),
        }
    }

    /// How much it encloses.
    pub(crate) fn surface(&self) -> f64 {
        let corners = self.corners();
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        edges.map(|(from, to)| from[0] * to[1] - to[0] * from[1]).sum::<f64>().abs() / 2.0
    }
}

/// Where a picture lies once it is flipped, scaled and turned: its own top-left corner, and its top and
/// left edges from there.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    corner: Point,
    across: Point,
    down: Point,
}

impl Frame {
    pub(crate) fn new(area: Area, flip: Flip) -> Self {
        Self::of(|[x, y]| {
            let [x, y] = if flip.diagonal { [y, x] } else { [x, y] };
            let x = if flip.horizontal { 1.0 - x } else { x };
            let y = if flip.vertical { 1.0 - y } else { y };
            add(area.at, [x * area.size[0], y * area.size[1]])
        })
    }

    fn of(place: impl Fn(Point) -> Point) -> Self {
        let corner = place([0.0; 2]);
        let [across, down] = [[1.0, 0.0], [0.0, 1.0]].map(|end| subtract(place(end), corner));
        Self { corner, across, down }
    }

    pub(crate) fn mapped(self, place: impl Fn(Point) -> Point) -> Self {
        Self::of(|share| place(self.place(share)))
    }

    /// The point at these shares of the picture's width and height.
    pub(crate) fn place(self, [x, y]: Point) -> Point {
        add(self.corner, [0, 1].map(|axis| x * self.across[axis] + y * self.down[axis]))
    }

    pub(crate) fn shape(self) -> Shape {
        Shape::Box(Area { at: [0.0; 2], size: [1.0; 2] }).mapped(|share| self.place(share))
    }
}
