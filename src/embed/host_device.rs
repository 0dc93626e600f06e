//! An embedded UI on its host's wgpu device.

use tilepane_render::RenderError;
use tilepane_render::gpu::{Gpu, GpuBackend, HostPainter, wgpu};

use super::embedded::Embedded;
use crate::Result;

impl<S> Embedded<S> {
    /// Draws with the host's device from now on. Call it again with a new device after a loss: nothing but
    /// pixels is lost. The device's callbacks stay the host's. Without a device the processor draws.
    pub fn set_device(&mut self, device: &wgpu::Device, queue: &wgpu::Queue) {
        let backend = GpuBackend::headless(&Gpu::of_host(device, queue), self.driver().tree.fonts.clone());
        self.driver_mut().compositor().set_backend(Box::new(backend));
        (self.painter, self.is_stale) = (Some(HostPainter::default()), true);
        self.keep_texture();
    }

    /// Records the drawing of the last [`update`](Self::update)'s picture over the top left of `target`, which
    /// keeps what is in it wherever the UI is transparent.
    ///
    /// Give an `Srgb` or floating-point target `COPY_SRC` usage, or else translucent colours are only close.
    ///
    /// # Errors
    /// If there is no [device](Self::set_device), or colours cannot be drawn on `target`.
    pub fn draw(&mut self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::Texture) -> Result<()> {
        let compositor = self.drivers.main().compositor();
        let backend = compositor.backend();
        let (painter, backend) = self
            .painter
            .as_mut()
            .zip(backend)
            .ok_or_else(|| RenderError::Target("call `set_device` first".into()))?;
        Ok(painter.paint(backend, encoder, target)?)
    }

    /// The picture on the host's [device](Self::set_device), for its own shaders: premultiplied sRGB values in
    /// `Rgba8Unorm`. An update after a change of size or device makes a new one.
    pub fn texture(&self) -> Option<&wgpu::TextureView> {
        self.texture.as_ref()
    }

    /// Copies the handle, since the compositor lends it only while it is locked.
    pub(super) fn keep_texture(&mut self) {
        // A build without the cpu back end draws on a device of its own until it has the host's.
        let texture = self.driver().compositor().backend().map(GpuBackend::window_image).cloned();
        self.texture = texture.filter(|_| self.painter.is_some());
    }
}
