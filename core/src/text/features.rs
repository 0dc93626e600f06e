//! OpenType features. Each set of them is held once for the whole program, so that a style needs only its number.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// An OpenType feature with its value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct FontFeature {
    tag: [u8; 4],
    value: u32,
}

impl FontFeature {
    /// A value of 0 turns the feature off, 1 turns it on, and a higher one chooses among alternates. It is `None`
    /// unless the tag is four printable ASCII characters.
    #[inline]
    pub fn new(tag: &str, value: u32) -> Option<Self> {
        let tag: [u8; 4] = tag.as_bytes().try_into().ok()?;
        (tag[0] != b' ' && tag.iter().all(|byte| (b' '..=b'~').contains(byte))).then_some(Self { tag, value })
    }

    pub(super) const fn known(tag: &[u8; 4], value: u32) -> Self {
        Self { tag: *tag, value }
    }

    /// Its name, such as `ss01`.
    pub fn tag(&self) -> &str {
        str::from_utf8(&self.tag).unwrap_or_default()
    }

    /// Its value.
    pub fn value(self) -> u32 {
        self.value
    }

    pub(super) fn tag_bytes(self) -> [u8; 4] {
        self.tag
    }
}

impl fmt::Debug for FontFeature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.tag(), self.value)
    }
}

/// A value for each of some OpenType features.
///
/// ```
/// # use tilepane_core::text::{FontFeature, FontFeatures};
/// let slashed = FontFeature::new("zero", 1).unwrap();
/// assert_eq!(FontFeatures::default().with(slashed).to_vec(), [slashed]);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct FontFeatures(pub(super) u16);

/// Every set but the empty one, each in the order of its tags. A program has a handful.
fn sets() -> MutexGuard<'static, Vec<Vec<FontFeature>>> {
    static SETS: Mutex<Vec<Vec<FontFeature>>> = Mutex::new(Vec::new());
    SETS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Puts a feature in a list that is in the order of its tags, in place of any with its tag.
pub(super) fn set_in(list: &mut Vec<FontFeature>, feature: FontFeature) {
    match list.binary_search_by_key(&feature.tag, |known| known.tag) {
        Ok(at) => list[at] = feature,
        Err(at) => list.insert(at, feature),
    }
}

impl FontFeatures {
    /// These and one more, which replaces any with its tag.
    #[must_use]
    pub fn with(self, feature: FontFeature) -> Self {
        self.with_all([feature])
    }

    /// The features, in the order of their tags.
    pub fn to_vec(self) -> Vec<FontFeature> {
        self.0.checked_sub(1).map_or_else(Vec::new, |index| sets()[usize::from(index)].clone())
    }

    /// These, overruled by `own`.
    #[inline]
    pub(super) fn under(self, own: Self) -> Self {
        match (self.0, own.0) {
            (_, 0) => self,
            (0, _) => own,
            _ => self.with_all(own.to_vec()),
        }
    }

    fn with_all(self, features: impl IntoIterator<Item = FontFeature>) -> Self {
        let mut list = self.to_vec();
        features.into_iter().for_each(|feature| set_in(&mut list, feature));
        let mut sets = sets();
        let index = sets.iter().position(|known| *known == list).unwrap_or(sets.len());
        let Ok(number) = u16::try_from(index + 1) else {
            log::warn!("{list:?} is ignored: there are too many different sets of font features");
            return self;
        };
        if index == sets.len() {
            sets.push(list);
        }
        Self(number)
    }
}

impl fmt::Debug for FontFeatures {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.to_vec().fmt(f)
    }
}
