//! Ways along a path, for a platform with a clock of its own. The clock counts round the period,
//! in either direction, and shows 0 where the platform starts.

use super::Path;
use super::curve::Curve;
use crate::game::Tick;
use crate::math::Fx;

/// The first and last time on the way out at which the platform is in one place.
type Stay = (u32, u32);

/// How to get somewhere.
pub(crate) struct Route {
    /// What to set the clock to, which skips the rest of a wait and does not move the platform.
    pub(crate) start: Tick,
    pub(crate) backwards: bool,
    pub(crate) goal: Tick,
}

impl Path {
    pub(super) fn is_loop(&self) -> bool {
        self.period == self.reverses_after
    }

    fn arrival(&self, leg: usize) -> u32 {
        self.legs[leg].starts + self.legs[leg].ticks
    }

    fn end(&self) -> u32 {
        self.arrival(self.legs.len() - 1)
    }

    /// The time on the way out of a point: 0 is A. A circle's point 1 is across from A.
    pub(crate) fn time_of_point(&self, point: usize) -> Option<u32> {
        match (point, self.curve) {
            (0, _) => Some(0),
            (1, Curve::Circle { .. }) => Some(self.end() / 2),
            _ => (point <= self.legs.len()).then(|| self.arrival(point - 1)),
        }
    }

    /// The same for the last point before the platform heads home.
    pub(crate) fn time_of_far_point(&self) -> u32 {
        let closing_legs = usize::from(self.is_loop() && self.legs.len() > 1);
        self.time_of_point(self.legs.len() - closing_legs).unwrap_or(0)
    }

    /// The same for a share from 0 to 1, as `progress` counts it.
    pub(crate) fn time_of_progress(&self, progress: Fx) -> u32 {
        (progress * self.end() as i32 + Fx::ratio(1, 2)).floor() as u32
    }

    fn stay_at(&self, time: u32) -> Stay {
        let Some(leg) = self.legs.partition_point(|leg| leg.starts < time).checked_sub(1) else {
            return (0, 0);
        };
        match self.legs.get(leg + 1) {
            _ if time < self.arrival(leg) => (time, time),
            Some(next) => (self.arrival(leg), next.starts),
            None if self.is_loop() => (0, 0),
            None => (self.end(), self.end()),
        }
    }

    fn clock_at(&self, time: u32) -> Tick {
        (time + self.period - self.phase) % self.period
    }

    /// The one reading that stands for all those at which the platform waits in this place.
    pub(crate) fn at_rest(&self, clock: Tick) -> Tick {
        let stay = self.stay_at(self.time_at(clock));
        if stay == self.stay_at(self.time_at(0)) { 0 } else { self.clock_at(stay.0) }
    }

    /// The way to a time on the way out, unless the platform is there. Only with `may_lap` does it
    /// go on round a loop, when that is shorter.
    pub(crate) fn route(&self, clock: Tick, time: u32, may_lap: bool) -> Option<Route> {
        let (mut here, mut there) = (self.stay_at(self.time_at(clock)), self.stay_at(time));
        if here == there {
            return None;
        }
        let (near, far, mut backwards) = (here.min(there), here.max(there), there < here);
        let (direct, round) = (far.0 - near.1, self.end() - far.1 + near.0);
        if may_lap && self.is_loop() && (round < direct || round == direct && backwards) {
            backwards = !backwards;
            // From that side, A is the end of the last leg.
            let lapped = |stay| if stay == (0, 0) { (self.end(), self.end()) } else { stay };
            (here, there) = (lapped(here), lapped(there));
        }
        let (start, goal) = if backwards { (here.0, there.1) } else { (here.1, there.0) };
        Some(Route { start: self.clock_at(start), backwards, goal: self.clock_at(goal) })
    }
}
