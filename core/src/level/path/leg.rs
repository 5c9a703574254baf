//! One stretch of a path, from a stop to the next.

use crate::math::{Fx, Vec2};

#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    pub(super) from: Vec2,
    pub(super) offset: Vec2,
    pub(super) starts: u32,
    pub(super) ticks: u32,
    /// How far a steady tick goes on each axis, with 64 more bits of fraction, rounded away from zero.
    each_tick: [i128; 2],
}

impl Leg {
    pub(super) fn new(from: Vec2, offset: Vec2, starts: u32, ticks: u32) -> Self {
        let each_tick = [offset.x, offset.y].map(|part| {
            let length = u128::from(part.to_bits().unsigned_abs()) << 64;
            length.div_ceil(ticks.into()) as i128 * i128::from(part.signum())
        });
        Self { from, offset, starts, ticks, each_tick }
    }

    /// Exactly `offset * elapsed / ticks` from its start, without the divisions.
    #[inline(always)]
    pub(super) fn steadily(&self, elapsed: u32) -> Vec2 {
        let gone = |each: i128| Fx::from_bits((each * i128::from(elapsed) / (1 << 64)) as i64);
        self.from + Vec2::new(gone(self.each_tick[0]), gone(self.each_tick[1]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::limits::{MAX_COORDINATE_PX, MAX_PATH_TICKS};
    use crate::math::Random;

    #[test]
    fn steady_motion_is_what_division_gives() {
        let (mut random, longest) = (Random::new(1), Fx::int(4 * MAX_COORDINATE_PX).to_bits());
        for _ in 0..20_000 {
            let length =
                Fx::from_bits((random.next_u64() % longest as u64) as i64 >> random.below(38));
            let ticks = 1 + (random.below(MAX_PATH_TICKS) >> random.below(24));
            let leg = Leg::new(Vec2::ZERO, Vec2::new(length, -length), 0, ticks);
            for elapsed in [0, 1, random.below(ticks), ticks / 2, ticks - 1, ticks] {
                let divided = leg.offset.scale(elapsed.into(), ticks.into());
                assert_eq!(leg.steadily(elapsed), divided, "{leg:?} after {elapsed}");
            }
        }
    }
}
