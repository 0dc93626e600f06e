//! A UI inside something else: a host with its own event loop and device, or another UI.

mod claims;
mod drawing;
mod embedded;
#[cfg(feature = "gpu")]
mod host_device;
mod nested;
mod unsupported;
mod wake;

pub use embedded::Embedded;
pub use nested::{Nested, nested};
