//! Finding an adapter, opening its device, and noticing when that fails.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use tilepane_core::route::Platform;
use wgpu::{PowerPreference, TextureFormat};

use super::choice::{may_have_gpu, power_preference};
use super::effect_cache::EffectCache;
use super::pipelines::Pipelines;
use super::work::Work;
use crate::backend::RenderError;

/// A device with tilepane's pipelines. Clones share it.
#[derive(Clone)]
pub struct Gpu {
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    pub(super) pipelines: Arc<Pipelines>,
    effects: Arc<Mutex<EffectCache>>,
    /// Of everything that is drawn into. It is the window's, so that presenting can be a plain copy.
    pub(super) format: TextureFormat,
    failure: Arc<Mutex<Option<RenderError>>>,
    pub(super) work: Arc<Work>,
}

/// Starts wgpu, heeding its environment variables such as `WGPU_BACKEND`.
pub(super) fn instance(mut descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
    // The drivers' own validation layers would make every debug build slow to start. Without this check of
    // wgpu's, a viewport's indirect calls could read out of bounds, and DirectX 12 would give them wrong built-ins.
    descriptor.flags = wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL;
    // Once a swapchain has been made of a window itself, the cpu back end can never again be seen in it.
    descriptor.backend_options.dx12.presentation_system = wgpu::Dx12SwapchainKind::DxgiFromVisual;
    wgpu::Instance::new(descriptor.with_env())
}

pub(super) fn find_adapter(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface>,
) -> Result<wgpu::Adapter, RenderError> {
    let find = |power_preference| {
        let options = wgpu::RequestAdapterOptions {
            power_preference,
            compatible_surface: surface,
            ..Default::default()
        };
        pollster::block_on(instance.request_adapter(&options))
            .map_err(|error| RenderError::NoAdapter(error.to_string()))
    };
    let preference = PowerPreference::from_env().unwrap_or(power_preference(Platform::HOST));
    let adapter = find(preference)?;
    // The system's order can put a software driver first.
    let may_have_better =
        preference == PowerPreference::None && adapter.get_info().device_type == wgpu::DeviceType::Cpu;
    if may_have_better && may_have_gpu() { find(PowerPreference::LowPower) } else { Ok(adapter) }
}

impl Gpu {
    /// A new device that draws to no window.
    pub fn headless() -> Result<Self, RenderError> {
        // Loading the drivers is slow, and some do not survive being unloaded while another thread loads them.
        static ADAPTER: OnceLock<Result<wgpu::Adapter, RenderError>> = OnceLock::new();
        let find = |backends| {
            let descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
            find_adapter(&instance(wgpu::InstanceDescriptor { backends, ..descriptor }), None)
        };
        let shared = ADAPTER.get_or_init(|| find(wgpu::Backends::all())).clone()?;
        // An OpenGL adapter is one context, whose vertex array is unbound when another of its devices is dropped.
        let is_gl = shared.get_info().backend == wgpu::Backend::Gl;
        let adapter = if is_gl { find(wgpu::Backends::GL)? } else { shared };
        Self::open(&adapter, TextureFormat::Rgba8Unorm)
    }

    /// Draws with a host's device, whose callbacks stay the host's. So [`check`](crate::Backend::check) finds nothing.
    pub fn of_host(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self::new(device.clone(), queue.clone(), TextureFormat::Rgba8Unorm, Arc::default())
    }

    fn new(
        device: wgpu::Device,
        queue: wgpu::Queue,
        format: TextureFormat,
        failure: Arc<Mutex<Option<RenderError>>>,
    ) -> Self {
        Self {
            pipelines: Arc::new(Pipelines::new(&device, format)),
            effects: Arc::new(Mutex::new(EffectCache::new(&device))),
            device,
            queue,
            format,
            failure,
            work: Arc::default(),
        }
    }

    /// The same device, for a back end whose work is not to be mixed up with that of others.
    pub(super) fn counting_apart(self) -> Self {
        Self { work: Arc::default(), ..self }
    }

    /// Loses the device, as a driver reset or a suspend can.
    pub fn destroy(&self) {
        self.device.destroy();
        // The loss is reported once the queued work has ended.
        let _ = self.device.poll(wgpu::PollType::wait_indefinitely());
    }

    pub(super) fn open(adapter: &wgpu::Adapter, format: TextureFormat) -> Result<Self, RenderError> {
        let info = adapter.get_info();
        log::info!("the gpu device is {} on {}", info.name, info.backend);
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("tilepane"),
            // tilepane needs only those of WebGL 2, but viewports may want storage buffers and compute passes.
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let request = pollster::block_on(adapter.request_device(&descriptor));
        let (device, queue) = request.map_err(|error| RenderError::Device(error.to_string()))?;

        let failure = Arc::new(Mutex::new(None));
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error| {
            on_error
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .get_or_insert(RenderError::Device(error.to_string()));
        }));
        // A loss explains whatever errors came just before the news of it.
        device.set_device_lost_callback(move |reason, message| {
            let cause = format!("{reason:?} {message}").trim_end().to_lowercase();
            *on_loss.lock().unwrap_or_else(PoisonError::into_inner) = Some(RenderError::DeviceLost(cause));
        });
        Ok(Self::new(device, queue, format, failure))
    }

    /// The first thing that went wrong on the device.
    pub fn check(&self) -> Result<(), RenderError> {
        // Polling is what delivers the news of a loss, and it fails for the same reason.
        let _ = self.device.poll(wgpu::PollType::Poll);
        self.failure.lock().unwrap_or_else(PoisonError::into_inner).clone().map_or(Ok(()), Err)
    }

    pub(super) fn effects(&self) -> MutexGuard<'_, EffectCache> {
        self.effects.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn max_size(&self) -> i32 {
        self.device.limits().max_texture_dimension_2d as i32
    }
}
