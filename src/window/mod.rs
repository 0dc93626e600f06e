//! The winit host. It sleeps until input, a wake or a deadline, and presents only frames that changed.
//!
//! Three parts talk through `messages` and `handover`: the `event_loop` owns the real windows, the `program` runs the
//! view and draws its frames, and the compositor's thread in `shared` draws while the view is late.

mod bridge;
mod event_loop;
mod file_drop;
mod frame;
mod frame_theme;
mod handover;
mod ime;
mod in_turn;
mod input;
#[cfg(test)]
#[cfg(feature = "cpu")]
mod interleaving;
mod keyboard;
mod lone_alt;
mod managed;
mod menus;
mod messages;
mod native_window;
mod open_window;
mod options;
mod pacer;
mod placing;
mod platform;
mod presenter;
mod program;
mod renderers;
#[cfg(test)]
mod sequences;
mod settings;
mod shared;
mod stack;
mod threaded;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod wayland;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod x11;

use crate::drivers::View;
use crate::{Backend, Error, Result};
pub use bridge::WinitBridge;
pub(crate) use options::{Attendant, NativeOptions, Options};
pub use winit;

pub(crate) fn run(mut options: Options, view: &mut View, attendant: &mut Attendant) -> Result<()> {
    options.native.backend = Backend::requested(options.native.backend)?;
    let usable = |number: f32| number.is_finite() && number > 0.0;
    let (size, scale) = (options.size, options.native.scale.unwrap_or(1.0));
    if !(usable(size.x) && usable(size.y) && usable(scale)) {
        return Err(Error::Window(format!(
            "its size and scale must be positive, but are {size} and {scale}"
        )));
    }
    let min_size = options.settings.min_size;
    if !(min_size.is_finite() && min_size.min_element() >= 0.0) {
        return Err(Error::Window(format!("its minimum size cannot be {min_size}")));
    }
    if cfg!(target_os = "macos") {
        in_turn::run(&options, view, attendant)
    } else {
        threaded::run(&options, view, attendant)
    }
}
