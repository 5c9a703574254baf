//! A [`Value`] to and from JSON.

use std::{fmt, io};

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::ser::{CompactFormatter, Formatter};

use super::Value;

/// Fixed-point numbers are multiples of one part in this.
const FIXED_POINT_SCALE: f64 = 65536.0;

/// Prints a fixed-point number in full, where the shortest form of its float would drop digits.
struct ExactDecimals;

impl Formatter for ExactDecimals {
    fn write_f64<W: io::Write + ?Sized>(&mut self, out: &mut W, value: f64) -> io::Result<()> {
        if value.fract() == 0.0 || (value * FIXED_POINT_SCALE).fract() != 0.0 {
            return CompactFormatter.write_f64(out, value);
        }
        // Sixteen binary places never need more than sixteen decimal ones.
        out.write_all(format!("{value:.16}").trim_end_matches('0').as_bytes())
    }

    /// JSON lets the control characters past the first 32 stand, but terminals obey them too.
    fn write_string_fragment<W>(&mut self, out: &mut W, fragment: &str) -> io::Result<()>
    where
        W: io::Write + ?Sized,
    {
        fragment.chars().try_for_each(|character| {
            if character.is_control() {
                write!(out, "\\u{:04x}", u32::from(character))
            } else {
                out.write_all(character.encode_utf8(&mut [0; 4]).as_bytes())
            }
        })
    }
}

impl Value {
    pub(in crate::replay) fn write_json(&self, out: impl io::Write) -> io::Result<()> {
        Ok(self.serialize(&mut serde_json::Serializer::with_formatter(out, ExactDecimals))?)
    }
}

/// Compact JSON.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut json = Vec::new();
        self.write_json(&mut json).map_err(|_| fmt::Error)?;
        f.write_str(&String::from_utf8_lossy(&json))
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(value) => serializer.serialize_bool(value),
            Self::Integer(value @ ..0) => serializer.serialize_i64(value as i64),
            Self::Integer(value) => serializer.serialize_u64(value as u64),
            Self::Float(bits) => serializer.serialize_f64(f64::from_bits(bits)),
            Self::Text(ref text) => serializer.serialize_str(text),
            Self::List(ref items) => serializer.collect_seq(items),
            Self::Map(ref entries) => {
                serializer.collect_map(entries.iter().map(|(key, value)| (key, value)))
            }
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(Value::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(Value::Integer(value.into()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(Value::Integer(value.into()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(Value::float(value))
    }

    fn visit_str<E>(self, value: &str) -> Result<Value, E> {
        Ok(Value::text(value))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.collect::<Result<_, _>>().map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let entries = std::iter::from_fn(|| entries.next_entry().transpose());
        entries.collect::<Result<_, _>>().map(Value::Map)
    }
}
