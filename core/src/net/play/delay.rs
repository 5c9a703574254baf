//! The input delay: changing it without losing or doubling a press, and choosing it from the ping.

use std::time::Duration;

use super::lane::Lane;
use super::simulation::MAX_INPUT_DELAY;
use crate::game::{GameInput, Latch, MAX_PLAYERS, Tick};

/// If the buttons change on this many ticks running, the delay changes all the same.
const MAX_UNSTEADY_TICKS: u32 = 120;
/// The most that is spent on making rollbacks shallower, as opposed to avoiding stalls.
const MOST_FOR_COMFORT: Duration = Duration::from_millis(70);
/// What a few lost datagrams add to the journey of an input.
const LOSS_MARGIN: Duration = Duration::from_millis(50);
/// The delay falls only once less would have done for this long.
const SETTLING_TIME: Duration = Duration::from_secs(4);

/// Turns the caller's inputs into the rows of our lane.
pub(crate) struct Sampler<I> {
    pub(crate) latch: Latch<I>,
    /// The delay in force, and the one that it is moving to.
    pub(crate) delay: Tick,
    pub(crate) target: Tick,
    previous: [I; MAX_PLAYERS],
    unsteady_ticks: u32,
}

impl<I: GameInput> Sampler<I> {
    pub(crate) fn new(delay: Tick) -> Self {
        Self {
            latch: Latch::new(),
            delay,
            target: delay,
            previous: Default::default(),
            unsteady_ticks: 0,
        }
    }

    /// Fills `lane` as far as playing tick `next` takes. A longer delay repeats a row and a shorter
    /// one skips one, so either waits for a tick on which no button changes.
    pub(crate) fn fill(&mut self, lane: &mut Lane, next: Tick, players: usize) {
        if lane.last() >= next + self.delay {
            return;
        }
        let inputs = self.latch.take();
        let has_same_presses =
            |(&new, old): (&I, I)| new.latch(old) == new && old.latch(new) == old;
        let is_steady = inputs.iter().zip(self.previous).all(has_same_presses);
        self.unsteady_ticks =
            if is_steady || self.delay == self.target { 0 } else { self.unsteady_ticks + 1 };
        if is_steady || self.unsteady_ticks > MAX_UNSTEADY_TICKS {
            self.delay = self.target.max(self.delay.saturating_sub(1));
        }
        if lane.last() < next + self.delay {
            let row = pack(&inputs[..players]);
            (lane.last()..next + self.delay).for_each(|_| lane.push(&row));
            self.previous = inputs;
        } else if !is_steady {
            self.latch.offer(&inputs);
        }
    }
}

pub(crate) fn pack<I: GameInput>(inputs: &[I]) -> Vec<u8> {
    let mut row = vec![0; inputs.len() * I::BYTES];
    for (input, bytes) in inputs.iter().zip(row.chunks_mut(I::BYTES)) {
        input.write(bytes);
    }
    row
}

/// Follows the ping: up at once, and down only when there is room to spare, so that it does not
/// hunt.
#[derive(Default)]
pub(crate) struct Tuner {
    delay: Option<Tick>,
    ample_since: Option<Duration>,
}

impl Tuner {
    /// The delay for the worst `ping`, and the narrowest of the others' windows.
    pub(crate) fn tune(
        &mut self,
        ping: Duration,
        window: Tick,
        tick_rate: u32,
        now: Duration,
    ) -> Tick {
        let needed = |ping| needed_delay(ping, window, tick_rate);
        let delay = self.delay.unwrap_or(0).max(needed(ping));
        let enough = needed(ping * 5 / 4 + Duration::from_millis(10));
        self.ample_since = (enough < delay).then(|| self.ample_since.unwrap_or(now));
        let has_settled = self.ample_since.is_some_and(|since| now > since + SETTLING_TIME);
        *self.delay.insert(if has_settled { enough } else { delay })
    }
}

fn needed_delay(ping: Duration, window: Tick, tick_rate: u32) -> Tick {
    let ticks = |time: Duration| (time * tick_rate).as_secs() as Tick;
    let comfortable = ticks((ping / 4).min(MOST_FOR_COMFORT));
    let latest_arrival = ticks(ping / 2 + ping / 6 + LOSS_MARGIN) + 1;
    comfortable.max(latest_arrival.saturating_sub(window)).min(MAX_INPUT_DELAY)
}
