//! The device, and making, filling and reading its textures.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use image::RgbaImage;
use tilepane_core::glam::IVec2;
use wgpu::{TextureFormat, TextureUsages};

use super::effect_cache::EffectCache;
use super::pipelines::Pipelines;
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
    /// Whether the adapter runs on the processor.
    pub(super) is_software: bool,
    failure: Arc<Mutex<Option<RenderError>>>,
}

/// A texture that quads can be drawn from.
#[derive(Clone)]
pub(super) struct Texture {
    pub(super) view: wgpu::TextureView,
    pub(super) binding: wgpu::BindGroup,
}

impl Texture {
    pub(super) fn size(&self) -> IVec2 {
        IVec2::new(self.view.texture().width() as i32, self.view.texture().height() as i32)
    }
}

fn extent(size: IVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x as u32, height: size.y as u32, depth_or_array_layers: 1 }
}

fn corner(view: &wgpu::TextureView, at: IVec2) -> wgpu::TexelCopyTextureInfo<'_> {
    let origin = wgpu::Origin3d { x: at.x as u32, y: at.y as u32, z: 0 };
    wgpu::TexelCopyTextureInfo { origin, ..view.texture().as_image_copy() }
}

pub(super) fn copy_texture(
    encoder: &mut wgpu::CommandEncoder,
    (source, from): (&wgpu::TextureView, IVec2),
    (target, to): (&wgpu::TextureView, IVec2),
    size: IVec2,
) {
    encoder.copy_texture_to_texture(corner(source, from), corner(target, to), extent(size));
}

/// Starts wgpu, heeding its environment variables such as `WGPU_BACKEND`.
pub(super) fn instance(mut descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
    // The drivers' own validation layers would make every debug build slow to start.
    descriptor.flags = wgpu::InstanceFlags::empty();
    wgpu::Instance::new(descriptor.with_env())
}

pub(super) fn find_adapter(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface>,
) -> Result<wgpu::Adapter, RenderError> {
    let options = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::LowPower),
        compatible_surface: surface,
        ..Default::default()
    };
    pollster::block_on(instance.request_adapter(&options))
        .map_err(|error| RenderError::NoAdapter(error.to_string()))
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
            is_software: device.adapter_info().device_type == wgpu::DeviceType::Cpu,
            device,
            queue,
            format,
            failure,
        }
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

    pub(super) fn texture(
        &self,
        label: &str,
        size: IVec2,
        format: TextureFormat,
        usage: TextureUsages,
        sample_count: u32,
    ) -> wgpu::TextureView {
        let descriptor = wgpu::TextureDescriptor {
            label: Some(label),
            size: extent(size),
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        };
        self.device.create_texture(&descriptor).create_view(&Default::default())
    }

    /// A texture that is filled by [`write`](Self::write).
    pub(super) fn upload_target(&self, label: &str, size: IVec2, format: TextureFormat) -> wgpu::TextureView {
        self.texture(label, size, format, TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST, 1)
    }

    pub(super) fn render_target(&self, label: &str, size: IVec2) -> Texture {
        let usage = TextureUsages::TEXTURE_BINDING
            | TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::COPY_SRC
            | TextureUsages::COPY_DST;
        self.bind(self.texture(label, size, self.format, usage, 1))
    }

    pub(super) fn bind(&self, view: wgpu::TextureView) -> Texture {
        Texture { binding: self.pipelines.bind_source(&self.device, &view), view }
    }

    /// Copies tightly packed rows into part of a texture, before anything that is submitted next.
    pub(super) fn write(&self, view: &wgpu::TextureView, position: IVec2, size: IVec2, bytes: &[u8]) {
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some((bytes.len() / size.y as usize) as u32),
            ..Default::default()
        };
        self.queue.write_texture(corner(view, position), bytes, layout, extent(size));
    }

    /// Waits for the device, and copies a render target back.
    pub(super) fn read(&self, texture: &Texture) -> Result<RgbaImage, RenderError> {
        let failed = |error: &dyn std::error::Error| RenderError::Device(error.to_string());
        let size = texture.size().as_uvec2();
        let stride = (size.x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("read back"),
            size: u64::from(stride) * u64::from(size.y),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(
            texture.view.texture().as_image_copy(),
            destination,
            extent(texture.size()),
        );
        self.queue.submit([encoder.finish()]);

        // Another thread that polls the shared device may be the one to run the callback.
        let (sender, mapped) = std::sync::mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| failed(&error))?;
        self.check()?;
        mapped.recv().map_err(|error| failed(&error))?.map_err(|error| failed(&error))?;

        let bytes = buffer.get_mapped_range(..).map_err(|error| failed(&error))?;
        let mut image = RgbaImage::new(size.x, size.y);
        for (row, padded) in
            image.chunks_exact_mut(size.x as usize * 4).zip(bytes.chunks_exact(stride as usize))
        {
            row.copy_from_slice(&padded[..row.len()]);
        }
        if texture.view.texture().format() == TextureFormat::Bgra8Unorm {
            image.pixels_mut().for_each(|pixel| pixel.0.swap(0, 2));
        }
        Ok(image)
    }
}

/// A vertex buffer that is filled again for each submission.
#[derive(Default)]
pub(super) struct VertexBuffer(Option<wgpu::Buffer>);

impl VertexBuffer {
    /// Puts the parts in it, one after another.
    pub(super) fn fill(&mut self, gpu: &Gpu, parts: &[&[u8]]) -> &wgpu::Buffer {
        let size = parts.iter().map(|part| part.len() as u64).sum::<u64>();
        self.0.take_if(|buffer| buffer.size() < size);
        let buffer = self.0.get_or_insert_with(|| {
            gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("vertices"),
                size: size.next_power_of_two().max(4096),
                usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        let staging =
            wgpu::BufferSize::new(size).and_then(|size| gpu.queue.write_buffer_with(buffer, 0, size));
        if let Some(mut staging) = staging {
            let mut start = 0;
            for part in parts {
                staging.slice(start..start + part.len()).copy_from_slice(part);
                start += part.len();
            }
        }
        buffer
    }
}
