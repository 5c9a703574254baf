use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::{fmt, ops};

use fixed::types::I48F16;

/// A fixed-point number with 16 fractional bits.
///
/// Unlike the type that it wraps, it behaves the same in debug and release builds (overflow wraps,
/// and nothing panics), and it rounds towards zero, so that `-a * b == -(a * b)` and nothing drifts
/// left.
#[derive(Clone, Copy, Default)]
pub struct Fx(I48F16);

impl Fx {
    pub(crate) const FRACTION_BITS: u32 = I48F16::FRAC_NBITS;
    /// 0.
    pub const ZERO: Self = Self(I48F16::ZERO);
    /// 1.
    pub const ONE: Self = Self(I48F16::ONE);
    /// The smallest positive value, 1/65536.
    pub const EPSILON: Self = Self(I48F16::DELTA);

    /// A whole number.
    #[inline]
    pub const fn int(value: i32) -> Self {
        Self::from_bits((value as i64) << Self::FRACTION_BITS)
    }

    /// `numerator / denominator`, rounded as division is.
    pub const fn ratio(numerator: i32, denominator: i32) -> Self {
        Self::from_bits(quotient(Self::int(numerator).to_bits() as i128, denominator as i128))
    }

    /// `bits / 65536`.
    #[inline]
    pub const fn from_bits(bits: i64) -> Self {
        Self(I48F16::from_bits(bits))
    }

    /// The value times 65536.
    #[inline]
    pub const fn to_bits(self) -> i64 {
        self.0.to_bits()
    }

    /// The greatest whole number that is not above the value.
    #[inline]
    pub const fn floor(self) -> i64 {
        self.to_bits() >> Self::FRACTION_BITS
    }

    /// The least whole number that is not below the value.
    #[inline]
    pub const fn ceil(self) -> i64 {
        self.floor() + (self.to_bits().trailing_zeros() < Self::FRACTION_BITS) as i64
    }

    /// The nearest whole number, with halves away from zero.
    #[inline]
    pub const fn round(self) -> i64 {
        let half = 1 << (Self::FRACTION_BITS - 1);
        let magnitude = (self.to_bits().unsigned_abs() + half) >> Self::FRACTION_BITS;
        magnitude as i64 * self.to_bits().signum()
    }

    /// This `share` of the way to `other`: exactly `self` at 0, and `other` at 1.
    #[inline]
    #[must_use]
    pub fn lerp(self, other: Self, share: Self) -> Self {
        self + (other - self) * share
    }

    /// The remainder that is never negative, as for wrapping around an arena; 0 if `divisor` is.
    #[must_use]
    pub fn rem_euclid(self, divisor: Self) -> Self {
        Self::from_bits(self.to_bits().checked_rem_euclid(divisor.to_bits()).unwrap_or(0))
    }

    /// The magnitude.
    #[inline]
    #[must_use]
    pub const fn abs(self) -> Self {
        Self(self.0.wrapping_abs())
    }

    /// -1, 0 or 1.
    #[inline]
    pub const fn signum(self) -> i32 {
        self.to_bits().signum() as i32
    }

    /// The square root, rounded down; 0 for a negative value.
    #[must_use]
    pub fn sqrt(self) -> Self {
        Self(self.0.checked_sqrt().unwrap_or(I48F16::ZERO))
    }

    /// The exact square, times 2³².
    #[inline]
    pub(crate) fn squared_bits(self) -> u128 {
        u128::from(self.to_bits().unsigned_abs()).pow(2)
    }

    /// Moves towards `target` by at most `step`.
    #[inline]
    #[must_use]
    pub fn approach(self, target: Self, step: Self) -> Self {
        target.max(self - step).min(self + step)
    }

    /// Keeps the magnitude within `most`.
    #[inline]
    #[must_use]
    pub(crate) fn limit(self, most: Self) -> Self {
        self.max(-most).min(most)
    }

    /// `self * numerator / denominator`, with one rounding, towards zero. The product must fit
    /// 127 bits.
    #[inline]
    pub(crate) fn scale(self, numerator: i128, denominator: i128) -> Self {
        Self::from_bits(quotient(i128::from(self.to_bits()).wrapping_mul(numerator), denominator))
    }

    /// `self / divisor`, to the nearest value, with halves away from zero.
    pub(crate) fn div_nearest(self, divisor: u32) -> Self {
        let half = i64::from(divisor / 2) * i64::from(self.signum());
        (self + Self::from_bits(half)).scale(1, divisor.into())
    }
}

/// Rounds towards zero. Dividing by zero gives zero.
#[inline]
const fn quotient(numerator: i128, denominator: i128) -> i64 {
    if numerator == 0 || denominator == 0 {
        0
    } else if numerator as i64 as i128 == numerator && denominator as i64 as i128 == denominator {
        // One instruction instead of a call.
        (numerator as i64).wrapping_div(denominator as i64)
    } else {
        numerator.wrapping_div(denominator) as i64
    }
}

// Derived comparisons would go through `fixed`'s, which serve any two of its types and cost several
// times as much.
impl PartialEq for Fx {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.to_bits() == other.to_bits()
    }
}

impl Eq for Fx {}

impl PartialOrd for Fx {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    #[inline]
    fn lt(&self, other: &Self) -> bool {
        self.to_bits() < other.to_bits()
    }

    #[inline]
    fn le(&self, other: &Self) -> bool {
        self.to_bits() <= other.to_bits()
    }

    #[inline]
    fn gt(&self, other: &Self) -> bool {
        self.to_bits() > other.to_bits()
    }

    #[inline]
    fn ge(&self, other: &Self) -> bool {
        self.to_bits() >= other.to_bits()
    }
}

impl Ord for Fx {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.to_bits().cmp(&other.to_bits())
    }
}

impl Hash for Fx {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_bits().hash(state);
    }
}

impl From<i32> for Fx {
    #[inline]
    fn from(value: i32) -> Self {
        Self::int(value)
    }
}

impl ops::Add for Fx {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl ops::Sub for Fx {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl ops::Neg for Fx {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl ops::Mul for Fx {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        let product = i128::from(self.to_bits()) * i128::from(other.to_bits());
        Self::from_bits((product / (1 << Self::FRACTION_BITS)) as i64)
    }
}

/// Dividing by zero gives zero.
impl ops::Div for Fx {
    type Output = Self;
    #[inline]
    fn div(self, other: Self) -> Self {
        self.scale(Self::ONE.to_bits().into(), other.to_bits().into())
    }
}

impl ops::Mul<i32> for Fx {
    type Output = Self;
    #[inline]
    fn mul(self, factor: i32) -> Self {
        Self(self.0.wrapping_mul_int(factor.into()))
    }
}

/// Dividing by zero gives zero.
impl ops::Div<i32> for Fx {
    type Output = Self;
    #[inline]
    fn div(self, divisor: i32) -> Self {
        self.scale(1, divisor.into())
    }
}

impl ops::AddAssign for Fx {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl ops::SubAssign for Fx {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// The exact decimal, unless a precision is given.
impl fmt::Display for Fx {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.precision().is_some() {
            return fmt::Display::fmt(&self.0, f);
        }
        // Sixteen binary places are exactly sixteen decimal ones.
        let bits = self.to_bits().unsigned_abs();
        let digits =
            format!("{}.{:016}", bits >> Self::FRACTION_BITS, (bits & 0xffff) * 5_u64.pow(16));
        f.pad_integral(*self >= Self::ZERO, "", digits.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl fmt::Debug for Fx {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
