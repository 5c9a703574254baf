//! The shapes that editors draw, and the boxes that stand in for them.

use std::f64::consts::TAU;

use foothold::level::limits::{MAX_COORDINATE_PX, MAX_PLATFORMS};

pub(crate) type Point = [f64; 2];

/// The most corners of a polygon.
pub(crate) const MAX_CORNERS: usize = 4096;
const ELLIPSE_CORNERS: u32 = 16;
/// The most steps that stand in for one slanted stretch.
const MAX_STEPS: f64 = 64.0;
/// The thickness of the boxes that stand in for a line.
const LINE_PX: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Area {
    pub(crate) at: Point,
    pub(crate) size: Point,
}

impl Area {
    pub(crate) fn standing_on([x, y]: Point, size: Point) -> Self {
        Self { at: [x - size[0] / 2.0, y - size[1]], size }
    }

    pub(crate) fn feet(self) -> Point {
        [self.at[0] + self.size[0] / 2.0, self.at[1] + self.size[1]]
    }

    pub(crate) fn end(self) -> Point {
        add(self.at, self.size)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.size[0] <= 0.0 || self.size[1] <= 0.0
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        (0..2).all(|axis| self.at[axis] < other.end()[axis] && other.at[axis] < self.end()[axis])
    }

    pub(crate) fn is_within_limits(self) -> bool {
        self.at.iter().chain(&self.size).all(|part| part.abs() <= f64::from(MAX_COORDINATE_PX))
    }

    fn around(points: &[Point]) -> Self {
        let extreme = |pick: fn(f64, f64) -> f64| {
            [0, 1].map(|axis| points.iter().map(|it| it[axis]).reduce(pick).unwrap_or_default())
        };
        Self { at: extreme(f64::min), size: subtract(extreme(f64::max), extreme(f64::min)) }
    }

    pub(crate) fn corners(self) -> Vec<Point> {
        let ([left, top], [right, bottom]) = (self.at, self.end());
        vec![[left, top], [right, top], [right, bottom], [left, bottom]]
    }
}

pub(crate) fn add(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}

pub(crate) fn subtract(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

/// To a 256th of a pixel, which a level holds exactly. It also hides the last bits of a sine, which
/// differ between machines.
pub(crate) fn snapped(px: f64) -> f64 {
    (px * 256.0).round() / 256.0
}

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

    /// For a triangle that fills half its bounds: the corner that it leaves out, as `[right, bottom]`.
    pub(crate) fn missing_corner(&self) -> Option<[bool; 2]> {
        let (Self::Polygon(points), bounds) = (self, self.bounds()) else { return None };
        // Collision shapes are drawn by hand.
        let is_near = |a: Point, b: Point| {
            (0..2).all(|axis| (a[axis] - b[axis]).abs() <= bounds.size[axis] / 16.0)
        };
        let mut missing = bounds.corners();
        missing.retain(|&corner| !points.iter().any(|&point| is_near(point, corner)));
        match (points.len(), &*missing) {
            (3, [corner]) => Some([0, 1].map(|axis| corner[axis] > bounds.at[axis])),
            _ => None,
        }
    }

    /// Boxes that fill the shape. A slanted edge becomes stairs whose steps are about `step` high.
    pub(crate) fn boxes(&self, step: f64) -> Vec<Area> {
        match self {
            Self::Box(area) if !area.is_empty() => vec![*area],
            Self::Box(area) => vec![thickened(*area)],
            Self::Polygon(points) => match slices(points, step) {
                // A polygon with no inside is a line.
                boxes if boxes.is_empty() => Self::Line(points.clone()).boxes(step),
                boxes => boxes,
            },
            Self::Line(points) => {
                points.windows(2).flat_map(|ends| stairs(ends[0], ends[1], step)).collect()
            }
        }
    }
}

fn thickened(area: Area) -> Area {
    Area { size: area.size.map(|side| side.max(LINE_PX)), ..area }
}

fn stairs(from: Point, to: Point, step: f64) -> impl Iterator<Item = Area> {
    let way = subtract(to, from);
    let steps = (way[0].abs().min(way[1].abs()) / step).ceil().clamp(1.0, MAX_STEPS);
    let along =
        move |index: u32| add(from, way.map(|part| snapped(part * f64::from(index) / steps)));
    (0..steps as u32).map(move |index| thickened(Area::around(&[along(index), along(index + 1)])))
}

/// Cuts a polygon into upright slices, at its corners and along its slanted edges.
fn slices(points: &[Point], step: f64) -> Vec<Area> {
    let edges = || points.iter().copied().zip(points.iter().copied().cycle().skip(1));
    let steps = edges().flat_map(|(from, to)| stairs(from, to, step)).map(|area| area.at[0]);
    let mut cuts: Vec<_> = steps.chain(points.iter().map(|point| point[0])).collect();
    cuts.sort_by(f64::total_cmp);
    cuts.dedup();
    let mut boxes = Vec::new();
    for sides in cuts.windows(2) {
        let middle = sides[0].midpoint(sides[1]);
        let mut crossings: Vec<_> = edges()
            .filter(|(from, to)| (from[0] < middle) != (to[0] < middle))
            .map(|(from, to)| from[1] + (to[1] - from[1]) * (middle - from[0]) / (to[0] - from[0]))
            .map(snapped)
            .collect();
        crossings.sort_by(f64::total_cmp);
        let inside = crossings.chunks_exact(2).map(|ys| [[sides[0], ys[0]], [sides[1], ys[1]]]);
        boxes.extend(inside.map(|ends| Area::around(&ends)).filter(|area| !area.is_empty()));
        if boxes.len() > MAX_PLATFORMS {
            break;
        }
    }
    boxes
}
