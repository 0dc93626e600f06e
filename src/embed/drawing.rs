//! An embedded UI's pixels, on their way to its host.

use tilepane_core::Image;
use tilepane_render::RenderError;
use tilepane_render::cpu::CpuBackend;
use tilepane_render::gpu::{Gpu, GpuBackend, HostPainter, wgpu};

use super::embedded::Embedded;
use crate::Result;

impl<S> Embedded<S> {
    /// Draws with the host's device from now on. Call it again with a new device after a loss: nothing but
    /// pixels is lost. The device's callbacks stay the host's. Without a device the processor draws.
    pub fn set_device(&mut self, device: &wgpu::Device, queue: &wgpu::Queue) {
        let backend = GpuBackend::headless(&Gpu::of_host(device, queue), self.driver().tree.fonts.clone());
        self.driver_mut().pipeline.compositor.set_backend(Box::new(backend));
        (self.painter, self.is_stale) = (HostPainter::default(), true);
    }

    /// Runs what is due, and redraws what changed in the UI's own picture. Says whether anything did.
    pub fn update(&mut self) -> bool {
        let has_changed = self.redraw();
        self.show_file_dialogs();
        has_changed
    }

    pub(super) fn redraw(&mut self) -> bool {
        self.catch_up();
        self.is_stale = false;
        let driver = self.driver_mut();
        let frames = driver.tree.stats.frames;
        driver.draw();
        driver.tree.stats.frames != frames
    }

    /// Records the drawing of the last [`update`](Self::update)'s picture over the top left of `target`, which
    /// keeps what is in it wherever the UI is transparent.
    ///
    /// Give an `Srgb` or floating-point target `COPY_SRC` usage, or else translucent colours are only close.
    ///
    /// # Errors
    /// If there is no [device](Self::set_device), or colours cannot be drawn on `target`.
    pub fn draw(&mut self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::Texture) -> Result<()> {
        let backend = self.drivers.main().pipeline.compositor.backend();
        let backend = backend.ok_or_else(|| RenderError::Target("call `set_device` first".into()))?;
        Ok(self.painter.paint(backend, encoder, target)?)
    }

    /// The picture on the host's [device](Self::set_device), for its own shaders: premultiplied sRGB values in
    /// `Rgba8Unorm`. An update after a change of size or device makes a new one.
    pub fn texture(&self) -> Option<&wgpu::TextureView> {
        self.driver().pipeline.compositor.backend().map(GpuBackend::window_image)
    }

    /// A copy of the last [`update`](Self::update)'s picture, for a host that does not use wgpu.
    ///
    /// # Errors
    /// If the device fails.
    pub fn image(&mut self) -> Result<Image> {
        let compositor = &mut self.driver_mut().pipeline.compositor;
        let on_processor = compositor.backend().map(CpuBackend::window_image);
        let pixels = on_processor.map_or_else(|| compositor.read_pixels(), Ok)?;
        Ok(Image::from_premultiplied_rgba(pixels.width(), pixels.height(), pixels.into_raw())?)
    }
}
