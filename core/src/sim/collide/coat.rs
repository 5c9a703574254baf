//! Ice, belts and springs under a body.

use super::contacts::shared_drift;
use super::motion::FAR;
use super::nearby::Nearby;
use crate::level::Level;
use crate::math::{Fx, Rect};

/// What the surfaces of a body's floors come to, in pixels a tick.
#[derive(Clone, Copy, Debug)]
pub(in crate::sim) struct Coat {
    /// The greatest.
    pub(in crate::sim) friction: Fx,
    /// What belts add to the floors' own motion. Like that, it goes only as far as they all do.
    pub(in crate::sim) belt: Fx,
    /// The greatest.
    pub(in crate::sim) bounce: Fx,
    /// How the highest floor moves downwards.
    pub(in crate::sim) floor_dy: Fx,
}

impl Nearby {
    /// The coat of the floors that bear `body`, before their move or after it.
    #[inline(never)]
    pub(in crate::sim) fn coat(&self, level: &Level, body: Rect, after: bool) -> Option<Coat> {
        let floors = self.solids.iter().filter(|solid| {
            solid
                .shape
                .bears(if after { solid.rect.shifted(solid.delta) } else { solid.rect }, body)
        });
        let floors = floors.map(|solid| (solid.delta, level.surface(solid.surface)));
        let drift = |belts: i32| {
            let speeds = floors.clone().map(|(delta, surface)| delta.x + surface.belt * belts);
            let (least, most) =
                speeds.fold((FAR, -FAR), |(least, most), it| (least.min(it), most.max(it)));
            shared_drift(least, most)
        };
        Some(Coat {
            friction: floors.clone().map(|(_, surface)| surface.friction).max()?,
            belt: drift(1) - drift(0),
            bounce: floors.clone().map(|(_, surface)| surface.bounce).max()?,
            floor_dy: floors.clone().map(|(delta, _)| delta.y).min()?,
        })
    }
}
