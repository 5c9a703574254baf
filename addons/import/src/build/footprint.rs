//! The part of its cell or box in which a picture collides.

use super::{cut, ramp};
use crate::map::{Area, Brush, Frame, Object, Outline, Point, Shape, add};
use crate::meaning::{Role, stated_role};

/// Between these shares of its cell's sides a shape fills the cell: collision shapes are drawn by hand.
const FULL_SIDE: std::ops::Range<f64> = 0.9..1.25;
const FULL_SURFACE: f64 = 0.85;
/// How many points along each side are tried to measure that surface.
const SAMPLES: u32 = 16;

pub(super) enum Footprint {
    /// All of its cell, or a slope across it.
    Whole(Role),
    Parts(Vec<(Role, Shape)>),
}

/// A tile's footprint, measured from the corner of its cell.
pub(super) fn of_tile(role: Role, brush: &Brush, size: Point) -> Footprint {
    let cell = Area { at: [0.0; 2], size };
    let small = brush.picture.filter(|&it| is_inside(it, cell) && !fills(it, cell));
    let frame = Frame::new(small.unwrap_or(cell), brush.flip);
    let parts = drawn(role, &brush.collision, frame);
    match small {
        Some(area) if parts.is_empty() && has_shape(role) => {
            judged(vec![(role, Shape::Box(area))], cell)
        }
        _ if parts.is_empty() => Footprint::Whole(role),
        _ => judged(parts, cell),
    }
}

/// Whether only the cell says where a tile collides, though its picture is larger or lies off it.
pub(super) fn overhangs(brush: &Brush, size: Point) -> bool {
    let cell = Area { at: [0.0; 2], size };
    brush.collision.is_empty() && brush.picture.is_some_and(|it| !is_inside(it, cell))
}

/// An object's shapes, each with its role.
pub(super) fn of_object(role: Role, object: &Object) -> Vec<(Role, Shape)> {
    let is_box = matches!(object.shape, Shape::Box(_));
    let parts = drawn(role, &object.collision, object.frame);
    if parts.is_empty() || object.collision.is_empty() && !is_box {
        return vec![(role, object.shape.clone())];
    }
    let bounds = object.shape.bounds();
    match if is_box { judged(parts, bounds) } else { Footprint::Parts(parts) } {
        Footprint::Whole(role) => vec![(role, outline(role, bounds))],
        Footprint::Parts(parts) => parts,
    }
}

/// The shape of a cell that has `role`.
pub(super) fn outline(role: Role, area: Area) -> Shape {
    let frame = Frame::new(area, Default::default());
    role.ramp().map_or(Shape::Box(area), |ramp| ramp::outline(ramp, frame))
}

/// A ladder or a goal is as large as its picture, whatever is drawn on it.
fn has_shape(role: Role) -> bool {
    role.is_floor() || role == Role::Hazard
}

/// What the author drew on a picture, or else what its name draws.
fn drawn(role: Role, collision: &[Outline], frame: Frame) -> Vec<(Role, Shape)> {
    let flat = role.with_ramp(None);
    if let Some(named) = role.ramp() {
        let is_slope = |it: &&Outline| ramp::of(&it.shape, frame.shape().bounds()).is_some();
        let own = collision.iter().find(is_slope).map(|it| it.shape.clone());
        return vec![(flat, own.unwrap_or_else(|| ramp::outline(named, frame)))];
    }
    let outlines = collision.iter().filter(|it| has_shape(role) && !it.shape.is_point());
    let part = |Outline { shape, tags }: &Outline| {
        let own =
            stated_role(tags).filter(|it| [Role::OneWay, Role::Hazard, Role::Ladder].contains(it));
        (own.filter(|_| role == Role::Solid).unwrap_or(role), squared(shape))
    };
    outlines.map(part).collect()
}

/// A box that was drawn corner by corner would be a row of slivers, with steps to stumble over.
fn squared(shape: &Shape) -> Shape {
    let bounds = shape.bounds();
    let is_boxy = matches!(shape, Shape::Polygon(_))
        && !shape.is_upright()
        && shape.surface() >= FULL_SURFACE * bounds.size[0] * bounds.size[1];
    if is_boxy { Shape::Box(bounds) } else { shape.clone() }
}

fn judged(parts: Vec<(Role, Shape)>, cell: Area) -> Footprint {
    let role = parts[0].0;
    let bounds = Area::around(&parts.iter().flat_map(|it| it.1.corners()).collect::<Vec<_>>());
    if let [(Role::Solid | Role::OneWay, shape)] = &*parts {
        let own = fills(bounds, cell).then(|| ramp::of(shape, bounds)).flatten();
        if let Some(ramp) = own.or_else(|| ramp::of(shape, cell)) {
            return Footprint::Whole(role.with_ramp(Some(ramp)));
        }
    }
    let is_whole = match &*parts {
        _ if parts.iter().any(|it| it.0 != role) => false,
        // Only the top of a one-way floor counts.
        [(Role::OneWay, shape)] if shape.is_upright() => {
            fills(Area { size: [bounds.size[0], cell.size[1]], ..bounds }, cell)
                && (bounds.at[1] - cell.at[1]).abs() < cell.size[1] * (1.0 - FULL_SIDE.start)
        }
        [(_, Shape::Box(_))] => fills(bounds, cell),
        // A line round the edge stands for what it holds.
        [(_, shape)] => {
            fills(bounds, cell) && shape.surface() >= FULL_SURFACE * cell.size[0] * cell.size[1]
        }
        _ => fills(bounds, cell) && covered(&parts, cell) >= FULL_SURFACE,
    };
    if is_whole { Footprint::Whole(role) } else { Footprint::Parts(parts) }
}

fn fills(area: Area, cell: Area) -> bool {
    (0..2).all(|axis| {
        let off_centre = (area.centre()[axis] - cell.centre()[axis]).abs();
        FULL_SIDE.contains(&(area.size[axis] / cell.size[axis]))
            && off_centre <= cell.size[axis] / 4.0
    })
}

fn is_inside(area: Area, cell: Area) -> bool {
    (0..2).all(|axis| area.at[axis] >= cell.at[axis] && area.end()[axis] <= cell.end()[axis])
}

/// The share of `cell` that lies in any of the `parts`, which may overlap.
fn covered(parts: &[(Role, Shape)], cell: Area) -> f64 {
    let step = cell.size.map(|side| side / f64::from(SAMPLES));
    let boxes: Vec<_> = parts.iter().flat_map(|it| cut::boxes(&it.1, step[1])).collect();
    let is_covered = |index: &u32| {
        let place = [index % SAMPLES, index / SAMPLES].map(|it| f64::from(it) + 0.5);
        let at = add(cell.at, [place[0] * step[0], place[1] * step[1]]);
        boxes.iter().any(|it| is_inside(Area { at, size: [0.0; 2] }, *it))
    };
    (0..SAMPLES.pow(2)).filter(is_covered).count() as f64 / f64::from(SAMPLES.pow(2))
}
