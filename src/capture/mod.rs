//! Pictures of one subtree of a driver, for every form of export.

mod error;
mod exported;
mod framing;
mod requests;
mod shot;

pub use error::ExportError;
pub use exported::Exported;
pub(crate) use framing::{Framing, LONGEST_SIDE};
pub(crate) use requests::ExportRequest;
pub(crate) use shot::Shot;
