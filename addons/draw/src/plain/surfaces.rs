//! Ice, belts and springs, as marks along the top of a floor.

use foothold::level::Surface;
use foothold::math::Fx;

use crate::brush::Brush;
use crate::moment::Moment;
use crate::palette::{CRUMBLING, Colour, ICE, MOVING, SPRING};
use crate::{Area, Point};

const MARK_UNITS: f64 = 8.0;

/// The floor runs from `left` to `right`.
pub(super) fn draw(
    brush: &mut Brush<'_>,
    moment: &Moment<'_>,
    surface: Surface,
    [left, right]: [Point; 2],
) {
    let mut coat = |colour: Colour| {
        let down = Point::new(0.0, brush.stroke(3.0));
        brush.flush_polygon([left, right, right + down, left + down], colour);
    };
    match surface {
        _ if surface == Surface::default() => return,
        _ if surface.bounce > Fx::ZERO => coat(SPRING),
        _ if surface.friction < Fx::ONE => coat(ICE),
        _ if surface.friction > Fx::ONE => coat(CRUMBLING),
        _ => coat(MOVING),
    }
    if !brush.is_detailed() {
        return;
    }
    // The marks of a belt travel with its load, in step from one tile to the next.
    let (unit, belt) = (brush.unit, surface.belt.to_f64());
    let (spacing, travelled) = (MARK_UNITS * unit, belt * moment.seconds() + 4.0 * unit);
    let Area { min, max } = brush.visible;
    let mark = |x: f64| ((x - travelled) / spacing).ceil() as i64;
    for x in (mark(left.x.max(min.x))..mark(right.x.min(max.x)))
        .map(|it| it as f64 * spacing + travelled)
    {
        let at =
            left.towards(right, (x - left.x) / (right.x - left.x)) + Point::new(0.0, 6.0 * unit);
        let mut arrow = |ahead: Point, colour| {
            let (ahead, aside) = (ahead * unit, Point::new(-ahead.y, ahead.x) * (1.3 * unit));
            brush.polygon([at + ahead, at - ahead + aside, at - ahead - aside], colour);
        };
        if surface.bounce > Fx::ZERO {
            arrow(Point::new(0.0, -1.6), SPRING);
        } else if belt != 0.0 {
            arrow(Point::new(1.6 * belt.signum(), 0.0), MOVING);
        }
    }
}
