//! The saved form of a plot's state: a version, what each axis shows, and the hidden series.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::projection::Interval;
use super::state::{PlotState, View};

const VERSION: u64 = 1;

/// The version's name sorts first, so that it is read first even after a tool has sorted the keys.
#[derive(Serialize, Deserialize)]
#[serde(rename = "PlotState", expecting = "a plot's state")]
struct Saved {
    #[serde(deserialize_with = "known_version")]
    plot_version: u64,
    series_hidden: Vec<Entry>,
    x: Axis,
    y: Axis,
    y2: Axis,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    name: String,
    /// How many series before it have its name.
    namesakes: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Axis {
    AtRest,
    /// From `origin + min` to `origin + max`, which may have more digits than one number.
    Fixed {
        origin: f64,
        min: f64,
        max: f64,
    },
    Latest {
        length: f64,
    },
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    tilepane_core::check_version(deserializer, "the plot's state", VERSION)
}

impl Axis {
    fn of(view: View) -> Self {
        match view {
            View::AtRest => Self::AtRest,
            View::Fixed(Interval { origin, min, max }) => Self::Fixed { origin, min, max },
            View::Latest(length) => Self::Latest { length },
        }
    }

    fn view<E: Error>(self, name: &str) -> Result<View, E> {
        let damage = match self {
            Self::AtRest => return Ok(View::AtRest),
            Self::Fixed { origin, min, max }
                if min <= max && [origin, min, max].iter().all(|number| number.is_finite()) =>
            {
                return Ok(View::Fixed(Interval { origin, min, max }));
            }
            Self::Latest { length } if name == "x" && length.is_finite() && length > 0.0 => {
                return Ok(View::Latest(length));
            }
            Self::Fixed { origin, min, max } => {
                format!("goes from {min:?} to {max:?} after {origin:?}, which is no range")
            }
            Self::Latest { length } if name == "x" => {
                format!("follows a length of {length:?}, which is not positive")
            }
            Self::Latest { .. } => "follows the newest data, which only x can".into(),
        };
        Err(E::custom(format_args!("the plot's state is damaged: {name} {damage}")))
    }
}

impl Serialize for PlotState {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [x, y, y2] = self.views.map(Axis::of);
        let series_hidden =
            self.hidden.0.iter().cloned().map(|(name, namesakes)| Entry { name, namesakes }).collect();
        Saved { plot_version: VERSION, series_hidden, x, y, y2 }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for PlotState {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (Saved { series_hidden, x, y, y2, .. }, mut state) =
            (Saved::deserialize(deserializer)?, Self::new());
        state.views = [x.view("x")?, y.view("y")?, y2.view("y2")?];
        state.hidden.0.extend(series_hidden.into_iter().map(|entry| (entry.name, entry.namesakes)));
        Ok(state)
    }
}
