use super::{Fx, Vec2};

/// A direction: 0 is right and a quarter turn is up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Angle(pub(super) u32);

pub(super) const QUARTER: u32 = 1 << 30;
/// Sines are computed in units of 2⁻³⁰, so that a circle of a million pixels is still smooth.
const UNIT: i64 = 1 << 30;

impl Angle {
    /// 0°.
    pub const RIGHT: Self = Self(0);
    /// 90°.
    pub const UP: Self = Self(QUARTER);
    /// 180°.
    pub const LEFT: Self = Self(2 * QUARTER);
    /// -90°.
    pub const DOWN: Self = Self(3 * QUARTER);

    /// The nearest angle to a number of degrees.
    pub fn from_degrees(degrees: Fx) -> Self {
        Self::from_turns(degrees.to_bits().into(), Fx::int(360).to_bits().into())
    }

    /// The nearest number of degrees, above -180 and up to 180. For `to - from`, its sign tells the
    /// shorter way to turn.
    pub fn to_degrees(self) -> Fx {
        let magnitude = u64::from(self.0.cast_signed().unsigned_abs());
        let degrees = Fx::from_bits(((magnitude * 360 + (1 << 15)) >> 16) as i64);
        if self.0 > Self::LEFT.0 { -degrees } else { degrees }
    }

    /// The same direction with left and right swapped.
    #[must_use]
    pub const fn mirrored(self) -> Self {
        Self(Self::LEFT.0.wrapping_sub(self.0))
    }

    /// The sine.
    pub fn sin(self) -> Fx {
        self.times_sin(Fx::ONE)
    }

    /// The cosine.
    pub fn cos(self) -> Fx {
        self.times_cos(Fx::ONE)
    }

    /// `steps` 256ths of a turn.
    pub const fn from_steps(steps: u8) -> Self {
        Self((steps as u32) << 24)
    }

    /// The nearest 256th of a turn.
    pub const fn to_steps(self) -> u8 {
        (self.0.wrapping_add(1 << 23) >> 24) as u8
    }

    /// `numerator / denominator` of a turn. The denominator is positive and below 2⁹⁴.
    pub(crate) fn from_turns(numerator: i128, denominator: i128) -> Self {
        let within_turn = numerator.rem_euclid(denominator);
        Self((((within_turn << 32) + denominator / 2) / denominator) as u32)
    }

    /// The vector of this `length` that points this way.
    pub fn vector(self, length: Fx) -> Vec2 {
        Vec2::new(self.times_cos(length), -self.times_sin(length))
    }

    pub(crate) fn times_sin(self, value: Fx) -> Fx {
        let product = i128::from(value.to_bits()) * i128::from(self.sin_in_units());
        Fx::from_bits((product / i128::from(UNIT)) as i64)
    }

    pub(crate) fn times_cos(self, value: Fx) -> Fx {
        Self(self.0.wrapping_add(QUARTER)).times_sin(value)
    }

    /// Folds every angle into the first quadrant, so that mirrored angles give mirrored values.
    fn sin_in_units(self) -> i64 {
        let within_half = self.0 % (2 * QUARTER);
        let magnitude = quadrant_sin(within_half.min(2 * QUARTER - within_half).into());
        if self.0 < 2 * QUARTER { magnitude } else { -magnitude }
    }
}

/// The sine of `x` quarter turns, by its Taylor series. Both are in units of 2⁻³⁰.
fn quadrant_sin(x: i64) -> i64 {
    /// (π/2)ⁿ / n! for n = 13, 11, ... 1.
    const TERMS: [i64; 7] = [61, 3_864, 172_272, 5_026_995, 85_569_306, 693_598_668, 1_686_629_713];
    if x == UNIT {
        return UNIT;
    }
    let square = (x * x) >> 30;
    let series = TERMS.iter().fold(0, |sum, term| term - ((sum * square) >> 30));
    ((series * x) >> 30).min(UNIT)
}
