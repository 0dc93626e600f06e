//! Keeps a serde value and the main window's placement from one start to the next.

mod datum;
mod disk;
mod format;
mod keeper;
mod problem;
mod settings;
mod store;

pub(crate) use disk::usual_folder;
pub(crate) use keeper::Keeper;
pub use problem::MemoryError;
pub use settings::Memory;
