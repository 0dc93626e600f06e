//! Lists, groups, accepts and rejects the failures in a snapshot folder. The program `tilepane-review` is built on it.
//!
//! ```
//! use tilepane::testing::review::{Folder, group};
//!
//! # let package = tempfile::tempdir()?;
//! let folder = Folder::of_package(package.path());
//! # std::fs::create_dir_all(folder.path())?;
//! # std::fs::write(folder.path().join("menu.new.txt"), "Button \"Save\"\n")?;
//! for group in group(&folder.failures()?) {
//!     println!("{}", group.title);
//!     for failure in group.failures.iter().filter(|failure| !failure.has_baseline()) {
//!         failure.accept()?;
//!     }
//! }
//! folder.update_report()?;
//! assert!(folder.failures()?.is_empty());
//! # assert!(folder.path().join("menu.txt").exists());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod failure;
mod files;
mod folder;
mod groups;
mod listing;
mod undo;
mod usage;

pub use failure::{Contents, Failure};
pub use files::ReviewError;
pub use folder::Folder;
pub use groups::{FailureGroup, group};
pub use undo::Undo;
pub use usage::{Baseline, UsageLog};
