//! A crumbling platform's times, and the schedule of one that runs on a timer.

use serde::Serialize;

use super::rate::ticks;
use super::{CrumbleDef, CrumbleTrigger, LevelError};
use crate::game::Tick;

/// Where a platform is in its cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PlatformState {
    /// Solid. It may have been triggered.
    Stable,
    /// Still solid, and about to go.
    Crumbling,
    /// Gone, or switched off.
    Removed,
    /// Not solid yet: it returns on the next tick on which no body is in its space.
    Respawning,
}

impl PlatformState {
    /// Whether bodies and rays meet the platform.
    #[inline]
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Stable | Self::Crumbling)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cycle {
    pub(crate) stable_ticks: u32,
    pub(crate) crumble_ticks: u32,
    pub(crate) respawn_ticks: u32,
    phase: u32,
}

impl Cycle {
    /// The time until a platform that crumbles once returns.
    pub(crate) const NEVER: u32 = u32::MAX;

    pub(super) fn new(def: &CrumbleDef, tick_rate: u32) -> Result<Self, LevelError> {
        let cycle = Self {
            stable_ticks: ticks(def.time_before_crumble, tick_rate),
            crumble_ticks: ticks(def.crumble_time, tick_rate),
            respawn_ticks: if def.once { Self::NEVER } else { ticks(def.respawn_time, tick_rate) },
            phase: ticks(def.phase, tick_rate),
        };
        if def.trigger == CrumbleTrigger::Timer && cycle.stable_ticks + cycle.crumble_ticks < 2 {
            let message = "a timer platform's time_before_crumble and crumble_time must add up to \
                           2 ticks or more, or it is never solid";
            return Err(LevelError::new(message).under("crumble"));
        }
        Ok(cycle)
    }

    /// A timer's state if nothing blocks it, and the ticks until that changes. The tick of
    /// `Respawning` is the first of the next cycle, so that the period is the sum of the three
    /// times and timers stay in step with each other and with paths.
    #[inline]
    pub(crate) fn scheduled(self, tick: Tick) -> (PlatformState, u32) {
        let removed_at = self.stable_ticks + self.crumble_ticks;
        if self.respawn_ticks == Self::NEVER {
            return self.scheduled_once(tick.saturating_add(self.phase), removed_at);
        }
        let period = removed_at + self.respawn_ticks;
        match ((u64::from(tick) + u64::from(self.phase)) % u64::from(period)) as u32 {
            0 if tick > 0 => (PlatformState::Respawning, 1),
            time if time < self.stable_ticks => (PlatformState::Stable, self.stable_ticks - time),
            time if time < removed_at => (PlatformState::Crumbling, removed_at - time),
            time => (PlatformState::Removed, period - time),
        }
    }

    #[cold]
    fn scheduled_once(self, time: u32, removed_at: u32) -> (PlatformState, u32) {
        match time {
            _ if time < self.stable_ticks => (PlatformState::Stable, self.stable_ticks - time),
            _ if time < removed_at => (PlatformState::Crumbling, removed_at - time),
            _ => (PlatformState::Removed, Self::NEVER),
        }
    }
}
