//! The device that the cpu back end turns to for what only wgpu can draw.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, Once, PoisonError};

use super::Gpu;
use crate::backend::RenderError;

/// A device that is opened when it is first needed, on any adapter, and again after a loss. Clones share it.
#[derive(Clone, Default)]
pub struct SpareGpu {
    opened: Arc<Mutex<Option<Result<Gpu, RenderError>>>>,
    is_private: bool,
}

/// Opening a device is slow, so all of a program's windows and exports use this one.
static COMMON: LazyLock<SpareGpu> = LazyLock::new(SpareGpu::private);

impl SpareGpu {
    /// One whose device nothing else in the program uses, so that it can be [destroyed](Self::destroy).
    pub fn private() -> Self {
        Self { opened: Arc::default(), is_private: true }
    }

    fn lock(&self) -> MutexGuard<'_, Option<Result<Gpu, RenderError>>> {
        self.opened.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A working device, or the reason that there is none, which the program says once.
    pub fn open(&self) -> Result<Gpu, RenderError> {
        let mut slot = self.lock();
        slot.take_if(|opened| opened.as_ref().is_ok_and(|gpu| gpu.check().is_err()));
        let open = || if self.is_private { Gpu::headless().inspect_err(say_once) } else { COMMON.open() };
        slot.get_or_insert_with(open).clone()
    }

    /// Runs a job that reads its pixels back, and runs it again on a new device if this one is lost meanwhile.
    pub fn run<T>(&self, mut job: impl FnMut(&Gpu) -> Result<T, RenderError>) -> Result<T, RenderError> {
        let gpu = self.open()?;
        job(&gpu).or_else(|failure| match gpu.check() {
            Err(RenderError::DeviceLost(_)) => job(&self.open()?),
            _ => Err(failure),
        })
    }

    /// Whether anything has needed it.
    pub fn is_used(&self) -> bool {
        self.lock().is_some()
    }

    /// Why there is no device, if one has been needed.
    pub fn draw_error(&self) -> Option<RenderError> {
        self.lock().as_ref()?.as_ref().err().cloned()
    }

    /// [Loses](Gpu::destroy) the device, if it is open.
    pub fn destroy(&self) {
        self.lock().iter().flatten().for_each(Gpu::destroy);
    }
}

fn say_once(reason: &RenderError) {
    static SAID: Once = Once::new();
    SAID.call_once(|| tilepane_core::warn(format_args!("effects and viewports are left out: {reason}")));
}
