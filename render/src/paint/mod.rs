//! The paint and layer passes: a placed tree becomes layers of display items.

mod builder;
pub(crate) mod highlight;
mod items;
mod layering;
pub(crate) mod reason;
mod record;

pub use builder::SceneBuilder;
