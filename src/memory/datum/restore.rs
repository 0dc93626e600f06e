//! A [`Datum`] into any value.

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeSeed, Error as _, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};

use super::key::Key;
use super::{Datum, Error};

/// Puts the key before an error in its value, which has no line to point to.
struct Entries<'a> {
    rest: std::slice::Iter<'a, (Datum, Datum)>,
    current: Option<&'a (Datum, Datum)>,
}

impl<'de> MapAccess<'de> for Entries<'de> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Error> {
        self.current = self.rest.next();
        self.current.map(|(key, _)| seed.deserialize(Key(key))).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Error> {
        let (key, value) = self.current.ok_or_else(|| Error::custom("a value has no key"))?;
        seed.deserialize(value).map_err(|error| match key {
            Datum::Text(key) => Error::custom(format_args!("in `{key}`: {error}")),
            _ => error,
        })
    }
}

impl<'de> IntoDeserializer<'de, Error> for &'de Datum {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// JSON has one kind of number, so a tool may have written 2 as 2.0.
macro_rules! integers {
    ($($method:ident)*) => {
        $(fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            match *self {
                Datum::F64(bits) if is_exact_integer(f64::from_bits(bits)) => visitor.visit_i64(f64::from_bits(bits) as i64),
                _ => self.deserialize_any(visitor),
            }
        })*
    };
}

fn is_exact_integer(number: f64) -> bool {
    number.fract() == 0.0 && number.abs() < (1_u64 << f64::MANTISSA_DIGITS) as f64
}

impl<'de> Deserializer<'de> for &'de Datum {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match *self {
            Datum::Null => visitor.visit_unit(),
            Datum::Some(ref inner) => visitor.visit_some(&**inner),
            Datum::Bool(value) => visitor.visit_bool(value),
            Datum::Signed(value) => match i64::try_from(value) {
                Ok(short) => visitor.visit_i64(short),
                Err(_) => visitor.visit_i128(value),
            },
            Datum::Unsigned(value) => match u64::try_from(value) {
                Ok(short) => visitor.visit_u64(short),
                Err(_) => visitor.visit_u128(value),
            },
            Datum::F32(bits) => visitor.visit_f32(f32::from_bits(bits)),
            Datum::F64(bits) => visitor.visit_f64(f64::from_bits(bits)),
            Datum::Text(ref text) => visitor.visit_borrowed_str(text),
            Datum::List(ref items) => SeqDeserializer::new(items.iter()).deserialize_any(visitor),
            Datum::Map(ref entries) | Datum::Struct(ref entries) => {
                visitor.visit_map(Entries { rest: entries.iter(), current: None })
            }
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Datum::Null => visitor.visit_none(),
            Datum::Some(inner) => visitor.visit_some(&**inner),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        match self {
            Datum::Text(variant) => visitor.visit_enum((&**variant).into_deserializer()),
            Datum::Map(entries) if entries.len() == 1 => {
                let entries = MapDeserializer::new(entries.iter().map(|(key, value)| (key, value)));
                visitor.visit_enum(MapAccessDeserializer::new(entries))
            }
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    integers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
    }

    forward_to_deserialize_any! {
        bool f32 f64 char str string bytes byte_buf unit unit_struct seq tuple tuple_struct map struct identifier
    }
}
