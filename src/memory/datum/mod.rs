//! A copy of a serde value that can go to another thread, and that JSON holds without loss.
//!
//! serde_json alone writes NaN as `null`, which it then refuses, cannot write a map whose keys are tuples, and takes
//! `Some(None)` for `None`. Each of those is written as an object with one key that begins with `$`.

mod capture;
mod json;
mod restore;
#[cfg(test)]
mod tests;

use serde::Serialize;

pub(super) type Error = serde::de::value::Error;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Datum {
    /// `None` and `()`.
    Null,
    /// A `Some` around what would otherwise read as `None`.
    Some(Box<Datum>),
    Bool(bool),
    Signed(i128),
    Unsigned(u128),
    /// As bits, so that NaN equals itself.
    F32(u32),
    F64(u64),
    Text(Text),
    List(Vec<Datum>),
    Map(Vec<(Datum, Datum)>),
    /// JSON gives one back as a map.
    Struct(Vec<(Datum, Datum)>),
}

/// The names of fields are not copied.
type Text = std::borrow::Cow<'static, str>;

impl Datum {
    pub(super) fn of<T: Serialize + ?Sized>(value: &T) -> Result<Self, Error> {
        value.serialize(capture::Capture)
    }

    fn name(name: &'static str) -> Self {
        Self::Text(name.into())
    }

    /// The value of a map or a struct at this key.
    pub(super) fn get(&self, key: &str) -> Option<&Self> {
        let (Self::Map(entries) | Self::Struct(entries)) = self else { return None };
        entries.iter().find(|(own, _)| matches!(own, Self::Text(own) if own == key)).map(|(_, value)| value)
    }

    /// Whether this is a map of some of the fields of a struct, and of nothing else.
    pub(super) fn has_fields_of(&self, model: &Self) -> bool {
        let (Self::Map(entries), Self::Struct(fields)) = (self, model) else { return false };
        !entries.is_empty() && entries.iter().all(|(key, _)| fields.iter().any(|(name, _)| name == key))
    }

    /// Gives its structs the fields that they lack and those of `model` have. A map gets no entries.
    pub(super) fn fill_from(&mut self, model: &Self) {
        let (Self::Map(entries), Self::Struct(fields)) = (self, model) else { return };
        for (name, default) in fields {
            match entries.iter_mut().find(|(key, _)| key == name) {
                Some((_, value)) => value.fill_from(default),
                None => entries.push((name.clone(), default.clone())),
            }
        }
    }
}
