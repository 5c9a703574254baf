//! The level at one moment: where each piece is, and whether it is there.

use super::crumble::Cycles;
use super::{PlatformId, ZoneId};
use crate::game::Tick;
use crate::level::{CrumbleTrigger, Level, Piece, PlatformState, Role};
use crate::math::Rect;

#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) level: &'a Level,
    pub(super) cycles: &'a Cycles,
    pub(super) stage: u16,
    /// The level's tick.
    pub(super) tick: Tick,
    /// Whether bodies are still moving towards `tick`, so that no platform has returned in it yet.
    pub(super) mid_step: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Presence {
    Solid,
    /// Solid, and its cycle has begun.
    Triggered,
    /// Comes back at the end of this step, unless a body is in its space.
    Returning,
    Gone,
}

impl Scene<'_> {
    #[inline(always)]
    pub(super) fn presence(&self, index: u32, piece: &Piece) -> Presence {
        if !self.level.is_platform(index) {
            return Presence::Solid;
        }
        match self.cycles.get(index) {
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

    #[inline]
    pub(super) fn rect_at(&self, index: u32, piece: &Piece, tick: Tick) -> Rect {
        if piece.moves { self.level.platform_rect(index as usize, tick) } else { piece.rect }
    }

    /// Whether `rect` is partly inside a solid.
    pub(super) fn is_blocked(&self, rect: Rect) -> bool {
        let mut blocked = false;
        self.level.visit_at(rect, self.tick, |index, piece| {
            if let Role::Solid(shape) = piece.role {
                blocked |= shape.encloses_part_of(self.rect_at(index, piece, self.tick), rect)
                    && self.is_solid(index, piece);
            }
        });
        blocked
    }

    #[inline]
    pub(super) fn platform(&self, piece: u32) -> Option<PlatformId> {
        self.level.is_platform(piece).then_some(PlatformId { stage: self.stage, index: piece })
    }

    pub(super) fn zone(&self, piece: u32) -> Option<ZoneId> {
        self.level.zone_of(piece).map(|zone| ZoneId { stage: self.stage, index: zone as u32 })
    }
}
