//! The angle of a vector, and turning one.

use super::trig::QUARTER;
use super::{Angle, Vec2};

/// The arctangent works in units of 2⁻⁶⁰.
const BITS: u32 = 60;
/// 2³² / 2π, in units of 2⁻³².
const TURN_IN_A_RADIAN: i128 = 2_935_890_503_282_001_226;

impl Vec2 {
    /// Which way it points: the inverse of [`Angle::vector`]. Zero points right.
    pub fn angle(self) -> Angle {
        let (across, upright) = (self.x.to_bits().unsigned_abs(), self.y.to_bits().unsigned_abs());
        // Folding into the first eighth of a turn makes mirrored vectors give mirrored angles.
        let folded = Angle(if upright <= across {
            arctangent(upright.into(), across.into())
        } else {
            QUARTER - arctangent(across.into(), upright.into())
        });
        let upwards = if self.x.signum() < 0 { folded.mirrored() } else { folded };
        if self.y.signum() > 0 { -upwards } else { upwards }
    }

    /// Turned by `angle`, from right towards up.
    #[must_use]
    pub fn rotated(self, angle: Angle) -> Self {
        angle.vector(self.x) + (angle + Angle::DOWN).vector(self.y)
    }
}

/// The angle whose tangent is `rise / run`, which is at most 1.
fn arctangent(rise: i128, run: i128) -> u32 {
    if rise == 0 {
        0
    } else if 2 * rise <= run {
        series((rise << BITS) / run)
    } else {
        // Measured back from 45°, where the series would hardly converge.
        QUARTER / 2 - series(((run - rise) << BITS) / (run + rise))
    }
}

/// x - x³/3 + x⁵/5 and so on, for an x of at most a half.
fn series(x: i128) -> u32 {
    const TERMS: i128 = 16;
    let square = (x * x) >> BITS;
    let sum =
        (0..TERMS).rev().fold(0, |sum, n| (1 << BITS) / (2 * n + 1) - ((sum * square) >> BITS));
    let radians = (sum * x) >> BITS;
    ((radians * TURN_IN_A_RADIAN + (1 << (BITS + 31))) >> (BITS + 32)) as u32
}
