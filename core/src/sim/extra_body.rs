use serde::Serialize;

use super::body::Aside;
use super::{Body, BodyId, BodyOptions, Obstacle};

/// A body that is not a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Extra {
    pub(super) number: u32,
    pub(super) body: Body,
    pub(super) options: BodyOptions,
    /// What a projectile is stuck in.
    pub(super) host: Option<Obstacle>,
    /// The serial number of the level in which its turn is known to change nothing, or 0.
    #[serde(skip)]
    pub(super) asleep_in: Aside<u64>,
}

impl Extra {
    /// No body is given this number, so it can mark those that a phase is about to remove.
    pub(super) const DEAD: u32 = u32::MAX;

    pub(super) fn new(number: u32, body: Body, options: BodyOptions) -> Self {
        Self { number, body, options, host: None, asleep_in: Aside(0) }
    }

    /// Whatever changes a body must call this.
    #[inline]
    pub(super) fn wake(&mut self) -> &mut Self {
        self.asleep_in = Aside(0);
        self
    }

    #[inline]
    pub(super) fn id(&self) -> BodyId {
        BodyId::Extra(self.number)
    }

    /// Whether its move depends on those of other bodies.
    #[inline]
    pub(super) fn moves_later(&self) -> bool {
        self.options.solid | self.options.projectile.is_some()
    }
}
