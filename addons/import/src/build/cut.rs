//! The boxes that stand in for a shape.

use foothold::level::limits::MAX_PLATFORMS;

use crate::map::{Area, Point, Shape, add, snapped, subtract};

/// How many steps stand in for a slanted edge one tile high.
pub(super) const STEPS_A_TILE: f64 = 4.0;
/// The most steps that stand in for one slanted stretch.
const MAX_STEPS: f64 = 64.0;
/// The thickness of the boxes that stand in for a line.
const LINE_PX: f64 = 1.0;

/// Boxes that fill the shape. A slanted edge becomes stairs whose steps are about `step` high.
pub(super) fn boxes(shape: &Shape, step: f64) -> Vec<Area> {
    match shape {
        Shape::Box(area) if !area.is_empty() => vec![*area],
        Shape::Box(area) => vec![thickened(*area)],
        Shape::Polygon(points) => match slices(points, step) {
            // A polygon with no inside is a line.
            boxes if boxes.is_empty() => self::boxes(&Shape::Line(points.clone()), step),
            boxes => boxes,
        },
        Shape::Line(points) => {
            points.windows(2).flat_map(|ends| stairs(ends[0], ends[1], step)).collect()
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
