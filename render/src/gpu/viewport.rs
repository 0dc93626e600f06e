//! The textures that a program's own passes draw into, and how each back end gets their pixels.

use std::sync::{Arc, OnceLock};

use tilepane_core::glam::UVec2;
use tilepane_core::{Color, ExternalTexture, Image};
use wgpu::{ErrorFilter, TextureFormat, TextureUsages};

use super::texture::Texture;
use super::{Gpu, SpareGpu};
use crate::backend::RenderError;

/// A larger viewport is drawn smaller and stretched, since its textures would take gigabytes.
const LONGEST_SIDE: i32 = 8192;

/// Where a back end's viewports get their device.
#[derive(Clone)]
pub enum DeviceSource {
    /// The one that it draws everything with.
    Own(Gpu),
    /// One that it opens only for them.
    Spare(SpareGpu),
}

impl DeviceSource {
    /// The device, or the reason that there is none.
    pub fn open(&self) -> Result<Gpu, RenderError> {
        match self {
            Self::Own(gpu) => Ok(gpu.clone()),
            Self::Spare(spare) => spare.open(),
        }
    }
}

/// What a viewport's passes draw with. The encoder is submitted when they return.
#[non_exhaustive]
pub struct ViewportFrame<'a> {
    /// The device that the set-up function was given.
    pub device: &'a wgpu::Device,
    /// Its queue.
    pub queue: &'a wgpu::Queue,
    /// Takes the passes.
    pub encoder: &'a mut wgpu::CommandEncoder,
    /// The picture, in sRGB values that are multiplied by alpha. It holds the last frame unless the size changed.
    pub color: &'a wgpu::TextureView,
    /// A depth buffer of the same size.
    pub depth: &'a wgpu::TextureView,
    /// The size of both, in device pixels. Neither side is zero.
    pub size: UVec2,
}

impl ViewportFrame<'_> {
    /// The format of [`color`](Self::color).
    pub const COLOR_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
    /// The format of [`depth`](Self::depth).
    pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

    /// The width over the height.
    pub fn aspect_ratio(&self) -> f32 {
        self.size.x as f32 / self.size.y as f32
    }

    /// Begins a pass that clears the picture to `background`, and has no depth buffer.
    pub fn pass(&mut self, background: Color) -> wgpu::RenderPass<'_> {
        self.begin(background, false)
    }

    /// Begins a pass that clears the picture to `background` and the depth buffer to 1.
    pub fn pass_with_depth(&mut self, background: Color) -> wgpu::RenderPass<'_> {
        self.begin(background, true)
    }

    fn begin(&mut self, background: Color, has_depth: bool) -> wgpu::RenderPass<'_> {
        let [r, g, b, a] = background.premultiplied().as_dvec4().to_array();
        let store = wgpu::StoreOp::Store;
        self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("viewport"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: self.color,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }), store },
            })],
            depth_stencil_attachment: has_depth.then_some(wgpu::RenderPassDepthStencilAttachment {
                view: self.depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}

/// A viewport's textures, and the resources that its program made, on one device.
pub struct Stage<R> {
    gpu: Gpu,
    resources: R,
    targets: Option<(Texture, wgpu::TextureView)>,
}

impl<R> Stage<R> {
    /// Runs `set_up`, and gives wgpu's message if that did something invalid.
    pub fn new(gpu: &Gpu, set_up: impl FnOnce(&wgpu::Device, &wgpu::Queue) -> R) -> Result<Self, String> {
        let resources = guarded(gpu, || set_up(&gpu.device, &gpu.queue))?;
        Ok(Self { gpu: gpu.clone(), resources, targets: None })
    }

    /// Runs and submits the program's passes, and gives wgpu's message if they did something invalid.
    pub fn draw(
        &mut self,
        size: UVec2,
        passes: impl FnOnce(&mut R, &mut ViewportFrame),
    ) -> Result<ExternalTexture, String> {
        let Self { gpu, resources, targets } = self;
        let shrink = (gpu.max_size().min(LONGEST_SIDE) as f64 / f64::from(size.max_element())).min(1.0);
        let sides = (size.as_dvec2() * shrink).as_uvec2().max(UVec2::ONE);
        let size = sides.as_ivec2();
        targets.take_if(|(color, _)| color.size() != size);
        guarded(gpu, || {
            let (color, depth) = targets.get_or_insert_with(|| {
                let drawn = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
                let copied = drawn | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
                (
                    gpu.bind(gpu.texture("viewport", size, ViewportFrame::COLOR_FORMAT, copied, 1)),
                    gpu.texture("viewport depth", size, ViewportFrame::DEPTH_FORMAT, drawn, 1),
                )
            });
            let Gpu { device, queue, .. } = &*gpu;
            let mut encoder = device.create_command_encoder(&Default::default());
            let mut frame = ViewportFrame {
                device,
                queue,
                encoder: &mut encoder,
                color: &color.view,
                depth,
                size: sides,
            };
            passes(resources, &mut frame);
            queue.submit([encoder.finish()]);
            ExternalTexture::new(
                sides,
                Drawn { gpu: gpu.clone(), texture: color.clone(), copy: OnceLock::new() },
            )
        })
    }
}

/// Keeps the errors of a program's own calls from counting as a failure of the device.
fn guarded<T>(gpu: &Gpu, calls: impl FnOnce() -> T) -> Result<T, String> {
    let [memory, internal, validation] =
        [ErrorFilter::OutOfMemory, ErrorFilter::Internal, ErrorFilter::Validation]
            .map(|filter| gpu.device.push_error_scope(filter));
    let result = calls();
    let errors = [validation, internal, memory].map(|scope| pollster::block_on(scope.pop()));
    // Running out of memory explains the invalid uses that follow it.
    errors.into_iter().flatten().next_back().map_or(Ok(result), |error| Err(error.to_string()))
}

/// The handle of an [`ExternalTexture`] that has been drawn.
struct Drawn {
    gpu: Gpu,
    texture: Texture,
    copy: OnceLock<Option<Image>>,
}

/// Stands for the picture of a viewport that has no device, and holds the reason.
pub fn refused_texture(reason: RenderError) -> ExternalTexture {
    ExternalTexture::new(UVec2::ONE, reason)
}

/// The texture's pixels, which are read back once. There are none after its device was lost.
pub(crate) fn read_back(external: &ExternalTexture) -> Option<&Image> {
    let Drawn { gpu, texture, copy } = external.handle()?;
    let read = || {
        let mut pixels = gpu.read(texture).ok()?;
        // Blending in integers relies on no colour exceeding its alpha.
        pixels.pixels_mut().for_each(|pixel| pixel.0 = pixel.0.map(|channel| channel.min(pixel[3])));
        Image::from_premultiplied_rgba(pixels.width(), pixels.height(), pixels.into_raw()).ok()
    };
    copy.get_or_init(read).as_ref()
}

impl Gpu {
    /// Whether both are clones of one.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.pipelines, &other.pipelines)
    }

    /// The texture as a source for quads, if it is on this device.
    pub(super) fn binding_of(&self, external: &ExternalTexture) -> Option<wgpu::BindGroup> {
        let drawn = external.handle::<Drawn>().filter(|drawn| drawn.gpu.is_same(self))?;
        Some(drawn.texture.binding.clone())
    }
}
