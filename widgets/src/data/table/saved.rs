//! The saved form of a table's state. Every field is written, so that binary formats can read it too.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::column::{ColumnPin, NARROWEST, WIDEST};
use super::state::{Choices, Settings, TableState};

const VERSION: u64 = 1;

/// The version's name sorts first, so that it is read first even after a tool has sorted the keys.
#[derive(Serialize, Deserialize)]
#[serde(rename = "TableState", expecting = "a table's state")]
struct Saved {
    #[serde(deserialize_with = "known_version")]
    column_state_version: u64,
    columns: Vec<Entry>,
    order: Vec<String>,
    sort: Option<SavedSort>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a column")]
struct Entry {
    id: String,
    width: Option<f32>,
    table_width: Option<f32>,
    resized_at: Option<f32>,
    pin: Option<Pin>,
    hidden: Option<bool>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Pin {
    Start,
    End,
    Unpinned,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a sort")]
struct SavedSort {
    id: String,
    descending: bool,
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    tilepane_core::check_version(deserializer, "the table's state", VERSION)
}

fn restore(Saved { columns, order, sort, .. }: Saved) -> Result<TableState, String> {
    let mut choices = Choices { sort: sort.map(|sort| (sort.id, sort.descending)), ..Choices::default() };
    for Entry { id, width, table_width, resized_at, pin, hidden } in columns {
        if let Some(bad) = [width, table_width, resized_at]
            .into_iter()
            .flatten()
            .find(|width| !(0.0..=f32::MAX).contains(width))
        {
            return Err(format!(
                "the table's state gives the column {id:?} a width of {bad}, so it is damaged"
            ));
        }
        let pin = pin.map(|pin| match pin {
            Pin::Start => Some(ColumnPin::Start),
            Pin::End => Some(ColumnPin::End),
            Pin::Unpinned => None,
        });
        let width = width.map(|width| width.clamp(NARROWEST, WIDEST));
        let [table_width, resized_at] = [table_width, resized_at].map(|then| width.and(then));
        let settings = Settings { width, table_width, resized_at, pin, is_hidden: hidden };
        if choices.columns.insert(id.clone(), settings).is_some() {
            return Err(format!("the table's state has the column {id:?} twice, so it is damaged"));
        }
    }
    let mut state = TableState { choices, ..TableState::default() };
    state.set_order(order);
    Ok(TableState { is_order_partial: false, is_changed: false, ..state })
}

impl Serialize for TableState {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Choices { columns, order, sort } = self.choices.clone();
        let entry = |(id, Settings { width, table_width, resized_at, pin, is_hidden })| {
            let pin = pin.map(|pin| match pin {
                Some(ColumnPin::Start) => Pin::Start,
                Some(ColumnPin::End) => Pin::End,
                None => Pin::Unpinned,
            });
            Entry { id, width, table_width, resized_at, pin, hidden: is_hidden }
        };
        let (columns, sort) = (
            columns.into_iter().map(entry).collect(),
            sort.map(|(id, descending)| SavedSort { id, descending }),
        );
        Saved { column_state_version: VERSION, columns, order, sort }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TableState {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        restore(Saved::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}
