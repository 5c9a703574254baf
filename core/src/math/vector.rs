use std::ops;

use serde::{Deserialize, Serialize};

use super::Fx;

/// A point, size or displacement. x runs right and y runs down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Vec2 {
    /// Rightwards.
    pub x: Fx,
    /// Downwards.
    pub y: Fx,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    X,
    Y,
}

impl Axis {
    #[inline]
    pub(crate) fn other(self) -> Self {
        match self {
            Self::X => Self::Y,
            Self::Y => Self::X,
        }
    }

    #[inline]
    pub(crate) fn of(self, vector: Vec2) -> Fx {
        match self {
            Self::X => vector.x,
            Self::Y => vector.y,
        }
    }

    /// The vector with `along` on this axis and `across` on the other.
    #[inline]
    pub(crate) fn vector(self, along: Fx, across: Fx) -> Vec2 {
        match self {
            Self::X => Vec2::new(along, across),
            Self::Y => Vec2::new(across, along),
        }
    }
}

impl Vec2 {
    /// (0, 0).
    pub const ZERO: Self = Self::int(0, 0);

    /// (x, y).
    #[inline]
    pub const fn new(x: Fx, y: Fx) -> Self {
        Self { x, y }
    }

    /// (x, y) in whole numbers.
    #[inline]
    pub const fn int(x: i32, y: i32) -> Self {
        Self::new(Fx::int(x), Fx::int(y))
    }

    /// The length, rounded down.
    pub fn length(self) -> Fx {
        Fx::from_squared_bits(self.length_squared_bits())
    }

    /// The dot product, with one rounding.
    #[inline]
    pub fn dot(self, other: Self) -> Fx {
        let product = |a: Fx, b: Fx| i128::from(a.to_bits()) * i128::from(b.to_bits());
        let sum = product(self.x, other.x).wrapping_add(product(self.y, other.y));
        Fx::from_bits((sum / (1 << Fx::FRACTION_BITS)) as i64)
    }

    /// The same direction with length 1, or zero for zero.
    #[must_use]
    pub fn normalised(self) -> Self {
        self.with_length(Fx::ONE)
    }

    /// The same direction with this length, or zero for zero. It is more exact than
    /// `normalised() * length`.
    #[must_use]
    pub fn with_length(self, length: Fx) -> Self {
        // Enlarged first, because a short vector's length has few digits.
        let enlarge = self.longest().to_bits().leading_zeros().saturating_sub(2);
        let large = self.map(|part| Fx::from_bits(part.to_bits() << enlarge));
        large.scale(length.to_bits().into(), large.length_squared_bits().isqrt() as i128)
    }

    /// This `share` of the way to `other`: exactly `self` at 0, and `other` at 1.
    #[inline]
    #[must_use]
    pub fn lerp(self, other: Self, share: Fx) -> Self {
        self + (other - self) * share
    }

    /// The exact square of the length, times 2³².
    #[inline]
    pub(crate) fn length_squared_bits(self) -> u128 {
        self.x.squared_bits() + self.y.squared_bits()
    }

    #[inline]
    pub(crate) fn map(self, change: impl Fn(Fx) -> Fx) -> Self {
        Self::new(change(self.x), change(self.y))
    }

    #[inline]
    pub(crate) fn scale(self, numerator: i128, denominator: i128) -> Self {
        self.map(|part| part.scale(numerator, denominator))
    }

    #[inline]
    pub(crate) fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y))
    }

    #[inline]
    pub(crate) fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }

    /// The greater magnitude of the two parts.
    #[inline]
    pub(crate) fn longest(self) -> Fx {
        let bits = self.x.to_bits().unsigned_abs().max(self.y.to_bits().unsigned_abs());
        Fx::from_bits(bits.min(i64::MAX as u64) as i64)
    }
}

impl ops::Add for Vec2 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl ops::Sub for Vec2 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl ops::Neg for Vec2 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        self.map(|part| -part)
    }
}

impl ops::Mul<Fx> for Vec2 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: Fx) -> Self {
        self.map(|part| part * factor)
    }
}

impl ops::Mul<i32> for Vec2 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: i32) -> Self {
        self.map(|part| part * factor)
    }
}

impl ops::Div<i32> for Vec2 {
    type Output = Self;
    #[inline]
    fn div(self, divisor: i32) -> Self {
        self.map(|part| part / divisor)
    }
}

impl ops::AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl ops::SubAssign for Vec2 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
