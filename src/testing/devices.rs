//! The harness's choice of back end, and the devices that it draws with.

use std::cell::OnceCell;

use tilepane_core::text::Fonts;
#[cfg(feature = "gpu")]
use tilepane_render::gpu::{Gpu, GpuBackend, SpareGpu};
use tilepane_render::{Compositor, RenderError};

use crate::{Backend, Result};

type Renderer = Box<dyn tilepane_render::Backend>;

#[derive(Clone)]
pub(super) struct Devices {
    /// The test's own choice.
    pub(super) asked_for: Option<Backend>,
    /// Read once, since on Windows that allocates.
    from_environment: OnceCell<Option<Backend>>,
    /// The device, while the back end in use is the gpu one.
    #[cfg(feature = "gpu")]
    gpu: Option<Gpu>,
    /// The device that the cpu back ends share.
    #[cfg(feature = "gpu")]
    spare: SpareGpu,
}

impl Devices {
    pub(super) fn new() -> Self {
        Self {
            asked_for: None,
            from_environment: OnceCell::new(),
            #[cfg(feature = "gpu")]
            gpu: None,
            #[cfg(feature = "gpu")]
            spare: SpareGpu::private(),
        }
    }

    /// Whether the cpu back end has drawn everything.
    pub(super) fn are_unused(&self) -> bool {
        cfg_select! {
            feature = "gpu" => self.gpu.is_none() && !self.spare.is_used(),
            _ => true,
        }
    }

    /// The back end to draw with.
    pub(super) fn wanted(&self) -> Result<Backend> {
        let requested = match (self.asked_for, self.from_environment.get()) {
            (Some(backend), _) => Some(backend),
            (None, Some(&known)) => known,
            (None, None) => {
                let found = Backend::requested(None)?;
                *self.from_environment.get_or_init(|| found)
            }
        };
        match (requested, Backend::ONLY) {
            (Some(Backend::Cpu), Some(Backend::Gpu)) => Err(RenderError::LeftOut("cpu").into()),
            (Some(Backend::Gpu), Some(Backend::Cpu)) => Err(RenderError::LeftOut("gpu").into()),
            (requested, only) => Ok(requested.or(only).unwrap_or(Backend::Cpu)),
        }
    }
}

#[cfg(feature = "gpu")]
impl Devices {
    pub(super) fn new_backend(&self, fonts: Fonts) -> Renderer {
        match &self.gpu {
            Some(gpu) => Box::new(GpuBackend::headless(gpu, fonts)),
            None => cfg_select! {
                feature = "cpu" => Box::new(tilepane_render::cpu::CpuBackend::headless(fonts).with_spare(self.spare.clone())),
                _ => tilepane_render::offscreen::standby(fonts),
            },
        }
    }

    /// Starts or stops the device to suit the back end that is wanted, or rebuilds a lost one. Says whether it did.
    pub(super) fn prepare(&mut self, in_use: &Compositor) -> Result<bool> {
        let wants_gpu = self.wanted()? == Backend::Gpu;
        match in_use.check() {
            Err(RenderError::DeviceLost(_)) if Backend::ONLY.is_some() => self.gpu = Some(Gpu::headless()?),
            Err(RenderError::DeviceLost(_)) => {
                self.gpu = Gpu::headless().ok().filter(|_| wants_gpu);
                self.asked_for = if self.gpu.is_some() { self.asked_for } else { Some(Backend::Cpu) };
            }
            // Only a loss is recovered from. Any other failure is a fault that the test should show.
            Err(failure) => return Err(failure.into()),
            Ok(()) if wants_gpu == self.gpu.is_some() => return Ok(false),
            Ok(()) => self.gpu = wants_gpu.then(Gpu::headless).transpose()?,
        }
        Ok(true)
    }

    pub(super) fn destroy(&self) {
        self.gpu.iter().for_each(Gpu::destroy);
        self.spare.destroy();
    }
}

#[cfg(not(feature = "gpu"))]
impl Devices {
    pub(super) fn new_backend(&self, fonts: Fonts) -> Renderer {
        tilepane_render::offscreen::drawing(fonts)
    }

    pub(super) fn prepare(&mut self, _: &Compositor) -> Result<bool> {
        self.wanted().map(|_| false)
    }

    pub(super) fn destroy(&self) {}
}
