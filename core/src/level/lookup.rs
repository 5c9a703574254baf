//! What the simulation asks of a level.

use super::path::Window;
use super::{
    CrumbleTrigger, Cycle, Level, Path, Piece, Role, Rules, Surface, TickTuning, Tiling, Uses,
};
use crate::game::Tick;
use crate::game::work::spend;
use crate::math::Rect;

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
        self.index.visit(rect, |piece, _| found(piece, self.piece(piece)))
    }

    /// Like [`Self::visit`], for what can touch `rect` at `tick` or on its way to the next tick.
    #[inline(always)]
    pub(crate) fn visit_at(&self, rect: Rect, tick: Tick, found: impl FnMut(u32, &Piece)) -> usize {
        self.index.visit(rect, self.at_tick(tick, found))
    }

    /// The same, if one look-up is enough.
    #[inline(always)]
    pub(crate) fn visit_one_cell(
        &self,
        rect: Rect,
        tick: Tick,
        found: impl FnMut(u32, &Piece),
    ) -> Option<usize> {
        self.index.visit_one_cell(rect, &mut self.at_tick(tick, found))
    }

    #[inline(always)]
    fn at_tick(&self, tick: Tick, mut found: impl FnMut(u32, &Piece)) -> impl FnMut(u32, Window) {
        // Only as an argument can a closure have an attribute.
        std::convert::identity(
            #[inline(always)]
            move |piece, window| {
                if window == Window::ALWAYS || self.is_within(piece, window, tick) {
                    found(piece, self.piece(piece));
                }
            },
        )
    }

    #[inline(never)]
    fn is_within(&self, platform: u32, window: Window, tick: Tick) -> bool {
        self.path(platform as usize).is_none_or(|path| path.is_within(window, tick))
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
