//! Presents the cpu back end's frames through a connection of their own.
//!
//! Only the event loop's thread can flush winit's connection, and every reply on it wakes that thread. Sharing it
//! would cost two more wake-ups for each frame.

use std::sync::Arc;

use tilepane_core::geometry::DeviceRect;
use tilepane_core::glam::IVec2;
use tilepane_render::RenderError;
use tilepane_render::cpu::{Screen, WindowScreen};
use winit::window::Window;
use x11rb::connection::Connection;
use x11rb::xcb_ffi::XCBConnection;

struct X11Screen {
    screen: WindowScreen<Arc<XCBConnection>, Arc<Window>>,
    connection: Arc<XCBConnection>,
}

fn refused(error: impl ToString) -> RenderError {
    RenderError::Surface(error.to_string())
}

pub(crate) fn screen(window: Arc<Window>) -> Result<Box<dyn Screen>, RenderError> {
    let connection = Arc::new(XCBConnection::connect(None).map_err(refused)?.0);
    Ok(Box::new(X11Screen { screen: WindowScreen::new(connection.clone(), window)?, connection }))
}

impl Screen for X11Screen {
    fn show(
        &mut self,
        size: IVec2,
        update: &mut dyn FnMut(&mut [u32], u8) -> Vec<DeviceRect>,
    ) -> Result<(), RenderError> {
        self.screen.show(size, update)?;
        self.connection.flush().map_err(refused)
    }
}
