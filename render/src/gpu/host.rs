//! Lays the window image over a texture that belongs to a host.

use std::collections::HashMap;

use tilepane_core::glam::{IVec2, UVec2};
use wgpu::{
    BindingResource, BlendState, TextureFormat, TextureFormatFeatureFlags, TextureSampleType, TextureUsages,
};

use super::GpuBackend;
use super::device::Gpu;
use super::pipelines::{bind, describe, target};
use crate::backend::RenderError;

/// tilepane blends sRGB values as they are, but a device blends light in the targets that stand for it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Blending {
    /// The target holds sRGB values too.
    Plain,
    /// The shader blends with a copy of the target.
    Exact,
    /// The target cannot be copied, so the device's blending is made to come close.
    Fitted,
}

/// Keeps what drawing on a host's textures needs, for one device.
#[derive(Default)]
pub struct HostPainter {
    /// By the target's format and its number of samples.
    pipelines: HashMap<(TextureFormat, u32, Blending), wgpu::RenderPipeline>,
    copy: Option<wgpu::TextureView>,
}

impl Blending {
    fn of(texture: &wgpu::Texture, gpu: &Gpu) -> Result<Self, RenderError> {
        use TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
        let (format, features) = (texture.format(), gpu.device.features());
        let error = |reason: String| Err(RenderError::Target(reason));
        if !texture.usage().contains(TextureUsages::RENDER_ATTACHMENT) {
            return error("its usage lacks RENDER_ATTACHMENT".into());
        }
        if texture.dimension() != wgpu::TextureDimension::D2 {
            return error("it is not two-dimensional".into());
        }
        let is_color =
            matches!(format.sample_type(None, Some(features)), Some(TextureSampleType::Float { .. }));
        let is_light =
            format.has_srgb_suffix() || matches!(format, Rgba16Float | Rgba32Float | Rg11b10Ufloat);
        let can_copy = texture.usage().contains(TextureUsages::COPY_SRC) && texture.sample_count() == 1;
        let can_blend =
            format.guaranteed_format_features(features).flags.contains(TextureFormatFeatureFlags::BLENDABLE);
        match (is_color, is_light) {
            (true, true) if can_copy => Ok(Self::Exact),
            (true, true) if can_blend => Ok(Self::Fitted),
            (true, false) if can_blend => Ok(Self::Plain),
            _ => error(format!("colours cannot be blended into {format:?}")),
        }
    }

    fn pipeline(self, device: &wgpu::Device, texture: &wgpu::Texture) -> wgpu::RenderPipeline {
        let module = device.create_shader_module(wgpu::include_wgsl!("host.wgsl"));
        let (function, blend) = match self {
            Self::Plain => ("plain", Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING)),
            Self::Exact => ("exact", None),
            Self::Fitted => ("fitted", Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING)),
        };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            multisample: wgpu::MultisampleState { count: texture.sample_count(), ..Default::default() },
            ..describe(function, &module, &[], &target(texture.format(), blend))
        })
    }
}

impl GpuBackend {
    /// The window image: premultiplied sRGB values, in a format that does not convert them.
    pub fn window_image(&self) -> &wgpu::TextureView {
        &self.window_image.view
    }
}

impl HostPainter {
    /// Records the drawing of the back end's window image over the top left of `texture`, pixel for pixel.
    pub fn paint(
        &mut self,
        backend: &GpuBackend,
        encoder: &mut wgpu::CommandEncoder,
        texture: &wgpu::Texture,
    ) -> Result<(), RenderError> {
        let (gpu, image) = (&backend.gpu, &backend.window_image);
        let blending = Blending::of(texture, gpu)?;
        let size = image.size().as_uvec2().min(UVec2::new(texture.width(), texture.height()));
        let pipeline = &*self
            .pipelines
            .entry((texture.format(), texture.sample_count(), blending))
            .or_insert_with(|| blending.pipeline(&gpu.device, texture));
        let (layout, image) = (pipeline.get_bind_group_layout(0), BindingResource::TextureView(&image.view));
        let group = if blending == Blending::Exact {
            let copy = copy_of(texture, size.as_ivec2(), &mut self.copy, gpu, encoder);
            bind(&gpu.device, &layout, [image, BindingResource::TextureView(copy)])
        } else {
            bind(&gpu.device, &layout, [image])
        };
        let view = texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::D2),
            mip_level_count: Some(1),
            array_layer_count: Some(1),
            ..Default::default()
        });
        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("tilepane"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &view,
                depth_slice: None,
                resolve_target: None,
                ops,
            })],
            ..Default::default()
        });
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.set_scissor_rect(0, 0, size.x, size.y);
        pass.draw(0..3, 0..1);
        Ok(())
    }
}

/// Copies the corner of a texture into `kept`, which is made again if it does not match.
fn copy_of<'a>(
    texture: &wgpu::Texture,
    size: IVec2,
    kept: &'a mut Option<wgpu::TextureView>,
    gpu: &Gpu,
    encoder: &mut wgpu::CommandEncoder,
) -> &'a wgpu::TextureView {
    kept.take_if(|view| {
        let old = view.texture();
        (old.format(), UVec2::new(old.width(), old.height())) != (texture.format(), size.as_uvec2())
    });
    let copy = kept.get_or_insert_with(|| gpu.upload_target("host's scene", size, texture.format()));
    encoder.copy_texture_to_texture(
        texture.as_image_copy(),
        copy.texture().as_image_copy(),
        copy.texture().size(),
    );
    copy
}
