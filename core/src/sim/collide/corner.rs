//! Ways round the corner of a solid that only just catches a body.

use super::nearby::Nearby;
use crate::math::{Fx, Rect, Vec2};

impl Nearby {
    /// How far right and left the box must go to clear what is just above it, as far up as `rise`.
    pub(in crate::sim) fn ways_round_ceiling(&self, rect: Rect, rise: Fx) -> [Fx; 2] {
        let above = rect.swept(Vec2::new(Fx::ZERO, -rise));
        let hard = self.solids.iter().filter(|solid| !solid.shape.is_one_way());
        let ceilings = hard.map(|solid| solid.rect.shifted(solid.delta));
        let ceilings = ceilings.filter(|at| at.max.y <= rect.min.y && at.overlaps(above));
        ceilings.fold([Fx::ZERO; 2], |[right, left], at| {
            [right.max(at.max.x - rect.min.x), left.min(at.min.x - rect.max.x)]
        })
    }

    /// The moves along one axis that would put `body` just clear of a solid that ends the tick in
    /// its way. With `squeezed`, that is wherever a solid could push it.
    pub(in crate::sim) fn ways_out(
        &self,
        body: Rect,
        squeezed: bool,
    ) -> impl Iterator<Item = Vec2> {
        let way = body.grown(if squeezed { self.fastest } else { Fx::ZERO });
        let hard = self.solids.iter().filter(|solid| !solid.shape.is_one_way());
        let met =
            hard.map(|solid| solid.rect.shifted(solid.delta)).filter(move |at| at.overlaps(way));
        met.flat_map(move |at| {
            let (on, back) = (at.max - body.min, at.min - body.max);
            [(on.x, Fx::ZERO), (back.x, Fx::ZERO), (Fx::ZERO, on.y), (Fx::ZERO, back.y)]
                .map(|(x, y)| Vec2::new(x, y))
        })
    }
}
