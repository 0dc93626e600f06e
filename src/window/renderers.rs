//! Chooses a window's back end, and replaces one that fails.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tilepane_core::text::Fonts;
use tilepane_render::RenderError;
#[cfg(feature = "cpu")]
use tilepane_render::cpu::CpuBackend;
#[cfg(feature = "gpu")]
use tilepane_render::gpu::{GpuBackend, SharedDevice, may_have_gpu};
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use super::messages::Renderer;
use crate::Backend;

/// A device that fails again this soon is not worth a third try.
const PROBATION: Duration = Duration::from_secs(30);

/// What the back ends of all the windows have in common.
pub(super) struct Graphics {
    requested: Option<Backend>,
    #[cfg(feature = "gpu")]
    device: (OwnedDisplayHandle, SharedDevice),
    /// Why the first window could not have the gpu. Looking again for each would only be slow.
    error: Option<String>,
}

impl Graphics {
    #[cfg(feature = "gpu")]
    pub(super) fn new(display: OwnedDisplayHandle, requested: Option<Backend>) -> Self {
        let error =
            (requested.is_none() && !may_have_gpu()).then(|| "the machine has no graphics device".into());
        Self { requested, device: (display, SharedDevice::default()), error }
    }

    #[cfg(not(feature = "gpu"))]
    pub(super) fn new(_: OwnedDisplayHandle, requested: Option<Backend>) -> Self {
        Self { requested, error: Some("the build has no other".into()) }
    }
}

pub(super) struct Renderers {
    window: Arc<Window>,
    fonts: Fonts,
    in_use: Backend,
    last_failure: Option<Instant>,
}

impl Renderers {
    pub(super) fn new(window: Arc<Window>, fonts: Fonts) -> Self {
        Self { window, fonts, in_use: Backend::Cpu, last_failure: None }
    }

    pub(super) fn first(&mut self, graphics: &mut Graphics) -> Result<Renderer, RenderError> {
        match (graphics.requested, &graphics.error) {
            (Some(Backend::Cpu), _) => self.cpu("it was asked for"),
            (Some(Backend::Gpu), _) => self.gpu("it was asked for", graphics),
            (None, _) if Backend::ONLY == Some(Backend::Gpu) => self.gpu("the build has no other", graphics),
            (None, Some(error)) => self.cpu(error),
            (None, None) => self
                .gpu("there is a hardware adapter", graphics)
                .or_else(|error| self.cpu(graphics.error.insert(error.to_string()))),
        }
    }

    /// A new device or the cpu back end, for one that has failed or else is too small. A failure of the cpu back end
    /// is final. The old one must have been dropped.
    pub(super) fn replace(
        &mut self,
        failure: Option<RenderError>,
        graphics: &mut Graphics,
    ) -> Result<Renderer, RenderError> {
        let Some(failure) = failure else {
            return self.cpu("the window is larger than the device's textures");
        };
        if self.in_use == Backend::Cpu {
            return Err(failure);
        }
        log::warn!("{failure}");
        let failed_lately =
            self.last_failure.replace(Instant::now()).is_some_and(|last| last.elapsed() < PROBATION);
        let rebuilt = if failed_lately { Err(failure) } else { self.gpu("its device was rebuilt", graphics) };
        rebuilt.or_else(|error| match error {
            _ if Backend::ONLY.is_some() => Err(error),
            _ if failed_lately => self.cpu("the graphics device keeps failing"),
            _ => self.cpu(&error.to_string()),
        })
    }

    #[cfg(not(feature = "gpu"))]
    fn gpu(&mut self, _: &str, _: &mut Graphics) -> Result<Renderer, RenderError> {
        Err(RenderError::LeftOut("gpu"))
    }

    #[cfg(feature = "gpu")]
    fn gpu(&mut self, reason: &str, graphics: &mut Graphics) -> Result<Renderer, RenderError> {
        let allow_software = graphics.requested.or(Backend::ONLY) == Some(Backend::Gpu);
        let (display, device) = &mut graphics.device;
        let backend = GpuBackend::for_window(
            display.clone(),
            self.window.clone(),
            self.fonts.clone(),
            allow_software,
            device,
        )?;
        log::info!("using the gpu back end, because {reason}");
        self.in_use = Backend::Gpu;
        Ok(Renderer { kind: self.in_use, backend: Box::new(backend) })
    }

    #[cfg(not(feature = "cpu"))]
    fn cpu(&mut self, _: &str) -> Result<Renderer, RenderError> {
        Err(RenderError::LeftOut("cpu"))
    }

    #[cfg(feature = "cpu")]
    fn cpu(&mut self, reason: &str) -> Result<Renderer, RenderError> {
        let screen = super::platform::screen(self.window.clone())?;
        log::info!("using the cpu back end, because {reason}");
        self.in_use = Backend::Cpu;
        Ok(Renderer {
            kind: self.in_use,
            backend: Box::new(CpuBackend::for_screen(self.fonts.clone(), screen)),
        })
    }
}
