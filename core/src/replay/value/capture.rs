//! The serialiser that builds a [`Value`], in the shape that serde_json would give it.

use serde::de::value::Error;
use serde::ser::{self, Serialize};

use super::{Key, Value};

impl Value {
    /// A part that fails to serialise becomes the text of its error, so the rest can still be seen.
    pub(in crate::replay) fn of<T: Serialize + ?Sized>(value: &T) -> Self {
        value.serialize(Capture).unwrap_or_else(|error| Self::text(format!("<{error}>")))
    }
}

pub(super) struct Capture;

/// A list or a map that is being filled, perhaps as the data of an enum's `variant`.
pub(super) struct Parts<T> {
    variant: Option<&'static str>,
    parts: Vec<T>,
}

type List = Parts<Value>;
type Map = Parts<(Key, Value)>;

impl<T> Parts<T> {
    fn begin(variant: Option<&'static str>, length: usize) -> Result<Self, Error> {
        Ok(Self { variant, parts: Vec::with_capacity(length) })
    }

    fn end_as(self, whole: fn(Vec<T>) -> Value) -> Result<Value, Error> {
        let value = whole(self.parts);
        Ok(match self.variant {
            Some(variant) => Value::Map(vec![(variant.into(), value)]),
            None => value,
        })
    }
}

macro_rules! scalars {
    ($($method:ident($($name:tt: $type:ty),*) => $value:expr;)*) => {$(
        fn $method(self, $($name: $type),*) -> Result<Value, Error> {
            Ok($value)
        }
    )*};
}

impl ser::Serializer for Capture {
    type Ok = Value;
    type Error = Error;
    type SerializeSeq = List;
    type SerializeTuple = List;
    type SerializeTupleStruct = List;
    type SerializeTupleVariant = List;
    type SerializeMap = Map;
    type SerializeStruct = Map;
    type SerializeStructVariant = Map;

    scalars! {
        serialize_bool(v: bool) => Value::Bool(v);
        serialize_i8(v: i8) => Value::Integer(v.into());
        serialize_i16(v: i16) => Value::Integer(v.into());
        serialize_i32(v: i32) => Value::Integer(v.into());
        serialize_i64(v: i64) => Value::Integer(v.into());
        serialize_i128(v: i128) => Value::integer(v);
        serialize_u8(v: u8) => Value::Integer(v.into());
        serialize_u16(v: u16) => Value::Integer(v.into());
        serialize_u32(v: u32) => Value::Integer(v.into());
        serialize_u64(v: u64) => Value::Integer(v.into());
        serialize_u128(v: u128) => v.try_into().map_or_else(|_| Value::text(v), Value::integer);
        serialize_f32(v: f32) => Value::float(v.into());
        serialize_f64(v: f64) => Value::float(v);
        serialize_char(v: char) => Value::text(v);
        serialize_str(v: &str) => Value::text(v);
        serialize_bytes(v: &[u8]) => Value::of(v);
        serialize_none() => Value::Null;
        serialize_unit() => Value::Null;
        serialize_unit_struct(_: &'static str) => Value::Null;
        serialize_unit_variant(_: &'static str, _: u32, v: &'static str) => Value::Text(v.into());
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Value, Error> {
        Ok(Value::of(value))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        value: &T,
    ) -> Result<Value, Error> {
        Ok(Value::of(value))
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Result<Value, Error> {
        Ok(Value::Map(vec![(variant.into(), Value::of(value))]))
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<List, Error> {
        Parts::begin(None, length.unwrap_or(0))
    }

    fn serialize_tuple(self, length: usize) -> Result<List, Error> {
        Parts::begin(None, length)
    }

    fn serialize_tuple_struct(self, _: &'static str, length: usize) -> Result<List, Error> {
        Parts::begin(None, length)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        length: usize,
    ) -> Result<List, Error> {
        Parts::begin(Some(variant), length)
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Map, Error> {
        Parts::begin(None, length.unwrap_or(0))
    }

    fn serialize_struct(self, _: &'static str, length: usize) -> Result<Map, Error> {
        Parts::begin(None, length)
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        length: usize,
    ) -> Result<Map, Error> {
        Parts::begin(Some(variant), length)
    }
}

macro_rules! compounds {
    ($($trait:ident::$method:ident($($key:ident)?) => $whole:ident;)*) => {$(
        impl ser::$trait for $whole {
            type Ok = Value;
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(
                &mut self,
                $($key: &'static str,)?
                value: &T,
            ) -> Result<(), Error> {
                let part = Value::of(value);
                $(let part = ($key.into(), part);)?
                self.parts.push(part);
                Ok(())
            }

            fn end(self) -> Result<Value, Error> {
                self.end_as(Value::$whole)
            }
        }
    )*};
}

compounds! {
    SerializeSeq::serialize_element() => List;
    SerializeTuple::serialize_element() => List;
    SerializeTupleStruct::serialize_field() => List;
    SerializeTupleVariant::serialize_field() => List;
    SerializeStruct::serialize_field(key) => Map;
    SerializeStructVariant::serialize_field(key) => Map;
}

impl ser::SerializeMap for Map {
    type Ok = Value;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        let key = match Value::of(key) {
            Value::Text(text) => text,
            other => other.to_string().into(),
        };
        self.parts.push((key, Value::Null));
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        if let Some((_, entry)) = self.parts.last_mut() {
            *entry = Value::of(value);
        }
        Ok(())
    }

    fn end(self) -> Result<Value, Error> {
        self.end_as(Value::Map)
    }
}
