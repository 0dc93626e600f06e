//! Which GPU device a window's viewports draw with.

use tilepane_core::tree::Waker;
pub(crate) use tilepane_render::gpu::DeviceSource;
use tilepane_render::gpu::{Gpu, GpuBackend};
use tilepane_render::{Compositor, RenderError};

/// What a window's viewports were last given, and how to make them ask again.
pub(crate) struct DeviceUse {
    /// `None` if the window had no back end with a device yet.
    pub(crate) device: Option<Result<Gpu, RenderError>>,
    pub(crate) waker: Waker,
}

impl DeviceUse {
    /// Whether `source` would now give them something else.
    pub(crate) fn is_outdated(&self, source: &DeviceSource) -> bool {
        match (&self.device, source.open()) {
            (Some(Ok(old)), Ok(new)) => !old.is_same(&new),
            (Some(Err(_)), Err(_)) => false,
            _ => true,
        }
    }
}

/// Where the device that suits a compositor's back end comes from.
pub(crate) fn device_source(compositor: &Compositor) -> Option<DeviceSource> {
    let source = compositor.backend().map(GpuBackend::device_source);
    #[cfg(feature = "cpu")]
    let source = source.or_else(|| compositor.backend().map(tilepane_render::cpu::CpuBackend::device_source));
    source
}
