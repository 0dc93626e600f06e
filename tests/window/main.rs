//! The gallery as a process: its command line, and its real window on a private display.
//!
//! These need the programs that `scripts/test` installs, and fail without them.
#![cfg(target_os = "linux")]

mod accessibility;
mod blocking;
mod clipboard;
mod command_line;
mod commands;
mod desktop;
mod display;
mod dragging;
mod embedding;
mod event_loop;
mod file_drop;
mod frames;
#[path = "../../examples/gallery/app/mod.rs"]
mod gallery;
mod glyphs;
mod input_method;
mod inspector;
mod keyboard;
mod large;
mod locales;
mod manager;
mod portal;
mod process;
mod recording;
mod screen_reader;
mod stopped_services;
mod subject;
mod sway;
mod system_fonts;
mod touch;
mod touch_screen;
mod tray;
mod twin;
mod wayland;
mod wayland_clipboard;
mod wayland_frames;
mod weston;
mod windows;
mod wine;
mod x11;
