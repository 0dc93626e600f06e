//! The saved form of a placement.

use glam::{IVec2, Vec2};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::WindowPlacement;

const VERSION: u64 = 1;

/// The version's name sorts first, so that it is read first even after a tool has sorted the keys.
#[derive(Serialize, Deserialize)]
#[serde(rename = "WindowPlacement", expecting = "a window's placement")]
struct Saved {
    #[serde(deserialize_with = "known_version")]
    placement_version: u64,
    window: Window,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "the window of a placement")]
struct Window {
    position: Option<[i32; 2]>,
    size: [f32; 2],
    maximized: bool,
    fullscreen: bool,
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    crate::check_version(deserializer, "the window's placement", VERSION)
}

impl Serialize for WindowPlacement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { position, size, maximized, fullscreen } = self.with_usable_size();
        let window = Window { position: position.map(Into::into), size: size.into(), maximized, fullscreen };
        Saved { placement_version: VERSION, window }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for WindowPlacement {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Window { position, size, maximized, fullscreen } = Saved::deserialize(deserializer)?.window;
        let size = Vec2::from(size);
        if !(size.is_finite() && size.min_element() > 0.0) {
            return Err(D::Error::custom(format_args!(
                "the window's placement has the size {size}, which no window can have, so it is damaged"
            )));
        }
        Ok(Self { position: position.map(IVec2::from), size, maximized, fullscreen })
    }
}
