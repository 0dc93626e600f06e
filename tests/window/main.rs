//! The gallery as a process: its command line, and its real window on a private display.
//!
//! These need the programs that `scripts/test` installs, and fail without them.
#![cfg(target_os = "linux")]

mod command_line;
#[path = "../../examples/gallery/app/mod.rs"]
mod gallery;
mod process;
mod twin;
mod wayland;
mod x11;
