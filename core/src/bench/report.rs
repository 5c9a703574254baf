use std::fmt;

use serde::Serialize;

use super::ROLLBACK_TICKS;
use crate::game::Tick;

/// What a match costs, from [`Workload::measure`](super::Workload::measure). Times are medians
/// unless they say otherwise.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The number of player slots.
    pub players: usize,
    /// Ticks in a second.
    pub tick_rate: u32,
    /// How many ticks the match has.
    pub ticks: usize,
    /// How many times each was timed.
    pub passes: u32,
    /// One tick, for all players together.
    pub tick_ns: f64,
    /// The slowest tick.
    pub worst_tick_ns: f64,
    /// Which tick that is.
    pub worst_tick: Tick,
    /// Copying the state into reused memory.
    pub save_ns: f64,
    /// Copying it back.
    pub restore_ns: f64,
    /// Encoding and hashing it.
    pub checksum_ns: f64,
    /// One restore, then [`ROLLBACK_TICKS`] times a tick, a save and a checksum.
    pub rollback_frame_ns: f64,
    /// That as a share of a frame at the tick rate: 1 is the whole frame.
    pub frame_share: f64,
    /// The largest encoded state after any tick. It is the same on every machine.
    pub state_bytes: usize,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (percent, rate) = (Rounded(self.frame_share * 100.0), self.tick_rate);
        let times = [
            ("tick", self.tick_ns, format!("  median of {}", self.ticks)),
            ("worst tick", self.worst_tick_ns, format!("  at tick {}", self.worst_tick)),
            ("save", self.save_ns, String::new()),
            ("restore", self.restore_ns, String::new()),
            ("checksum", self.checksum_ns, String::new()),
            (
                "rollback frame",
                self.rollback_frame_ns,
                format!("  {ROLLBACK_TICKS} ticks deep; {percent}% of a frame at {rate} Hz"),
            ),
        ];
        for (name, ns, remark) in times {
            let (value, unit) = in_handy_unit(ns);
            writeln!(f, "{name:<16}{value:>6} {unit}{remark}")?;
        }
        write!(f, "{:<16}{:>6} bytes at most", "state", self.state_bytes)
    }
}

fn in_handy_unit(ns: f64) -> (Rounded, &'static str) {
    match ns {
        ..1e3 => (Rounded(ns), "ns"),
        1e3..1e6 => (Rounded(ns / 1e3), "µs"),
        _ => (Rounded(ns / 1e6), "ms"),
    }
}

/// Shows three significant digits, and every whole one.
struct Rounded(f64);

impl fmt::Display for Rounded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = (2.0 - self.0.log10().floor()).clamp(0.0, 6.0) as usize;
        write!(f, "{:>width$.decimals$}", self.0, width = f.width().unwrap_or(0))
    }
}
