//! A copy of a serde value that can go to another thread, and that JSON holds without loss.
//!
//! serde_json alone writes NaN as `null`, which it then refuses, cannot write a map whose keys are tuples, and takes
//! `Some(None)` for `None`. Each of those is written as an object with one key that begins with `$`.

mod capture;
mod json;
mod key;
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

    /// Takes from `model` the field that a type's refusal says is missing, and says whether it did. Any other field
    /// that it lacks may have been left out on purpose, or be there under an older name.
    pub(super) fn fill_from(&mut self, model: &Self, refusal: &str) -> bool {
        let (Self::Map(entries), Self::Struct(fields) | Self::Map(fields)) = (self, model) else {
            return false;
        };
        fields.iter().any(|(key, first)| {
            let Self::Text(name) = key else { return false };
            if let Some(inner) = refusal.strip_prefix(&format!("in `{name}`: ")) {
                return entries.iter_mut().any(|(own, value)| own == key && value.fill_from(first, inner));
            }
            let is_missing =
                refusal == format!("missing field `{name}`") && entries.iter().all(|(own, _)| own != key);
            entries.extend(is_missing.then(|| (key.clone(), first.clone())));
            is_missing
        })
    }
}
