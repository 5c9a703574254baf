//! Where a moving platform is: a pure function of the level's tick.

mod curve;
mod leg;
mod route;
mod window;

use std::hint::select_unpredictable;

use super::limits::MAX_PATH_TICKS;
use super::rate::ticks;
use super::{LevelError, MotionDef};
use crate::game::Tick;
use crate::game::work::spend_on;
use crate::math::{Angle, Fx, Rect, Vec2};
use curve::{Curve, outline};
use leg::Leg;
pub(super) use window::Window;

/// The work of one row of a table.
const PRICE_OF_A_ROW: usize = 16;

/// A timetable of legs. The way back is the way out played in reverse, so the two cannot differ.
#[derive(Clone, Debug)]
pub(crate) struct Path {
    legs: Box<[Leg]>,
    curve: Curve,
    easing: bool,
    period: u32,
    /// The point of the period after which time runs backwards, unless the path is a loop.
    reverses_after: u32,
    /// On the way back, this minus the point of the period is the time on the way out.
    mirror: u32,
    /// The point of the period at tick 0.
    phase: u32,
    /// A [`Window`] counts in units of `1 << window_shift` ticks.
    window_shift: u32,
    stride: Fx,
    paces: [Fx; 2],
    /// The offset at each time on the way out, or nothing.
    table: Box<[Vec2]>,
}

impl Path {
    pub(super) fn new(motion: &MotionDef, tick_rate: u32) -> Result<Self, LevelError> {
        let (curve, mut ends, looped) = outline(&motion.path);
        if looped && !matches!(curve, Curve::Circle { .. }) && ends.last() != Some(&Vec2::ZERO) {
            ends.push(Vec2::ZERO);
        }
        let wait = ticks(motion.wait, tick_rate);
        let (mut legs, mut from, mut starts, mut arrives) = (Vec::new(), Vec2::ZERO, 0, 0);
        for end in ends {
            let offset = end - from;
            let ticks = leg_ticks(curve.length(offset), motion.speed, tick_rate);
            if u64::from(starts) + ticks > u64::from(MAX_PATH_TICKS) {
                let message =
                    format!("the path takes more than the limit of {MAX_PATH_TICKS} ticks");
                return Err(LevelError::over_limit(message).under("speed").under("move"));
            }
            legs.push(Leg::new(from, offset, starts, ticks as u32));
            arrives = starts + ticks as u32;
            (from, starts) = (end, arrives + wait);
        }
        let period = if looped { starts } else { 2 * starts };
        let phase = (motion.progress * arrives as i32 + Fx::ratio(1, 2)).floor() as u32;
        // Easing peaks at one and a half times the mean speed.
        let halves = if motion.easing { 3 } else { 2 };
        let pace_by = |travel: &dyn Fn(Vec2) -> Fx| {
            let pace = |leg: &Leg| travel(leg.offset).scale(halves, 2 * i128::from(leg.ticks));
            legs.iter().map(pace).fold(Fx::ZERO, Fx::max) + Fx::EPSILON
        };
        let pace = pace_by(&|offset| curve.travel(offset));
        let paces = match curve {
            Curve::Straight => [pace_by(&|it| it.x.abs()), pace_by(&|it| it.y.abs())],
            _ => [pace; 2],
        };
        Ok(Self {
            stride: pace + Fx::ONE,
            paces,
            legs: legs.into(),
            curve,
            easing: motion.easing,
            period,
            reverses_after: starts,
            mirror: starts + arrives,
            phase,
            table: Box::default(),
            window_shift: (starts.ilog2() + 1).saturating_sub(u16::BITS),
        })
    }

    /// Works out a curved or eased path beforehand, if it takes no more than the spare rows.
    pub(super) fn tabulate(&mut self, spare_rows: &mut u64) {
        let rows = self.reverses_after + 1;
        if !self.is_steady()
            && let Some(left) = spare_rows.checked_sub(rows.into())
            && spend_on(rows as usize, PRICE_OF_A_ROW)
        {
            (*spare_rows, self.table) = (left, (0..rows).map(|time| self.work_out(time)).collect());
        }
    }

    #[inline(always)]
    fn is_steady(&self) -> bool {
        !self.easing && matches!(self.curve, Curve::Straight)
    }

    /// Ticks until the motion repeats.
    pub(crate) fn period(&self) -> u32 {
        self.period
    }

    /// The time on the way out at which the platform is where it is at `tick`.
    #[inline(always)]
    fn time_at(&self, tick: Tick) -> u32 {
        // A stage's clock stops far short of the second case.
        let count = tick.checked_add(self.phase).unwrap_or_else(|| tick - self.period + self.phase);
        self.way_out(count % self.period)
    }

    /// The same for a point of the period.
    #[inline(always)]
    fn way_out(&self, time: u32) -> u32 {
        select_unpredictable(time > self.reverses_after, self.mirror.saturating_sub(time), time)
    }

    /// The offset from A.
    #[inline(always)]
    pub(crate) fn offset_at(&self, tick: Tick) -> Vec2 {
        let time = self.time_at(tick);
        self.table.get(time as usize).copied().unwrap_or_else(|| self.work_out(time))
    }

    #[inline(always)]
    fn work_out(&self, time: u32) -> Vec2 {
        let leg = match &*self.legs {
            [only] => only,
            legs => &legs[legs.partition_point(|leg| leg.starts <= time) - 1],
        };
        let elapsed = (time - leg.starts).min(leg.ticks);
        if self.is_steady() { leg.steadily(elapsed) } else { self.along(leg, elapsed) }
    }

    /// No tick moves the platform further than this on either axis.
    #[inline]
    pub(crate) fn stride(&self) -> Fx {
        self.stride
    }

    /// Along x and y, the most for each of many ticks, but for under half a pixel of rounding in all.
    #[inline]
    pub(crate) fn paces(&self) -> &[Fx; 2] {
        &self.paces
    }

    /// How much of a leg is done. It stays an exact fraction, so both ends are met exactly.
    #[inline]
    fn share(&self, leg: &Leg, elapsed: u32) -> (i128, i128) {
        let (k, n) = (i128::from(elapsed), i128::from(leg.ticks));
        if self.easing { (k * k * (3 * n - 2 * k), n * n * n) } else { (k, n) }
    }

    #[inline(never)]
    fn along(&self, leg: &Leg, elapsed: u32) -> Vec2 {
        let (done, whole) = self.share(leg, elapsed);
        match self.curve {
            Curve::Straight => leg.from + leg.offset.scale(done, whole),
            Curve::Sine { sway, half_waves } => {
                let angle = Angle::from_turns(done * i128::from(half_waves), 2 * whole);
                leg.offset.scale(done, whole) + sway.map(|part| angle.times_sin(part))
            }
            Curve::Circle { clockwise } => {
                let angle = Angle::from_turns(done, whole);
                let radius = -leg.offset;
                let ahead = Vec2::new(-radius.y, radius.x) * if clockwise { 1 } else { -1 };
                leg.offset
                    + radius.map(|part| angle.times_cos(part))
                    + ahead.map(|part| angle.times_sin(part))
            }
        }
    }

    /// The box around the whole curve.
    pub(super) fn extent(&self) -> Rect {
        let legs = self.legs.iter().map(|leg| self.curve.around(leg.from, leg.from + leg.offset));
        legs.reduce(Rect::union).unwrap_or_default()
    }

    /// Offsets along the way, close enough to draw as straight lines.
    pub(super) fn polyline(&self) -> Vec<Vec2> {
        let cuts = match self.curve {
            Curve::Straight => 1,
            Curve::Sine { half_waves, .. } => 16 * half_waves.unsigned_abs().clamp(1, 256),
            Curve::Circle { .. } => 64,
        };
        let steady = Self { easing: false, ..self.clone() };
        let points = self.legs.iter().flat_map(|&leg| (1..=cuts).map(move |cut| (leg, cut)));
        let points =
            points.map(|(leg, cut)| steady.along(&Leg::new(leg.from, leg.offset, 0, cuts), cut));
        std::iter::once(Vec2::ZERO).chain(points).collect()
    }
}

fn leg_ticks(length: Fx, speed: Fx, tick_rate: u32) -> u64 {
    let (length, speed) = (length.to_bits().unsigned_abs(), speed.to_bits().unsigned_abs());
    ((length * u64::from(tick_rate) + speed / 2) / speed).max(1)
}
