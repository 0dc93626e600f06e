//! Presents the window image. A swapchain keeps nothing, so each frame is a copy of the whole image,
//! and the damage goes along as a hint.

use std::fmt::Debug;
use std::sync::Arc;

use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use tilepane_core::geometry::DeviceRect;
use tilepane_core::route::Platform;
use wgpu::util::TextureBlitter;
use wgpu::{CurrentSurfaceTexture, TextureFormat, TextureUsages};

use super::choice::{may_have_gpu, search_order};
use super::device::{Gpu, find_adapter, instance};
use super::texture::Texture;
use crate::backend::RenderError;

pub(super) struct WindowSurface {
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    is_configured: bool,
    /// For surfaces that cannot be copied to.
    blitter: Option<TextureBlitter>,
}

/// The device that a program's windows draw with. The first to open fills it, as does the first after a loss.
#[derive(Default)]
pub struct SharedDevice(Option<(wgpu::Instance, wgpu::Adapter, Gpu)>);

impl WindowSurface {
    pub(super) fn open(
        display: impl HasDisplayHandle + Debug + Send + Sync + 'static,
        window: impl HasWindowHandle + HasDisplayHandle + Clone + Send + Sync + 'static,
        allow_software: bool,
        shared: &mut SharedDevice,
    ) -> Result<(Gpu, Self), RenderError> {
        // A device that was lost is worth another try, but one that refused a shader would do so again.
        let refused =
            shared.0.as_ref().filter(|(.., gpu)| matches!(gpu.check(), Err(RenderError::Device(_))));
        let order = search_order(Platform::HOST, refused.map(|(_, adapter, _)| adapter.get_info().backend));
        if let Some((instance, adapter, gpu)) = shared.0.take().filter(|(.., gpu)| gpu.check().is_ok())
            && let Ok(surface) = instance.create_surface(window.clone())
            && surface.get_capabilities(&adapter).formats.contains(&gpu.format)
        {
            let surface = Self::new(surface, &adapter, &gpu)?;
            shared.0 = Some((instance, adapter, gpu.clone()));
            return Ok((gpu, surface));
        }
        let display = Arc::new(display);
        let connect = |backends, allow_software: bool| {
            let descriptor = wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display.clone()));
            let instance = instance(wgpu::InstanceDescriptor { backends, ..descriptor });
            let surface = instance.create_surface(window.clone()).map_err(|error| {
                // With no driver at all, making the surface is what fails first.
                find_adapter(&instance, None).err().unwrap_or_else(|| RenderError::Surface(error.to_string()))
            })?;
            let adapter = find_adapter(&instance, Some(&surface))?;
            let info = adapter.get_info();
            if info.device_type == wgpu::DeviceType::Cpu && !allow_software {
                return Err(RenderError::SoftwareAdapter(info.name));
            }
            Ok((instance, surface, adapter))
        };
        let search = |allow_software| {
            order[1..].iter().fold(connect(order[0], allow_software), |found, &backends| {
                found.or_else(|first| {
                    connect(backends, allow_software)
                        .map_err(|next| if matches!(first, RenderError::NoAdapter(_)) { next } else { first })
                })
            })
        };
        // A GPU that has only OpenGL is still better than a software driver.
        let hardware = (allow_software && may_have_gpu()).then(|| search(false).ok()).flatten();
        let (instance, surface, adapter) = hardware.map_or_else(|| search(allow_software), Ok)?;
        let capabilities = surface.get_capabilities(&adapter);
        let unsupported = || {
            RenderError::Surface(format!("it offers no plain 8-bit format, only {:?}", capabilities.formats))
        };
        let plain =
            |format: &TextureFormat| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm);
        let format = capabilities.formats.iter().copied().find(plain).ok_or_else(unsupported)?;
        let gpu = Gpu::open(&adapter, format)?;
        let surface = Self::new(surface, &adapter, &gpu)?;
        shared.0 = Some((instance, adapter, gpu.clone()));
        Ok((gpu, surface))
    }

    fn new(surface: wgpu::Surface<'static>, adapter: &wgpu::Adapter, gpu: &Gpu) -> Result<Self, RenderError> {
        let (capabilities, format) = (surface.get_capabilities(adapter), gpu.format);
        let unsupported = || RenderError::Surface("the graphics adapter cannot present to it".into());
        let can_copy = capabilities.usages.contains(TextureUsages::COPY_DST);
        let configuration = wgpu::SurfaceConfiguration {
            usage: TextureUsages::RENDER_ATTACHMENT | (capabilities.usages & TextureUsages::COPY_DST),
            format,
            present_mode: wgpu::PresentMode::AutoVsync,
            desired_maximum_frame_latency: 1,
            alpha_mode: wgpu::CompositeAlphaMode::Auto,
            ..surface.get_default_config(adapter, 1, 1).ok_or_else(unsupported)?
        };
        let blitter = (!can_copy).then(|| TextureBlitter::new(&gpu.device, format));
        Ok(Self { surface, configuration, is_configured: false, blitter })
    }

    pub(super) fn present(
        &mut self,
        gpu: &Gpu,
        image: &Texture,
        damage: &[DeviceRect],
    ) -> Result<bool, RenderError> {
        let size = image.size().as_uvec2();
        self.is_configured &= (self.configuration.width, self.configuration.height) == (size.x, size.y);
        (self.configuration.width, self.configuration.height) = (size.x, size.y);
        let is_new = !std::mem::replace(&mut self.is_configured, true);
        if is_new {
            self.surface.configure(&gpu.device, &self.configuration);
        }
        let frame = match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) => frame,
            CurrentSurfaceTexture::Suboptimal(frame) => {
                self.is_configured = is_new;
                frame
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => return Ok(false),
            CurrentSurfaceTexture::Lost if is_new => {
                return Err(RenderError::Surface("its surface was lost".into()));
            }
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Lost => {
                self.is_configured = false;
                return if is_new { Ok(false) } else { self.present(gpu, image, damage) };
            }
            CurrentSurfaceTexture::Validation => return gpu.check().map(|()| false),
        };

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        match &self.blitter {
            Some(blitter) => blitter.copy(
                &gpu.device,
                &mut encoder,
                &image.view,
                &frame.texture.create_view(&Default::default()),
            ),
            None => encoder.copy_texture_to_texture(
                image.view.texture().as_image_copy(),
                frame.texture.as_image_copy(),
                frame.texture.size(),
            ),
        }
        gpu.queue.submit([encoder.finish()]);
        // No rectangles means all of it, which a new swapchain needs.
        let rects = damage.iter().filter(|_| !is_new).map(|rect| {
            let (corner, size) = (rect.min.as_uvec2(), rect.size().as_uvec2());
            wgpu::Rect { x: corner.x, y: corner.y, w: size.x, h: size.y }
        });
        gpu.queue.present_with_damage(frame, &rects.collect::<Vec<_>>());
        Ok(true)
    }
}
