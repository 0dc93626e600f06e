//! A UI inside something else: a host with its own event loop and device, or another UI.

mod alarm;
mod claims;
mod drawing;
mod embedded;
mod errors;
#[cfg(feature = "gpu")]
mod host_device;
mod nested;

pub use embedded::Embedded;
pub use nested::{Nested, nested};
