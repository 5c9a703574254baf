//! The border with floats, which only files, pictures and controllers cross.

#![allow(clippy::disallowed_types, clippy::float_arithmetic)]

use fixed::types::I48F16;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Angle, Fx, Rect, Vec2};

/// A whole turn, in an [`Angle`]'s units.
const TURN: f64 = (1_u64 << 32) as f64;

/// Turns one axis of a stick, from -1 to 1, into a whole number from `-steps` to `steps`.
///
/// Pass what it gave last time as `previous`. It stays there until the stick is three quarters of a
/// step away, because an input that flickers between two values is mispredicted on every flicker.
/// Few steps, such as 4, also give the stick a dead zone.
///
/// ```
/// use foothold::math::quantise;
///
/// let tilt = quantise(0.63, 4, 0);
/// assert_eq!((tilt, quantise(0.61, 4, tilt), quantise(0.5, 4, tilt)), (3, 3, 2));
/// ```
pub fn quantise(value: f32, steps: i8, previous: i8) -> i8 {
    let steps = steps.max(0);
    let exact = value.clamp(-1.0, 1.0) * f32::from(steps);
    let is_near = (exact - f32::from(previous)).abs() < 0.75;
    if is_near { previous } else { exact.round() as i8 }
}

impl Fx {
    /// The nearest value, or `None` for what is not finite or is out of range. It is for loading
    /// files: a float that a game computed may differ between machines.
    pub fn from_f64(value: f64) -> Option<Self> {
        I48F16::checked_from_num(value).map(|fixed| Self::from_bits(fixed.to_bits()))
    }

    /// The value as a float, for drawing. It is exact up to ±2³⁷.
    pub fn to_f64(self) -> f64 {
        I48F16::from_bits(self.to_bits()).to_num()
    }

    /// The nearest `f32`, for drawing.
    pub fn to_f32(self) -> f32 {
        I48F16::from_bits(self.to_bits()).to_num()
    }
}

impl Vec2 {
    /// x and y, for drawing.
    pub fn to_f64(self) -> [f64; 2] {
        [self.x.to_f64(), self.y.to_f64()]
    }

    /// The nearest x and y, for drawing.
    pub fn to_f32(self) -> [f32; 2] {
        [self.x.to_f32(), self.y.to_f32()]
    }
}

impl Rect {
    /// Left, top, width and height, for drawing.
    pub fn to_f64(self) -> [f64; 4] {
        [self.min.x, self.min.y, self.size().x, self.size().y].map(Fx::to_f64)
    }

    /// The nearest left, top, width and height, for drawing.
    pub fn to_f32(self) -> [f32; 4] {
        self.to_f64().map(|part| part as f32)
    }
}

impl Angle {
    /// From -π to π, with up positive, for drawing.
    pub fn to_radians(self) -> f32 {
        (f64::from(self.0.cast_signed()) / TURN * std::f64::consts::TAU) as f32
    }
}

/// Exact degrees from 0 to 360 in formats that people read, and the bits in binary ones.
impl Serialize for Angle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.serialize_f64(f64::from(self.0) * 360.0 / TURN)
        } else {
            serializer.serialize_u32(self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Angle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return u32::deserialize(deserializer).map(Self);
        }
        match f64::deserialize(deserializer)? {
            degrees if degrees.is_finite() => {
                Ok(Self((degrees % 360.0 * TURN / 360.0).round() as i64 as u32))
            }
            degrees => Err(Error::custom(format!("{degrees} is not an angle"))),
        }
    }
}

/// A number in formats that people read, and the bits in binary ones.
impl Serialize for Fx {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            serializer.serialize_i64(self.to_bits())
        } else if self.to_bits().trailing_zeros() >= Self::FRACTION_BITS {
            serializer.serialize_i64(self.floor())
        } else {
            serializer.serialize_f64(self.to_f64())
        }
    }
}

impl<'de> Deserialize<'de> for Fx {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return i64::deserialize(deserializer).map(Self::from_bits);
        }
        let value = f64::deserialize(deserializer)?;
        Self::from_f64(value).ok_or_else(|| Error::custom(format!("{value} is out of range")))
    }
}
