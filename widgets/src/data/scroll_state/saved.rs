//! The saved form of a place, which is also that of a state.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tilepane_core::glam::Vec2;

use super::{ScrollPlace, ScrollState};

const VERSION: u64 = 1;

/// The version's name sorts first, so that it is read first even after a tool has sorted the keys.
#[derive(Serialize, Deserialize)]
#[serde(rename = "ScrollPlace", expecting = "a scroll place")]
struct Saved<View> {
    #[serde(deserialize_with = "known_version")]
    scroll_version: u64,
    view: View,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "the view of a scroll place")]
struct View<Keys> {
    x: f32,
    y: f32,
    at_end: bool,
    index: u64,
    inside: f32,
    #[serde(default)]
    keys: Keys,
    #[serde(default)]
    key_hashes: Vec<u32>,
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    tilepane_core::check_version(deserializer, "the scroll place", VERSION)
}

impl<K: Serialize> Serialize for ScrollPlace<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { offset: Vec2 { x, y }, is_at_end: at_end, index, inside, ref keys, ref key_ids } = *self;
        let view = View { x, y, at_end, index: index as u64, inside, keys, key_hashes: key_ids.clone() };
        Saved { scroll_version: VERSION, view }.serialize(serializer)
    }
}

impl<'de, K: Deserialize<'de>> Deserialize<'de> for ScrollPlace<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let View { x, y, at_end, index, inside, keys, key_hashes } =
            Saved::<View<Vec<K>>>::deserialize(deserializer)?.view;
        for (name, value, least) in [("x", x, 0.0), ("y", y, 0.0), ("inside", inside, f32::MIN)] {
            if !(least..=f32::MAX).contains(&value) {
                return Err(D::Error::custom(format_args!(
                    "the scroll place has {value} for `{name}`, which is out of range, so it is damaged"
                )));
            }
        }
        let index = usize::try_from(index).unwrap_or(usize::MAX);
        Ok(Self { offset: Vec2::new(x, y), is_at_end: at_end, index, inside, keys, key_ids: key_hashes })
    }
}

/// It is saved as its [place](ScrollState::place).
impl<K: Clone + Serialize> Serialize for ScrollState<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.place().serialize(serializer)
    }
}

impl<'de, K: Deserialize<'de>> Deserialize<'de> for ScrollState<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        ScrollPlace::deserialize(deserializer).map(Self::from)
    }
}
