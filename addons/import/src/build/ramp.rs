//! Slopes as shapes, and shapes as slopes.

use crate::map::{Area, Frame, Point, Shape, add};
use crate::meaning::Ramp;

/// How far a corner may be off, as a share of the cell: collision shapes are drawn by hand.
const CORNER_SLACK: f64 = 1.0 / 16.0;
const SURFACE_SLACK: f64 = 0.08;

/// Its corners in a cell of 1 by 1, the two ends of its floor first.
fn corners(ramp: Ramp) -> Vec<Point> {
    let [left, right] = ramp.heights().map(|height| 1.0 - height);
    let mut corners = vec![[0.0, left], [1.0, right], [1.0, 1.0], [0.0, 1.0]];
    corners.dedup();
    corners.truncate(corners.len() - usize::from(left == 1.0));
    corners
}

/// The shape of a picture of this slope.
pub(super) fn outline(ramp: Ramp, frame: Frame) -> Shape {
    Shape::Polygon(corners(ramp)).mapped(|share| frame.place(share))
}

/// The slope across `cell` that `shape` draws. A line is enough. There are no ceiling slopes.
pub(super) fn of(shape: &Shape, cell: Area) -> Option<Ramp> {
    let (Shape::Polygon(points) | Shape::Line(points)) = shape else { return None };
    let is_drawn = |share: &Point| {
        let corner = add(cell.at, [0, 1].map(|axis| share[axis] * cell.size[axis]));
        let is_near = |point: &Point, axis: usize| {
            (point[axis] - corner[axis]).abs() <= cell.size[axis] * CORNER_SLACK
        };
        points.iter().any(|point| is_near(point, 0) && is_near(point, 1))
    };
    let surface = shape.surface() / (cell.size[0] * cell.size[1]);
    Ramp::ALL.into_iter().find(|&ramp| {
        let ([left, right], corners) = (ramp.heights(), corners(ramp));
        match points.len() {
            2 => corners[..2].iter().all(is_drawn),
            _ => {
                corners.iter().all(is_drawn)
                    && (surface - left.midpoint(right)).abs() <= SURFACE_SLACK
            }
        }
    })
}
