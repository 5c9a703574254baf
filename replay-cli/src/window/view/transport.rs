//! The viewer's place in time, and the keys that move it.

use std::ops::RangeInclusive;

use foothold::Tick;
use miniquad::KeyCode;

use crate::window::controls::Held;

/// As powers of two.
const SPEEDS: RangeInclusive<i32> = -4..=5;
/// How long a step key is held before it repeats.
const REPEAT_DELAY_SECONDS: f64 = 0.35;
const REPEATS_A_SECOND: f64 = 30.0;

pub(super) struct Transport {
    ticks: RangeInclusive<Tick>,
    tick_rate: u32,
    /// In ticks. It is whole while paused.
    time: f64,
    is_paused: bool,
    speed_power: i32,
    /// The last step's key, and the seconds until it repeats if it stays down.
    repeat: Option<(KeyCode, f64)>,
    has_jumped: bool,
}

impl Transport {
    pub(super) fn new(ticks: RangeInclusive<Tick>, tick_rate: u32) -> Self {
        Self {
            time: f64::from(*ticks.start()),
            ticks,
            tick_rate,
            is_paused: false,
            speed_power: 0,
            repeat: None,
            has_jumped: false,
        }
    }

    pub(super) fn time(&self) -> f64 {
        self.time
    }

    /// The tick that the time is in.
    pub(super) fn tick(&self) -> Tick {
        self.time.ceil() as Tick
    }

    pub(super) fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub(super) fn speed(&self) -> f64 {
        2_f64.powi(self.speed_power)
    }

    /// Pauses at this tick, or at the nearer end.
    pub(super) fn stop_at(&mut self, tick: Tick) {
        let tick = tick.clamp(*self.ticks.start(), *self.ticks.end());
        self.has_jumped |= tick.abs_diff(self.tick()) > self.tick_rate;
        (self.time, self.is_paused) = (tick.into(), true);
    }

    /// Whether it has gone further than a camera should glide, since this was last asked.
    pub(super) fn take_jump(&mut self) -> bool {
        std::mem::take(&mut self.has_jumped)
    }

    pub(super) fn press(&mut self, key: KeyCode, held: &Held) {
        let (first, last) = self.ticks.clone().into_inner();
        match key {
            KeyCode::Space => {
                let was_paused = self.is_paused;
                self.stop_at(if was_paused && self.tick() == last { first } else { self.tick() });
                self.is_paused = !was_paused;
            }
            KeyCode::Home => self.stop_at(first),
            KeyCode::End => self.stop_at(last),
            KeyCode::Up => self.speed_power = (self.speed_power + 1).min(*SPEEDS.end()),
            KeyCode::Down => self.speed_power = (self.speed_power - 1).max(*SPEEDS.start()),
            KeyCode::Left | KeyCode::Right => self.step(key, held, REPEAT_DELAY_SECONDS),
            _ => {}
        }
    }

    /// Plays on, or repeats a step whose key is still held.
    pub(super) fn advance(&mut self, held: &Held, seconds: f64) {
        if let Some((key, seconds_left)) = self.repeat.take().filter(|it| held.any(&[it.0])) {
            self.repeat = Some((key, seconds_left - seconds));
            if seconds_left <= seconds {
                self.step(key, held, REPEATS_A_SECOND.recip());
            }
        }
        if !self.is_paused {
            self.time += seconds * self.speed() * f64::from(self.tick_rate);
            if self.time >= f64::from(*self.ticks.end()) {
                self.stop_at(*self.ticks.end());
            }
        }
    }

    fn step(&mut self, key: KeyCode, held: &Held, seconds_to_repeat: f64) {
        let shift = held.any(&[KeyCode::LeftShift, KeyCode::RightShift]);
        let stride = if shift { self.tick_rate as i32 } else { 1 };
        let ticks = if key == KeyCode::Left { -stride } else { stride };
        self.stop_at(self.tick().saturating_add_signed(ticks));
        self.repeat = Some((key, seconds_to_repeat));
    }

    pub(super) fn status(&self) -> String {
        let speed = match self.speed_power {
            ..0 => format!("1/{}x", self.speed().recip()),
            _ => format!("{}x", self.speed()),
        };
        if self.is_paused { format!("paused, {speed}") } else { speed }
    }
}
