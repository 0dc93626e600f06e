//! Runs a view without a window, acts on it as a user would, and checks what it shows.
//!
//! ```
//! use tilepane::prelude::*;
//! use tilepane::testing::Harness;
//!
//! let mut app = Harness::new(0, |count, ui| {
//!     if button("Add").show(ui).clicked() {
//!         *count += 1;
//!     }
//! });
//! app.get("Add").click();
//! assert_eq!(*app.state(), 1);
//! ```

mod assistive;
mod audit;
#[cfg(test)]
mod blocked_view;
mod desktop;
mod devices;
mod dump;
mod harness;
mod input;
mod inspect;
mod locate;
mod manager;
mod menus;
mod monkey;
#[cfg(test)]
#[cfg(feature = "cpu")]
mod presenting;
#[cfg(feature = "serde")]
mod remembering;
mod runner;
mod session;
mod snapshot;
mod touch;
mod trace;
mod waiting;
mod widget;

pub use crate::identify::query::{Query, named, role};
pub use audit::{Finding, FindingKind};
pub use desktop::WindowInfo;
pub use harness::Harness;
pub use inspect::LayerInfo;
pub use monkey::{Fault, Monkey, Tally, Turn};
pub use snapshot::{Cause, Snapshot, review};
pub use tilepane_core::host::{NativeItem, NativeItemKind, NativeTray};
pub use tilepane_core::tree::Interaction;
pub use touch::Finger;
pub use widget::Widget;
