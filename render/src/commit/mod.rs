//! What paint hands to the compositor.

pub(crate) mod display;
mod item;
mod item_list;
mod reason;

pub(crate) use item::{Item, LayerKey, Properties, largest};
pub(crate) use item_list::ItemList;
pub use reason::LayerReason;
