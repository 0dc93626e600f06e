//! Any value into a [`Datum`]. Enums take the shapes that serde_json gives them.

use serde::Serialize;
use serde::ser::{self, Serializer};

use super::{Datum, Error};

type Result<T = Datum> = std::result::Result<T, Error>;

pub(super) struct Capture;

/// A list, a map or a struct in the making, which may be the content of an enum's variant.
pub(super) struct Parts {
    datum: Datum,
    variant: Option<&'static str>,
}

fn tagged(variant: &'static str, content: Datum) -> Datum {
    Datum::Map(vec![(Datum::name(variant), content)])
}

macro_rules! scalars {
    ($($method:ident($($value:ident: $kind:ty)?) $datum:expr;)*) => {
        $(fn $method(self $(, $value: $kind)?) -> Result {
            Ok($datum)
        })*
    };
}

impl Serializer for Capture {
    type Ok = Datum;
    type Error = Error;
    type SerializeSeq = Parts;
    type SerializeTuple = Parts;
    type SerializeTupleStruct = Parts;
    type SerializeTupleVariant = Parts;
    type SerializeMap = Parts;
    type SerializeStruct = Parts;
    type SerializeStructVariant = Parts;

    scalars! {
        serialize_bool(value: bool) Datum::Bool(value);
        serialize_i8(value: i8) Datum::Signed(value.into());
        serialize_i16(value: i16) Datum::Signed(value.into());
        serialize_i32(value: i32) Datum::Signed(value.into());
        serialize_i64(value: i64) Datum::Signed(value.into());
        serialize_i128(value: i128) Datum::Signed(value);
        serialize_u8(value: u8) Datum::Unsigned(value.into());
        serialize_u16(value: u16) Datum::Unsigned(value.into());
        serialize_u32(value: u32) Datum::Unsigned(value.into());
        serialize_u64(value: u64) Datum::Unsigned(value.into());
        serialize_u128(value: u128) Datum::Unsigned(value);
        serialize_f32(value: f32) Datum::F32(value.to_bits());
        serialize_f64(value: f64) Datum::F64(value.to_bits());
        serialize_char(value: char) Datum::Text(value.to_string().into());
        serialize_str(value: &str) Datum::Text(value.to_owned().into());
        serialize_bytes(value: &[u8]) Datum::List(value.iter().map(|&byte| Datum::Unsigned(byte.into())).collect());
        serialize_none() Datum::Null;
        serialize_unit() Datum::Null;
        serialize_unit_struct(_name: &'static str) Datum::Null;
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result {
        Ok(match Datum::of(value)? {
            empty @ (Datum::Null | Datum::Some(_)) => Datum::Some(empty.into()),
            other => other,
        })
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Result {
        Ok(Datum::name(variant))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Result {
        Datum::of(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Result {
        Ok(tagged(variant, Datum::of(value)?))
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Parts> {
        Ok(Parts { datum: Datum::List(Vec::with_capacity(length.unwrap_or(0))), variant: None })
    }

    fn serialize_tuple(self, length: usize) -> Result<Parts> {
        self.serialize_seq(Some(length))
    }

    fn serialize_tuple_struct(self, _: &'static str, length: usize) -> Result<Parts> {
        self.serialize_seq(Some(length))
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        length: usize,
    ) -> Result<Parts> {
        Ok(Parts { variant: Some(variant), ..self.serialize_seq(Some(length))? })
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Parts> {
        Ok(Parts { datum: Datum::Map(Vec::with_capacity(length.unwrap_or(0))), variant: None })
    }

    fn serialize_struct(self, _: &'static str, length: usize) -> Result<Parts> {
        Ok(Parts { datum: Datum::Struct(Vec::with_capacity(length)), variant: None })
    }

    fn serialize_struct_variant(
        self,
        name: &'static str,
        _: u32,
        variant: &'static str,
        length: usize,
    ) -> Result<Parts> {
        Ok(Parts { variant: Some(variant), ..self.serialize_struct(name, length)? })
    }
}

impl Parts {
    /// Adds an item, or the key of an entry.
    fn push(&mut self, part: Datum) {
        match &mut self.datum {
            Datum::List(items) => items.push(part),
            Datum::Map(entries) | Datum::Struct(entries) => entries.push((part, Datum::Null)),
            _ => {}
        }
    }

    /// Gives the last key its value.
    fn set(&mut self, value: Datum) {
        if let Datum::Map(entries) | Datum::Struct(entries) = &mut self.datum
            && let Some((_, slot)) = entries.last_mut()
        {
            *slot = value;
        }
    }
}

macro_rules! compounds {
    ($($kind:ident { $($method:ident($($key:ident)?) $add:ident)* })*) => {
        $(impl ser::$kind for Parts {
            type Ok = Datum;
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($key: &'static str,)? value: &T) -> Result<()> {
                $(self.push(Datum::name($key));)?
                Datum::of(value).map(|part| self.$add(part))
            })*

            fn end(self) -> Result {
                Ok(match self.variant {
                    Some(variant) => tagged(variant, self.datum),
                    None => self.datum,
                })
            }
        })*
    };
}

compounds! {
    SerializeSeq { serialize_element() push }
    SerializeTuple { serialize_element() push }
    SerializeTupleStruct { serialize_field() push }
    SerializeTupleVariant { serialize_field() push }
    SerializeMap { serialize_key() push serialize_value() set }
    SerializeStruct { serialize_field(key) set }
    SerializeStructVariant { serialize_field(key) set }
}
