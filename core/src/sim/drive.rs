//! Platforms with a clock of their own. A place is still a pure function of a count of ticks, but
//! that count is state, and is held only while the platform is away from rest.

use serde::Serialize;

use super::EventKind;
use super::crumble::Clock;
use super::price;
use crate::game::Tick;
use crate::game::work::spend;
use crate::level::Path;
use crate::math::Fx;

/// What [`World::drive_platform`](super::World::drive_platform) can ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlatformOrder {
    /// Go on along the path for ever, as a platform without a trigger does.
    Run,
    /// Stay here.
    Stop,
    /// Turn round. One that was on its way somewhere runs on; one that stood still stays so.
    Reverse,
    /// Go once through the whole path, back to this place.
    RoundTrip,
    /// Go to a point and stop, on a loop by the shorter way. Point 0 is A, and the next are B or the
    /// waypoints. A circle's point 1 is across from A.
    GoTo(usize),
    /// The same for a place from 0 to 1, as `progress` counts it.
    GoToProgress(Fx),
}

/// In the order of the platforms.
#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub(super) struct Drives(pub(super) Vec<Drive>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(super) struct Drive {
    pub(super) platform: u32,
    pub(super) clock: Tick,
    /// The clock on the tick before.
    pub(super) before: Tick,
    /// The reading at which it stops.
    pub(super) goal: Option<Tick>,
    pub(super) running: bool,
    pub(super) backwards: bool,
}

impl Drive {
    fn at_rest(platform: u32) -> Self {
        Self { platform, ..Self::default() }
    }

    pub(super) fn is_at_rest(&self) -> bool {
        *self == Self::at_rest(self.platform)
    }

    fn advance(&mut self, path: &Path) {
        self.before = self.clock;
        if self.running {
            let step = if self.backwards { path.period() - 1 } else { 1 };
            self.clock = (self.clock + step) % path.period();
            if self.goal == Some(self.clock) {
                self.arrive(path);
            }
        }
    }

    fn arrive(&mut self, path: &Path) {
        self.clock = path.at_rest(self.clock);
        (self.goal, self.running, self.backwards) = (None, false, false);
    }

    /// Heads for a time on the way out.
    pub(super) fn go_to(&mut self, path: &Path, time: u32, may_lap: bool) {
        let Some(route) = path.route(self.clock, time, may_lap) else { return self.arrive(path) };
        // The same order on every tick must not cut short the waits on the way.
        if !(self.running && (self.goal, self.backwards) == (Some(route.goal), route.backwards)) {
            (self.clock, self.goal) = (route.start, Some(route.goal));
            (self.running, self.backwards) = (true, route.backwards);
        }
    }

    /// Returns `None` for a place that is not on the path.
    pub(super) fn obey(&mut self, path: &Path, order: PlatformOrder) -> Option<()> {
        match order {
            PlatformOrder::Run => (self.running, self.goal) = (true, None),
            PlatformOrder::Stop => (self.running, self.goal) = (false, None),
            PlatformOrder::Reverse => (self.backwards, self.goal) = (!self.backwards, None),
            PlatformOrder::RoundTrip => (self.running, self.goal) = (true, Some(self.clock)),
            PlatformOrder::GoTo(point) => self.go_to(path, path.time_of_point(point)?, true),
            PlatformOrder::GoToProgress(share) if (Fx::ZERO..=Fx::ONE).contains(&share) => {
                self.go_to(path, path.time_of_progress(share), true);
            }
            PlatformOrder::GoToProgress(_) => return None,
        }
        Some(())
    }
}

impl Drives {
    fn find(&self, platform: u32) -> Result<usize, usize> {
        self.0.binary_search_by_key(&platform, |drive| drive.platform)
    }

    pub(super) fn get(&self, platform: u32) -> Drive {
        self.find(platform).map_or(Drive::at_rest(platform), |at| self.0[at])
    }

    #[inline(never)]
    pub(super) fn advance(&mut self, clock: &mut Clock<'_>) {
        self.0.retain_mut(|drive| {
            update(drive, clock, Drive::advance);
            !drive.is_at_rest()
        });
    }

    /// Changes the drive of a platform that has a path.
    pub(super) fn change<T>(
        &mut self,
        platform: u32,
        clock: &mut Clock<'_>,
        change: impl FnOnce(&mut Drive, &Path) -> T,
    ) -> Option<T> {
        let mut drive = self.get(platform);
        let result = update(&mut drive, clock, change);
        let place = self.find(platform);
        if place.is_ok() == drive.is_at_rest() {
            spend(price::of_shifting(self.0.len() - place.unwrap_or_else(|at| at)));
        }
        match (place, drive.is_at_rest()) {
            (Ok(at), true) => _ = self.0.remove(at),
            (Ok(at), false) => self.0[at] = drive,
            (Err(at), false) => self.0.insert(at, drive),
            (Err(_), true) => {}
        }
        result
    }
}

/// Makes a change, and announces a start or a stop.
fn update<T>(
    drive: &mut Drive,
    clock: &mut Clock<'_>,
    change: impl FnOnce(&mut Drive, &Path) -> T,
) -> Option<T> {
    let was_running = drive.running;
    let result = change(drive, clock.level.path(drive.platform as usize)?);
    match (was_running, drive.running) {
        (false, true) => clock.tell(EventKind::PlatformStarted, drive.platform),
        (true, false) => clock.tell(EventKind::PlatformStopped, drive.platform),
        _ => {}
    }
    Some(result)
}
