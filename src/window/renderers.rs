//! Chooses a window's back end, and replaces one that fails.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tilepane_core::text::Fonts;
use tilepane_render::cpu::{CpuBackend, WindowScreen};
use tilepane_render::gpu::GpuBackend;
use tilepane_render::{Compositor, RenderError};
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use crate::Backend;

/// A device that fails again this soon is not worth a third try.
const PROBATION: Duration = Duration::from_secs(30);

type Renderer = Box<dyn tilepane_render::Backend>;

pub(super) struct Renderers {
    display: OwnedDisplayHandle,
    window: Arc<Window>,
    fonts: Fonts,
    requested: Option<Backend>,
    in_use: Backend,
    last_failure: Option<Instant>,
}

impl Renderers {
    pub(super) fn new(
        display: OwnedDisplayHandle,
        window: Arc<Window>,
        fonts: Fonts,
        requested: Option<Backend>,
    ) -> Self {
        Self { display, window, fonts, requested, in_use: Backend::Cpu, last_failure: None }
    }

    pub(super) fn first(&mut self) -> Result<Renderer, RenderError> {
        match self.requested {
            Some(Backend::Cpu) => self.cpu("it was asked for"),
            Some(Backend::Gpu) => self.gpu("it was asked for"),
            None => self.gpu("there is a hardware adapter").or_else(|refusal| self.cpu(&refusal.to_string())),
        }
    }

    /// Gives the compositor a new device, or the cpu back end. A failure of that one is final.
    pub(super) fn replace(
        &mut self,
        compositor: &mut Compositor,
        failure: RenderError,
    ) -> Result<(), RenderError> {
        if self.in_use == Backend::Cpu {
            return Err(failure);
        }
        log::warn!("{failure}");
        // A window takes only one surface at a time, so the old back end goes first.
        compositor.set_backend(Box::new(CpuBackend::headless(self.fonts.clone())));
        let failed_lately =
            self.last_failure.replace(Instant::now()).is_some_and(|last| last.elapsed() < PROBATION);
        compositor.set_backend(match failed_lately {
            true => self.cpu("the graphics device keeps failing")?,
            false => self.gpu("its device was rebuilt").or_else(|refusal| self.cpu(&refusal.to_string()))?,
        });
        Ok(())
    }

    fn gpu(&mut self, reason: &str) -> Result<Renderer, RenderError> {
        let allow_software = self.requested == Some(Backend::Gpu);
        let backend = GpuBackend::for_window(
            self.display.clone(),
            self.window.clone(),
            self.fonts.clone(),
            allow_software,
        )?;
        log::info!("using the gpu back end, because {reason}");
        self.in_use = Backend::Gpu;
        Ok(Box::new(backend))
    }

    fn cpu(&mut self, reason: &str) -> Result<Renderer, RenderError> {
        let screen = WindowScreen::new(self.window.clone())?;
        log::info!("using the cpu back end, because {reason}");
        self.in_use = Backend::Cpu;
        Ok(Box::new(CpuBackend::for_screen(self.fonts.clone(), Box::new(screen))))
    }
}
