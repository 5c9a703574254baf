//! The border with floats, which only files and pictures cross.

#![allow(clippy::disallowed_types)]

use fixed::types::I48F16;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::Fx;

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
