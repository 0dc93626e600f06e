//! A [`Datum`] as JSON, and back.

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Datum;

/// Holds, as text, a number that is not finite or needs more than 64 bits.
const NUMBER: &str = "$number";
const SOME: &str = "$some";
/// Holds a map as a list of pairs.
const ENTRIES: &str = "$entries";

fn marked<S: Serializer>(serializer: S, mark: &str, content: impl Serialize) -> Result<S::Ok, S::Error> {
    serializer.collect_map([(mark, content)])
}

/// Whether JSON can hold them as an object that is not taken for a marked one.
fn is_plain(entries: &[(Datum, Datum)]) -> bool {
    match entries {
        [(Datum::Text(key), _)] => ![NUMBER, SOME, ENTRIES].contains(&&**key),
        _ => entries.iter().all(|(key, _)| matches!(key, Datum::Text(_))),
    }
}

impl Serialize for Datum {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Null => serializer.serialize_unit(),
            Self::Some(ref inner) => marked(serializer, SOME, inner),
            Self::Bool(value) => serializer.serialize_bool(value),
            Self::Signed(value) if i64::try_from(value).is_ok() => serializer.serialize_i128(value),
            Self::Signed(value) => marked(serializer, NUMBER, value.to_string()),
            Self::Unsigned(value) if u64::try_from(value).is_ok() => serializer.serialize_u128(value),
            Self::Unsigned(value) => marked(serializer, NUMBER, value.to_string()),
            Self::F32(bits) if f32::from_bits(bits).is_finite() => {
                serializer.serialize_f32(f32::from_bits(bits))
            }
            Self::F32(bits) => marked(serializer, NUMBER, f32::from_bits(bits).to_string()),
            Self::F64(bits) if f64::from_bits(bits).is_finite() => {
                serializer.serialize_f64(f64::from_bits(bits))
            }
            Self::F64(bits) => marked(serializer, NUMBER, f64::from_bits(bits).to_string()),
            Self::Text(ref text) => serializer.serialize_str(text),
            Self::List(ref items) => serializer.collect_seq(items),
            Self::Map(ref entries) | Self::Struct(ref entries) if is_plain(entries) => {
                serializer.collect_map(entries.iter().map(|(key, value)| (key, value)))
            }
            Self::Map(ref entries) | Self::Struct(ref entries) => marked(serializer, ENTRIES, entries),
        }
    }
}

/// What a marked object stands for.
fn unmarked(mark: &str, content: Datum) -> Option<Datum> {
    let pair = |item| match item {
        Datum::List(pair) => <[Datum; 2]>::try_from(pair).ok().map(Into::into),
        _ => None,
    };
    match (mark, content) {
        (SOME, inner) => Some(Datum::Some(inner.into())),
        (NUMBER, Datum::Text(text)) => {
            (text.parse().map(Datum::Unsigned).or(text.parse().map(Datum::Signed)).ok())
                .or(text.parse().ok().map(|value: f64| Datum::F64(value.to_bits())))
        }
        (ENTRIES, Datum::List(items)) => items.into_iter().map(pair).collect::<Option<_>>().map(Datum::Map),
        _ => None,
    }
}

struct Reader;

impl<'de> Visitor<'de> for Reader {
    type Value = Datum;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Datum, E> {
        Ok(Datum::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Datum, E> {
        Ok(Datum::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Datum, E> {
        Ok(Datum::Signed(value.into()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Datum, E> {
        Ok(Datum::Unsigned(value.into()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Datum, E> {
        Ok(Datum::F64(value.to_bits()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Datum, E> {
        Ok(Datum::Text(text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Datum, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Datum::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Datum, A::Error> {
        let mut entries: Vec<(Datum, Datum)> =
            std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>()?;
        if !is_plain(&entries)
            && let Some((Datum::Text(mark), content)) = entries.pop()
        {
            return unmarked(&mark, content)
                .ok_or_else(|| A::Error::custom(format_args!("`{mark}` holds what it cannot")));
        }
        Ok(Datum::Map(entries))
    }
}

impl<'de> Deserialize<'de> for Datum {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Reader)
    }
}
