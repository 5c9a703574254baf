//! How the level differs from its definition.

use serde::Serialize;

use super::crumble::Cycles;
use super::drive::Drives;
use super::pin::Bend;
use super::retile::Retiled;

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
    #[inline(always)]
    pub(super) fn copy_from(&mut self, from: &Self) {
        copy(&from.cycles.0, &mut self.cycles.0);
        if from.rare_records() + self.rare_records() > 0 {
            self.copy_rare_lists_from(from);
        }
    }

    #[inline(never)]
    fn copy_rare_lists_from(&mut self, from: &Self) {
        // Naming every field makes a forgotten one a compile error.
        let Self { cycles: _, drives, pressed, tiles, bends } = from;
        copy(&drives.0, &mut self.drives.0);
        copy(pressed, &mut self.pressed);
        copy(&tiles.0, &mut self.tiles.0);
        copy(bends, &mut self.bends);
    }

    /// How many there are in the lists that most levels never use.
    #[inline(always)]
    pub(super) fn rare_records(&self) -> usize {
        let Self { cycles: _, drives, pressed, tiles, bends } = self;
        drives.0.len() + pressed.len() + tiles.0.len() + bends.len()
    }
}

#[inline(always)]
pub(super) fn copy<T: Copy>(from: &[T], to: &mut Vec<T>) {
    if from.len() != to.len() {
        copy_resizing(from, to);
    } else if !from.is_empty() {
        to.copy_from_slice(from);
    }
}

#[inline(never)]
fn copy_resizing<T: Copy>(from: &[T], to: &mut Vec<T>) {
    to.clear();
    to.extend_from_slice(from);
}
