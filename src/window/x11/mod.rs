//! What winit does not tell of X11, learnt through connections of tilepane's own.

mod input_server;
mod manager;

pub(crate) use input_server::InputServer;
pub(crate) use manager::WindowManager;
