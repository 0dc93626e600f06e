//! What winit does not do or tell on X11, mostly through connections of tilepane's own.

mod input_server;
mod lost;
mod manager;
#[cfg(feature = "cpu")]
mod screen;

pub(crate) use input_server::InputServer;
pub(crate) use lost::on_lost_display;
pub(crate) use manager::WindowManager;
#[cfg(feature = "cpu")]
pub(crate) use screen::screen;
