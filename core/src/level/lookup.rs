//! What the simulation asks of a level.

use super::path::Window;
use super::{
    CrumbleTrigger, Cycle, Entry, Level, Path, Piece, Role, Rules, Surface, TickTuning, Tiling,
    Uses,
};
use crate::game::Tick;
use crate::game::work::spend;
use crate::math::{Fx, Rect};

/// A search that looks at a cell that is not crowded counts nothing by itself.
const PRICE_OF_A_SEARCH: usize = 64;

impl Level {
    /// Whether `rect` is partly inside a solid that stays where it is until a body does something.
    pub(crate) fn is_walled(&self, rect: Rect) -> bool {
        let mut walled = false;
        for shift in self.images(self.bounds, rect).take_while(|_| spend(PRICE_OF_A_SEARCH)) {
            let rect = rect.shifted(-shift);
            self.visit(rect, |index, piece| walled |= self.walls(index, piece, rect));
        }
        walled
    }

    pub(crate) fn walls(&self, index: u32, piece: &Piece, rect: Rect) -> bool {
        let starts_off = self.def.platforms.get(index as usize).is_some_and(|it| it.starts_off);
        let stays = !piece.moves && piece.trigger != Some(CrumbleTrigger::Timer) && !starts_off;
        stays
            && matches!(piece.role, Role::Solid(shape) if shape.encloses_part_of(piece.rect, rect))
    }

    /// Calls `found` with every piece that can ever touch `rect`, some maybe twice, and with a few
    /// that cannot. Returns how many the index looked at.
    pub(crate) fn visit(&self, rect: Rect, mut found: impl FnMut(u32, &Piece)) -> usize {
        self.index.visit(rect, |entry| found(entry.piece, self.piece(entry.piece)))
    }

    /// Like [`Self::visit`], for what can touch `rect` at `tick` or on its way to the next tick.
    #[inline(always)]
    pub(crate) fn visit_at(
        &self,
        rect: Rect,
        tick: Tick,
        mut found: impl FnMut(u32, &Piece),
    ) -> usize {
        self.index.visit(rect, |entry| {
            if self.is_due(entry, tick) {
                found(entry.piece, self.piece(entry.piece));
            }
        })
    }

    /// Whether an entry's piece is in its box at `tick`.
    #[inline]
    pub(crate) fn is_due(&self, &Entry { piece, window, .. }: &Entry, tick: Tick) -> bool {
        window == Window::ALWAYS
            || self.path(piece as usize).is_none_or(|path| path.is_within(window, tick))
    }

    /// A body in here is far from the edge of the world, above `kill_y`, and meets no image.
    #[inline]
    pub(crate) fn inland(&self) -> &Rect {
        &self.inland
    }

    /// Tells this level and its clones from all others in the process, for caches. It is never 0.
    #[inline]
    pub(crate) fn serial(&self) -> u64 {
        self.serial
    }

    /// The most moving platforms in a look-up that spends nothing.
    #[inline]
    pub(crate) fn busiest_cell(&self) -> usize {
        self.busiest_cell
    }

    /// No tick moves any platform further than this on either axis.
    pub(crate) fn longest_stride(&self) -> Fx {
        self.longest_stride
    }

    #[inline]
    pub(crate) fn piece(&self, piece: u32) -> &Piece {
        &self.pieces[piece as usize]
    }

    #[inline]
    pub(crate) fn is_platform(&self, piece: u32) -> bool {
        (piece as usize) < self.paths.len()
    }

    /// The index among the level's `[[zone]]`s, if the piece is one.
    pub(crate) fn zone_of(&self, piece: u32) -> Option<usize> {
        (piece as usize).checked_sub(self.paths.len()).filter(|&zone| zone < self.def.zones.len())
    }

    #[inline]
    pub(crate) fn path(&self, platform: usize) -> Option<&Path> {
        self.paths.get(platform)?.as_ref()
    }

    #[inline]
    pub(crate) fn cycle(&self, platform: u32) -> Cycle {
        self.cycles[platform as usize]
    }

    /// Profile 0 is `[player]`.
    #[inline]
    pub(crate) fn tuning(&self, profile: u8) -> &TickTuning {
        &self.tunings[usize::from(profile)]
    }

    pub(crate) fn profile_named(&self, name: &str) -> Option<u8> {
        let index = self.def.profiles.iter().position(|profile| profile.name == name)?;
        Some(index as u8 + 1)
    }

    pub(crate) fn profile_name(&self, profile: u8) -> Option<&str> {
        Some(&self.def.profiles.get(usize::from(profile).checked_sub(1)?)?.name)
    }

    #[inline]
    pub(crate) fn uses(&self) -> &Uses {
        &self.uses
    }

    pub(crate) fn is_tile(&self, piece: u32) -> bool {
        self.tiles.contains(&piece)
    }

    pub(crate) fn tiling(&self) -> Tiling<'_> {
        Tiling { def: &self.def, surfaces: &self.surfaces }
    }

    /// A piece's surface, in pixels a tick.
    #[inline]
    pub(crate) fn surface(&self, number: u16) -> Surface {
        self.surfaces.per_tick(number)
    }

    #[inline]
    pub(crate) fn rules(&self) -> Rules {
        self.uses.rules
    }

    pub(crate) fn takes_hooks(&self) -> bool {
        self.takes_hooks
    }
}
