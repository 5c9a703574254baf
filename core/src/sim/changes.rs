//! How the level differs from its definition.

use serde::Serialize;

use super::crumble::Cycles;
use super::drive::Drives;
use super::retile::Retiled;
use super::winding::Bend;

/// Each list holds only what is away from its resting state.
#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub(super) struct Changes {
    pub(super) cycles: Cycles,
    pub(super) drives: Drives,
    /// The indices of the switches that have a body in them, in order.
    pub(super) pressed: Vec<u32>,
    pub(super) tiles: Retiled,
    /// By slot, and then from the hook to the player.
    pub(super) bends: Vec<Bend>,
}

impl Changes {
    #[inline]
    pub(super) fn copy_from(&mut self, from: &Self) {
        // Naming every field makes a forgotten one a compile error.
        let Self { cycles, drives, pressed, tiles, bends } = from;
        copy(&cycles.0, &mut self.cycles.0);
        copy(&drives.0, &mut self.drives.0);
        copy(pressed, &mut self.pressed);
        copy(&tiles.0, &mut self.tiles.0);
        copy(bends, &mut self.bends);
    }
}

#[inline]
pub(super) fn copy<T: Copy>(from: &[T], to: &mut Vec<T>) {
    to.clear();
    if !from.is_empty() {
        to.extend_from_slice(from);
    }
}
