//! Runs an effect from one texture into another.

use image::{GenericImageView, RgbaImage};
use tilepane_core::Image;
use tilepane_core::geometry::DeviceRect;
use tilepane_core::glam::IVec2;
use wgpu::util::DeviceExt;
use wgpu::{BindingResource, TextureView};

use super::{BLOCK_BYTES, inputs, pipeline};
use crate::backend::{EffectStep, RenderError};
use crate::gpu::device::Gpu;
use crate::gpu::effect_cache::{EffectCache, PIPELINE_BYTES};
use crate::gpu::pipelines::bind;

impl EffectCache {
    /// Submits the effect of `layer` into `target`. Each is a texture with the device pixels at its corner.
    /// Returns `false` if the device cannot run it.
    pub(in crate::gpu) fn run(
        &mut self,
        gpu: &Gpu,
        step: &EffectStep,
        (layer, layer_rect): (&TextureView, DeviceRect),
        (target, target_rect): (&TextureView, DeviceRect),
    ) -> bool {
        self.pipelines.trim();
        self.images.trim();
        let (settings, program) = (step.effect.settings(), &step.effect.settings().program);
        let create = || (pipeline::create(gpu, program), PIPELINE_BYTES);
        let Some(pipeline) = self.pipelines.get_or_insert_with(program.id, create).clone() else {
            return false;
        };
        let images: Vec<_> = settings.images.iter().flatten().map(|image| self.upload(gpu, image)).collect();
        let depth = program.has_vertex.then(|| self.depth_for(gpu, target));

        let buffer = gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("effect"),
            contents: &inputs::bytes(step, layer_rect, target_rect),
            usage: wgpu::BufferUsages::UNIFORM,
        });
        let block = |index: usize| {
            let (offset, size) = ((index * BLOCK_BYTES) as u64, wgpu::BufferSize::new(BLOCK_BYTES as u64));
            BindingResource::Buffer(wgpu::BufferBinding { buffer: &buffer, offset, size })
        };
        let resources = [block(0), block(1), BindingResource::TextureView(layer)]
            .into_iter()
            .chain(self.samplers.iter().map(BindingResource::Sampler))
            .chain((2..inputs::block_count(program)).map(block))
            .chain(images.iter().map(BindingResource::TextureView));
        let bindings = bind(&gpu.device, &pipeline.get_bind_group_layout(0), resources);

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            depth_stencil_attachment: depth.as_ref().map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(1.0),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        let size = target_rect.size().as_vec2();
        pass.set_viewport(0.0, 0.0, size.x, size.y, 0.0, 1.0);
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        gpu.work.pass(1);
        pass.draw(0..if program.has_vertex { 6 * settings.cells.element_product() } else { 3 }, 0..1);
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        true
    }

    fn upload(&mut self, gpu: &Gpu, mut image: &Image) -> TextureView {
        while image.size().max_element() > gpu.max_size() as u32 {
            image = image.halved();
        }
        let view = self.images.get_or_insert_with(image.id(), || {
            let (size, bytes) = (image.size().as_ivec2(), image.premultiplied_bytes());
            let view = gpu.upload_target("effect texture", size, wgpu::TextureFormat::Rgba8Unorm);
            gpu.write(&view, IVec2::ZERO, size, bytes);
            (view, bytes.len())
        });
        view.clone()
    }

    fn depth_for(&mut self, gpu: &Gpu, target: &TextureView) -> TextureView {
        let extent = target.texture().size();
        self.depth.take_if(|depth| depth.texture().size() != extent);
        let size = IVec2::new(extent.width as i32, extent.height as i32);
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
        self.depth
            .get_or_insert_with(|| gpu.texture("effect depth", size, pipeline::DEPTH_FORMAT, usage, 1))
            .clone()
    }
}

impl Gpu {
    /// The effect of `bytes`, which are the pixels of `area`. `None` if the device cannot run it.
    #[cfg_attr(not(feature = "cpu"), expect(dead_code))]
    pub(crate) fn shade_pixels(
        &self,
        step: &EffectStep,
        area: DeviceRect,
        bytes: &[u8],
    ) -> Result<Option<RgbaImage>, RenderError> {
        let Some(rect) = step.target_for(area, self.max_size()).filter(|rect| rect.contains(area)) else {
            return Err(RenderError::Device(format!("no texture can be {} pixels large", area.size())));
        };
        let layer = self.upload_target("layer", area.size(), wgpu::TextureFormat::Rgba8Unorm);
        self.write(&layer, IVec2::ZERO, area.size(), bytes);
        let target = self.render_target("effect", rect.size());
        if !self.effects().run(self, step, (&layer, area), (&target.view, rect)) {
            return Ok(None);
        }
        let (start, size) = ((area.min - rect.min).as_uvec2(), area.size().as_uvec2());
        Ok(Some(self.read(&target)?.view(start.x, start.y, size.x, size.y).to_image()))
    }
}
