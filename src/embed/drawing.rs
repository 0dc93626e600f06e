//! An embedded UI's pixels, on their way to its host.

use tilepane_core::Image;

use super::embedded::Embedded;
use crate::Result;

impl<S> Embedded<S> {
    /// Runs what is due, and redraws what changed in the UI's own picture. Says whether anything did.
    pub fn update(&mut self) -> bool {
        self.use_own_clipboard();
        self.release_pastes();
        let has_changed = self.redraw();
        self.show_file_dialogs();
        has_changed
    }

    pub(super) fn redraw(&mut self) -> bool {
        self.driver_mut().ensure_backend();
        self.catch_up();
        self.is_stale = false;
        let driver = self.driver_mut();
        let frames = driver.tree.stats.frames;
        driver.draw();
        let has_changed = driver.tree.stats.frames != frames;
        #[cfg(feature = "gpu")]
        self.keep_texture();
        has_changed
    }

    /// A copy of the last [`update`](Self::update)'s picture, for a host that does not use wgpu.
    ///
    /// # Errors
    /// If the device fails.
    pub fn image(&mut self) -> Result<Image> {
        let pixels = self.driver_mut().compositor().read_what_is_drawn()?;
        Ok(Image::from_premultiplied_rgba(pixels.width(), pixels.height(), pixels.into_raw())?)
    }
}
