//! The paint and layer passes: a placed tree becomes layers of display items.

mod builder;
mod gather;
mod highlight;
mod items;
mod layering;
mod layers;
mod proof;
mod record;
mod stack;
#[cfg(test)]
mod tests;

pub use builder::CommitBuilder;
pub use proof::{Lettering, Proof};
