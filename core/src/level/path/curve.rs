//! The shapes that a leg of a path can have.

use crate::level::PathDef;
use crate::math::{Fx, Rect, Vec2};

#[derive(Clone, Copy, Debug)]
pub(super) enum Curve {
    Straight,
    Sine { sway: Vec2, half_waves: i32 },
    Circle { clockwise: bool },
}

/// The curve, the end of each leg, and whether it loops. A circle's one "end" is its centre.
pub(super) fn outline(path: &PathDef) -> (Curve, Vec<Vec2>, bool) {
    match *path {
        PathDef::Line { offset } => (Curve::Straight, vec![offset], false),
        PathDef::Sine { offset, amplitude, waves } => {
            // Upwards whichever way the line runs, so that a mirrored line weaves the same.
            let side = if offset.x == Fx::ZERO { offset.y } else { offset.x }.signum();
            let normal = Vec2::new(offset.y, -offset.x) * side;
            let sway = normal.scale(amplitude.to_bits().into(), offset.length().to_bits().into());
            (Curve::Sine { sway, half_waves: (waves * 2).floor() as i32 }, vec![offset], false)
        }
        PathDef::Circle { offset, clockwise } => (Curve::Circle { clockwise }, vec![offset], true),
        PathDef::Waypoints { ref points, looped } => (Curve::Straight, points.clone(), looped),
    }
}

impl Curve {
    /// The box around the curve between two points of its line, or from A round a centre.
    pub(super) fn around(self, from: Vec2, to: Vec2) -> Rect {
        match self {
            Self::Straight => Rect::between(from, to),
            Self::Sine { sway, .. } => Rect::between(from, to).swept(sway).swept(-sway),
            Self::Circle { .. } => Rect::new(to, Vec2::ZERO).grown(to.length()),
        }
    }

    /// At least the distance that is really travelled, weaving included.
    pub(super) fn travel(self, offset: Vec2) -> Fx {
        match self {
            Self::Sine { sway, half_waves } => offset.length() + sway.length() * 4 * half_waves,
            _ => self.length(offset),
        }
    }

    pub(super) fn length(self, offset: Vec2) -> Fx {
        match self {
            Self::Circle { .. } => offset.length().scale(6_283_185_307_179_586, 10_i128.pow(15)),
            _ => offset.length(),
        }
    }
}
