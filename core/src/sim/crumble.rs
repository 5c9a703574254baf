//! The platforms that are not simply stable: mid-cycle, waiting to return, or switched off.

use serde::Serialize;

use super::event::Events;
use super::price;
use super::{Event, EventKind, PlatformId};
use crate::game::Tick;
use crate::game::work::{spend, spend_on};
use crate::level::{CrumbleTrigger, Level, PlatformState};

/// In the order of the platforms.
#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub(super) struct Cycles(pub(super) Vec<Cycling>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Cycling {
    pub(super) platform: u32,
    pub(super) state: PlatformState,
    /// The level's tick of the next change; for `Respawning`, the earliest.
    pub(super) due: Tick,
}

/// The `due` of a platform that is switched off.
const NEVER: Tick = Tick::MAX;

/// What bodies did to platforms in this step. It applies once all have moved, so that no slot has
/// an advantage.
#[derive(Debug, Default)]
pub(super) struct Pending {
    pub(super) triggered: Vec<u32>,
    /// Returning platforms with a body in their space.
    pub(super) blocked: Vec<u32>,
}

/// The level and the moment in which platforms change, and who hears of it.
pub(super) struct Clock<'a> {
    pub(super) level: &'a Level,
    pub(super) stage: u16,
    pub(super) tick: Tick,
    pub(super) events: &'a mut dyn Events,
}

impl Clock<'_> {
    fn is_timer(&self, platform: u32) -> bool {
        self.level.piece(platform).trigger == Some(CrumbleTrigger::Timer)
    }

    fn timer_is_away(&self, platform: u32) -> bool {
        self.is_timer(platform) && !self.level.cycle(platform).scheduled(self.tick).0.is_solid()
    }

    pub(super) fn tell(&mut self, kind: EventKind, platform: u32) {
        self.events.emit(Event::new(kind).on(PlatformId { stage: self.stage, index: platform }));
    }

    fn announce(&mut self, kind: EventKind, platform: u32) {
        // Thousands of timers would drown everything else.
        if !self.is_timer(platform) {
            self.tell(kind, platform);
        }
    }
}

impl Cycling {
    #[inline]
    pub(super) fn may_return(&self, tick: Tick) -> bool {
        self.state == PlatformState::Respawning && self.due <= tick
    }

    pub(super) fn is_switched_off(&self) -> bool {
        self.due == NEVER
    }

    /// Takes every change that is due, which is several if a time is zero.
    fn catch_up(&mut self, clock: &mut Clock<'_>) {
        let cycle = clock.level.cycle(self.platform);
        while self.due <= clock.tick {
            let (state, ticks, event) = match self.state {
                PlatformState::Stable => {
                    (PlatformState::Crumbling, cycle.crumble_ticks, Some(EventKind::CrumbleStarted))
                }
                PlatformState::Crumbling => {
                    (PlatformState::Removed, cycle.respawn_ticks, Some(EventKind::PlatformRemoved))
                }
                PlatformState::Removed => (PlatformState::Respawning, 1, None),
                PlatformState::Respawning => return,
            };
            (self.state, self.due) = (state, clock.tick.saturating_add(ticks));
            if let Some(kind) = event {
                clock.announce(kind, self.platform);
            }
        }
    }
}

impl Cycles {
    /// As they are when a stage begins.
    pub(super) fn start(&mut self, level: &Level) {
        let off = (0..).zip(&level.def().platforms).filter(|(_, def)| def.starts_off);
        let state = PlatformState::Removed;
        spend_on(level.def().platforms.len(), price::TEST);
        self.0.clear();
        self.0.extend(off.map(|(platform, _)| Cycling { platform, state, due: NEVER }));
    }

    #[inline]
    pub(super) fn get(&self, platform: u32) -> Option<&Cycling> {
        self.find(platform).ok().map(|at| &self.0[at])
    }

    #[inline]
    fn find(&self, platform: u32) -> Result<usize, usize> {
        self.0.binary_search_by_key(&platform, |cycling| cycling.platform)
    }

    #[inline]
    pub(super) fn is_any_due(&self, tick: Tick) -> bool {
        // With no early exit, a long list is quicker.
        self.0.iter().fold(false, |any, cycling| any | (cycling.due <= tick))
    }

    /// The start of a step.
    #[inline(never)]
    pub(super) fn advance(&mut self, clock: &mut Clock<'_>) {
        self.0.retain_mut(|cycling| {
            cycling.catch_up(clock);
            // A blocked timer keeps its schedule, and so may miss its turn.
            !(cycling.may_return(clock.tick) && clock.timer_is_away(cycling.platform))
        });
    }

    /// Brings back each platform that may return and has room.
    #[inline(never)]
    pub(super) fn restore(&mut self, blocked: &mut Vec<u32>, clock: &mut Clock<'_>) {
        blocked.sort_unstable();
        blocked.dedup();
        self.0.retain(|cycling| {
            let returns =
                cycling.may_return(clock.tick) && blocked.binary_search(&cycling.platform).is_err();
            if returns {
                clock.announce(EventKind::PlatformRestored, cycling.platform);
            }
            !returns
        });
        // Only a timer can be blocked without being listed yet.
        let (state, due) = (PlatformState::Respawning, clock.tick);
        self.add(blocked, |platform| Cycling { platform, state, due });
    }

    #[inline(never)]
    pub(super) fn trigger(&mut self, triggered: &mut Vec<u32>, clock: &mut Clock<'_>) {
        triggered.sort_unstable();
        triggered.dedup();
        self.add(triggered, |platform| {
            clock.announce(EventKind::CrumbleTriggered, platform);
            let due = clock.tick.saturating_add(clock.level.cycle(platform).stable_ticks);
            let mut cycling = Cycling { platform, state: PlatformState::Stable, due };
            cycling.catch_up(clock);
            cycling
        });
    }

    /// Lists those of `platforms` that are not listed, and empties it.
    fn add(&mut self, platforms: &mut Vec<u32>, entry: impl FnMut(u32) -> Cycling) {
        platforms.retain(|&platform| self.find(platform).is_err());
        if !platforms.is_empty() {
            self.0.extend(platforms.drain(..).map(entry));
            self.0.sort_unstable_by_key(|cycling| cycling.platform);
        }
    }

    pub(super) fn switch_off(&mut self, platform: u32, clock: &mut Clock<'_>) {
        let off = Cycling { platform, state: PlatformState::Removed, due: NEVER };
        let before = match self.find(platform) {
            Ok(at) => std::mem::replace(&mut self.0[at], off).state,
            Err(at) => {
                spend(price::of_shifting(self.0.len() - at));
                self.0.insert(at, off);
                PlatformState::Stable
            }
        };
        if before.is_solid() {
            clock.announce(EventKind::PlatformRemoved, platform);
        }
    }

    pub(super) fn switch_on(&mut self, platform: u32, clock: &Clock<'_>) {
        let Some(at) = self.find(platform).ok().filter(|&at| self.0[at].is_switched_off()) else {
            return;
        };
        if clock.timer_is_away(platform) {
            spend(price::of_shifting(self.0.len() - at));
            self.0.remove(at);
        } else {
            let due = clock.tick.saturating_add(1);
            self.0[at] = Cycling { platform, state: PlatformState::Respawning, due };
        }
    }
}
