//! The level at one moment: where each piece is, and whether it is there.

use super::changes::Changes;
use super::pin::Pin;
use super::price;
use super::{PlatformId, ZoneId};
use crate::game::Tick;
use crate::game::work::spend;
use crate::level::{CrumbleTrigger, Level, Piece, PlatformState, Role};
use crate::math::{Fx, Rect, Vec2};

#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) level: &'a Level,
    pub(super) changes: &'a Changes,
    pub(super) stage: u16,
    /// The level's tick.
    pub(super) tick: Tick,
    /// Whether bodies are still moving towards `tick`, so that no platform has returned in it yet.
    pub(super) mid_step: bool,
    /// Whether the level's index alone finds all that a body can meet.
    pub(super) plain: bool,
}

/// More than a ray's rounding can put its hit from the tile.
const PIN_SLACK: Fx = Fx::ratio(1, 64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Presence {
    Solid,
    /// Solid, and its cycle has begun.
    Triggered,
    /// Comes back at the end of this step, unless a body is in its space.
    Returning,
    Gone,
}

impl<'a> Scene<'a> {
    #[inline]
    pub(super) fn new(
        level: &'a Level,
        changes: &'a Changes,
        stage: u16,
        tick: Tick,
        mid_step: bool,
    ) -> Self {
        let plain = !level.uses().wrapping & changes.tiles.0.is_empty();
        Self { level, changes, stage, tick, mid_step, plain }
    }

    /// Calls `found` with every piece that can touch `area` on the way to this tick, some maybe
    /// twice, and with a few that cannot. Where the level wraps, a piece is shifted to each image of
    /// it that is near. Returns how many the index looked at.
    #[inline]
    pub(super) fn visit(&self, area: Rect, mut found: impl FnMut(u32, &Piece)) -> usize {
        if !self.plain {
            self.visit_altered(area, &mut found)
        } else if spend(price::SEARCH) {
            self.level.visit_at(area, self.start_tick(), |index, piece| {
                if spend(price::FIND) {
                    found(index, piece);
                }
            })
        } else {
            0
        }
    }

    #[inline(never)]
    pub(super) fn visit_altered(&self, area: Rect, found: &mut dyn FnMut(u32, &Piece)) -> usize {
        let (level, tiles) = (self.level, &self.changes.tiles);
        let search = |shift: Vec2| {
            let area = area.shifted(-shift);
            let mut found = |index, piece: &Piece| {
                if spend(price::FIND) {
                    found(index, &Piece { rect: piece.rect.shifted(shift), ..*piece });
                }
            };
            if tiles.0.is_empty() {
                return level.visit_at(area, self.start_tick(), found);
            }
            tiles.add(level, area, &mut found);
            level.visit_at(area, self.start_tick(), |index, piece| match level.is_tile(index) {
                true => tiles.cut(level, piece, |part| found(index, part)),
                false => found(index, piece),
            })
        };
        let images = level.images(level.bounds().grown(Fx::ONE), area);
        images.take_while(|_| spend(price::SEARCH)).map(search).sum()
    }

    #[inline(always)]
    pub(super) fn presence(&self, index: u32, piece: &Piece) -> Presence {
        if !self.level.is_platform(index) {
            return Presence::Solid;
        }
        match self.changes.cycles.get(index) {
            Some(cycling) if cycling.state.is_solid() => Presence::Triggered,
            Some(cycling) if cycling.may_return(self.tick) => Presence::Returning,
            Some(_) => Presence::Gone,
            None if piece.trigger == Some(CrumbleTrigger::Timer) => self.timer_presence(index),
            None => Presence::Solid,
        }
    }

    fn timer_presence(&self, platform: u32) -> Presence {
        let state_at = |tick| self.level.cycle(platform).scheduled(tick).0;
        if !state_at(self.tick).is_solid() {
            Presence::Gone
        } else if self.mid_step && state_at(self.start_tick()) == PlatformState::Respawning {
            Presence::Returning
        } else {
            Presence::Triggered
        }
    }

    #[inline]
    pub(super) fn is_solid(&self, index: u32, piece: &Piece) -> bool {
        matches!(self.presence(index, piece), Presence::Solid | Presence::Triggered)
    }

    /// The tick at which bodies are, until they have moved.
    #[inline]
    pub(super) fn start_tick(&self) -> Tick {
        self.tick.wrapping_sub(self.mid_step.into())
    }

    /// What a platform's path counts at `tick`, which is this one or the one before.
    #[inline]
    pub(super) fn clock(&self, index: u32, piece: &Piece, tick: Tick) -> Tick {
        if piece.driven { self.own_clock(index, tick) } else { tick }
    }

    #[inline(never)]
    fn own_clock(&self, platform: u32, tick: Tick) -> Tick {
        let drive = self.changes.drives.get(platform);
        if tick == self.tick { drive.clock } else { drive.before }
    }

    #[inline(always)]
    pub(super) fn rect_at(&self, index: u32, piece: &Piece, tick: Tick) -> Rect {
        if piece.moves {
            piece.rect.shifted(self.offset_at(index, piece, tick))
        } else {
            piece.rect
        }
    }

    #[inline(never)]
    fn offset_at(&self, index: u32, piece: &Piece, tick: Tick) -> Vec2 {
        let path = self.level.path(index as usize).filter(|_| spend(price::PATH));
        path.map_or(Vec2::ZERO, |path| path.offset_at(self.clock(index, piece, tick)))
    }

    #[inline(always)]
    pub(super) fn platform_at(&self, platform: PlatformId, tick: Tick) -> Rect {
        self.rect_at(platform.index, self.level.piece(platform.index), tick)
    }

    /// Where a platform starts this step and how far it moves, unless it moves clear of `area`.
    #[inline(always)]
    pub(super) fn move_through(
        &self,
        area: Rect,
        index: u32,
        piece: &Piece,
    ) -> Option<(Rect, Vec2)> {
        let Some(path) = piece.moves.then(|| self.level.path(index as usize)).flatten() else {
            return Some((piece.rect, Vec2::ZERO));
        };
        let offset = path.offset_at(self.clock(index, piece, self.start_tick()));
        let rect = piece.rect.shifted(offset);
        if rect.gap_to(area) >= path.stride() {
            return None;
        }
        let delta = path.offset_at(self.clock(index, piece, self.tick)) - offset;
        (rect.swept(delta).gap_to(area) <= Fx::ZERO).then_some((rect, delta))
    }

    /// How far a platform moves in this step.
    pub(super) fn travel_of(&self, platform: PlatformId) -> Vec2 {
        self.platform_at(platform, self.tick).min
            - self.platform_at(platform, self.start_tick()).min
    }

    pub(super) fn has_platform(&self, platform: PlatformId) -> bool {
        self.is_solid(platform.index, self.level.piece(platform.index))
    }

    #[inline(always)]
    pub(super) fn place_of(&self, pin: Pin, tick: Tick) -> Vec2 {
        pin.platform.map_or(Vec2::ZERO, |platform| self.platform_at(platform, tick).min)
            + pin.offset
    }

    /// Whether what a pin is in is still there.
    #[inline]
    pub(super) fn holds(&self, pin: Pin) -> bool {
        match pin.platform {
            Some(platform) => self.has_platform(platform),
            None if self.changes.tiles.0.is_empty() => true,
            None => self.has_tiles_in(Rect::new(pin.offset, Vec2::ZERO).grown(PIN_SLACK)),
        }
    }

    /// Whether `rect` is partly inside a solid tile or slope.
    pub(super) fn has_tiles_in(&self, rect: Rect) -> bool {
        self.any(rect, |index, piece| {
            matches!(piece.role, Role::Solid(shape) if shape.encloses_part_of(piece.rect, rect))
                && !self.level.is_platform(index)
        })
    }

    /// Whether a piece near `area` passes the test.
    pub(super) fn any(&self, area: Rect, test: impl Fn(u32, &Piece) -> bool) -> bool {
        let mut passed = false;
        self.visit(area, |index, piece| passed = passed || test(index, piece));
        passed
    }

    /// Whether `rect` is partly inside a solid.
    pub(super) fn is_blocked(&self, rect: Rect) -> bool {
        self.any(rect, |index, piece| {
            let Role::Solid(shape) = piece.role else { return false };
            shape.encloses_part_of(self.rect_at(index, piece, self.tick), rect)
                && self.is_solid(index, piece)
        })
    }

    #[inline]
    pub(super) fn platform(&self, piece: u32) -> Option<PlatformId> {
        self.level.is_platform(piece).then_some(PlatformId { stage: self.stage, index: piece })
    }

    pub(super) fn zone(&self, piece: u32) -> Option<ZoneId> {
        self.level.zone_of(piece).map(|zone| ZoneId { stage: self.stage, index: zone as u32 })
    }
}
