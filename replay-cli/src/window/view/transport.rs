//! The viewer's place in time, and the keys that move it.

use std::ops::RangeInclusive;

use foothold::Tick;
use macroquad::input::{KeyCode, is_key_down, is_key_pressed};

use crate::window::keys::any_active;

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
    seconds_to_repeat: f64,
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
            seconds_to_repeat: 0.0,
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

    /// Reads the keys, and plays on.
    pub(super) fn advance(&mut self, seconds: f64) {
        let (first, last) = self.ticks.clone().into_inner();
        if is_key_pressed(KeyCode::Space) {
            let was_paused = self.is_paused;
            self.stop_at(if was_paused && self.tick() == last { first } else { self.tick() });
            self.is_paused = !was_paused;
        }
        for (key, tick) in [(KeyCode::Home, first), (KeyCode::End, last)] {
            if is_key_pressed(key) {
                self.stop_at(tick);
            }
        }
        let faster =
            i32::from(is_key_pressed(KeyCode::Up)) - i32::from(is_key_pressed(KeyCode::Down));
        self.speed_power = (self.speed_power + faster).clamp(*SPEEDS.start(), *SPEEDS.end());
        self.step(seconds);

        if !self.is_paused {
            self.time += seconds * self.speed() * f64::from(self.tick_rate);
            if self.time >= f64::from(last) {
                self.stop_at(last);
            }
        }
    }

    fn step(&mut self, seconds: f64) {
        let shift = any_active(&[KeyCode::LeftShift, KeyCode::RightShift]);
        let stride = if shift { self.tick_rate as i32 } else { 1 };
        self.seconds_to_repeat -= seconds;
        for (key, ticks) in [(KeyCode::Left, -stride), (KeyCode::Right, stride)] {
            self.seconds_to_repeat = if is_key_pressed(key) {
                REPEAT_DELAY_SECONDS
            } else if is_key_down(key) && self.seconds_to_repeat <= 0.0 {
                REPEATS_A_SECOND.recip()
            } else {
                continue;
            };
            self.stop_at(self.tick().saturating_add_signed(ticks));
        }
    }

    pub(super) fn status(&self) -> String {
        let speed = match self.speed_power {
            ..0 => format!("1/{}x", self.speed().recip()),
            _ => format!("{}x", self.speed()),
        };
        if self.is_paused { format!("paused, {speed}") } else { speed }
    }
}
