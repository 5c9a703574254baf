use std::time::Duration;

use crate::math::Random;

const MILLION: u32 = 1_000_000;

/// How bad the links of a [`SimulatedNetwork`](super::SimulatedNetwork) are. The default is a perfect link.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Conditions {
    round_trip: Duration,
    jitter: Duration,
    lost_per_million: u32,
    repeated_per_million: u32,
    reordered_per_million: u32,
    burst_length: Duration,
    burst_interval: Duration,
}

impl Conditions {
    /// A datagram takes half of this, on average.
    pub fn with_round_trip(self, round_trip: Duration) -> Self {
        Self { round_trip, ..self }
    }

    /// A datagram arrives up to this much sooner or later.
    pub fn with_jitter(self, jitter: Duration) -> Self {
        Self { jitter, ..self }
    }

    /// The share of datagrams that is lost, from 0 to 100.
    pub fn with_loss_percent(self, percent: f64) -> Self {
        Self { lost_per_million: per_million(percent), ..self }
    }

    /// The share of datagrams that arrives twice, from 0 to 100.
    pub fn with_duplication_percent(self, percent: f64) -> Self {
        Self { repeated_per_million: per_million(percent), ..self }
    }

    /// The share of datagrams that is held back for up to 100 ms, from 0 to 100.
    pub fn with_reordering_percent(self, percent: f64) -> Self {
        Self { reordered_per_million: per_million(percent), ..self }
    }

    /// All is lost for this `length` of time, about once in each `interval`, as on busy Wi-Fi.
    pub fn with_loss_bursts(self, length: Duration, interval: Duration) -> Self {
        Self { burst_length: length, burst_interval: interval, ..self }
    }

    /// Whether the link that `link_seed` stands for is in a burst. Each interval has one, at a
    /// place of its own.
    pub(crate) fn is_in_burst(&self, link_seed: u64, now: Duration) -> bool {
        let (interval, length) = (self.burst_interval.as_micros(), self.burst_length.as_micros());
        let Some(period) = now.as_micros().checked_div(interval) else { return false };
        let place = Random::new(link_seed ^ period as u64).below(1001);
        let start = period * interval + interval.saturating_sub(length) * u128::from(place) / 1000;
        (start..start + length).contains(&now.as_micros())
    }

    /// How many times a datagram arrives.
    pub(crate) fn copies(&self, random: &mut Random) -> usize {
        if random.chance(self.lost_per_million, MILLION) {
            return 0;
        }
        1 + usize::from(random.chance(self.repeated_per_million, MILLION))
    }

    pub(crate) fn delay(&self, random: &mut Random) -> Duration {
        const LONGEST_HOLD: Duration = Duration::from_millis(100);
        let held = random.chance(self.reordered_per_million, MILLION);
        let mut up_to = |most: Duration| (most / 1000).saturating_mul(random.below(1001));
        let hold = if held { up_to(LONGEST_HOLD) } else { Duration::ZERO };
        let latest = (self.round_trip / 2).saturating_add(self.jitter).saturating_add(hold);
        latest.saturating_sub(up_to(self.jitter.saturating_mul(2)))
    }
}

fn per_million(percent: f64) -> u32 {
    (percent * 10_000.0).round() as u32
}
