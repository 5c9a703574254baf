//! Calls on the platforms and tiles.

use crate::level::{Cell, Level, Role, Tile};
use crate::sim::event::Events;
use crate::sim::retile::Change;
use crate::sim::{Event, EventKind, Obstacle, PlatformId, PlatformOrder, Refused, World};

impl<E: From<Event>> World<'_, E> {
    /// Switches a platform off, so that it is `removed` until further notice, or on, so that it
    /// returns on the first tick on which its space is clear.
    ///
    /// # Errors
    ///
    /// If it is not a platform of this stage.
    pub fn switch_platform(&mut self, platform: PlatformId, on: bool) -> Result<(), Refused> {
        self.view().platform(platform).ok_or(Refused::Unknown)?;
        let (changes, _, mut clock) = self.platforms();
        if on {
            changes.cycles.switch_on(platform.index, &clock);
        } else {
            changes.cycles.switch_off(platform.index, &mut clock);
            self.release_loose_hooks();
        }
        Ok(())
    }

    /// Gives an order to a platform whose `move.trigger` is not `always`. It acts from the next
    /// step, and holds until the next order, or until the platform's own trigger gives one.
    ///
    /// # Errors
    ///
    /// If it is not such a platform of this stage, or its path has no such place.
    pub fn drive_platform(
        &mut self,
        platform: PlatformId,
        order: PlatformOrder,
    ) -> Result<(), Refused> {
        self.view().platform(platform).ok_or(Refused::Unknown)?;
        if !self.level().piece(platform.index).driven {
            return Err(Refused::NotDriven);
        }
        let (changes, _, mut clock) = self.platforms();
        let obeyed =
            changes.drives.change(platform.index, &mut clock, |it, path| it.obey(path, order));
        obeyed.flatten().ok_or(Refused::Unknown)
    }

    /// Puts a tile in a cell until the stage ends, or with `None` breaks the one that is there.
    /// [`Level::cell_for`] gives the tile of a character. Hooks and projectiles in it come loose.
    ///
    /// # Errors
    ///
    /// If a body would be inside it, the cell is past the limits or the edges that meet, or the tile
    /// is a spawn or not one of this level's.
    pub fn set_tile(&mut self, column: u32, row: u32, cell: Option<Cell>) -> Result<(), Refused> {
        let (level, change) = (self.level(), Change { column, row, cell });
        if self.view().tile(column, row) == cell {
            return Ok(());
        }
        change.check(level)?;
        let (tiling, mut is_taken) = (level.tiling(), false);
        for piece in cell.into_iter().flat_map(|cell| tiling.pieces(tiling.rect(column, row), cell))
        {
            let Role::Solid(shape) = piece.role else { continue };
            self.visit_bodies(piece.rect, |_, _, body| {
                let mut images = level.images(piece.rect, body.rect);
                is_taken |= images
                    .any(|shift| shape.encloses_part_of(piece.rect.shifted(shift), body.rect));
            });
        }
        if is_taken {
            return Err(Refused::Blocked);
        }
        self.state.changes.tiles.set(level, change);
        self.events
            .emit(Event::new(EventKind::TileChanged).against(Obstacle::Tile { column, row }, None));
        self.release_loose_hooks();
        Ok(())
    }
}

impl Change {
    pub(in crate::sim) fn check(&self, level: &Level) -> Result<(), Refused> {
        let is_known = |cell: Cell| cell.own.is_none() || level.tile_def(cell).is_some();
        let is_original = self.cell == level.def().tiles.cell(self.column, self.row);
        if level.tiling().place(self.column.into(), self.row.into())
            != Some((self.column, self.row))
        {
            Err(Refused::OverLimit)
        } else if self
            .cell
            .is_some_and(|it| !is_original && (it.tile == Tile::Spawn || !is_known(it)))
        {
            Err(Refused::Unknown)
        } else {
            Ok(())
        }
    }
}
